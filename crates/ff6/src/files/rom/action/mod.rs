//! The tables that luck inside a fight depends on.

use super::{Region, Rom};

impl Rom {
    /// Whether it has the tables of spells, steals and the like. An extract made by release 0.1
    /// does not, nor does an image in which they are blank.
    pub fn has_action_tables(&self) -> bool {
        let is_whole = !self.table(Region::HomeDances).is_empty();
        is_whole && self.table(Region::ItemNames).iter().any(|&code| code != 0)
    }
}
