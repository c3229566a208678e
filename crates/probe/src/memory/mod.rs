//! A machine's memory, and the record of what a routine does with it.

mod access;
mod bank;
mod bus;
pub(crate) mod nes;
mod snes;

use std::ops::RangeInclusive;

use luckwright_core::{Error, Result};

pub use self::access::{Access, AccessKind};
pub(crate) use self::bank::Log;
use self::bank::{Bank, IO, LOADED, READ, ROM, UNKNOWN};
pub(crate) use self::bus::{Narrow, Nes, Wide};
use self::nes::Board;
use self::snes::Arithmetic;
pub use self::snes::Mapping;
pub(crate) use self::snes::without_copier_header;
use crate::{Address, Cpu};

/// The address space of one CPU: RAM, ROM, I/O, and parts whose contents are unknown.
#[derive(Clone)]
pub struct Memory {
    cpu: Cpu,
    /// Made on first use, so that a 65816's 16 MiB cost little.
    banks: Vec<Option<Box<Bank>>>,
    /// The flags of a new bank's bytes.
    blank: u8,
    snes: Option<snes::Cartridge>,
    nes: Option<Box<Board>>,
    arithmetic: Arithmetic,
    pub(crate) log: Log,
}

impl Memory {
    /// RAM throughout, all of it 0.
    pub fn zeroed(cpu: Cpu) -> Self {
        Self::blank(cpu, 0)
    }

    /// RAM of unknown contents: reading a byte before it is loaded or written is reported.
    pub fn unmapped(cpu: Cpu) -> Self {
        Self::blank(cpu, UNKNOWN)
    }

    fn blank(cpu: Cpu, blank: u8) -> Self {
        let banks = vec![None; (cpu.last_address() >> 16) as usize + 1];
        Self {
            cpu,
            banks,
            blank,
            snes: None,
            nes: None,
            arithmetic: Arithmetic::default(),
            log: Log::default(),
        }
    }

    /// The CPU whose memory this is.
    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// Lays `bytes` in from `address` on. ROM can be patched this way, and a hardware register
    /// given a fixed value.
    ///
    /// # Errors
    /// If they pass the end of memory.
    pub fn load(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        let room = (self.cpu.last_address() - self.cpu.reach(address)?) as usize + 1;
        if bytes.len() > room {
            let (length, start) = (bytes.len(), Address(address));
            return Err(Error::new(format!("{length} bytes at {start} pass the end of memory"))
                .with_help(format!("only {room} fit there")));
        }
        for (address, &value) in (address..).zip(bytes) {
            let (byte, flags) = self.cell(self.resolve(address));
            *byte = value;
            *flags = LOADED | if *flags & (ROM | IO) == 0 { 0 } else { ROM };
            if let Some((board, memory, _)) = self.nes_parts() {
                board.patch(address, value, memory);
            }
        }
        Ok(())
    }

    /// Makes `range` hardware registers, whose use is reported.
    ///
    /// # Errors
    /// If it passes the end of memory.
    pub fn mark_io(&mut self, range: RangeInclusive<u32>) -> Result<()> {
        self.mark(range, IO)
    }

    /// Makes `range` ROM of unknown contents: reads are reported and writes are lost.
    ///
    /// # Errors
    /// If it passes the end of memory.
    pub fn mark_missing_rom(&mut self, range: RangeInclusive<u32>) -> Result<()> {
        self.mark(range, ROM | UNKNOWN)
    }

    fn mark(&mut self, range: RangeInclusive<u32>, new_flags: u8) -> Result<()> {
        self.cpu.reach(*range.end())?;
        for address in range {
            let (byte, flags) = self.cell(self.resolve(address));
            (*byte, *flags) = (0, new_flags);
        }
        Ok(())
    }

    /// The byte at `address`, or 0 where there is none.
    #[inline]
    pub fn peek(&self, address: u32) -> u8 {
        self.stored(self.resolve(address & self.cpu.last_address()))
    }

    /// The one address by which a byte with mirrors is known.
    #[inline]
    pub(crate) fn resolve(&self, address: u32) -> u32 {
        match self.snes {
            Some(cartridge) => cartridge.resolve(address),
            None if self.nes.is_some() => nes::resolve(address),
            None => address,
        }
    }

    /// The byte at a resolved address.
    #[inline]
    pub(crate) fn stored(&self, address: u32) -> u8 {
        let bank = self.banks[(address >> 16) as usize].as_ref();
        bank.map_or(0, |bank| bank.bytes[usize::from(address as u16)])
    }

    fn flags(&self, address: u32) -> u8 {
        let address = self.resolve(address);
        let bank = self.banks[(address >> 16) as usize].as_ref();
        bank.map_or(self.blank, |bank| bank.flags[usize::from(address as u16)])
    }

    /// Whether the contents of `address` are known.
    pub(crate) fn is_known(&self, address: u32) -> bool {
        self.flags(address) & (UNKNOWN | IO) == 0
    }

    pub(crate) fn is_snes(&self) -> bool {
        self.snes.is_some()
    }

    pub(crate) fn is_ram(&self, address: u32) -> bool {
        self.flags(address) & (ROM | IO) == 0
    }

    /// Whether `address` is RAM in which nothing was loaded.
    pub(crate) fn is_spare(&self, address: u32) -> bool {
        self.flags(address) & (LOADED | ROM | IO) == 0
    }

    #[inline]
    fn bank(&mut self, address: u32) -> (&mut Bank, &mut Log) {
        let slot = &mut self.banks[(address >> 16) as usize];
        (slot.get_or_insert_with(|| Bank::new(self.blank)), &mut self.log)
    }

    #[inline]
    fn nes_parts(&mut self) -> Option<(&mut Board, &mut Bank, &mut Log)> {
        Some((self.nes.as_deref_mut()?, self.banks[0].as_deref_mut()?, &mut self.log))
    }

    /// Sets a stretch of one bank.
    fn fill(&mut self, address: u32, bytes: &[u8], flags: u8) {
        let (bank, start) = (self.bank(address).0, usize::from(address as u16));
        bank.bytes[start..][..bytes.len()].copy_from_slice(bytes);
        bank.flags[start..][..bytes.len()].fill(flags);
    }

    fn cell(&mut self, address: u32) -> (&mut u8, &mut u8) {
        let (bank, offset) = (self.bank(address).0, usize::from(address as u16));
        (&mut bank.bytes[offset], &mut bank.flags[offset])
    }

    /// Writes as a routine would, so that [`rewind`](Self::rewind) undoes it.
    #[inline]
    pub(crate) fn poke(&mut self, address: u32, value: u8) {
        let address = self.resolve(address & self.cpu.last_address());
        let (bank, log) = self.bank(address);
        bank.write(address, value, log);
    }

    /// Empties the list of addresses read, so that it fills afresh.
    pub(crate) fn forget_reads(&mut self) {
        while let Some(address) = self.log.reads.pop() {
            *self.cell(address).1 &= !READ;
        }
    }

    /// Undoes every write. The record of outside accesses stays.
    pub(crate) fn rewind(&mut self) {
        self.forget_reads();
        while let Some(write) = self.log.writes.pop() {
            let (byte, flags) = self.cell(write.address);
            (*byte, *flags) = (write.old_value, write.old_flags & !READ);
        }
    }

    /// Forgets what the last call left in the multiply and divide registers and in the mapper. In
    /// a game, other code uses them between calls.
    #[inline]
    pub(crate) fn begin_call(&mut self) {
        self.arithmetic = Arithmetic::default();
        if let Some((board, memory, _)) = self.nes_parts() {
            board.begin_call(memory);
        }
    }
}
