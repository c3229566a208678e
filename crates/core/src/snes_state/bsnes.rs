//! bsnes-mercury. Its states have no tags, so the offsets were found in states of one build.

use super::{Memory, WORK_RAM_BYTES, damaged, unread};
use crate::fields::{take, word};
use crate::{Result, text};

pub(super) const MAGIC: &[u8] = b"BST1";
const VERSION: u32 = 27;
/// After the magic, the version, a hash, a description and the profile's name.
const CARTRIDGE_RAM_OFFSET: usize = 600;
/// Work RAM lies this far into a state, plus the size of the cartridge's RAM.
const WORK_RAM_OFFSET: usize = 0x2AA3;
/// A state's size with no cartridge RAM, for the accuracy, performance and balanced cores.
const BARE_BYTES: [usize; 3] = [289_684, 320_941, 375_848];
/// The sizes of cartridge RAM that the offset was checked with. FF6 has 8 KiB.
const CARTRIDGE_RAM_BYTES: [usize; 4] = [0, 2 << 10, 8 << 10, 32 << 10];

/// The state does not say how much RAM the cartridge has, but its size does.
pub(super) fn read(state: &[u8]) -> Result<Memory> {
    let mut rest = &state[MAGIC.len()..];
    let version = word(&mut rest).ok_or_else(damaged)?;
    if version != VERSION {
        return Err(unread(&match take(&mut rest).as_ref().and_then(written_version) {
            Some(name) => format!("this is a state of bsnes {name}, whose layout is not known"),
            None => format!(
                "this is a bsnes state of version {version}, and only the layout of {VERSION} is \
                 known"
            ),
        }));
    }
    let fits = |ram: &usize| BARE_BYTES.iter().any(|bare| bare + ram == state.len());
    let cartridge_bytes = CARTRIDGE_RAM_BYTES.into_iter().find(fits).ok_or_else(|| {
        unread(&format!(
            "the layout of a bsnes state of {} bytes is not known: its cartridge has an extra chip \
             or more RAM, or it is from another build, or cut short",
            state.len()
        ))
    })?;
    Ok(Memory {
        work_ram: state[WORK_RAM_OFFSET + cartridge_bytes..][..WORK_RAM_BYTES].to_vec(),
        cartridge_ram: state[CARTRIDGE_RAM_OFFSET..][..cartridge_bytes].to_vec(),
    })
}

/// bsnes 115 has its size where older states have a version, and then its version as text. They
/// have a hash there, which fills the field.
fn written_version(field: &[u8; 16]) -> Option<String> {
    let length = field.iter().position(|&byte| byte == 0)?;
    let name = str::from_utf8(&field[..length]).ok()?;
    name.contains(|c: char| c.is_ascii_digit()).then(|| text::printable(name))
}
