//! The flags that say what a level must have, and the columns that sum one up.

use luckwright_core::{Locate, Result};
use luckwright_rogue::ops::{Conditions, LevelSummary};
use luckwright_rogue::rules::level::Risk;

use super::lists;
use crate::args;
use crate::report::Cell;

#[derive(clap::Args)]
pub(super) struct ConditionArgs {
    /// An item or class that lies on the level; give it twice, or as "2x ring", to ask for two
    #[arg(long, value_name = "ITEM")]
    holds: Vec<String>,
    /// An item or class that does not
    #[arg(long, value_name = "ITEM")]
    lacks: Vec<String>,
    /// A monster that is on the level, by name or letter
    #[arg(long = "monster", value_name = "NAME")]
    monsters: Vec<String>,
    /// A monster that is not
    #[arg(long = "no-monster", value_name = "NAME")]
    no_monsters: Vec<String>,
    /// At most this many monsters
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    max_monsters: Option<u8>,
    /// The stairs at most this many cells from the player, ignoring walls
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    stairs_within: Option<u8>,
    /// The stairs in the player's room
    #[arg(long)]
    stairs_in_room: bool,
    /// At least this much gold on the level
    #[arg(long, value_name = "N", value_parser = args::number::<u16>)]
    min_gold: Option<u16>,
    /// No trap on the level
    #[arg(long)]
    no_trap: bool,
}

impl ConditionArgs {
    pub(super) fn conditions(&self) -> Result<Conditions> {
        Ok(Conditions {
            holds: lists::counted_entries(&self.holds).at("holds")?,
            lacks: lists::entries(&self.lacks),
            monsters: lists::entries(&self.monsters),
            no_monsters: lists::entries(&self.no_monsters),
            max_monsters: self.max_monsters,
            stairs_within: self.stairs_within,
            stairs_in_room: self.stairs_in_room,
            min_gold: self.min_gold,
            no_trap: self.no_trap,
        })
    }
}

pub(super) const SUMMARY_HEADERS: [&str; 4] = ["Stairs", "Gold", "Monsters", "Items"];

pub(super) fn summary_cells(level: &LevelSummary) -> [Cell; 4] {
    let risk = if level.risk == Risk::None { "" } else { " (a stack overrun may spoil them)" };
    [
        level.stairs_distance.into(),
        level.gold.into(),
        (&level.monsters).into(),
        (level.items.join(", ") + risk).into(),
    ]
}
