//! The hit test (`C2/220D`). Magic block serves against blows too, so evade and blindness do nothing.

use schemars::JsonSchema;
use serde::Serialize;

use super::dice::{Dice, Purpose, Roll};
use super::fighter::Fighter;
use super::moves::Move;
use super::status::{Status, Statuses};

/// A target with one of these cannot dodge.
const HELPLESS: Statuses =
    Statuses::of(&[Status::Sleep, Status::Stop, Status::Frozen, Status::Petrify]);

/// Whether a strike lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StrikeResult {
    /// It lands.
    Hit,
    /// It misses.
    Miss,
    /// The target's equipment parries it.
    Blocked,
    /// Interceptor takes it.
    Dog,
    /// It lands, and has no status to give.
    NoEffect,
}

impl StrikeResult {
    pub(super) const ALL: [Self; 5] =
        [Self::Hit, Self::Miss, Self::Blocked, Self::Dog, Self::NoEffect];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Miss => "miss",
            Self::Blocked => "blocked",
            Self::Dog => "dog",
            Self::NoEffect => "no effect",
        }
    }
}

pub(super) struct HitTest<'a> {
    pub(super) with: &'a Move,
    pub(super) target: &'a Fighter,
    /// The target's statuses after any earlier strikes.
    pub(super) status: Statuses,
    pub(super) is_monsters_blow: bool,
    pub(super) from_behind: bool,
}

impl HitTest<'_> {
    /// The result, and whether it cost the target its image.
    #[inline]
    pub(super) fn run(&self, dice: &mut impl Dice) -> (StrikeResult, bool) {
        let Self { with, target, status, .. } = *self;
        let block = 256_u16.saturating_sub(2 * u16::from(target.mblock)).clamp(1, 255);
        let need = u16::from(with.hit_rate) * block / 256;
        if status.has(Status::Invisible) {
            return (if with.physical { StrikeResult::Miss } else { StrikeResult::Hit }, false);
        }
        let lands = if with.death && target.immune.has(Status::Dead) {
            false
        } else if self.is_monsters_blow
            && status.has(Status::Interceptor)
            && dice.coin(Purpose::Interceptor)
        {
            return (self.dodge(dice, true), false);
        } else if with.unblockable {
            true
        } else if with.stamina_check {
            let blocked_below = u16::from(target.stamina) + 1;
            dice.is_under(Roll::PERCENT, need, Purpose::StatusHit)
                && !dice.is_under(Roll::Remainder(128), blocked_below, Purpose::Stamina)
        } else if status.meets(HELPLESS)
            || with.hit_rate == 255
            || with.physical && self.from_behind
        {
            true
        } else if with.physical && status.has(Status::Image) {
            return (StrikeResult::Miss, dice.is_under(Roll::Byte, 64, Purpose::Image));
        } else {
            dice.is_under(Roll::PERCENT, need, Purpose::Hit)
        };
        (if lands { StrikeResult::Hit } else { self.dodge(dice, false) }, false)
    }

    /// The game draws among the pictures that it could show, of which the dog is one.
    fn dodge(&self, dice: &mut impl Dice, with_dog: bool) -> StrikeResult {
        let target = self.target;
        if target.monster || self.status.has(Status::Magitek) {
            return StrikeResult::Miss;
        }
        let parries = if self.with.physical { target.blocks } else { target.magic_blocks };
        if with_dog {
            let picture = dice.roll(Roll::Below(parries + 1), Purpose::ParryOrDog);
            return if picture == parries { StrikeResult::Dog } else { StrikeResult::Blocked };
        }
        if parries == 0 {
            return StrikeResult::Miss;
        }
        dice.discard(Roll::Below(parries), Purpose::Parry);
        StrikeResult::Blocked
    }
}
