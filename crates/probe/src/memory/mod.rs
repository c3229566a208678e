//! A machine's memory, and the record of what a routine does with it.

mod bank;
mod bus;
mod snes;

use std::ops::RangeInclusive;

use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use self::bank::Log;
use self::bank::{Bank, IO, LOADED, READ, ROM, UNKNOWN};
pub(crate) use self::bus::{Narrow, Wide};
use self::snes::Arithmetic;
pub use self::snes::Mapping;
use crate::{Address, Cpu};

/// An access to something that the given memory does not describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Access {
    /// What was touched.
    pub kind: AccessKind,
    /// Where it is.
    pub address: u32,
    /// The first instruction that touched it.
    pub pc: u32,
}

/// The kinds of [`Access`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AccessKind {
    /// A hardware register was read. It gave 0.
    IoRead,
    /// Memory of unknown contents was read. It gave 0.
    UnmappedRead,
    /// A hardware register was written. Nothing happened.
    IoWrite,
}

/// The address space of one CPU: RAM, ROM, I/O, and parts whose contents are unknown.
#[derive(Clone)]
pub struct Memory {
    cpu: Cpu,
    /// Made on first use, so that a 65816's 16 MiB cost little.
    banks: Vec<Option<Box<Bank>>>,
    /// The flags of a new bank's bytes.
    blank: u8,
    snes: Option<snes::Cartridge>,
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
        self.snes.map_or(address, |cartridge| cartridge.resolve(address))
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

    /// Whether `address` is RAM in which nothing was loaded.
    pub(crate) fn is_spare(&self, address: u32) -> bool {
        self.flags(address) & (LOADED | ROM | IO) == 0
    }

    #[inline]
    fn bank(&mut self, address: u32) -> (&mut Bank, &mut Log) {
        let slot = &mut self.banks[(address >> 16) as usize];
        (slot.get_or_insert_with(|| Bank::new(self.blank)), &mut self.log)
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

    /// Forgets what the last call left in the multiply and divide registers. In a game other code
    /// uses them between calls, so a routine that relies on them is not a pure function.
    #[inline]
    pub(crate) fn begin_call(&mut self) {
        self.arithmetic = Arithmetic::default();
    }
}
