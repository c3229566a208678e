//! From a press of the pad to the frame that a battle starts on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Frame;

/// On a field map the pad is read once in so many frames.
pub(crate) const PAD_PERIOD: u8 = 4;

/// Where a battle is met, which decides how long after a press it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BattlePlace {
    /// A random battle in a town or dungeon.
    Field,
    /// A random battle on the world map.
    World,
    /// A battle in a scene, which a step on a field map sets going.
    Scripted,
}

impl BattlePlace {
    /// Whether a walk can begin only on every fourth frame.
    pub(crate) fn has_phase(self) -> bool {
        self != Self::World
    }

    /// The frames that one step takes. Sprint Shoes do nothing on the world map.
    pub(crate) fn step_frames(self, is_sprinting: bool) -> u8 {
        if is_sprinting && self != Self::World { 8 } else { 16 }
    }

    /// The frames from setting off on the last step until `C2/2440` samples the counter. A scene
    /// waits on its dialogue, so a scripted battle has no such figure.
    pub(crate) fn offset(self, is_sprinting: bool) -> Option<i32> {
        let after_arriving = match self {
            Self::Field => 41,
            Self::World => 34,
            Self::Scripted => return None,
        };
        Some(i32::from(self.step_frames(is_sprinting)) + after_arriving)
    }
}

/// An unbroken walk from a standstill, whose last step starts a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Approach {
    pub(crate) place: BattlePlace,
    pub(crate) is_sprinting: bool,
    /// At least 1.
    pub(crate) steps: u32,
    /// The game's own [offset](BattlePlace::offset), or one that was measured.
    pub(crate) offset: i32,
}

impl Approach {
    /// The presses in a row that all set off on one frame.
    pub(crate) fn press_frames(self) -> u8 {
        if self.place.has_phase() { PAD_PERIOD } else { 1 }
    }

    /// The frames from a press until the last step sets off, which is when `$1866` goes up.
    /// `phase` is `$0047` mod 4 at the press.
    pub(crate) fn frames_to_set_off(self, phase: u8) -> i64 {
        let to_first_step = self.press_frames() - phase % self.press_frames();
        let step_frames = self.place.step_frames(self.is_sprinting);
        i64::from(to_first_step) + i64::from(step_frames) * i64::from(self.steps - 1)
    }

    /// The frames from a press until the game samples the counter.
    pub(crate) fn frames_to_battle(self, phase: u8) -> i64 {
        self.frames_to_set_off(phase) + i64::from(self.offset)
    }

    /// The first and last counter on which a press gives `frame`. The first must have phase 0.
    pub(crate) fn presses_for(self, frame: Frame) -> (Frame, Frame) {
        let first = frame.after(-self.frames_to_battle(0));
        (first, first.after(i64::from(self.press_frames()) - 1))
    }
}
