//! Mesen 2's `.mss`: a header, a screenshot, the ROM's name, and then named records.

use super::{Memory, WORK_RAM_BYTES, damaged, unread};
use crate::archive::Unpacker;
use crate::fields::{counted, take, word};
use crate::{Error, Result};

const MAGIC: &[u8] = b"MSS";
/// The magic, the emulator's version and the format.
const HEAD_BYTES: usize = 11;
/// Format 3 has the ROM's hash after the format.
const HASH_BYTES: usize = 40;
/// The screenshot's unpacked size, width, height and scale.
const SCREENSHOT_HEADER_BYTES: usize = 16;
/// By their number in the header, from 1. The SNES is 0.
const OTHER_CONSOLES: [&str; 6] =
    ["Game Boy", "NES", "PC Engine", "Master System", "Game Boy Advance", "WonderSwan"];

/// Three letters are a weak magic, so the format must be a small number too.
pub(super) fn is_state(file: &[u8]) -> bool {
    file.starts_with(MAGIC) && matches!(file.get(7..HEAD_BYTES), Some([1..=255, 0, 0, 0]))
}

pub(super) fn read(state: &[u8], unpacker: &mut Unpacker) -> Result<Memory> {
    let skipped = match state[7] {
        3 => HEAD_BYTES + HASH_BYTES,
        4 => HEAD_BYTES,
        format => {
            return Err(unread(&format!(
                "this is a state of Mesen-S or another Mesen in format {format}, and only \
                 Mesen 2's formats 3 and 4 are known"
            )));
        }
    };
    let mut rest = state.get(skipped..).ok_or_else(damaged)?;
    let console = word(&mut rest).ok_or_else(damaged)? as usize;
    if console != 0 {
        let name = OTHER_CONSOLES.get(console - 1).unwrap_or(&"another console");
        return Err(Error::new(format!("this Mesen state is of a game for {name}, not the SNES"))
            .with_help("give a state of the SNES game"));
    }
    let mut unpacked = Vec::new();
    let records = match body(rest).ok_or_else(damaged)? {
        [0, records @ ..] => records,
        [1, _, _, _, _, sized @ ..] => {
            let packed = counted(&mut &*sized).ok_or_else(damaged)?;
            unpacker.zlib(packed, "save state", &mut unpacked)?;
            &unpacked
        }
        _ => return Err(damaged()),
    };
    let work_ram = record(records, "memoryManager.workRam");
    let work_ram = work_ram.filter(|ram| ram.len() == WORK_RAM_BYTES).ok_or_else(damaged)?;
    let cartridge_ram = record(records, "cart.saveRam").unwrap_or_default();
    Ok(Memory { work_ram: work_ram.to_vec(), cartridge_ram: cartridge_ram.to_vec() })
}

/// What follows the screenshot and the ROM's name.
fn body(mut rest: &[u8]) -> Option<&[u8]> {
    take::<SCREENSHOT_HEADER_BYTES>(&mut rest)?;
    counted(&mut rest)?;
    counted(&mut rest)?;
    Some(rest)
}

/// Each record is a key, a zero, and its value after its length.
fn record<'a>(mut rest: &'a [u8], wanted: &str) -> Option<&'a [u8]> {
    loop {
        let key = rest.split_off(..memchr::memchr(0, rest)?)?;
        take::<1>(&mut rest)?;
        let value = counted(&mut rest)?;
        if key == wanted.as_bytes() {
            return Some(value);
        }
    }
}
