//! The two kinds of draw in a fight: to hit, and for damage.

use std::fmt;

use luckwright_core::{Odds, Trace};

use crate::rules::dice::{Dice, Draw};

/// Some dice, such as 2d4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Roll {
    pub(crate) count: u16,
    pub(crate) sides: u8,
}

impl Roll {
    /// Reads the dice of one of our own tables.
    pub(super) fn of(text: &str) -> Self {
        let parsed = text.split_once('d').and_then(|(count, sides)| {
            Some(Self { count: count.parse().ok()?, sides: sides.parse().ok()? })
        });
        parsed.expect("the tables hold only dice")
    }

    pub(super) fn throw(self, dice: &mut Dice<'_, impl Trace<Draw>>, purpose: &'static str) -> u32 {
        (0..self.count).map(|_| u32::from(dice.rnd16(self.sides.into(), purpose)) + 1).sum()
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

/// Every attack in the game hits when `rnd(20)` reaches its `need`.
pub(super) fn hits(dice: &mut Dice<'_, impl Trace<Draw>>, need: i32) -> bool {
    i32::from(dice.rnd(20, "a hit if it reaches the need")) >= need
}

/// How many of the 256 values of `s0` reach `need`.
pub(crate) fn hit_odds(need: i32) -> Odds {
    Dice::over_a_byte(|dice| hits(dice, need))
}
