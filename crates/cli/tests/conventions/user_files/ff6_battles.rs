//! Fights and the running game.

use luckwright_fixtures::ff6_hack as hack;

use super::example;

pub(super) fn contents(name: &str) -> Option<Vec<u8>> {
    Some(match name {
        "fight.toml" => example("ff6-first-fight"),
        "ff6.state" | "game.state" => hack::state(),
        _ => return None,
    })
}
