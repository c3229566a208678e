//! Routes.

use super::example;

pub(super) fn contents(name: &str) -> Option<Vec<u8>> {
    Some(match name {
        "run.toml" => example("ff6-narshe"),
        _ => return None,
    })
}
