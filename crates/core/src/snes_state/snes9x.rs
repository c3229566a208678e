//! Snes9x: four digits and a newline, then blocks that open as `RAM:131072:` does.

use super::{Memory, WORK_RAM_BYTES};
use crate::fields::take;

pub(super) const MAGIC: &[u8] = b"#!s9xsnp:";

pub(super) fn read(state: &[u8]) -> Option<Memory> {
    let mut rest = state.get(MAGIC.len() + 5..)?;
    let mut blocks = std::iter::from_fn(|| block(&mut rest));
    let (_, work_ram) = blocks.find(|(tag, _)| tag == b"RAM")?;
    let cartridge_ram = blocks.find(|(tag, _)| tag == b"SRA").map_or(&[][..], |(_, data)| data);
    (work_ram.len() == WORK_RAM_BYTES)
        .then(|| Memory { work_ram: work_ram.to_vec(), cartridge_ram: cartridge_ram.to_vec() })
}

fn block<'a>(rest: &mut &'a [u8]) -> Option<([u8; 3], &'a [u8])> {
    let [a, b, c, b':', digits @ .., b':'] = take::<11>(rest)? else { return None };
    let length = match digits {
        [b'-', b'-', binary @ ..] => u32::from_be_bytes(binary) as usize,
        _ => str::from_utf8(&digits).ok()?.parse().ok()?,
    };
    Some(([a, b, c], rest.split_off(..length)?))
}
