//! What the game does with its draws: from a state, what happens and why.

#[doc(hidden)]
pub mod action;
pub mod battle;
pub mod field;
mod pick;

pub use pick::Pick;

use luckwright_core::{Error, Result};

use crate::generator::Table;

/// The constants that a ROM hack may change without touching code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) table: Table,
    /// In the order of [`BattleType::DRAW_ORDER`](crate::rules::battle::BattleType).
    pub(crate) type_weights: [u8; 4],
    /// Why those are not the ROM's own, so that no battle can be predicted.
    pub(crate) weights_fault: Option<WeightsFault>,
    /// What a step adds to danger, by `4 * charms + rate`; `None` if not found in the ROM.
    pub(crate) field_increments: Option<[u16; 16]>,
    pub(crate) world_increments: Option<[u16; 16]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WeightsFault {
    NotFound,
    /// Their total, which is over 255.
    TooHeavy(u16),
}

impl Rules {
    /// Those of the unmodified game.
    pub const ORIGINAL: Self = Self {
        table: Table::ORIGINAL,
        type_weights: [31, 8, 8, 208],
        weights_fault: None,
        field_increments: Some([112, 64, 352, 512, 56, 32, 176, 256, 0, 0, 0, 0, 0, 0, 0, 0]),
        world_increments: Some([192, 96, 384, 0, 96, 48, 192, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    };

    /// The random table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// What a step adds to danger on a field map, or else on the world map.
    pub(crate) fn increments(&self, is_field: bool) -> Result<&[u16; 16]> {
        let (table, name) = if is_field {
            (&self.field_increments, "field")
        } else {
            (&self.world_increments, "world")
        };
        table.as_ref().ok_or_else(|| {
            Error::new(format!("the {name} encounter rates could not be found in this ROM"))
                .with_help("to use the original rates, leave out the ROM and give the leg's `rate` and `pack`")
        })
    }

    pub(crate) fn check_weights(&self) -> Result<()> {
        let message = match self.weights_fault {
            None => return Ok(()),
            Some(WeightsFault::NotFound) => {
                "the battle-type weights could not be found in this ROM".to_owned()
            }
            Some(WeightsFault::TooHeavy(total)) => format!(
                "the ROM's battle-type weights add up to {total}, and what the game does past 255 \
                 is unknown"
            ),
        };
        Err(Error::new(message)
            .with_help("to use the original weights, leave out the ROM and list the monsters"))
    }
}
