//! The ROM and its save.

use luckwright_fixtures::{ff6_actions, ff6_hack as hack, machine_code as code};

pub(super) fn contents(name: &str) -> Option<Vec<u8>> {
    Some(match name {
        "ff6.sfc" | "hack.sfc" | "game.sfc" => ff6_rom(),
        "ff6.srm" => hack::save(),
        "locke.srm" => ff6_actions::save(),
        "battle.state" => ff6_actions::battle(),
        "play.jsonl" => luckwright_fixtures::ff6_recording::short_play().recording(1).into(),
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
    ff6_actions::add_tables(&mut rom);
    rom
}
