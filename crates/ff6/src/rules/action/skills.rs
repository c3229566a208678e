//! The skills that deal no damage of their own: Metamorph, Sketch, Control, and choosing a move.

use schemars::JsonSchema;
use serde::Serialize;

use super::dice::{Dice, Purpose, Roll};
use super::fighter::Fighter;
use super::status::{Status, Statuses};

/// Metamorph works on a byte below this, by `morph_level`.
const MORPH_LIMITS: [u16; 8] = [255, 192, 128, 64, 32, 16, 8, 0];
/// A monster with one of these cannot be controlled. This was read in the code, and not run.
pub(super) const UNCONTROLLABLE: Statuses =
    Statuses::of(&[Status::Sleep, Status::Confuse, Status::Berserk]);
pub(super) const SLOT_ESPERS: u8 = 25;

/// How Sketch or Control ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Attempt {
    Success,
    Failed,
    Refused,
}

impl Attempt {
    pub(super) const ALL: [Self; 3] = [Self::Success, Self::Failed, Self::Refused];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::Failed => "failed",
            Self::Refused => "refused",
        }
    }
}

/// Which of the monster's four items it gives, if it works (`C2/3A3C`).
pub(super) fn metamorph(dice: &mut impl Dice, morph_level: u8) -> Option<usize> {
    dice.pick_only_target();
    let pair = usize::from(dice.coin(Purpose::MorphPair));
    let item = 2 * pair + usize::from(dice.coin(Purpose::MorphItem));
    let limit = MORPH_LIMITS[usize::from(morph_level)];
    dice.is_under(Roll::Byte, limit, Purpose::Morph).then_some(item)
}

/// The attempt, and which of the monster's two moves a success makes.
pub(super) fn sketch(
    dice: &mut impl Dice,
    artist: &Fighter,
    target: &Fighter,
) -> (Attempt, Option<usize>) {
    dice.pick_only_target();
    if target.no_sketch {
        return (Attempt::Refused, None);
    }
    match compare_levels(dice, artist.level, target.level, artist.beret) {
        Attempt::Success => {
            let is_first = dice.is_under(Roll::Byte, 64, Purpose::Sketch);
            (Attempt::Success, Some(usize::from(!is_first)))
        }
        other => (other, None),
    }
}

pub(super) fn control(dice: &mut impl Dice, attacker: &Fighter, target: &Fighter) -> Attempt {
    dice.pick_only_target();
    if target.no_control || target.status.meets(UNCONTROLLABLE) {
        return Attempt::Refused;
    }
    compare_levels(dice, attacker.level, target.level, attacker.coronet)
}

/// `C2/3792`. The Beret and the Coronet each take a third off the target's level.
fn compare_levels(dice: &mut impl Dice, level: u8, target_level: u8, has_hat: bool) -> Attempt {
    let level = u16::from(level);
    let against = u16::from(target_level) * if has_hat { 170 } else { 256 } / 256;
    let works =
        level >= against || dice.is_under(Roll::Byte, level * 256 / against, Purpose::Levels);
    if works { Attempt::Success } else { Attempt::Failed }
}

/// The spell of the Slots' esper number `drawn`. Odin and Raiden are passed over.
pub(super) fn slot_esper(drawn: u8) -> u8 {
    54 + drawn + if drawn >= 11 { 2 } else { 0 }
}

/// Which of a dance's four moves a byte gives.
pub(super) fn dance_move(byte: u8) -> usize {
    match byte {
        144.. => 0,
        48.. => 1,
        16.. => 2,
        _ => 3,
    }
}

/// Whether a dancer stumbles. On the dance's own background there is no draw.
pub(super) fn stumbles(dice: &mut impl Dice, is_home: bool) -> bool {
    if is_home || dice.coin(Purpose::Stumble) {
        return false;
    }
    dice.pick_only_target();
    true
}
