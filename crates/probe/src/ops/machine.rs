//! The keys that say what is in memory, shared by every `probe` request.

use luckwright_core::{Error, Locate, Result, text};
use luckwright_request::Blob;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::memory::nes::NamedBank;
use crate::{Cpu, Memory};

/// A processor and its memory.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Machine {
    /// The processor. A state, ROM or module says which it needs.
    pub cpu: Option<Cpu>,
    /// A NES or SNES ROM, Apple II state or program, OS-9 module or raw dump. Without one, memory
    /// is zeroed RAM.
    pub file_base64: Option<Blob>,
    /// What the file is, if its content does not tell.
    pub kind: Option<Kind>,
    /// The address of the first byte of a raw file, a module or an Apple II program.
    pub load: Option<u32>,
    /// Takes the memory around a raw file or a module as zeroed, and not as unknown.
    pub zeroed: bool,
    /// Which module to take from a file of several.
    pub module: Option<String>,
    /// The banks of a NES cartridge that every call starts with, in place of those at power-on.
    pub banks: Vec<NamedBank>,
    /// The size of those banks in KiB: 8, 16 or 32. The default is the mapper's own, or 16.
    pub bank_size: Option<u8>,
    /// A SNES's work RAM, as a save state or a dump; or a dump of a NES's RAM. Without one, it is
    /// zeroed.
    pub work_ram_base64: Option<Blob>,
    /// Bytes laid in last, in order.
    pub memory: Vec<Segment>,
}

/// How a file is laid into memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Its bytes as they are, from the `load` address.
    Raw,
    /// An Apple II: an AppleWin state, or a dump of 48 or 64 KiB.
    Apple,
    /// A SNES LoROM cartridge.
    LoRom,
    /// A SNES HiROM cartridge.
    HiRom,
    /// An OS-9 module.
    Os9,
    /// A NES cartridge with an iNES or NES 2.0 header.
    Nes,
    /// An Apple II program in an AppleSingle file.
    AppleSingle,
    /// An Apple II program after DOS 3.3's header: its address and its length.
    Dos33,
}

/// Bytes at an address.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Segment {
    /// Where the first goes.
    pub address: u32,
    /// Two hexadecimal digits for each. Spaces are ignored.
    #[serde(deserialize_with = "luckwright_request::unlimited")]
    pub hex: String,
}

impl Segment {
    pub(super) fn lay_into(&self, memory: &mut Memory) -> Result<()> {
        let digits = self
            .hex
            .chars()
            .filter(|c| !c.is_whitespace())
            .map(|c| c.to_digit(16).map(|digit| digit as u8));
        let digits =
            digits.collect::<Option<Vec<u8>>>().filter(|digits| digits.len().is_multiple_of(2));
        let digits = digits.ok_or_else(|| {
            Error::new(format!("{} is not bytes in hexadecimal", text::quote(&self.hex)))
                .with_help("write two digits for each byte, such as a51060")
                .at("hex")
        })?;
        let bytes: Vec<u8> = digits.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect();
        memory.load(self.address, &bytes).at("address")
    }
}
