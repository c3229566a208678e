//! The NES: its memory map, and cartridges that switch banks.

mod board;
mod mapper;

use luckwright_core::{Error, Result};

pub use self::board::NamedBank;
pub(crate) use self::board::{Board, ROM_START};
pub(crate) use self::mapper::Mapper;
use super::Memory;
use crate::Cpu;
use crate::files::ines::Cartridge;

const RAM_BYTES: usize = 0x800;
const CARTRIDGE_RAM: u32 = 0x6000;
const TRAINER: u32 = 0x7000;

/// RAM repeats up to $1FFF, and the picture processor's eight registers up to $3FFF.
#[inline(always)]
pub(super) fn resolve(address: u32) -> u32 {
    match address & 0xFFFF {
        address @ ..0x2000 => address % RAM_BYTES as u32,
        address @ ..0x4000 => address & 0x2007,
        address => address,
    }
}

impl Memory {
    /// A NES with zeroed RAM. Its banks are those of power-on, but for the ones that are named.
    pub(crate) fn nes(
        cartridge: &Cartridge,
        banks: &[NamedBank],
        bank_kib: Option<u8>,
    ) -> Result<Self> {
        let mut memory = Self::unmapped(Cpu::Mos6502);
        memory.fill(0, &[0; RAM_BYTES], 0);
        memory.fill(CARTRIDGE_RAM, &[0; 0x2000], 0);
        memory.load(TRAINER, cartridge.trainer)?;
        memory.mark_io(0x2000..=0x401F)?;
        memory.mark_missing_rom(ROM_START..=0xFFFF)?;
        memory.nes = Some(Box::new(Board::new(cartridge, bank_kib)?));
        memory.name_banks(banks)?;
        Ok(memory)
    }

    pub(crate) fn board(&self) -> Option<&Board> {
        self.nes.as_deref()
    }

    /// Chooses the banks of a NES cartridge afresh.
    pub(crate) fn name_banks(&mut self, banks: &[NamedBank]) -> Result<()> {
        self.nes_parts().map_or(Ok(()), |(board, memory, _)| board.start_with(banks, memory))
    }

    /// Lays in a dump of the NES's own RAM.
    pub(crate) fn load_nes_ram(&mut self, dump: &[u8]) -> Result<()> {
        if dump.len() != RAM_BYTES {
            return Err(Error::new(format!("{} bytes are no dump of a NES's RAM", dump.len()))
                .with_help("give a plain dump of the 2,048 bytes from $0000 on"));
        }
        self.load(0, dump)
    }
}
