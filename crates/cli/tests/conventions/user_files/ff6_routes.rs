//! Routes.

use super::example;

pub(super) fn contents(name: &str) -> Option<Vec<u8>> {
    Some(match name {
        "run.toml" | "played.toml" => example("ff6-narshe"),
        "route.txt" => b"# Mine\nev 0 2\n39 40 29\nre num_encounters 1\n".to_vec(),
        _ => return None,
    })
}
