//! What a level hides: searching for it, and stepping on it.

use luckwright_core::{Odds, Trace};

use crate::rules::dice::{Dice, Draw};

/// What a search can find in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hidden {
    Door,
    Trap,
}

impl Hidden {
    /// One search of one neighbouring cell that hides this.
    pub(crate) fn is_found(self, dice: &mut Dice<'_, impl Trace<Draw>>) -> bool {
        match self {
            Self::Door => dice.rnd(5, "the door is found if 0") == 0,
            Self::Trap => dice.rnd(2, "the trap is found if 0") == 0,
        }
    }

    pub(crate) fn odds(self) -> Odds {
        Dice::over_a_byte(|dice| self.is_found(dice))
    }

    /// The fewest searches that find it with at least this chance.
    pub(crate) fn searches_for(self, chance: f64) -> u8 {
        (1.0 - chance).log(1.0 - self.odds().to_f64()).ceil() as u8
    }
}

/// What an arrow trap's `rnd(20)` must reach. Armor plays no part, and a higher rank is hit more.
pub(crate) fn arrow_trap_need(rank: u8) -> i32 {
    10 - i32::from(rank)
}

/// The same for a poison dart trap.
pub(crate) fn dart_trap_need(rank: u8) -> i32 {
    8 - i32::from(rank)
}
