//! A routine that can be called again and again.

use luckwright_core::{Error, Locate, Result, number};

use crate::call::{self, End, Limits, Stack};
use crate::cpu::{Registers, Step};
use crate::place::{SHORT_ACCUMULATOR, SHORT_INDEX};
use crate::{Access, Cpu, Memory, Place};

/// The most bytes of state that a routine may have.
pub const MAX_STATE_BYTES: usize = 0x1_0000;

/// A byte that calls write, outside the stack.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub address: u32,
    /// Its value before the first call.
    pub initial: u8,
}

/// A routine in its memory. Every call starts from the same registers; memory is kept.
#[derive(Clone)]
pub struct Routine {
    pub(crate) memory: Memory,
    pub(crate) start: Registers,
    /// The registers as the last call left them.
    pub(crate) end: Registers,
    pub(crate) result: Place,
    /// The resolved address at which a call ends without returning.
    stop: Option<u32>,
    pub(crate) limits: Limits,
    stack: Stack,
    /// In the order first written.
    state: Vec<Cell>,
    /// How many of the memory's first writes have been sorted into state and stack.
    sorted_writes: usize,
}

impl Routine {
    /// The routine at `entry`, which leaves its result in A. Registers start at 0, and the 65816
    /// in native mode with 8-bit registers.
    ///
    /// # Errors
    /// If the CPU cannot reach `entry`.
    pub fn new(memory: Memory, entry: u32) -> Result<Self> {
        let cpu = memory.cpu();
        let start = Registers {
            pc: cpu.reach(entry)?,
            s: default_stack(&memory),
            flags: if cpu == Cpu::Wdc65816 { SHORT_ACCUMULATOR | SHORT_INDEX } else { 0 },
            ..Registers::default()
        };
        let (result, stack) = (Place::accumulator(cpu), Stack::new(start.s));
        let (stop, limits, state) = (None, Limits::USUAL, Vec::new());
        Ok(Self { memory, start, end: start, result, stop, limits, stack, state, sorted_writes: 0 })
    }

    /// The CPU that runs it.
    pub fn cpu(&self) -> Cpu {
        self.memory.cpu()
    }

    /// Says where calls leave their result.
    #[must_use]
    pub fn with_result(self, result: Place) -> Self {
        Self { result, ..self }
    }

    /// Ends every call just before the instruction at `address`, for code that has no return of
    /// its own. If that is the entry, the call goes once round its loop.
    ///
    /// # Errors
    /// If the CPU cannot reach `address`.
    pub fn with_stop(self, address: u32) -> Result<Self> {
        let stop = Some(self.memory.resolve(self.cpu().reach(address)?));
        Ok(Self { stop, ..self })
    }

    /// Whether the last call returned, although it has a stop address.
    pub(crate) fn missed_stop(&self) -> bool {
        self.stop.is_some_and(|stop| stop != self.memory.resolve(self.end.pc))
    }

    /// Whether the last call came back to its caller.
    pub(crate) fn has_returned(&self) -> bool {
        self.stack.is_left(&self.end)
    }

    pub(crate) fn is_on_stack(&self, address: u32) -> bool {
        self.stack.holds(&self.memory, address)
    }

    /// The RAM that calls have read but never written, and in which nothing was loaded; in rising
    /// order.
    pub(crate) fn empty_reads(&self) -> Vec<u32> {
        let state = self.state_addresses();
        let is_empty = |at: &u32| {
            self.memory.is_spare(*at) && !self.is_on_stack(*at) && state.binary_search(at).is_err()
        };
        let mut reads: Vec<u32> = self.memory.log.reads.iter().copied().filter(is_empty).collect();
        reads.sort_unstable();
        reads
    }

    /// Turns to another routine in the same memory, as that was before the first call.
    pub(crate) fn restart(&mut self, start: Registers) {
        self.rewind();
        self.memory.log.forget_accesses();
        (self.start, self.stack, self.stop) = (start, Stack::new(start.s), None);
    }

