//! The SNES: its memory map, and the multiply and divide registers.

use std::fmt;

use luckwright_core::{Error, Result};

use super::Memory;
use super::bank::ROM;
use crate::Cpu;

const WORK_RAM: u32 = 0x7E_0000;
const BANK_BYTES: usize = 0x1_0000;
const MIN_ROM_BYTES: usize = 0x8000;
const MAX_ROM_BYTES: usize = 0x40_0000;
const COPIER_HEADER_BYTES: usize = 512;

/// How a cartridge's ROM appears to the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mapping {
    /// 32 KiB in the upper half of each bank.
    LoRom,
    /// 64 KiB in each bank from $C0.
    HiRom,
}

impl fmt::Display for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::LoRom { "LoROM" } else { "HiROM" })
    }
}

impl Mapping {
    /// The mapping that the internal header of a ROM file declares, if it has one.
    pub fn detect(file: &[u8]) -> Option<Self> {
        let rom = without_copier_header(file);
        let scores = [Self::LoRom, Self::HiRom].map(|mapping| (mapping.score(rom), mapping));
        let (score, mapping) = scores.into_iter().max_by_key(|&(score, _)| score)?;
        (score >= 3).then_some(mapping)
    }

    /// How much the bytes where this mapping keeps its header look like one. Hacks often have a
    /// stale checksum or title, so no one field decides.
    fn score(self, rom: &[u8]) -> u8 {
        let (start, mode) = if self == Self::LoRom { (0x7FC0, 0x20) } else { (0xFFC0, 0x21) };
        let Some(header) = rom.get(start..start + 0x40) else { return 0 };
        let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let title = header[..21].iter().all(|byte| (0x20..0x7F).contains(byte));
        2 * u8::from(header[0x15] & !0x10 == mode)
            + 2 * u8::from(word(0x1C) == !word(0x1E))
            + u8::from(word(0x3C) >= 0x8000)
            + u8::from(title)
    }

    /// The address by which the ROM's byte at `offset` is known.
    #[inline]
    fn address(self, offset: u32) -> u32 {
        match self {
            Self::LoRom => 0x80_8000 | (offset & !0x7FFF) << 1 | offset & 0x7FFF,
            Self::HiRom => 0xC0_0000 | offset,
        }
    }
}

pub(crate) fn without_copier_header(file: &[u8]) -> &[u8] {
    if file.len() % 1024 == COPIER_HEADER_BYTES { &file[COPIER_HEADER_BYTES..] } else { file }
}

#[derive(Clone, Copy)]
pub(super) struct Cartridge {
    mapping: Mapping,
    /// A small ROM repeats, since it ignores the upper address lines.
    offset_mask: u32,
    rom_bytes: u32,
}

impl Cartridge {
    #[inline]
    pub(super) fn resolve(self, address: u32) -> u32 {
        let (bank, low) = (address >> 16, address & 0xFFFF);
        let offset = match (bank, low, self.mapping) {
            (0x7E | 0x7F, ..) => return address,
            (0x00..=0x3F | 0x80..=0xBF, ..0x2000, _) => return WORK_RAM | low,
            (0x00..=0x3F | 0x80..=0xBF, ..0x6000, _) => return low,
            // Cartridge RAM, if there is any.
            (0x00..=0x3F | 0x80..=0xBF, ..0x8000, _)
            | (0x70..=0x7D | 0xF0.., ..0x8000, Mapping::LoRom) => {
                return address & 0x7F_FFFF;
            }
            (.., Mapping::LoRom) => bank << 15 | low & 0x7FFF,
            (.., Mapping::HiRom) => address,
        };
        self.mapping.address(offset & self.offset_mask)
    }
}

impl Memory {
    /// A SNES with this ROM file, which may have a copier header. Work RAM is 0, and cartridge
    /// RAM unknown.
    ///
    /// # Errors
    /// If the ROM is under 32 KiB or over 4 MiB.
    pub fn snes(file: &[u8], mapping: Mapping) -> Result<Self> {
        let rom = without_copier_header(file);
        if !(MIN_ROM_BYTES..=MAX_ROM_BYTES).contains(&rom.len()) {
            return Err(Error::new(format!("a ROM of {} bytes cannot be mapped", rom.len()))
                .with_help("LoROM and HiROM hold 32 KiB to 4 MiB; ExHiROM is not supported"));
        }
        let mut memory = Self::unmapped(Cpu::Wdc65816);
        for (offset, chunk) in (0..).step_by(MIN_ROM_BYTES).zip(rom.chunks(MIN_ROM_BYTES)) {
            memory.fill(mapping.address(offset), chunk, ROM);
        }
        for bank in [WORK_RAM, WORK_RAM + BANK_BYTES as u32] {
            memory.fill(bank, &vec![0; BANK_BYTES], 0);
        }
        memory.mark_io(0x2000..=0x5FFF)?;
        let offset_mask = rom.len().next_power_of_two() as u32 - 1;
        memory.snes = Some(Cartridge { mapping, offset_mask, rom_bytes: rom.len() as u32 });
        Ok(memory)
    }

