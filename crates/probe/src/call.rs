//! One call of a routine: the return address, the run, and what can go wrong.

use luckwright_core::{Error, Result};

use crate::cpu::{Bus, Core, Mc6809, Mos6502, Registers, Step, Wdc65816};
use crate::memory::{Narrow, Nes, Wide};
use crate::{Address, Cpu, Memory};

/// The most instructions that one call may take.
const MAX_CALL_INSTRUCTIONS: u32 = 1_000_000;

/// Where a routine returns to. No code lies there: it is a vector's last byte.
const SENTINEL: u16 = 0xFFFF;
/// A stack pointer that falls further than this at once has moved to another stack.
const MAX_FRAME_BYTES: u16 = 256;
const JSL: u8 = 0x22;

/// Why a run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Returned,
    /// The next instruction is the one that was asked for.
    Breakpoint,
}

/// The part of the stack that calls have used.
#[derive(Clone, Copy)]
pub(crate) struct Stack {
    /// The pointer before the return address is pushed.
    top: u16,
    lowest: u16,
}

impl Stack {
    pub(crate) fn new(top: u16) -> Self {
        Self { top, lowest: top }
    }

    /// Whether a call that ended with these registers has returned.
    pub(crate) fn is_left(self, end: &Registers) -> bool {
        end.pc as u16 == SENTINEL && self.top.wrapping_sub(end.s) <= 1
    }

    /// Whether a resolved address lies in it.
    pub(crate) fn holds(self, memory: &Memory, address: u32) -> bool {
        // The 6809's pointer rests on the last byte pushed, the others' just below it.
        let pointer = (address as u16).wrapping_sub((memory.cpu() != Cpu::Mc6809).into());
        (self.lowest..self.top).contains(&pointer) && memory.resolve(address & 0xFFFF) == address
    }
}

/// Pushes the return address. On the 65816 a bank goes with it, so RTS and RTL both work.
#[inline]
pub(crate) fn enter(memory: &mut Memory, registers: &mut Registers) {
    memory.begin_call();
    memory.log.steps = 0;
    let [low, high] = (SENTINEL - 1).to_le_bytes();
    let (bytes, pointer_offset): (&[u8], u16) = match memory.cpu() {
        Cpu::Mos6502 | Cpu::Wdc65c02 => (&[high, low], 0),
        Cpu::Wdc65816 => (&[(registers.pc >> 16) as u8, high, low], 0),
        Cpu::Mc6809 => (&SENTINEL.to_le_bytes(), 1),
    };
    for &byte in bytes {
        memory.poke(registers.s.wrapping_sub(pointer_offset).into(), byte);
        registers.s = registers.s.wrapping_sub(1);
    }
}

/// Returns from the subroutine that has just been entered, without running it.
pub(crate) fn leave(memory: &Memory, registers: &mut Registers) {
    (registers.pc, registers.s) = return_to(memory, registers);
}

/// The program counter and stack pointer after a return from the subroutine just entered.
pub(crate) fn return_to(memory: &Memory, registers: &Registers) -> (u32, u16) {
    let byte = |offset| u32::from(memory.peek(registers.s.wrapping_add(offset).into()));
    let after_call = ((byte(2) << 8 | byte(1)) + 1) & 0xFFFF;
    let (pc, length) = match memory.cpu() {
        Cpu::Mc6809 => (byte(0) << 8 | byte(1), 2),
        Cpu::Wdc65816 if was_called_long(memory, byte(3) << 16 | after_call) => {
            (byte(3) << 16 | after_call, 3)
        }
        _ => (registers.pc & 0xFF_0000 | after_call, 2),
    };
    (pc, registers.s.wrapping_add(length))
}

/// Whether a JSL made the call: the last instruction, or, if that was a jump, the one before
/// the address that an RTL would return to.
fn was_called_long(memory: &Memory, long_return: u32) -> bool {
    match memory.log.trail().next_back().map(|pc| memory.peek(pc)) {
        Some(JSL) => true,
        Some(0x20 | 0xFC) => false,
        _ => memory.peek(long_return.wrapping_sub(4)) == JSL,
    }
}

/// How far a call may go.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub instructions: u32,
    /// Whether a software interrupt goes on to its handler.
    pub interrupts: bool,
}

impl Limits {
    pub(crate) const USUAL: Self = Self { instructions: MAX_CALL_INSTRUCTIONS, interrupts: true };
}