    /// Turns to the routine at `entry`, whose calls fail after `instructions` or at an interrupt.
    #[doc(hidden)]
    pub fn turn_to(&mut self, entry: u32, instructions: u32) {
        self.restart(Registers { pc: entry & self.cpu().last_address(), ..self.start });
        self.limits = Limits { instructions, interrupts: false };
    }

    /// Sets registers, by name, for the start of every call.
    ///
    /// # Errors
    /// If the CPU has no such register or a value does not fit; the error is placed at the name.
    pub fn with_registers<'a>(
        mut self,
        values: impl IntoIterator<Item = (&'a str, u16)>,
    ) -> Result<Self> {
        let mut settings = Vec::new();
        for (name, value) in values {
            settings.push((name, Place::parse(self.cpu(), name).at(name)?, value));
        }
        settings.sort_by_key(|(_, place, _)| !place.is_mode());
        for (name, place, value) in settings {
            if place.is_memory() {
                return Err(Error::new("an address is no register")
                    .with_help("load it as memory")
                    .at(name));
            }
            // The return address needs room below the stack pointer.
            let least = if place.is_stack_pointer() { 3 } else { 0 };
            self.set(place, number::within(value, least..=place.max(&self.start)).at(name)?);
        }
        if self.start.emulation {
            self.start.s = 0x100 | self.start.s & 0xFF;
        }
        self.stack = Stack::new(self.start.s);
        Ok(self)
    }

    /// Sets a register for the start of every call, or memory now, to as much of `value` as fits.
    pub fn set(&mut self, place: Place, value: u16) {
        place.set(&mut self.start, &mut self.memory, value);
    }

    /// What `place` holds after the last call.
    #[inline]
    pub fn get(&self, place: Place) -> u16 {
        place.get(&self.end, &self.memory)
    }

    /// Calls the routine once and gives its result.
    ///
    /// # Errors
    /// If it meets an illegal opcode or does not return; the error lists the last addresses run.
    #[inline]
    pub fn call(&mut self) -> Result<u16> {
        if self.stop.is_some() {
            return self.call_with_stub(|_| false, |_, _| Ok(()));
        }
        self.run().map_err(|last| call::fault(&self.memory, last))?;
        self.finish()
    }

    /// Gives a call up sooner than usual. A fuzzer would otherwise spend its time in endless loops.
    #[doc(hidden)]
    #[must_use]
    pub fn with_call_limit(mut self, instructions: u32) -> Self {
        self.limits.instructions = instructions;
        self
    }

    /// Calls a routine that has no stop address, without the cost of explaining a failure.
    #[inline]
    pub(crate) fn try_call(&mut self) -> Option<u16> {
        self.run().ok()?;
        self.finish().ok()
    }

    #[inline]
    fn run(&mut self) -> Result<End, Step> {
        self.enter();
        call::run(&mut self.memory, &mut self.end, &mut self.stack, self.limits, None)
    }

    /// Calls the routine, and gives the resolved address of each instruction that ran, even if the
    /// call failed.
    pub(crate) fn trace(&mut self) -> Vec<u32> {
        let mut path = Vec::new();
        let record = |pc| {
            path.push(pc);
            false
        };
        let _ = self.call_with_stub(record, |_, _| Ok(()));
        path
    }

    /// Calls the routine, with `stub` standing in for any subroutine at whose resolved address
    /// `replaces` is true. That hears of every instruction.
    pub(crate) fn call_with_stub(
        &mut self,
        mut replaces: impl FnMut(u32) -> bool,
        mut stub: impl FnMut(&mut Registers, &mut Memory) -> Result<()>,
    ) -> Result<u16> {
        self.enter();
        let Self { memory, end, stack, stop, limits, .. } = self;
        let mut has_begun = false;
        loop {
            let mut is_replaced = false;
            let mut breaks = |pc| {
                is_replaced = replaces(pc);
                let is_stop = std::mem::replace(&mut has_begun, true) && Some(pc) == *stop;
                is_replaced &= !is_stop;
                is_replaced || is_stop
            };
            call::run(memory, end, stack, *limits, Some(&mut breaks))
                .map_err(|last| call::fault(memory, last))?;
            if !is_replaced {
                break;
            }
            stub(end, memory)?;
            call::leave(memory, end);
        }
        self.finish()
    }

