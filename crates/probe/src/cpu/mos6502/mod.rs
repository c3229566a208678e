//! Our own 6502 and 65C02: whole instructions, with no cycle counts and no dummy accesses.
//!
//! Everything is inlined into `step`, so that each opcode compiles to straight code and the
//! registers stay in the host's.

mod flags;
mod operations;

use self::flags::Flags;
use super::{Bus, Core, Registers, Step};

/// A 6502, or a 65C02 if `CMOS`.
pub(crate) struct Mos6502<const CMOS: bool> {
    pc: u16,
    a: u8,
    x: u8,
    y: u8,
    s: u8,
    p: Flags,
}

#[derive(Clone, Copy)]
enum Mode {
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    Indirect,
    IndirectX,
    IndirectY,
}

impl<const CMOS: bool> Core for Mos6502<CMOS> {
    #[inline(always)]
    fn load(registers: &Registers) -> Self {
        let mut core = Self {
            pc: registers.pc as u16,
            a: registers.accumulator as u8,
            x: registers.x as u8,
            y: registers.y as u8,
            s: registers.s as u8,
            p: Flags::default(),
        };
        core.p.unpack(registers.flags);
        core
    }

    #[inline(always)]
    fn store(&self) -> Registers {
        Registers {
            pc: self.pc(),
            accumulator: self.a.into(),
            x: self.x.into(),
            y: self.y.into(),
            s: self.stack_pointer(),
            flags: self.p.pack(),
            ..Registers::default()
        }
    }

    #[inline(always)]
    fn pc(&self) -> u32 {
        self.pc.into()
    }

    #[inline(always)]
    fn stack_pointer(&self) -> u16 {
        0x100 | u16::from(self.s)
    }

