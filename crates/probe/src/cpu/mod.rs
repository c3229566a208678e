//! The CPU cores, behind one small trait.

mod mc6809;
mod mos6502;
#[cfg(test)]
mod tests;
mod wdc65816;

use std::fmt;
use std::str::FromStr;

use luckwright_core::{Error, Result, names, number, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::mc6809::Mc6809;
pub(crate) use self::mos6502::Mos6502;
pub(crate) use self::wdc65816::Wdc65816;

/// A processor that can be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Cpu {
    /// The NMOS 6502, with its documented instructions.
    #[serde(rename = "6502")]
    Mos6502,
    /// The WDC 65C02, with the Rockwell bit instructions.
    #[serde(rename = "65c02")]
    Wdc65c02,
    /// The 65816 of the SNES and the Apple IIGS.
    #[serde(rename = "65816")]
    Wdc65816,
    /// The Motorola 6809.
    #[serde(rename = "6809")]
    Mc6809,
}

impl Cpu {
    const ALL: [Self; 4] = [Self::Mos6502, Self::Wdc65c02, Self::Wdc65816, Self::Mc6809];

    fn name(self) -> &'static str {
        match self {
            Self::Mos6502 => "6502",
            Self::Wdc65c02 => "65c02",
            Self::Wdc65816 => "65816",
            Self::Mc6809 => "6809",
        }
    }

    /// The highest address that it can reach.
    pub(crate) fn last_address(self) -> u32 {
        if self == Self::Wdc65816 { 0xFF_FFFF } else { 0xFFFF }
    }

    /// Both ways on from the instruction at `pc`, if it is a conditional branch.
    pub(crate) fn branch_exits(self, pc: u32, peek: impl Fn(u32) -> u8) -> Option<[u32; 2]> {
        let at = |offset: i32| pc & 0xFF_0000 | pc.wrapping_add_signed(offset) & 0xFFFF;
        let byte = |offset| peek(at(offset));
        let (length, distance) = match (self, byte(0)) {
            (Self::Mc6809, 0x22..=0x2F) => (2, i16::from(byte(1) as i8)),
            (Self::Mc6809, 0x10) if matches!(byte(1), 0x22..=0x2F) => {
                (4, i16::from_be_bytes([byte(2), byte(3)]))
            }
            (Self::Mc6809, _) => return None,
            (_, opcode) if opcode & 0x1F == 0x10 => (2, i16::from(byte(1) as i8)),
            (Self::Wdc65c02, opcode) if opcode & 0x0F == 0x0F => (3, i16::from(byte(2) as i8)),
            _ => return None,
        };
        Some([at(length), at(length + i32::from(distance))])
    }

    /// Passes `address` on if this CPU can reach it.
    ///
    /// # Errors
    /// If it cannot.
    pub fn reach(self, address: u32) -> Result<u32> {
        if address <= self.last_address() {
            return Ok(address);
        }
        Err(Error::new(format!("{} is beyond the {self}'s memory", Address(address)))
            .with_help(format!("use $0000 to {}", Address(self.last_address()))))
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Cpu {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        names::lookup("CPU", typed, Self::ALL.map(|cpu| (cpu.name(), cpu)))
    }
}

/// Prints an address as `$0010`, or as `$7E0010` outside bank 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub u32);

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.0 > 0xFFFF { 6 } else { 4 };
        write!(f, "${:0digits$X}", self.0)
    }
}

/// Reads a number, or a bank and offset in hexadecimal as listings print them: `C2/4B5A`, `$C2:4B5A`.
impl FromStr for Address {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let hex = |digits: &str, length| {
            let fits = digits.len() == length && digits.bytes().all(|b| b.is_ascii_hexdigit());
            u32::from_str_radix(digits, 16).ok().filter(|_| fits)
        };
        let banked = typed.trim().split_once(['/', ':']).and_then(|(bank, offset)| {
            Some(hex(bank.strip_prefix('$').unwrap_or(bank), 2)? << 16 | hex(offset, 4)?)
        });
        banked.or_else(|| number::parse(typed).ok()).map(Self).ok_or_else(|| {
            Error::new(format!("{} is not an address", text::quote(typed)))
                .with_help("write it as 0x4AE0 or $4AE0, or with a bank as C2/4B5A")
        })
    }
}

/// The registers of any of the CPUs. Each uses those that it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Registers {
    /// With the program bank on the 65816.
    pub pc: u32,
    /// A on the 6502, C on the 65816, D on the 6809.
    pub accumulator: u16,
    pub x: u16,
    pub y: u16,
    pub u: u16,
    /// The whole address, so $01xx on the 6502.
    pub s: u16,
    /// D on the 65816, DP on the 6809.
    pub direct: u16,
    pub data_bank: u8,
    /// P, or CC on the 6809.
    pub flags: u8,
    pub emulation: bool,
}

/// Memory as a core sees it.
pub(crate) trait Bus {
    /// The NES's 6502 keeps the decimal flag, but adds in binary all the same.
    const HAS_DECIMAL_MODE: bool = true;

    fn read(&mut self, address: u32) -> u8;
    fn write(&mut self, address: u32, value: u8);
    /// Reads without leaving a record.
    fn peek(&self, address: u32) -> u8;
    /// Hears that the instruction at `pc` is about to run, after `steps` others in this call.
    fn begin(&mut self, pc: u32, steps: u32);
}

/// How one instruction went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// It ran, and neither moved the stack pointer nor returned, so the caller need not look.
    Plain,
    /// It ran.
    Done,
    /// It was a software interrupt, and the CPU has taken its vector.
    Interrupted,
    /// It stops the CPU or waits for an interrupt. It was not run.
    Waits,
    /// The maker does not document it. It was not run.
    Illegal,
}

/// A CPU in the middle of a routine.
pub(crate) trait Core {
    fn load(registers: &Registers) -> Self;
    fn store(&self) -> Registers;
    fn pc(&self) -> u32;
    fn stack_pointer(&self) -> u16;
    fn step(&mut self, bus: &mut impl Bus) -> Step;
}
