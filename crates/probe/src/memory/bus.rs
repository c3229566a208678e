//! Memory as the cores see it.

use super::bank::{Bank, Log};
use super::nes::{self, Board, Mapper};
use super::{AccessKind, Memory};
use crate::cpu::Bus;

/// The bus of a CPU with 16-bit addresses: one bank and no mirrors.
pub(crate) struct Narrow<'a> {
    bank: &'a mut Bank,
    log: &'a mut Log,
}

impl<'a> Narrow<'a> {
    #[inline]
    pub(crate) fn new(memory: &'a mut Memory) -> Self {
        let (bank, log) = memory.bank(0);
        Self { bank, log }
    }
}

impl Bus for Narrow<'_> {
    #[inline(always)]
    fn read(&mut self, address: u32) -> u8 {
        self.bank.read(address, self.log)
    }

    #[inline(always)]
    fn write(&mut self, address: u32, value: u8) {
        self.bank.write(address, value, self.log);
    }

    #[inline(always)]
    fn peek(&self, address: u32) -> u8 {
        self.bank.bytes[usize::from(address as u16)]
    }

    #[inline(always)]
    fn begin(&mut self, pc: u32, steps: u32) {
        self.log.begin(pc, steps);
    }
}

/// The NES's bus: mirrors, and a mapper that hears writes to ROM.
pub(crate) struct Nes<'a> {
    board: &'a mut Board,
    bank: &'a mut Bank,
    log: &'a mut Log,
}

impl<'a> Nes<'a> {
    #[inline]
    pub(crate) fn new(memory: &'a mut Memory) -> Option<Self> {
        memory.nes_parts().map(|(board, bank, log)| Self { board, bank, log })
    }
}

impl Bus for Nes<'_> {
    const HAS_DECIMAL_MODE: bool = false;

    #[inline(always)]
    fn read(&mut self, address: u32) -> u8 {
        self.bank.read(nes::resolve(address), self.log)
    }

    #[inline(always)]
    fn write(&mut self, address: u32, value: u8) {
        match nes::resolve(address) {
            address @ ..nes::ROM_START => self.bank.write(address, value, self.log),
            address if matches!(self.board.mapper, Mapper::Other(_)) => {
                self.log.note(AccessKind::IoWrite, address);
            }
            address => self.board.write(address, value, self.bank),
        }
    }

    #[inline(always)]
    fn peek(&self, address: u32) -> u8 {
        self.bank.bytes[nes::resolve(address) as usize]
    }

    #[inline(always)]
    fn begin(&mut self, pc: u32, steps: u32) {
        self.log.begin(pc, steps);
    }
}

/// The 65816's bus, with the SNES's mirrors and arithmetic registers if it has a cartridge.
pub(crate) struct Wide<'a>(pub &'a mut Memory);

impl Bus for Wide<'_> {
    #[inline]
    fn read(&mut self, address: u32) -> u8 {
        let address = self.0.resolve(address);
        if let Some(value) = self.0.arithmetic.read(address) {
            return value;
        }
        let (bank, log) = self.0.bank(address);
        bank.read(address, log)
    }

    #[inline]
    fn write(&mut self, address: u32, value: u8) {
        let address = self.0.resolve(address);
        if self.0.snes.is_none() || !self.0.arithmetic.write(address, value) {
            let (bank, log) = self.0.bank(address);
            bank.write(address, value, log);
        }
    }

    #[inline]
    fn peek(&self, address: u32) -> u8 {
        self.0.peek(address)
    }

    #[inline]
    fn begin(&mut self, pc: u32, steps: u32) {
        self.0.log.begin(pc, steps);
    }
}
