//! The keys that say which routine to run, shared by every `probe` request.

use std::collections::BTreeMap;

use crate::{Cpu, Memory, Place, Routine};
use luckwright_core::{Error, Locate, Result, text};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Kind;
use super::source::Source;
use luckwright_request::Blob;

/// A routine and the memory that it runs in.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    /// The processor. A state, ROM or module says which it needs.
    pub cpu: Option<Cpu>,
    /// A raw dump, AppleWin state, SNES ROM or OS-9 module. Without one, memory is zeroed RAM.
    pub file_base64: Option<Blob>,
    /// What the file is, if its content does not tell.
    pub kind: Option<Kind>,
    /// The address of a raw file's or a module's first byte.
    pub load: Option<u32>,
    /// Takes the memory around a raw file or a module as zeroed, and not as unknown.
    pub zeroed: bool,
    /// Which module to take from a file of several.
    pub module: Option<String>,
    /// A plain dump of a SNES's work RAM, zipped or not. Without one, it is zeroed.
    pub work_ram_base64: Option<Blob>,
    /// Bytes laid in last, in order.
    pub memory: Vec<Segment>,
    /// The routine's address; in a module, its offset.
    pub entry: Option<u32>,
    /// What registers hold at the start of every call, by name. The rest hold 0.
    pub registers: BTreeMap<String, u16>,
    /// Where the result is: a register's name, `"0x10"` for a byte or `"0x10:2"` for a word.
    /// The default is `a`.
    pub result: Option<String>,
}

/// Bytes at an address.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Segment {
    /// Where the first goes.
    pub address: u32,
    /// Two hexadecimal digits for each. Spaces are ignored.
    #[serde(deserialize_with = "luckwright_request::unlimited")]
    pub hex: String,
}

impl Segment {
    fn lay_into(&self, memory: &mut Memory) -> Result<()> {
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

/// A routine that is ready to call.
pub(super) struct Loaded {
    pub routine: Routine,
    /// What code addresses count from.
    pub origin: u32,
    pub description: String,
}

impl Program {
    pub(super) fn load(&self) -> Result<Loaded> {
        let Source { mut memory, origin, description, .. } = Source::of(self)?;
        for (index, segment) in self.memory.iter().enumerate() {
            segment.lay_into(&mut memory).at(index).at("memory")?;
        }
        let cpu = memory.cpu();
        let missing =
            || Error::new("the entry is not given").with_help("give the routine's address");
        let entry = self.entry.ok_or_else(missing).at("entry")?.saturating_add(origin);
        let registers = self.registers.iter().map(|(name, &value)| (name.as_str(), value));
        let routine =
            Routine::new(memory, entry).at("entry")?.with_registers(registers).at("registers")?;
        let result = place_or_a(cpu, self.result.as_deref()).at("result")?;
        Ok(Loaded { routine: routine.with_result(result), origin, description })
    }
}

pub(super) fn place_or_a(cpu: Cpu, typed: Option<&str>) -> Result<Place> {
    typed.map_or(Ok(Place::accumulator(cpu)), |typed| Place::parse(cpu, typed))
}
