//! Where a routine takes or leaves a value: a register, a flag or memory.

use std::fmt;

use luckwright_core::{Error, Result, names, text};

use crate::cpu::Registers;
use crate::{Address, Cpu, Memory};

/// P's bit for an 8-bit accumulator on the 65816.
pub(crate) const SHORT_ACCUMULATOR: u8 = 0x20;
/// P's bit for 8-bit index registers on the 65816.
pub(crate) const SHORT_INDEX: u8 = 0x10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// The 65816's accumulator, as wide as its M flag says.
    Accumulator,
    Low,
    High,
    Both,
    X,
    Y,
    U,
    Stack,
    Direct,
    DataBank,
    Flags,
    Flag(u8),
    Emulation,
    Memory {
        address: u32,
        word: bool,
    },
}

const MOS_FLAGS: [(&str, Part); 5] = [
    ("carry", Part::Flag(0x01)),
    ("zero", Part::Flag(0x02)),
    ("decimal", Part::Flag(0x08)),
    ("overflow", Part::Flag(0x40)),
    ("negative", Part::Flag(0x80)),
];

fn registers_of(cpu: Cpu) -> Vec<(&'static str, Part)> {
    use Part::*;
    let (own, flags): (&[_], &[_]) = match cpu {
        Cpu::Mos6502 | Cpu::Wdc65c02 => (&[("a", Low), ("p", Flags)], &MOS_FLAGS),
        Cpu::Wdc65816 => (
            &[
                ("a", Accumulator),
                ("b", High),
                ("c", Both),
                ("d", Direct),
                ("db", DataBank),
                ("p", Flags),
                ("e", Emulation),
            ],
            &MOS_FLAGS,
        ),
        Cpu::Mc6809 => (
            &[("a", High), ("b", Low), ("d", Both), ("u", U), ("dp", Direct), ("cc", Flags)],
            &[("carry", Flag(1)), ("overflow", Flag(2)), ("zero", Flag(4)), ("negative", Flag(8))],
        ),
    };
    [own, &[("x", X), ("y", Y), ("s", Stack)], flags].concat()
}

/// A register, a flag, or one or two bytes of memory, on one CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    cpu: Cpu,
    part: Part,
}

impl Place {
    /// Reads a register's name (`a`, `carry`), an address (`0x10`), or an address and `:2` for a
    /// word in the CPU's byte order.
    ///
    /// # Errors
    /// If `cpu` has no such register or address.
    pub fn parse(cpu: Cpu, typed: &str) -> Result<Self> {
        let is_number = typed.trim_start().starts_with(|c: char| c == '$' || c.is_ascii_digit());
        if !is_number && !typed.contains(['/', ':']) {
            let part = names::lookup(&format!("{cpu} register"), typed, registers_of(cpu))?;
            return Ok(Self { cpu, part });
        }
        // A colon may also follow a bank, but then four digits come after it.
        let (address, word) =
            match typed.trim().rsplit_once(':').filter(|(_, size)| size.len() != 4) {
                None => (typed, false),
                Some((address, "1")) => (address, false),
                Some((address, "2")) => (address, true),
                Some(_) => {
                    return Err(Error::new(format!("{} is no byte or word", text::quote(typed)))
                        .with_help("write 0x10 for a byte, or 0x10:2 for a word"));
                }
            };
        let address = cpu.reach(address.parse::<Address>()?.0)?;
        cpu.reach(address + u32::from(word))?;
        Ok(Self { cpu, part: Part::Memory { address, word } })
    }

    /// The A register.
    pub fn accumulator(cpu: Cpu) -> Self {
        Self { cpu, part: registers_of(cpu)[0].1 }
    }

    /// The registers that a caller may leave anything in.
    pub(crate) fn data_registers(cpu: Cpu) -> impl Iterator<Item = Self> {
        let names = ["a", "b", "x", "y", "u", "carry"];
        names.into_iter().filter_map(move |name| Self::parse(cpu, name).ok())
    }

    /// Whether it decides how wide other registers are, and so must be set before them.
    pub(crate) fn is_mode(self) -> bool {
        matches!(self.part, Part::Flags | Part::Emulation)
    }

    /// Whether it holds only 0 or 1.
    pub fn is_flag(self) -> bool {
        matches!(self.part, Part::Flag(_) | Part::Emulation)
    }

