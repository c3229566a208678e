//! Made-up files under the names that the manual's examples use.
#![allow(dead_code)] // The borrowed builders make more than is needed here.

#[path = "../../../deathlord/tests/deathlord/images.rs"]
mod apple;
#[path = "../../../api/tests/probe/code.rs"]
mod code;
#[path = "../../../os9/tests/disk/build.rs"]
mod disk;
#[path = "../../../api/tests/ff6/hack.rs"]
mod hack;
#[path = "../../../api/tests/rogue/fixture.rs"]
mod rogue;

use crate::support::run;

pub(crate) fn contents(name: &str) -> Option<Vec<u8>> {
    let example = |name| run(&["example", name]).stdout.into_bytes();
    Some(match name {
        "fight.toml" => example("ff6-first-fight"),
        "run.toml" => example("ff6-narshe"),
        "ff6.sfc" | "hack.sfc" | "game.sfc" => ff6_rom(),
        "ff6.srm" => hack::save(),
        "ff6.state" | "game.state" => hack::state(),
        "game.dsk" => game_disk(0x26),
        "debug.dsk" => game_disk(0x20),
        "rogue.sav" => rogue::save(),
        "debug.mp" => b"L rogue\nC 4AA9 26 20\nV\n".to_vec(),
        "change.bps" => {
            let format = luckwright_patch::Format::Bps;
            luckwright_patch::create(format, &game_disk(0x26), &game_disk(0x20)).unwrap()
        }
        "game.aws.yaml" => {
            let mut memory = apple::memory();
            // INC $F0, LDA $F0, RTS
            code::put(&mut memory, 0x4AE0, "E6F0 A5F0 60");
            apple::iie_state(&memory).into_bytes()
        }
        _ => return None,
    })
}

/// The made-up hack, with the names and the map that the examples ask for.
fn ff6_rom() -> Vec<u8> {
    let mut rom = hack::rom();
    for (id, name) in ["Guard", "Lobo", "Were-Rat"].into_iter().enumerate() {
        let mut text = hack::text(&name.replace('-', "a"), 10);
        name.find('-').into_iter().for_each(|at| text[at] = 0xC4);
        rom[0x0F_C050 + 10 * id..][..10].copy_from_slice(&text);
    }
    hack::formation(&mut rom, 6, &[0, 0, 1], [0; 4]);
    hack::formation(&mut rom, 2, &[2, 2, 2], [0; 4]);
    (rom[0x0F_5600 + 41], rom[0x2D_8F00 + 33 * 41 + 5]) = (9, 0x80);
    code::add_ff6_routines(&mut rom);
    rom
}

fn game_disk(branch: u8) -> Vec<u8> {
    let save = rogue::save();
    let data = &save[save.len() - 24_138..];
    disk::raw(&[("CMDS/ROGUE", &disk::rogue(branch)), ("ROGUE/rogue.dat", data)])
}
