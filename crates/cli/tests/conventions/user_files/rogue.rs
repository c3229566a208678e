//! Rogue's disks and saves.

use luckwright_fixtures::{os9_disk as disk, rogue_save as rogue};

pub(super) fn contents(name: &str) -> Option<Vec<u8>> {
    Some(match name {
        "game.dsk" => game_disk(0x26),
        "debug.dsk" => game_disk(0x20),
        "rogue.sav" => rogue::save(),
        _ => return None,
    })
}

pub(super) fn game_disk(branch: u8) -> Vec<u8> {
    let save = rogue::save();
    let data = &save[save.len() - 24_138..];
    disk::raw(&[("CMDS/ROGUE", &disk::rogue(branch)), ("ROGUE/rogue.dat", data)])
}
