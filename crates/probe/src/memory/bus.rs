//! Memory as the cores see it.

use super::Memory;
use super::bank::{Bank, Log};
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
