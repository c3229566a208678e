//! Sound files, from the builders that the tests use.

use std::sync::LazyLock;

use luckwright_ff6::files::rom::Rom;
use luckwright_fixtures::ff6_hack as hack;
use luckwright_fixtures::rogue_save as rogue;

/// A made-up hack of FF6.
pub static FF6_ROM: LazyLock<Vec<u8>> = LazyLock::new(hack::rom);
/// Only its tables, which are a fiftieth of the size.
pub static FF6_TABLES: LazyLock<Vec<u8>> = LazyLock::new(|| Rom::read(&FF6_ROM).unwrap().extract());
/// A save for it.
pub static FF6_SAVE: LazyLock<Vec<u8>> = LazyLock::new(hack::save);
/// A saved game of Rogue.
pub static ROGUE_SAVE: LazyLock<Vec<u8>> = LazyLock::new(rogue::save);
/// An OS-9 module of 20 bytes, named `Hi`.
pub const OS9_MODULE: &[u8] =
    b"\x87\xCD\x00\x14\x00\x0D\x11\x81\x3C\x00\x10\x01\x00H\xE9\x01\x39\xE8\x66\xC9";

/// FF6's work RAM on a field map, with a save slot's bytes in their place.
pub fn ff6_work_ram(save: &[u8]) -> Vec<u8> {
    let mut ram = vec![0; 0x4000];
    ram[0x1600..0x2000].copy_from_slice(&save[..0xA00]);
    // The map, the frame counter, and the bank of the field's code.
    (ram[0x0082], ram[0x021E], ram[0x1503]) = (7, 1, 0xC0);
    ram
}
