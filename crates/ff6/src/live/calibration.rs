//! Learns the delay from setting off on a battle's step until the game samples the frame counter.

use crate::recover::battle::{Trial, calibrate};
use crate::rules::battle::Frame;
use schemars::JsonSchema;
use serde::Serialize;

use super::Scene;
use super::tracker::SetOff;

/// One battle fits some offset whatever the game does, so it proves nothing.
const BATTLES_TO_TRUST: usize = 2;
const MAX_TRIALS: usize = 32;

/// What the battles on one kind of map say of the offset.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Calibration {
    /// `field` or `world`, which have delays of their own.
    pub scene: Scene,
    /// How many battles, counting back from the last, agree.
    pub battles: usize,
    /// The offsets, 0 to 59, that fit them all.
    pub offsets: Vec<u8>,
    /// How many earlier battles were set aside because they disagree.
    pub set_aside: usize,
    #[serde(skip)]
    trials: Vec<Trial>,
}

impl Calibration {
    pub(super) fn new(scene: Scene) -> Self {
        Self { scene, battles: 0, offsets: Vec::new(), set_aside: 0, trials: Vec::new() }
    }

    /// Takes in a battle that began on one of `frames`, and gives the offsets that fit it alone.
    pub(super) fn add(&mut self, set_off: SetOff, frames: &[Frame]) -> Vec<u8> {
        // Setting off a frame before it was noticed looks like starting a frame later.
        let shifts = 0..i64::from(set_off.spread);
        let frames = shifts.flat_map(|shift| frames.iter().map(move |frame| frame.after(shift)));
        let trial = Trial { counter: set_off.counter, frames: frames.collect() };
        let alone = calibrate([&trial], 0);
        if self.trials.len() == MAX_TRIALS {
            self.trials.remove(0);
        }
        self.trials.push(trial);
        // The delay can change, as with the walking speed, and then the newest battles count.
        while self.trials.len() > 1 && calibrate(&self.trials, 0).is_empty() {
            self.trials.remove(0);
            self.set_aside += 1;
        }
        (self.battles, self.offsets) = (self.trials.len(), calibrate(&self.trials, 0));
        alone
    }

    /// The offset, once enough battles leave only one.
    pub fn learnt(&self) -> Option<u8> {
        match self.offsets[..] {
            [offset] if self.battles >= BATTLES_TO_TRUST => Some(offset),
            _ => None,
        }
    }
}
