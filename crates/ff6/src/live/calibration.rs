//! Measures the delay from setting off on a battle's step until the game samples the frame counter.
//! A hack or a console may not have the game's own.

use luckwright_core::words::{counted, list};
use schemars::JsonSchema;
use serde::Serialize;

use super::game_state::{GameState, Scene};
use super::tracker::SetOff;
use crate::recover::battle::{Trial, calibrate};
use crate::rules::battle::{BattlePlace, Frame};

/// One battle may have met a lag frame, or fit several frames.
const BATTLES_TO_TRUST: usize = 2;
const MAX_TRIALS: usize = 32;

/// What the battles of one way of walking say of the offset.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Calibration {
    /// `field` or `world`, which have delays of their own.
    pub scene: Scene,
    /// Whether this is for a field map with Sprint Shoes.
    pub sprint_shoes: bool,
    /// How many battles, counting back from the last, agree.
    pub battles: usize,
    /// The offsets, 0 to 59, that fit them all.
    pub offsets: Vec<u8>,
    /// How many earlier battles were set aside because they disagree.
    pub set_aside: usize,
    /// All that, in words.
    pub text: String,
    #[serde(skip)]
    trials: Vec<Trial>,
}

/// One for each way of walking.
#[derive(Debug)]
pub(super) struct Calibrations([Calibration; 3]);

impl Calibrations {
    pub(super) fn new() -> Self {
        let ways = [(Scene::Field, false), (Scene::Field, true), (Scene::World, false)];
        Self(ways.map(|(scene, sprint_shoes)| Calibration {
            scene,
            sprint_shoes,
            battles: 0,
            offsets: Vec::new(),
            set_aside: 0,
            text: String::new(),
            trials: Vec::new(),
        }))
    }

    /// The one for the way that the party walks now.
    pub(super) fn of(&mut self, game: &GameState) -> &mut Calibration {
        &mut self.0[if game.is_outdoors() { 2 } else { usize::from(game.is_sprinting()) }]
    }

    /// Those that have met a battle.
    pub(super) fn begun(&self) -> Vec<Calibration> {
        self.0.iter().filter(|calibration| calibration.battles > 0).cloned().collect()
    }
}

impl Calibration {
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
        // The delay can change, as on stairs, and then the newest battles count.
        while self.trials.len() > 1 && calibrate(&self.trials, 0).is_empty() {
            self.trials.remove(0);
            self.set_aside += 1;
        }
        self.battles = self.trials.len();
        self.offsets = calibrate(&self.trials, 0);
        self.text = self.in_words();
        alone
    }

    /// The offset that the waits use: the game's own, until enough battles leave only another.
    pub(super) fn offset(&self) -> i32 {
        match self.offsets[..] {
            [offset] if self.battles >= BATTLES_TO_TRUST => offset.into(),
            _ => self.original_offset(),
        }
    }

    fn original_offset(&self) -> i32 {
        let place =
            if self.scene == Scene::World { BattlePlace::World } else { BattlePlace::Field };
        place.offset(self.sprint_shoes).expect("a random battle has an offset")
    }

    fn in_words(&self) -> String {
        let place = match self.scene {
            Scene::World => "the world map",
            _ if self.sprint_shoes => "field maps with Sprint Shoes",
            _ => "field maps",
        };
        let battles = counted(self.battles, "battle");
        let (original, used) = (self.original_offset(), self.offset());
        let words = if self.offsets.iter().any(|&offset| i32::from(offset) == original) {
            format!("{original} on {place}, as expected, over {battles}")
        } else if used != original {
            format!("{used} on {place}, from {battles}; it is used in place of {original}")
        } else {
            let fitting = list(&self.offsets).replace(", ", " or ");
            format!("{fitting} so far on {place}, from {battles}; {original} is still used")
        };
        match self.set_aside {
            0 => words,
            earlier => format!("{words} ({earlier} earlier did not agree)"),
        }
    }
}
