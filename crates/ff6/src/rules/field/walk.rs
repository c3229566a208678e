//! Walking a route, one step at a time as the game does.

use luckwright_core::Trace;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counters::{raise, threshold};
use super::ground::{Action, Charm, Ground, Pack, Stretch};
use super::seed_after;
use super::{Counters, Course, Start};
use crate::files::rom::RANDOM_VARIANT;
use crate::rules::battle::is_default;

/// A battle on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Encounter {
    /// The leg, from 0.
    pub leg: usize,
    /// The step within the leg, from 1; none for a scripted battle.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<u32>,
    /// The slot of the pack; none on the Veldt.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Option<u8>,
    /// The formation's number.
    pub formation: u16,
    /// The frame counter will choose between this formation and the next three.
    #[serde(skip_serializing_if = "is_default")]
    pub random_variant: bool,
}

impl Encounter {
    /// The formation as the game requests it (`$11E0`), with bit 15 for a random variant.
    pub fn word(&self) -> u16 {
        self.formation | if self.random_variant { RANDOM_VARIANT } else { 0 }
    }
}

/// What the player does on one leg beyond walking it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Choice {
    /// Steps added to the leg.
    #[serde(skip_serializing_if = "is_default")]
    pub extra_steps: u32,
    /// Resets at a save point.
    #[serde(skip_serializing_if = "is_default")]
    pub resets: u32,
    /// Resets made on the load screen, beside those.
    #[serde(skip_serializing_if = "is_default")]
    pub half_resets: u32,
    /// The charm of `may_wear` that is worn on the leg.
    #[serde(skip_serializing_if = "is_default")]
    pub charm: Option<Charm>,
}

/// One call of a field generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Roll {
    /// The leg, from 0.
    pub leg: usize,
    /// The step within the leg; none for a scripted battle.
    pub step: Option<u32>,
    /// `C0/C479` for a step, `C0/C496` for a formation.
    pub site: &'static str,
    /// Where in the table it read.
    pub index: u8,
    /// What was added to that byte.
    pub salt: u8,
    /// The sum.
    pub roll: u8,
    /// For a step: the danger, with this step's share.
    pub danger: Option<u16>,
    /// For a step: the rolls below this start a battle.
    pub threshold: Option<u8>,
    /// For a formation: the one that it picked.
    pub formation: Option<u16>,
}

/// The battles of a route, in order.
#[derive(Debug)]
pub struct Walk<'a, T> {
    course: &'a Course,
    legs: &'a [Stretch],
    choices: &'a [Choice],
    now: Start,
    leg: usize,
    /// The steps taken on this leg.
    step: u32,
    trace: T,
}

impl<'a, T: Trace<Roll>> Walk<'a, T> {
    pub(super) fn new(
        course: &'a Course,
        legs: &'a [Stretch],
        now: Start,
        choices: &'a [Choice],
        trace: T,
    ) -> Self {
        Self { course, legs, choices, now, leg: 0, step: 0, trace }
    }

    /// The counters and seed as they stand.
    pub fn now(&self) -> Start {
        self.now
    }

    /// The trace that it was given.
    pub fn into_trace(self) -> T {
        self.trace
    }

    /// Plays on to the end of the present leg, and gives its battles.
    pub fn finish_leg(&mut self) -> Vec<Encounter> {
        let (leg, mut battles) = (self.leg, Vec::new());
        while self.leg == leg && leg < self.legs.len() {
            battles.extend(self.play());
        }
        battles
    }

    /// Plays to the next battle of the present leg, or to its end.
    fn play(&mut self) -> Option<Encounter> {
        let choice = self.choices.get(self.leg).copied().unwrap_or_default();
        let mut battle = None;
        match &self.legs[self.leg].action {
            Action::Walk(ground) if self.step_to_battle(ground, choice) => {
                self.now.state.danger = 0;
                return Some(self.meet(ground.pack, Some(self.step)));
            }
            Action::Walk(_) => {}
            Action::Event(pack) => battle = Some(self.meet(*pack, None)),
            Action::Save { .. } => {
                if let Some(seed) = self.now.seed.filter(|_| choice.resets > 0) {
                    let seed = seed_after(seed, choice.resets, choice.half_resets);
                    self.now = Start::seeded(seed, self.now.state.danger);
                }
            }
            Action::Load { stored_seed, danger } => self.now = Start::loaded(*stored_seed, *danger),
        }
        (self.leg, self.step) = (self.leg + 1, 0);
        battle
    }

    /// `C0/C32D` and `C0/C176`. False if the leg ends first.
    fn step_to_battle(&mut self, ground: &Ground, choice: Choice) -> bool {
        let increment = ground.increment(choice.charm);
        // With nothing to add, the game does not even roll.
        while increment > 0 && self.step < ground.steps.saturating_add(choice.extra_steps) {
            self.step += 1;
            let state = &mut self.now.state;
            state.danger = raise(state.danger, increment);
            let roll = state.step_roll(&self.course.table);
            let Counters { danger, step_index: index, step_salt: salt, .. } = *state;
            self.trace.record(|| Roll {
                leg: self.leg,
                step: Some(self.step),
                site: "C0/C479",
                index,
                salt,
                roll,
                danger: Some(danger),
                threshold: Some(threshold(danger)),
                formation: None,
            });
            if roll < threshold(danger) {
                return true;
            }
        }
        false
    }

    fn meet(&mut self, pack: Pack, step: Option<u32>) -> Encounter {
        let state = &mut self.now.state;
        let roll = state.pack_roll(&self.course.table);
        let slot = pack.slot(roll);
        let word = pack.formation(slot, &self.course.veldt, &mut state.veldt_index);
        let word = word.expect("a course with a Veldt leg has a Veldt list");
        let (leg, formation) = (self.leg, word & !RANDOM_VARIANT);
        self.trace.record(|| Roll {
            leg,
            step,
            site: "C0/C496",
            index: state.pack_index,
            salt: state.pack_salt,
            roll,
            danger: None,
            threshold: None,
            formation: Some(formation),
        });
        let slot = (pack != Pack::Veldt).then_some(slot);
        Encounter { leg, step, slot, formation, random_variant: word != formation }
    }
}

impl<T: Trace<Roll>> Iterator for Walk<'_, T> {
    type Item = Encounter;

    fn next(&mut self) -> Option<Encounter> {
        while self.leg < self.legs.len() {
            if let Some(battle) = self.play() {
                return Some(battle);
            }
        }
        None
    }
}