    #[inline(always)]
    fn step(&mut self, bus: &mut impl Bus) -> Step {
        use Mode::*;
        let opcode = self.fetch(bus);
        match opcode {
            0x01 => self.ora(bus, IndirectX),
            0x04 if CMOS => self.test_and_change(bus, ZeroPage, self.a),
            0x05 => self.ora(bus, ZeroPage),
            0x06 => self.modify(bus, ZeroPage, Flags::asl),
            0x09 => self.ora(bus, Immediate),
            0x0A => self.a = self.p.asl(self.a),
            0x0C if CMOS => self.test_and_change(bus, Absolute, self.a),
            0x0D => self.ora(bus, Absolute),
            0x0E => self.modify(bus, Absolute, Flags::asl),
            0x10 => self.branch(bus, !self.p.negative()),
            0x11 => self.ora(bus, IndirectY),
            0x12 if CMOS => self.ora(bus, Indirect),
            0x14 if CMOS => self.test_and_change(bus, ZeroPage, 0),
            0x15 => self.ora(bus, ZeroPageX),
            0x16 => self.modify(bus, ZeroPageX, Flags::asl),
            0x18 => self.p.carry = false,
            0x19 => self.ora(bus, AbsoluteY),
            0x1A if CMOS => self.a = self.p.inc(self.a),
            0x1C if CMOS => self.test_and_change(bus, Absolute, 0),
            0x1D => self.ora(bus, AbsoluteX),
            0x1E => self.modify(bus, AbsoluteX, Flags::asl),
            0x21 => self.and(bus, IndirectX),
            0x24 => self.bit(bus, ZeroPage),
            0x25 => self.and(bus, ZeroPage),
            0x26 => self.modify(bus, ZeroPage, Flags::rol),
            0x29 => self.and(bus, Immediate),
            0x2A => self.a = self.p.rol(self.a),
            0x2C => self.bit(bus, Absolute),
            0x2D => self.and(bus, Absolute),
            0x2E => self.modify(bus, Absolute, Flags::rol),
            0x30 => self.branch(bus, self.p.negative()),
            0x31 => self.and(bus, IndirectY),
            0x32 if CMOS => self.and(bus, Indirect),
            0x34 if CMOS => self.bit(bus, ZeroPageX),
            0x35 => self.and(bus, ZeroPageX),
            0x36 => self.modify(bus, ZeroPageX, Flags::rol),
            0x38 => self.p.carry = true,
            0x39 => self.and(bus, AbsoluteY),
            0x3A if CMOS => self.a = self.p.dec(self.a),
            0x3C if CMOS => self.bit(bus, AbsoluteX),
            0x3D => self.and(bus, AbsoluteX),
            0x3E => self.modify(bus, AbsoluteX, Flags::rol),
            0x41 => self.eor(bus, IndirectX),
            0x45 => self.eor(bus, ZeroPage),
            0x46 => self.modify(bus, ZeroPage, Flags::lsr),
            0x49 => self.eor(bus, Immediate),
            0x4A => self.a = self.p.lsr(self.a),
            0x4C => self.pc = self.fetch_word(bus),
            0x4D => self.eor(bus, Absolute),
            0x4E => self.modify(bus, Absolute, Flags::lsr),
            0x50 => self.branch(bus, !self.p.overflow),
            0x51 => self.eor(bus, IndirectY),
            0x52 if CMOS => self.eor(bus, Indirect),
            0x55 => self.eor(bus, ZeroPageX),
            0x56 => self.modify(bus, ZeroPageX, Flags::lsr),
            0x58 => self.p.interrupt = false,
            0x59 => self.eor(bus, AbsoluteY),
            0x5D => self.eor(bus, AbsoluteX),
            0x5E => self.modify(bus, AbsoluteX, Flags::lsr),
            0x61 => self.adc(bus, IndirectX),
            0x64 if CMOS => self.put(bus, ZeroPage, 0),
            0x65 => self.adc(bus, ZeroPage),
            0x66 => self.modify(bus, ZeroPage, Flags::ror),
            0x69 => self.adc(bus, Immediate),
            0x6A => self.a = self.p.ror(self.a),
            0x6D => self.adc(bus, Absolute),
            0x6E => self.modify(bus, Absolute, Flags::ror),
            0x70 => self.branch(bus, self.p.overflow),
            0x71 => self.adc(bus, IndirectY),
            0x72 if CMOS => self.adc(bus, Indirect),
            0x74 if CMOS => self.put(bus, ZeroPageX, 0),
            0x75 => self.adc(bus, ZeroPageX),
            0x76 => self.modify(bus, ZeroPageX, Flags::ror),
            0x78 => self.p.interrupt = true,
            0x79 => self.adc(bus, AbsoluteY),
            0x7D => self.adc(bus, AbsoluteX),
            0x7E => self.modify(bus, AbsoluteX, Flags::ror),
            0x80 if CMOS => self.branch(bus, true),
            0x81 => self.put(bus, IndirectX, self.a),
            0x84 => self.put(bus, ZeroPage, self.y),
            0x85 => self.put(bus, ZeroPage, self.a),
            0x86 => self.put(bus, ZeroPage, self.x),
            0x88 => self.y = self.p.dec(self.y),
            0x89 if CMOS => self.p.zero_of = self.a & self.fetch(bus),
            0x8A => self.a = self.p.test(self.x),
            0x8C => self.put(bus, Absolute, self.y),
            0x8D => self.put(bus, Absolute, self.a),
            0x8E => self.put(bus, Absolute, self.x),
            0x90 => self.branch(bus, !self.p.carry),
            0x91 => self.put(bus, IndirectY, self.a),
            0x92 if CMOS => self.put(bus, Indirect, self.a),
            0x94 => self.put(bus, ZeroPageX, self.y),
            0x95 => self.put(bus, ZeroPageX, self.a),
            0x96 => self.put(bus, ZeroPageY, self.x),
            0x98 => self.a = self.p.test(self.y),
            0x99 => self.put(bus, AbsoluteY, self.a),
            0x9C if CMOS => self.put(bus, Absolute, 0),
            0x9D => self.put(bus, AbsoluteX, self.a),
            0x9E if CMOS => self.put(bus, AbsoluteX, 0),
            0xA0 => self.y = self.get(bus, Immediate),
            0xA1 => self.a = self.get(bus, IndirectX),
            0xA2 => self.x = self.get(bus, Immediate),
            0xA4 => self.y = self.get(bus, ZeroPage),
            0xA5 => self.a = self.get(bus, ZeroPage),
            0xA6 => self.x = self.get(bus, ZeroPage),
            0xA8 => self.y = self.p.test(self.a),
            0xA9 => self.a = self.get(bus, Immediate),
            0xAA => self.x = self.p.test(self.a),
            0xAC => self.y = self.get(bus, Absolute),
            0xAD => self.a = self.get(bus, Absolute),
            0xAE => self.x = self.get(bus, Absolute),
            0xB0 => self.branch(bus, self.p.carry),
            0xB1 => self.a = self.get(bus, IndirectY),
            0xB2 if CMOS => self.a = self.get(bus, Indirect),
            0xB4 => self.y = self.get(bus, ZeroPageX),
            0xB5 => self.a = self.get(bus, ZeroPageX),
            0xB6 => self.x = self.get(bus, ZeroPageY),
            0xB8 => self.p.overflow = false,
            0xB9 => self.a = self.get(bus, AbsoluteY),
            0xBA => self.x = self.p.test(self.s),
            0xBC => self.y = self.get(bus, AbsoluteX),
            0xBD => self.a = self.get(bus, AbsoluteX),
            0xBE => self.x = self.get(bus, AbsoluteY),
            0xC0 => self.compare(bus, Immediate, self.y),
            0xC1 => self.compare(bus, IndirectX, self.a),
            0xC4 => self.compare(bus, ZeroPage, self.y),
            0xC5 => self.compare(bus, ZeroPage, self.a),
            0xC6 => self.modify(bus, ZeroPage, Flags::dec),
            0xC8 => self.y = self.p.inc(self.y),
            0xC9 => self.compare(bus, Immediate, self.a),
            0xCA => self.x = self.p.dec(self.x),
            0xCC => self.compare(bus, Absolute, self.y),
            0xCD => self.compare(bus, Absolute, self.a),
            0xCE => self.modify(bus, Absolute, Flags::dec),
            0xD0 => self.branch(bus, !self.p.zero()),
            0xD1 => self.compare(bus, IndirectY, self.a),
            0xD2 if CMOS => self.compare(bus, Indirect, self.a),
            0xD5 => self.compare(bus, ZeroPageX, self.a),
            0xD6 => self.modify(bus, ZeroPageX, Flags::dec),
            0xD8 => self.p.decimal = false,
            0xD9 => self.compare(bus, AbsoluteY, self.a),
            0xDD => self.compare(bus, AbsoluteX, self.a),
            0xDE => self.modify(bus, AbsoluteX, Flags::dec),
            0xE0 => self.compare(bus, Immediate, self.x),
            0xE1 => self.sbc(bus, IndirectX),
            0xE4 => self.compare(bus, ZeroPage, self.x),
            0xE5 => self.sbc(bus, ZeroPage),
            0xE6 => self.modify(bus, ZeroPage, Flags::inc),
            0xE8 => self.x = self.p.inc(self.x),
            0xE9 => self.sbc(bus, Immediate),
            0xEA => {}
            0xEC => self.compare(bus, Absolute, self.x),
            0xED => self.sbc(bus, Absolute),
            0xEE => self.modify(bus, Absolute, Flags::inc),
            0xF0 => self.branch(bus, self.p.zero()),
            0xF1 => self.sbc(bus, IndirectY),
            0xF2 if CMOS => self.sbc(bus, Indirect),
            0xF5 => self.sbc(bus, ZeroPageX),
            0xF6 => self.modify(bus, ZeroPageX, Flags::inc),
            0xF8 => self.p.decimal = true,
            0xF9 => self.sbc(bus, AbsoluteY),
            0xFD => self.sbc(bus, AbsoluteX),
            0xFE => self.modify(bus, AbsoluteX, Flags::inc),
            _ if CMOS && opcode & 0x07 == 0x07 => self.single_bit(bus, opcode),
            _ => return self.step_with_stack(bus, opcode),
        }
        Step::Plain
    }
}

impl<const CMOS: bool> Mos6502<CMOS> {
    /// The instructions that move the stack pointer or could end a routine.
    #[inline(always)]
    fn step_with_stack(&mut self, bus: &mut impl Bus, opcode: u8) -> Step {
        match opcode {
            0x00 => return self.brk(bus),
            0x08 => self.push(bus, self.p.pack()),
            0x20 => self.jsr(bus),
            0x28 => self.plp(bus),
            0x40 => self.rti(bus),
            0x48 => self.push(bus, self.a),
            0x5A if CMOS => self.push(bus, self.y),
            0x60 => self.pc = self.pull_word(bus).wrapping_add(1),
            0x68 => self.a = self.pull_and_test(bus),
            0x6C => self.jump_indirect(bus, 0),
            0x7A if CMOS => self.y = self.pull_and_test(bus),
            0x7C if CMOS => self.jump_indirect(bus, self.x),
            0x9A => self.s = self.x,
            0xDA if CMOS => self.push(bus, self.x),
            0xFA if CMOS => self.x = self.pull_and_test(bus),
            0xCB | 0xDB if CMOS => return Step::Waits,
            _ => return Step::Illegal,
        }
        Step::Done
    }
}