    /// The address of each 32 KiB of a SNES's ROM, in the file's order; none on another machine.
    pub(crate) fn snes_rom_parts(&self) -> Vec<u32> {
        let Some(Cartridge { mapping, rom_bytes, .. }) = self.snes else { return Vec::new() };
        (0..rom_bytes).step_by(MIN_ROM_BYTES).map(|offset| mapping.address(offset)).collect()
    }

    /// The mirror of a ROM address that listings use: a slow LoROM's banks count from $00.
    pub(crate) fn listed_address(&self, address: u32) -> u32 {
        let is_slow = self.peek(0xFFD5) & 0x10 == 0;
        match (self.snes, self.resolve(address)) {
            (Some(Cartridge { mapping: Mapping::LoRom, .. }), rom @ 0x80_0000..0xFE_0000)
                if is_slow =>
            {
                rom - 0x80_0000
            }
            (_, resolved) => resolved,
        }
    }

    /// Lays in a dump of the SNES's work RAM, or of its first part.
    ///
    /// # Errors
    /// If it is over 128 KiB.
    pub fn load_work_ram(&mut self, dump: &[u8]) -> Result<()> {
        if dump.len() > 2 * BANK_BYTES {
            return Err(Error::new(format!("{} bytes are more than work RAM holds", dump.len()))
                .with_help("give a plain dump of at most 131,072 bytes, from $7E0000 on"));
        }
        self.load(WORK_RAM, dump)
    }
}

/// The CPU's multiplier and divider, and Mode 7's multiplier.
/// Results are ready at once; `None` is a value not set in this call.
#[derive(Clone, Copy, Default)]
pub(super) struct Arithmetic {
    multiplicand: Option<u8>,
    dividend: [Option<u8>; 2],
    quotient: Option<u16>,
    product_or_remainder: Option<u16>,
    /// The last two bytes written to $211B, the earlier and lower first.
    matrix_a: [Option<u8>; 2],
    /// The last byte written to $211C.
    matrix_b: Option<u8>,
}

impl Arithmetic {
    #[inline]
    pub(super) fn read(&self, address: u32) -> Option<u8> {
        let word = match address {
            0x4214 | 0x4215 => self.quotient,
            0x4216 | 0x4217 => self.product_or_remainder,
            0x2134..=0x2136 => {
                return Some(self.signed_product()?.to_le_bytes()[address as usize & 3]);
            }
            _ => None,
        };
        word.map(|word| word.to_le_bytes()[address as usize & 1])
    }

    fn signed_product(&self) -> Option<i32> {
        let word = i16::from_le_bytes([self.matrix_a[0]?, self.matrix_a[1]?]);
        Some(i32::from(word) * i32::from(self.matrix_b? as i8))
    }

    /// Says whether `address` is one of these registers.
    #[inline]
    pub(super) fn write(&mut self, address: u32, value: u8) -> bool {
        let operand = u16::from(value);
        match address {
            0x211B => self.matrix_a = [self.matrix_a[1], Some(value)],
            0x211C => self.matrix_b = Some(value),
            0x4202 => self.multiplicand = Some(value),
            0x4203 => {
                self.product_or_remainder = self.multiplicand.map(|by| u16::from(by) * operand);
                // Multiplying shifts through the quotient register, so that is no longer valid.
                self.quotient = None;
            }
            0x4204 | 0x4205 => self.dividend[address as usize & 1] = Some(value),
            0x4206 => {
                let [low, high] = self.dividend;
                let dividend = low.zip(high).map(|(low, high)| u16::from_le_bytes([low, high]));
                self.quotient = dividend.map(|n| n.checked_div(operand).unwrap_or(0xFFFF));
                self.product_or_remainder = dividend.map(|n| n.checked_rem(operand).unwrap_or(n));
            }
            _ => return false,
        }
        true
    }
}
