//! Patches.

use super::rogue::game_disk;

pub(super) fn contents(name: &str) -> Option<Vec<u8>> {
    Some(match name {
        "debug.mp" => b"L rogue\nC 4AA9 26 20\nV\n".to_vec(),
        "change.bps" => {
            let format = luckwright_patch::Format::Bps;
            luckwright_patch::create(format, &game_disk(0x26), &game_disk(0x20)).unwrap()
        }
        _ => return None,
    })
}