    #[inline]
    fn enter(&mut self) {
        self.end = self.start;
        call::enter(&mut self.memory, &mut self.end);
    }

    #[inline]
    fn finish(&mut self) -> Result<u16> {
        if self.sorted_writes < self.memory.log.writes.len() {
            self.sort_writes()?;
        }
        Ok(self.get(self.result))
    }

    #[cold]
    fn sort_writes(&mut self) -> Result<()> {
        let writes = &self.memory.log.writes;
        let new = writes[self.sorted_writes..].iter();
        let outside = new.filter(|write| !self.stack.holds(&self.memory, write.address));
        self.state
            .extend(outside.map(|write| Cell { address: write.address, initial: write.old_value }));
        self.sorted_writes = writes.len();
        if self.state.len() > MAX_STATE_BYTES {
            return Err(Error::limit(format!(
                "the routine writes more than {MAX_STATE_BYTES} bytes"
            ))
            .with_help("check the entry address and the starting registers"));
        }
        Ok(())
    }

    /// Puts memory back as it was before the first call.
    pub fn rewind(&mut self) {
        self.memory.rewind();
        self.state.clear();
        self.sorted_writes = 0;
    }

    /// The I/O and unmapped memory that calls have touched: the first 16 addresses of each kind.
    pub fn accesses(&self) -> &[Access] {
        &self.memory.log.accesses
    }

    /// Whether all that calls have read so far was known.
    #[inline]
    pub fn is_pure(&self) -> bool {
        !self.memory.log.impure
    }

    /// The bytes written so far outside the stack, in rising order.
    pub fn state_addresses(&self) -> Vec<u32> {
        let mut addresses: Vec<u32> = self.state.iter().map(|cell| cell.address).collect();
        addresses.sort_unstable();
        addresses
    }

    #[inline]
    pub(crate) fn state(&self) -> &[Cell] {
        &self.state
    }

    /// The bytes at resolved `addresses`.
    pub(crate) fn bytes(&self, addresses: &[u32]) -> Vec<u8> {
        addresses.iter().map(|&address| self.memory.stored(address)).collect()
    }

    /// Writes the bytes at `addresses`, so that a rewind undoes it.
    pub(crate) fn put(&mut self, addresses: &[u32], bytes: &[u8]) {
        for (&address, &byte) in addresses.iter().zip(bytes) {
            self.memory.poke(address, byte);
        }
    }

    /// The instructions that the last call took.
    #[inline]
    pub fn instructions(&self) -> u64 {
        self.memory.log.steps.into()
    }

    /// The largest result that the last call could have given.
    pub(crate) fn max_result(&self) -> u16 {
        self.result.max(&self.end)
    }
}

/// The usual stack, unless something was loaded there and the CPU can have it elsewhere.
fn default_stack(memory: &Memory) -> u16 {
    let usual: u16 = match memory.cpu() {
        Cpu::Mos6502 | Cpu::Wdc65c02 => return 0x01FF,
        Cpu::Wdc65816 => 0x01FF,
        Cpu::Mc6809 => 0xFDFF,
    };
    let is_spare = |&top: &u16| (top - 0xFF..=top).all(|address| memory.is_spare(address.into()));
    let others = (0x01..=0xFD).rev().map(|page| page << 8 | 0xFF);
    // Cartridge RAM and open bus on the SNES are no place for a stack.
    let others = others.filter(|&top: &u16| !memory.is_snes() || top < 0x2000);
    std::iter::once(usual).chain(others).find(is_spare).unwrap_or(usual)
}
