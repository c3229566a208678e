//! Telling code from data that happens to run. Every byte is an instruction to the 65816, so in a
//! large ROM a few stretches of data, and of code read with the wrong register widths, stir some
//! bytes well enough to pass for generators.

use std::collections::BTreeSet;

use crate::{Cpu, Routine};

/// Data has an oddity for about every second instruction, and a generator has next to none.
const MIN_INSTRUCTIONS_PER_ODDITY: usize = 5;
/// Clean code may stir in so many other variables, such as a frame counter and the joypad.
const MAX_STIRRED_VARIABLES: usize = 2;
/// Locals and arguments on the stack lie within so many bytes.
const MAX_STACK_OFFSET: u8 = 16;

/// For a routine that has just been watched. It is called once more.
pub(super) fn is_junk(routine: &mut Routine) -> bool {
    let path = BTreeSet::from_iter(routine.trace());
    let instruction = |&pc: &u32| [0, 1, 2, 3].map(|byte| routine.memory.peek(pc + byte));
    let odd = path.iter().map(instruction).filter(|&bytes| is_odd(routine.cpu(), bytes)).count();
    let variables = routine.empty_reads().chunk_by(|one, next| one + 1 == *next).count();
    if odd == 0 && variables <= MAX_STIRRED_VARIABLES {
        return false;
    }
    let oddities = odd + variables;
    oddities >= 2 && oddities * MIN_INSTRUCTIONS_PER_ODDITY > path.len()
}

/// Whether an instruction is one that generators have little use for.
fn is_odd(cpu: Cpu, [opcode, operand, _, bank]: [u8; 4]) -> bool {
    match (opcode, opcode & 0x1F) {
        _ if cpu == Cpu::Mc6809 => false,
        // Indirect addressing, but for the usual (zp),Y.
        (_, 0x01 | 0x07 | 0x12 | 0x13 | 0x17) => true,
        (_, 0x03) => operand > MAX_STACK_OFFSET,
        // Long loads and stores are usual, and so is arithmetic on work RAM.
        (0x8F | 0x9F | 0xAF | 0xBF, _) => false,
        (_, 0x0F | 0x1F) => !matches!(bank, 0x00 | 0x7E | 0x7F),
        // TSB, TRB, block moves, WDM, PER, BRL and PEI.
        (0x04 | 0x0C | 0x14 | 0x1C | 0x44 | 0x54 | 0x42 | 0x62 | 0x82 | 0xD4, _) => true,
        // CLI, CLV, SED, XCE, and moves to the stack pointer and the direct page.
        (0x58 | 0xB8 | 0xF8 | 0xFB | 0x1B | 0x9A | 0x5B, _) => true,
        _ => false,
    }
}
