//! Notices, from one reading to the next, that a battle has begun and what led to it.

use crate::rules::battle::Frame;

use super::reading::{Reading, Scene};

/// Until a battle has been on this long, its values may still be those of the one before.
const SETTLE_FRAMES: u32 = 20;
/// A roll this old did not start the battle that follows it.
const MAX_APPROACH_FRAMES: u32 = 300;

/// When the step count last went up, which it does as a step sets off.
#[derive(Clone, Copy, Debug)]
pub(super) struct SetOff {
    /// The counter at the first reading that showed it.
    pub(super) counter: Frame,
    /// The frames since the reading before, on any of which it may have happened.
    pub(super) spread: u8,
}

/// The step that rolled a random battle.
#[derive(Clone, Debug)]
pub(super) struct Approach {
    /// The game just before the roll.
    pub(super) before: Reading,
    pub(super) set_off: Option<SetOff>,
    age_frames: u32,
}

/// A battle whose values are ready to be compared.
#[derive(Debug, Default)]
pub(super) struct Begun {
    pub(super) approach: Option<Approach>,
    /// Whether it was seen from its start, before any script or spell could change it.
    pub(super) from_start: bool,
}

#[derive(Debug, Default)]
enum Phase {
    #[default]
    Outside,
    Settling(Begun, u32),
    Reported,
}

#[derive(Debug, Default)]
pub(super) struct Tracker {
    last: Option<Reading>,
    set_off: Option<SetOff>,
    approach: Option<Approach>,
    phase: Phase,
}

impl Tracker {
    /// Forgets what rests on readings having come without a gap.
    pub(super) fn interrupt(&mut self) {
        let reported = matches!(self.phase, Phase::Reported);
        *self = Self {
            phase: if reported { Phase::Reported } else { Phase::Outside },
            ..Self::default()
        };
    }

    /// Gives each battle once.
    pub(super) fn see(&mut self, now: &Reading) -> Option<Begun> {
        let last = self.last.replace(now.clone());
        let clocks = last.as_ref().and_then(Reading::frame).zip(now.frame());
        let elapsed = clocks.map_or(0, |(then, now)| then.until(now));
        if now.scene() != Scene::Battle {
            self.phase = Phase::Outside;
            self.walk(&last?, now, elapsed);
            return None;
        }
        // The counters stand still in a battle, so a change means that a save state was loaded.
        let unbroken = last.as_ref().is_some_and(|last| last.counters() == now.counters());
        let approach = self.approach.take().filter(|_| unbroken);
        let (begun, frames) = match std::mem::replace(&mut self.phase, Phase::Reported) {
            Phase::Outside => (Begun { approach, from_start: unbroken }, 0),
            _ if !unbroken && last.is_some() => (Begun::default(), 0),
            Phase::Settling(begun, frames) => (begun, frames + u32::from(elapsed)),
            Phase::Reported => return None,
        };
        if frames >= SETTLE_FRAMES {
            return Some(begun);
        }
        self.phase = Phase::Settling(begun, frames);
        None
    }

    fn walk(&mut self, last: &Reading, now: &Reading, elapsed: u8) {
        if now.steps() != last.steps() {
            let counter = now.frame().filter(|_| now.steps() == last.steps() + 1 && elapsed > 0);
            self.set_off = counter.map(|counter| SetOff { counter, spread: elapsed });
        }
        let (old, new) = (last.counters(), now.counters());
        if old == new {
            self.approach = self.approach.take().and_then(|approach| {
                let age_frames = approach.age_frames + u32::from(elapsed);
                (age_frames <= MAX_APPROACH_FRAMES).then_some(Approach { age_frames, ..approach })
            });
            return;
        }
        let rolled_battle = new.danger == 0
            && new.step_index == old.step_index.wrapping_add(1)
            && new.pack_index == old.pack_index.wrapping_add(1);
        self.approach = rolled_battle.then(|| Approach {
            before: last.with_terrain_of(now),
            set_off: self.set_off.take(),
            age_frames: 0,
        });
    }
}
