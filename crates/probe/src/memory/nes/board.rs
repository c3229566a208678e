//! A NES cartridge's PRG ROM, copied into the CPU's 64 KiB as its mapper switches it.

use std::sync::Arc;

use luckwright_core::{Error, Locate, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mapper::{Mapper, PAGE_BYTES, Switches};
use crate::Address;
use crate::files::ines::Cartridge;
use crate::memory::bank::{Bank, ROM, UNKNOWN};

pub(crate) const ROM_START: u32 = 0x8000;
/// Four times the largest licensed board.
const MAX_PRG_BYTES: usize = 4 << 20;

/// A bank of a NES cartridge's PRG ROM, and where the CPU sees it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(deny_unknown_fields)]
pub struct NamedBank {
    /// Where its first byte appears: 0x8000, 0xA000, 0xC000 or 0xE000.
    pub address: u32,
    /// Its number, from 0 at the start of PRG ROM, in banks of the mapper's size.
    pub bank: u16,
}

#[derive(Clone)]
pub(crate) struct Board {
    pub mapper: Mapper,
    /// A whole number of pages.
    prg: Arc<Vec<u8>>,
    bank_pages: usize,
    /// What every call starts from.
    start: Switches,
    now: Switches,
}

impl Board {
    /// With nothing mapped yet. `bank_kib` replaces the mapper's own size of bank.
    pub(super) fn new(cartridge: &Cartridge, bank_kib: Option<u8>) -> Result<Self> {
        let mapper = Mapper::numbered(cartridge.mapper);
        let length = cartridge.prg.len();
        let is_whole = length.is_multiple_of(PAGE_BYTES) || PAGE_BYTES.is_multiple_of(length);
        if !is_whole || length > MAX_PRG_BYTES {
            return Err(Error::new(format!("a PRG ROM of {length} bytes cannot be mapped"))
                .with_help("it must be whole banks of 8 KiB, and at most 4 MiB"));
        }
        let bank_pages = match bank_kib {
            None => mapper.bank_pages(),
            Some(kib @ (8 | 16 | 32)) => usize::from(kib / 8),
            Some(kib) => {
                let error = Error::new(format!("no board has banks of {kib} KiB"));
                return Err(error.with_help("use 8, 16 or 32").at("bank_size"));
            }
        };
        // A small ROM repeats, since it ignores the upper address lines.
        let prg = Arc::new(cartridge.prg.repeat((PAGE_BYTES / length).max(1)));
        let nothing = Switches::showing(mapper, [None; 4], 1);
        Ok(Self { mapper, prg, bank_pages, start: nothing, now: nothing })
    }

    fn pages(&self) -> usize {
        self.prg.len() / PAGE_BYTES
    }

    pub(crate) fn prg(&self) -> &[u8] {
        &self.prg
    }

    pub(crate) fn bank_bytes(&self) -> usize {
        self.bank_pages * PAGE_BYTES
    }

    pub(crate) fn bank_count(&self) -> usize {
        self.pages().div_ceil(self.bank_pages)
    }

    /// The banks that every call starts with.
    pub(crate) fn banks(&self) -> Vec<NamedBank> {
        let addresses = (ROM_START..=0xFFFF).step_by(self.bank_bytes());
        let named = |address| {
            let bank = (self.offset_of(address)? / self.bank_bytes()) as u16;
            Some(NamedBank { address, bank })
        };
        addresses.filter_map(named).collect()
    }

    /// Where in PRG ROM the byte at `address` lies when a call starts.
    pub(crate) fn offset_of(&self, address: u32) -> Option<usize> {
        let within = address.checked_sub(ROM_START)? as usize;
        let page = self.start.windows.get(within / PAGE_BYTES).copied()??;
        Some(page % self.pages() * PAGE_BYTES + within % PAGE_BYTES)
    }

    /// Makes every call start with the banks of power-on, but for those that are `named`.
    pub(super) fn start_with(&mut self, named: &[NamedBank], memory: &mut Bank) -> Result<()> {
        let mut switches = self.start;
        switches.windows = self.mapper.power_on(self.pages());
        for (index, &bank) in named.iter().enumerate() {
            self.check(bank, &named[..index]).at(index).at("banks")?;
            let window = (bank.address - ROM_START) as usize / PAGE_BYTES;
            switches.show(window, usize::from(bank.bank) * self.bank_pages, self.bank_pages);
        }
        if switches.windows == [None; 4] {
            let (kib, last) = (self.bank_bytes() >> 10, self.bank_count() - 1);
            let top = Address(0x1_0000 - self.bank_bytes() as u32);
            return Err(Error::new(format!("the banks of {} are not known", self.mapper.name()))
                .with_help(format!(
                    "name them: the ROM has banks 0 to {last} of {kib} KiB, and most boards keep \
                     the last at {top}"
                ))
                .at("banks"));
        }
        self.start = Switches::showing(self.mapper, switches.windows, self.pages());
        self.switch(self.start, memory);
        Ok(())
    }

    fn check(&self, NamedBank { address, bank }: NamedBank, earlier: &[NamedBank]) -> Result<()> {
        let (kib, last) = (self.bank_bytes() >> 10, self.bank_count() - 1);
        let starts: Vec<u32> = (ROM_START..=0xFFFF).step_by(self.bank_bytes()).collect();
        if !starts.contains(&address) {
            let starts = luckwright_core::words::list(starts.into_iter().map(Address));
            return Err(Error::new(format!("no bank of {kib} KiB starts at {}", Address(address)))
                .with_help(format!("use {starts}, or give another size of bank")));
        }
        if usize::from(bank) > last {
            return Err(Error::new(format!("there is no bank {bank}"))
                .with_help(format!("the ROM has banks 0 to {last} of {kib} KiB")));
        }
        if earlier.iter().any(|other| other.address == address) {
            return Err(Error::new(format!("two banks are named for {}", Address(address))));
        }
        Ok(())
    }

    /// Undoes the last call's bank switches.
    #[inline]
    pub(crate) fn begin_call(&mut self, memory: &mut Bank) {
        if self.mapper.switches_prg() && self.now != self.start {
            self.switch(self.start, memory);
        }
    }

    #[cold]
    pub(crate) fn write(&mut self, address: u32, value: u8, memory: &mut Bank) {
        let mut switches = self.now;
        switches.write(self.mapper, address, value, self.pages());
        self.switch(switches, memory);
    }

    /// Changes the ROM's byte at `address`, so that the change outlasts a bank switch.
    pub(crate) fn patch(&mut self, address: u32, value: u8, memory: &mut Bank) {
        let Some(offset) = self.offset_of(address) else { return };
        Arc::make_mut(&mut self.prg)[offset] = value;
        for window in (ROM_START..=0xFFFF).step_by(PAGE_BYTES) {
            let mirror = window + address % PAGE_BYTES as u32;
            if self.offset_of(mirror) == Some(offset) {
                memory.bytes[mirror as usize] = value;
            }
        }
    }

    fn switch(&mut self, switches: Switches, memory: &mut Bank) {
        let changes = self.now.windows.into_iter().zip(switches.windows).enumerate();
        for (window, (old, new)) in changes.filter(|(_, (old, new))| old != new) {
            let start = ROM_START as usize + window * PAGE_BYTES;
            let bytes = &mut memory.bytes[start..][..PAGE_BYTES];
            match new.map(|page| page % self.pages() * PAGE_BYTES) {
                Some(offset) => bytes.copy_from_slice(&self.prg[offset..][..PAGE_BYTES]),
                None => bytes.fill(0),
            }
            if old.is_some() != new.is_some() {
                let flags = if new.is_some() { ROM } else { ROM | UNKNOWN };
                memory.flags[start..][..PAGE_BYTES].fill(flags);
            }
        }
        self.now = switches;
    }
}