    pub(crate) fn is_stack_pointer(self) -> bool {
        self.part == Part::Stack
    }

    pub(crate) fn is_memory(self) -> bool {
        matches!(self.part, Part::Memory { .. })
    }

    /// The largest value that it holds while the CPU is in the modes of `registers`.
    #[inline]
    pub(crate) fn max(self, registers: &Registers) -> u16 {
        let long = |flag| match self.cpu {
            Cpu::Wdc65816 => registers.flags & flag == 0 && !registers.emulation,
            cpu => cpu == Cpu::Mc6809,
        };
        let word = match self.part {
            Part::Flag(_) | Part::Emulation => return 1,
            Part::Low | Part::High | Part::DataBank | Part::Flags => false,
            Part::Both | Part::U => true,
            Part::Accumulator => long(SHORT_ACCUMULATOR),
            Part::X | Part::Y => long(SHORT_INDEX),
            Part::Stack => matches!(self.cpu, Cpu::Wdc65816 | Cpu::Mc6809),
            Part::Direct => self.cpu == Cpu::Wdc65816,
            Part::Memory { word, .. } => word,
        };
        if word { 0xFFFF } else { 0xFF }
    }

    /// The addresses of a word's low and high bytes.
    fn byte_order(self, address: u32) -> [u32; 2] {
        if self.cpu == Cpu::Mc6809 { [address + 1, address] } else { [address, address + 1] }
    }

    #[inline]
    pub(crate) fn get(self, registers: &Registers, memory: &Memory) -> u16 {
        let value = match self.part {
            Part::Accumulator | Part::Low | Part::Both => registers.accumulator,
            Part::High => registers.accumulator >> 8,
            Part::X => registers.x,
            Part::Y => registers.y,
            Part::U => registers.u,
            Part::Stack => registers.s,
            Part::Direct => registers.direct,
            Part::DataBank => registers.data_bank.into(),
            Part::Flags => registers.flags.into(),
            Part::Flag(mask) => (registers.flags & mask != 0).into(),
            Part::Emulation => registers.emulation.into(),
            Part::Memory { address, word: false } => memory.peek(address).into(),
            Part::Memory { address, word: true } => {
                u16::from_le_bytes(self.byte_order(address).map(|at| memory.peek(at)))
            }
        };
        value & self.max(registers)
    }

    /// Stores `value` and sets the zero and negative flags by it, as a load instruction would.
    pub(crate) fn load(self, registers: &mut Registers, memory: &mut Memory, value: u16) {
        let (zero, negative) = if self.cpu == Cpu::Mc6809 { (0x04, 0x08) } else { (0x02, 0x80) };
        let sign = self.max(registers) / 2 + 1;
        registers.flags &= !(zero | negative);
        registers.flags |= (zero * u8::from(value == 0)) | (negative * u8::from(value & sign != 0));
        self.set(registers, memory, value);
    }

    /// Stores as much of `value` as fits.
    pub(crate) fn set(self, registers: &mut Registers, memory: &mut Memory, value: u16) {
        let max = self.max(registers);
        let value = value & max;
        let [low, high] = value.to_le_bytes();
        match self.part {
            Part::Accumulator | Part::Low | Part::Both => {
                registers.accumulator = registers.accumulator & !max | value;
            }
            Part::High => registers.accumulator = registers.accumulator & 0xFF | value << 8,
            Part::X => registers.x = value,
            Part::Y => registers.y = value,
            Part::U => registers.u = value,
            Part::Stack => registers.s = 0x100 & !max | value,
            Part::Direct => registers.direct = value,
            Part::DataBank => registers.data_bank = low,
            Part::Flags => registers.flags = low,
            Part::Flag(mask) => registers.flags = registers.flags & !mask | (mask * low),
            Part::Emulation => registers.emulation = value == 1,
            Part::Memory { address, word: false } => memory.poke(address, low),
            Part::Memory { address, word: true } => {
                let [low_address, high_address] = self.byte_order(address);
                memory.poke(low_address, low);
                memory.poke(high_address, high);
            }
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Part::Memory { address, word } = self.part {
            return write!(f, "{}{}", Address(address), if word { ":2" } else { "" });
        }
        let mut named = registers_of(self.cpu).into_iter().filter(|&(_, part)| part == self.part);
        named.try_for_each(|(name, _)| f.write_str(name))
    }
}