/// Runs until the routine returns, or `breakpoint` says to stop. It hears the resolved address of
/// each instruction that is about to run. [`fault`] explains a failure.
#[inline]
pub(crate) fn run(
    memory: &mut Memory,
    registers: &mut Registers,
    stack: &mut Stack,
    limits: Limits,
    breakpoint: Option<&mut dyn FnMut(u32) -> bool>,
) -> Result<End, Step> {
    let run = Run { registers, stack, steps: memory.log.steps, limits };
    // Two copies of the loop, so that an ordinary call does not pay for the breakpoint.
    match breakpoint {
        None => run.on_cpu(memory, |_| false),
        Some(stops) => run.on_cpu(memory, stops),
    }
}

struct Run<'a> {
    registers: &'a mut Registers,
    stack: &'a mut Stack,
    steps: u32,
    limits: Limits,
}

impl Run<'_> {
    #[inline]
    fn on_cpu(self, memory: &mut Memory, mut stops: impl FnMut(u32) -> bool) -> Result<End, Step> {
        if let Some(bus) = Nes::new(memory) {
            return self.on::<Mos6502<false>, _>(bus, |_, pc| stops(pc));
        }
        match memory.cpu() {
            Cpu::Mos6502 => self.on::<Mos6502<false>, _>(Narrow::new(memory), |_, pc| stops(pc)),
            Cpu::Wdc65c02 => self.on::<Mos6502<true>, _>(Narrow::new(memory), |_, pc| stops(pc)),
            Cpu::Mc6809 => self.on::<Mc6809, _>(Narrow::new(memory), |_, pc| stops(pc)),
            Cpu::Wdc65816 => {
                self.on::<Wdc65816, _>(Wide(memory), |bus, pc| stops(bus.0.resolve(pc)))
            }
        }
    }

    /// A failure carries the last step, which is `Done` if the instructions ran out.
    #[inline(never)]
    fn on<C: Core, B: Bus>(
        self,
        mut bus: B,
        mut stops: impl FnMut(&B, u32) -> bool,
    ) -> Result<End, Step> {
        let mut core = C::load(self.registers);
        let Stack { top, mut lowest } = *self.stack;
        let mut steps = self.steps;
        let outcome = 'run: loop {
            let pointer = core.stack_pointer();
            if pointer < lowest && lowest - pointer <= MAX_FRAME_BYTES {
                lowest = pointer;
            }
            // An RTS on the 65816 leaves the bank byte behind.
            if core.pc() as u16 == SENTINEL && top.wrapping_sub(pointer) <= 1 {
                break Ok(End::Returned);
            }
            loop {
                if stops(&bus, core.pc()) {
                    break 'run Ok(End::Breakpoint);
                }
                if steps >= self.limits.instructions {
                    break 'run Err(Step::Done);
                }
                bus.begin(core.pc(), steps);
                steps += 1;
                match core.step(&mut bus) {
                    Step::Plain => {}
                    Step::Done => break,
                    Step::Interrupted if self.limits.interrupts && core.pc() != 0 => break,
                    step => break 'run Err(step),
                }
            }
        };
        (*self.registers, self.stack.lowest) = (core.store(), lowest);
        outcome
    }
}

#[cold]
pub(crate) fn fault(memory: &Memory, last: Step) -> Error {
    let trail: Vec<u32> = memory.log.trail().collect();
    let pc = trail.last().copied().unwrap_or_default();
    let missing = trail.iter().find(|&&pc| !memory.is_known(pc));
    let (cpu, opcode, at) = (memory.cpu(), memory.peek(pc), Address(pc));
    let check = "check the entry address and the CPU";
    let (what, help) = match (missing, last) {
        (Some(&pc), _) => (
            format!("the routine ran into unmapped memory at {}", Address(pc)),
            "check the entry address, or supply that memory",
        ),
        (_, Step::Illegal) => (format!("illegal {cpu} opcode ${opcode:02X} at {at}"), check),
        (_, Step::Waits) => (format!("opcode ${opcode:02X} at {at} stops the CPU"), check),
        (_, Step::Interrupted) => (
            format!("the software interrupt (opcode ${opcode:02X}) at {at} has no handler"),
            "check the entry address; system calls cannot be run",
        ),
        (_, Step::Plain | Step::Done) => (
            format!("the routine did not return within {MAX_CALL_INSTRUCTIONS} instructions"),
            "check the entry address, and that the routine waits for no hardware",
        ),
    };
    let trail: Vec<String> = trail.into_iter().map(|pc| Address(pc).to_string()).collect();
    Error::new(format!("{what} (last addresses run: {})", trail.join(" "))).with_help(help)
}
