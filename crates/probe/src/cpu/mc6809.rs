//! The `mc6809-core` crate as a [`Core`].

use mc6809_core::ConditionCodes;

use super::{Bus, Core, Registers, Step};

pub(crate) struct Mc6809(mc6809_core::Cpu);

struct Adapter<'a, B>(&'a mut B);

impl<B: Bus> mc6809_core::Memory for Adapter<'_, B> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.0.read(address.into())
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address.into(), value);
    }
}

impl Core for Mc6809 {
    fn load(from: &Registers) -> Self {
        let mut cpu = mc6809_core::Cpu::new();
        *cpu.registers_mut() = mc6809_core::Registers {
            d: from.accumulator,
            x: from.x,
            y: from.y,
            u: from.u,
            s: from.s,
            pc: from.pc as u16,
            dp: from.direct as u8,
            cc: ConditionCodes::from_byte(from.flags),
        };
        Self(cpu)
    }

    fn store(&self) -> Registers {
        let from = self.0.registers();
        Registers {
            pc: from.pc.into(),
            accumulator: from.d,
            x: from.x,
            y: from.y,
            u: from.u,
            s: from.s,
            direct: from.dp.into(),
            flags: from.cc.to_byte(),
            ..Registers::default()
        }
    }

    #[inline]
    fn pc(&self) -> u32 {
        self.0.registers().pc.into()
    }

    #[inline]
    fn stack_pointer(&self) -> u16 {
        self.0.registers().s
    }

    #[inline]
    fn step(&mut self, bus: &mut impl Bus) -> Step {
        let step = classify(|offset| bus.peek((self.pc() + offset) & 0xFFFF));
        if matches!(step, Step::Done | Step::Interrupted) {
            self.0.step(&mut Adapter(bus));
        }
        step
    }
}

/// What the instruction made of `byte(0)`, `byte(1)`... will do. The crate runs many undocumented
/// opcodes and address modes without a word, which would hide a wrong entry address or 6309 code.
#[inline]
fn classify(byte: impl Fn(u32) -> u8) -> Step {
    let (prefix, opcode, next) = match byte(0) {
        prefix @ (0x10 | 0x11) => (prefix, byte(1), 2),
        opcode => (0, opcode, 1),
    };
    match opcode {
        _ if !documented(prefix, opcode) => Step::Illegal,
        0x3F => Step::Interrupted,
        0x13 | 0x3C => Step::Waits,
        0x1E | 0x1F if !is_register_pair(byte(next)) => Step::Illegal,
        0x30..=0x33 | 0x60..=0x6F | 0xA0..=0xAF | 0xE0..=0xEF if !is_index_mode(byte(next)) => {
            Step::Illegal
        }
        _ => Step::Done,
    }
}

#[inline]
fn documented(prefix: u8, opcode: u8) -> bool {
    let (row, column) = (opcode >> 4, opcode & 0x0F);
    match (prefix, row) {
        (0, 0x0 | 0x6 | 0x7) => !matches!(column, 0x1 | 0x2 | 0x5 | 0xB),
        (0, 0x4 | 0x5) => !matches!(column, 0x1 | 0x2 | 0x5 | 0xB | 0xE),
        (0, 0x1) => !matches!(column, 0x4 | 0x5 | 0x8 | 0xB),
        (0, _) => !matches!(opcode, 0x38 | 0x3E | 0x87 | 0x8F | 0xC7 | 0xCD | 0xCF),
        (_, 0x3) => column == 0xF,
        (0x10, 0x2) => column != 0,
        (0x10, 0x8..=0xB) => matches!(column, 0x3 | 0xC | 0xE | 0xF) && opcode != 0x8F,
        (0x10, 0xC..=0xF) => column >= 0xE && opcode != 0xCF,
        (0x11, 0x8..=0xB) => matches!(column, 0x3 | 0xC),
        _ => false,
    }
}

/// TFR and EXG take two registers of one size.
fn is_register_pair(postbyte: u8) -> bool {
    matches!((postbyte >> 4, postbyte & 0x0F), (0..=5, 0..=5) | (8..=11, 8..=11))
}

fn is_index_mode(postbyte: u8) -> bool {
    postbyte < 0x80
        || !matches!(postbyte & 0x1F, 0x07 | 0x0A | 0x0E..=0x10 | 0x12 | 0x17 | 0x1A | 0x1E)
}
