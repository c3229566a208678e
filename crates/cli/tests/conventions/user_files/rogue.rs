//! Rogue's disks and saves.

use luckwright_fixtures::{os9_disk as disk, rogue_save as rogue};

pub(super) fn contents(name: &str) -> Option<Vec<u8>> {
    Some(match name {
        "game.dsk" => game_disk(0x26),
        "debug.dsk" => game_disk(0x20),
        "nitros9.dsk" => {
            let change_directory = [0x30, 0x8D, 0x00, 0xA6, 0x86, 0x01, 0x10, 0x3F, 0x86];
            let code: [(usize, &[u8]); 2] = [(0x1B, &change_directory), (disk::SITE, &[0x20])];
            disk::raw(&[("CMDS/ROGUE", &disk::module("rogue", 20_000, &code))])
        }
        "rogue.sav" => rogue::in_play(),
        _ => return None,
    })
}

pub(super) fn game_disk(branch: u8) -> Vec<u8> {
    let save = rogue::save();
    let data = &save[save.len() - 24_138..];
    disk::raw(&[("CMDS/ROGUE", &disk::rogue(branch)), ("ROGUE/rogue.dat", data)])
}
