//! The tables that luck inside a fight depends on.

mod equipment;
mod monsters;
mod names;
mod spells;

use luckwright_core::{Cure, Error, Result};

use super::{Region, Rom};

impl Rom {
    /// Whether it has the tables of spells, steals and the like. An extract made by release 0.1
    /// does not, nor does an image in which they are blank.
    pub fn has_action_tables(&self) -> bool {
        let is_whole = !self.table(Region::HomeDances).is_empty();
        is_whole && self.table(Region::ItemNames).iter().any(|&code| code != 0)
    }

    pub(crate) fn with_action_tables(&self) -> Result<&Self> {
        if self.has_action_tables() {
            return Ok(self);
        }
        Err(Error::new("this copy of the ROM lacks the tables of items and spells")
            .with_help("give the whole ROM again")
            .with_cure(Cure::SetKey("rom_base64")))
    }

    /// Whether the Slots can never give Joker Doom against this formation.
    pub(crate) fn bars_joker_doom(&self, formation: u16) -> bool {
        self.record(Region::FormationFlags, formation).is_some_and(|flags| flags[1] & 4 != 0)
    }
}

/// Bit `bit` of a record's byte `at`.
fn flag(record: &[u8], at: usize, bit: u8) -> bool {
    record[at] >> bit & 1 == 1
}
