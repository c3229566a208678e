//! NES cartridges with an iNES or NES 2.0 header.

use luckwright_core::{Error, Result};

const MAGIC: &[u8] = b"NES\x1A";
const HEADER_BYTES: usize = 16;
const TRAINER_BYTES: usize = 512;
const PRG_UNIT_BYTES: u128 = 0x4000;

/// What the CPU can see of a cartridge. CHR ROM is the picture processor's, and is left out.
pub(crate) struct Cartridge<'a> {
    pub mapper: u16,
    /// Empty if there is none.
    pub trainer: &'a [u8],
    pub prg: &'a [u8],
    /// Where `prg` starts in the file.
    pub prg_offset: usize,
}

pub(crate) fn is_cartridge(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

pub(crate) fn read(file: &[u8]) -> Result<Cartridge<'_>> {
    let Some(header) = file.first_chunk::<HEADER_BYTES>().filter(|_| is_cartridge(file)) else {
        return Err(Error::new("the file has no iNES header")
            .with_help("give a whole .nes file, or load bare PRG ROM as a raw file"));
    };
    let nibble = |byte: usize, shift: u8| u16::from(header[byte] >> shift & 0x0F);
    let units = u128::from(header[4]);
    let ines_bytes = PRG_UNIT_BYTES * if units == 0 { 256 } else { units };
    let (upper_mapper, prg_bytes) = match (header[7] & 0x0C, nibble(9, 0)) {
        (0x08, high) => (nibble(8, 0) << 4 | nibble(7, 4), nes_2_bytes(units, high.into())),
        (0x00, _) => (nibble(7, 4), ines_bytes),
        // Old tools signed their name from byte 7 on.
        _ => (0, ines_bytes),
    };
    let trainer_bytes = if header[6] & 0x04 == 0 { 0 } else { TRAINER_BYTES };
    let prg_offset = HEADER_BYTES + trainer_bytes;
    let present = file.len().saturating_sub(prg_offset);
    if prg_bytes == 0 || prg_bytes > present as u128 {
        return Err(Error::new(format!(
            "the NES header gives {prg_bytes} bytes of PRG ROM, and the file holds {present}"
        ))
        .with_help("the file is cut short or its header is damaged: dump or copy it again"));
    }
    Ok(Cartridge {
        mapper: upper_mapper << 4 | nibble(6, 4),
        trainer: &file[HEADER_BYTES..prg_offset],
        prg: &file[prg_offset..][..prg_bytes as usize],
        prg_offset,
    })
}

/// A high nibble of `F` makes the low byte an exponent and a multiplier.
fn nes_2_bytes(low: u128, high: u128) -> u128 {
    if high == 0x0F {
        (2 * (low & 3) + 1) << (low >> 2)
    } else {
        (high << 8 | low) * PRG_UNIT_BYTES
    }
}
