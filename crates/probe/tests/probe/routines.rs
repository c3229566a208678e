//! Routines written for these tests from descriptions of the generators. None is a game's code.

use luckwright_probe::{Cpu, Memory, Routine};

pub(crate) const ENTRY: u32 = 0x0800;

pub(crate) fn hex(text: &str) -> Vec<u8> {
    let digits = text.replace(char::is_whitespace, "");
    (0..digits.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap())
        .collect()
}

/// `code` at the entry and `seed` at $10, in zeroed RAM.
pub(crate) fn memory(cpu: Cpu, code: &str, seed: &[u8]) -> Memory {
    let mut memory = Memory::zeroed(cpu);
    memory.load(ENTRY, &hex(code)).unwrap();
    memory.load(0x10, seed).unwrap();
    memory
}

pub(crate) fn routine(cpu: Cpu, code: &str, seed: &[u8]) -> Routine {
    Routine::new(memory(cpu, code, seed), ENTRY).unwrap()
}

/// A 6502 Galois LFSR of `bytes` bytes, short of its RTS.
pub(crate) fn lfsr(bytes: u8, taps: u8) -> String {
    let rotates: String = (1..bytes).map(|byte| format!("26{:02X}", 0x10 + byte)).collect();
    // LDA $10, ASL, ROL $11..., BCC +2, EOR #taps, STA $10
    format!("A510 0A {rotates} 9002 49{taps:02X} 8510")
}

/// Rogue's draw on the 6809: it returns s0, adds to each of 13 bytes the next, and then adds 1, 2,
/// 3 and 5 to the first four.
pub(crate) const ROGUE: &str = "8E0010 A684 3402  A684 AB01 A780 8C001C 26F5  A684 ABE4 A784
    0C10  9611 8B02 9711  9612 8B03 9712  9613 8B05 9713  3582";

/// A 6502 table at $6500 that rewrites itself: INC $10, LDX $10, then T[X] += T[X + 1] / 2 + 1.
pub(crate) const REWRITING_TABLE: &str = "E610 A610 E8 BD0065 CA 4A 38 7D0065 9D0065 60";
