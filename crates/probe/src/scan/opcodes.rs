//! The few instructions that a scan knows by sight: calls, returns, and what sets up a call.

use crate::Cpu;
use crate::cpu::Registers;
use crate::place::{SHORT_ACCUMULATOR, SHORT_INDEX};

const RTS: u8 = 0x60;
const RTL: u8 = 0x6B;
const REP: u8 = 0xC2;
const SEP: u8 = 0xE2;
/// How far before a call its registers' widths are sought.
const MODE_REACH: usize = 48;

/// Where the instruction at the start of `bytes` and at `address` calls, if it is a call.
#[inline]
pub(super) fn call_target(cpu: Cpu, bytes: &[u8], address: u32) -> Option<u32> {
    let relative =
        |length: u32, by: i16| (address + length).wrapping_add_signed(by.into()) & 0xFFFF;
    match (cpu, bytes) {
        (Cpu::Mc6809, &[0x8D, by, ..]) => Some(relative(2, (by as i8).into())),
        (Cpu::Mc6809, &[0x17, high, low, ..]) => Some(relative(3, i16::from_be_bytes([high, low]))),
        (Cpu::Mc6809, &[0xBD, high, low, ..]) => Some(u16::from_be_bytes([high, low]).into()),
        (Cpu::Mc6809, _) => None,
        (Cpu::Wdc65816, &[0x22, low, high, bank, ..]) => {
            Some(u32::from_le_bytes([low, high, bank, 0]))
        }
        (_, &[0x20, low, high, ..]) => {
            Some(address & 0xFF_0000 | u32::from_le_bytes([low, high, 0, 0]))
        }
        _ => None,
    }
}

/// Whether the call at the start of `bytes` names its bank.
pub(super) fn is_long_call(cpu: Cpu, bytes: &[u8]) -> bool {
    cpu == Cpu::Wdc65816 && bytes[0] == 0x22
}

/// Whether the code that ends with `before` does not run on: it returns or jumps, or is padding.
pub(super) fn ends_a_routine(cpu: Cpu, before: &[u8]) -> bool {
    match (cpu, before) {
        (_, [] | [.., 0x00, 0x00] | [.., 0xFF, 0xFF]) => true,
        (Cpu::Mc6809, _) => {
            matches!(
                before,
                [.., 0x39] | [.., 0x35, 0x80..=0xFF] | [.., 0x20, _] | [.., 0x16 | 0x7E, _, _]
            )
        }
        _ => matches!(before, [.., RTS | RTL | 0x40] | [.., 0x4C | 0x6C, _, _] | [.., 0xEA, 0xEA]),
    }
}

/// The registers as the code that ends with `before` leaves them: the constants that it loads
/// last, and on the 65816 the widths that it last chose. This is a guess, since code cannot be
/// read backward for certain.
pub(super) fn set_up(cpu: Cpu, mut before: &[u8], mut registers: Registers) -> Registers {
    if cpu == Cpu::Wdc65816 {
        registers.flags = widths(before, registers.flags);
    }
    let is_long = |flag| cpu == Cpu::Wdc65816 && registers.flags & flag == 0;
    let (long_a, long_index) = (is_long(SHORT_ACCUMULATOR), is_long(SHORT_INDEX));
    for _ in 0..3 {
        let Registers { accumulator, x, y, u, .. } = &mut registers;
        let (register, value, rest) = match (cpu == Cpu::Mc6809, before) {
            (true, [rest @ .., 0xCC, high, low]) => (accumulator, [*low, *high], rest),
            (true, [rest @ .., 0x8E, high, low]) => (x, [*low, *high], rest),
            (true, [rest @ .., 0xCE, high, low]) => (u, [*low, *high], rest),
            (true, [rest @ .., 0x86, a]) => (accumulator, [0, *a], rest),
            (true, [rest @ .., 0xC6, b]) => (accumulator, [*b, 0], rest),
            (false, [rest @ .., 0xA9, low, high]) if long_a => (accumulator, [*low, *high], rest),
            (false, [rest @ .., 0xA2, low, high]) if long_index => (x, [*low, *high], rest),
            (false, [rest @ .., 0xA0, low, high]) if long_index => (y, [*low, *high], rest),
            (false, [rest @ .., 0xA9, low]) if !long_a => (accumulator, [*low, 0], rest),
            (false, [rest @ .., 0xA2, low]) if !long_index => (x, [*low, 0], rest),
            (false, [rest @ .., 0xA0, low]) if !long_index => (y, [*low, 0], rest),
            _ => break,
        };
        *register |= u16::from_le_bytes(value);
        before = rest;
    }
    registers
}

/// P after the REPs and SEPs since the last return.
fn widths(before: &[u8], flags: u8) -> u8 {
    let near = &before[before.len().saturating_sub(MODE_REACH)..];
    let own = near.rsplit(|byte| matches!(*byte, RTS | RTL)).next().unwrap_or(near);
    own.windows(2).fold(flags, |flags, pair| match *pair {
        [REP, bits] if bits & !0x31 == 0 => flags & !bits,
        [SEP, bits] if bits & !0x31 == 0 => flags | bits & 0x30,
        _ => flags,
    })
}
