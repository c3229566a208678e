//! Stealing (`C2/399E`).

use schemars::JsonSchema;
use serde::Serialize;

use super::dice::{Dice, Purpose, Roll};
use super::fighter::{Fighter, Loot};
use super::named::Named;
use super::status::Status;

/// A byte below this chooses the rare slot, for a theft and for a drop.
pub(super) const RARE_BELOW: u16 = 32;

/// How an attempt to steal ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Theft {
    /// The rare item is taken.
    Rare,
    /// The common item is taken.
    Common,
    /// The slot drawn is empty, which the screen shows as a failure.
    EmptySlot,
    /// The thief fails.
    Failed,
    /// Both slots are empty.
    Nothing,
    /// The target is invisible.
    Miss,
}

impl Theft {
    pub(super) const ALL: [Self; 6] =
        [Self::Rare, Self::Common, Self::EmptySlot, Self::Failed, Self::Nothing, Self::Miss];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Rare => "rare",
            Self::Common => "common",
            Self::EmptySlot => "empty slot",
            Self::Failed => "failed",
            Self::Nothing => "nothing to steal",
            Self::Miss => "miss",
        }
    }

    pub(super) fn item(self, loot: &Loot) -> Option<Named> {
        match self {
            Self::Rare => loot.rare,
            Self::Common => loot.common,
            _ => None,
        }
    }
}

/// The Steal command.
#[inline]
pub(super) fn command(dice: &mut impl Dice, thief: &Fighter, target: &Fighter) -> Theft {
    dice.pick_only_target();
    if target.status.has(Status::Invisible) {
        return Theft::Miss;
    }
    attempt(dice, thief, target)
}

/// The theft itself, which Capture and the ThiefKnife make too.
#[inline]
pub(super) fn attempt(dice: &mut impl Dice, thief: &Fighter, target: &Fighter) -> Theft {
    let Loot { rare, common } = &target.steal;
    if rare.is_none() && common.is_none() {
        return Theft::Nothing;
    }
    let Some(chance) = (u16::from(thief.level) + 50).checked_sub(target.level.into()) else {
        return Theft::Failed;
    };
    // From 100 to 127 the draw cannot fail, but it is still made and so shifts the next one.
    if chance < 128 {
        let limit = if thief.sneak_ring { 2 * chance } else { chance };
        if !dice.is_under(Roll::PERCENT, limit, Purpose::Theft) {
            return Theft::Failed;
        }
    }
    match dice.is_under(Roll::Byte, RARE_BELOW, Purpose::TheftSlot) {
        true if rare.is_some() => Theft::Rare,
        false if common.is_some() => Theft::Common,
        _ => Theft::EmptySlot,
    }
}
