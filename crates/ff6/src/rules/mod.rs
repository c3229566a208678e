//! What the game does with its draws: from a state, what happens and why.

#[doc(hidden)]
pub mod action;
pub mod battle;
pub mod field;
mod pick;

pub use pick::Pick;

use crate::generator::Table;

/// The constants that a ROM hack may change without touching code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) table: Table,
    /// In the order of [`BattleType::DRAW_ORDER`](crate::rules::battle::BattleType).
    pub(crate) type_weights: [u8; 4],
    /// What a step adds to danger, by `4 * charms + rate`.
    pub(crate) field_increments: [u16; 16],
    pub(crate) world_increments: [u16; 16],
}

impl Rules {
    /// Those of the unmodified game.
    pub const ORIGINAL: Self = Self {
        table: Table::ORIGINAL,
        type_weights: [31, 8, 8, 208],
        field_increments: [112, 64, 352, 512, 56, 32, 176, 256, 0, 0, 0, 0, 0, 0, 0, 0],
        world_increments: [192, 96, 384, 0, 96, 48, 192, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    };

    /// The random table.
    pub fn table(&self) -> &Table {
        &self.table
    }
}
