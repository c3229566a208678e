//! The keys that say which routine to run.

use std::collections::BTreeMap;

use luckwright_core::{Error, Locate, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::machine::Machine;
use super::setup::Setup;
use crate::{Address, Cpu, Place, Routine};

/// A routine and the memory that it runs in.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    /// The processor and its memory.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub machine: Machine,
    /// The routine's address; in a module, its offset.
    pub entry: Option<u32>,
    /// For code with no return of its own: the address of the first instruction after it.
    pub stop: Option<u32>,
    /// What registers hold at the start of every call, by name. The rest hold 0.
    pub registers: BTreeMap<String, u16>,
    /// Where the result is: a register's name, `"0x10"` for a byte or `"0x10:2"` for a word.
    /// The default is `a`.
    pub result: Option<String>,
}

/// What a reply says of a routine's machine.
pub(super) struct About {
    pub cpu: Cpu,
    /// What code addresses count from.
    pub origin: u32,
    pub description: String,
    pub notes: Vec<String>,
}

impl Program {
    pub(super) fn load(&self) -> Result<(Routine, About)> {
        let Setup { memory, origin, description, .. } = Setup::of(&self.machine)?;
        let cpu = memory.cpu();
        let missing =
            || Error::new("the entry is not given").with_help("give the routine's address");
        let entry = self.entry.ok_or_else(missing).at("entry")?.saturating_add(origin);
        if memory.board().is_some() {
            let help = "give the address that the CPU sees, and name its bank in `banks`";
            cpu.reach(entry).map_err(|error| error.with_help(help)).at("entry")?;
        }
        let registers = self.registers.iter().map(|(name, &value)| (name.as_str(), value));
        let mut routine =
            Routine::new(memory, entry).at("entry")?.with_registers(registers).at("registers")?;
        let mut notes = Vec::new();
        if let Some(stop) = self.stop.map(|stop| stop.saturating_add(origin)) {
            routine = routine.with_stop(stop).at("stop")?;
            let mut copy = routine.clone();
            if copy.call().is_ok() && copy.missed_stop() {
                notes.push(format!(
                    "the first call returned without reaching the stop at {}, which must be the \
                     first byte of an instruction",
                    Address(stop)
                ));
            }
        }
        let result = place_or_a(cpu, self.result.as_deref()).at("result")?;
        Ok((routine.with_result(result), About { cpu, origin, description, notes }))
    }
}

pub(super) fn place_or_a(cpu: Cpu, typed: Option<&str>) -> Result<Place> {
    typed.map_or(Ok(Place::accumulator(cpu)), |typed| Place::parse(cpu, typed))
}
