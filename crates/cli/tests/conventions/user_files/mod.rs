//! Made-up files under the names that the manual's examples use.

mod ff6_battles;
mod ff6_game;
mod ff6_routes;
mod patches;
mod probe;
mod rogue;

use crate::support::run;

pub(crate) fn contents(name: &str) -> Option<Vec<u8>> {
    let topics = [
        ff6_battles::contents,
        ff6_game::contents,
        ff6_routes::contents,
        patches::contents,
        probe::contents,
        rogue::contents,
    ];
    topics.iter().find_map(|contents| contents(name))
}

fn example(name: &str) -> Vec<u8> {
    run(&["example", name]).stdout.into_bytes()
}
