//! Walking a route, one step at a time as the game does.

use luckwright_core::{Error, NoTrace, Trace};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counters::{raise, threshold};
use super::ground::{Action, Charm, Ground, Pack, Raft, Veldt};
use super::{Counters, Course, Passage, Start, seed_after};
use crate::files::rom::{RANDOM_VARIANT, variants};
use crate::generator::Table;
use crate::rules::battle::is_default;

/// Slack is counted no further than this. Danger makes a battle all but certain long before.
const MAX_SLACK_STEPS: u32 = 4096;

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
    /// The menu is opened after the leg's last step, which latches its zone.
    #[serde(skip_serializing_if = "is_default")]
    pub open_menu: bool,
    /// On a ride: the fork taken. Without it, the ride has the leg's own fork and drift.
    #[serde(skip_serializing_if = "is_default")]
    pub fork: Option<Passage>,
    /// With `fork`: how far the event index is past the seed byte on boarding.
    #[serde(skip_serializing_if = "is_default")]
    pub drift: u8,
}

impl Choice {
    /// The fork and drift of a ride.
    pub(crate) fn ride(self, raft: &Raft) -> (Passage, u8) {
        self.fork.map_or((raft.fork, raft.drift), |fork| (fork, self.drift))
    }
}

/// Why a walk stopped before the end of its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// A Veldt battle began with an empty list, on which the game hangs.
    EmptyVeldt {
        /// The leg, from 0.
        leg: usize,
    },
    /// A ride began with the seed byte unknown.
    UnknownSeed {
        /// The leg, from 0.
        leg: usize,
    },
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        let (leg, message, help) = match halt {
            Halt::EmptyVeldt { leg } => (
                leg,
                "the Veldt list is empty, which hangs the game",
                "list the formations already met as `veldt_formations`, or give a save",
            ),
            Halt::UnknownSeed { leg } => (
                leg,
                "the battles of a ride depend on the seed byte",
                "give `seed`, or put a `load` leg before the ride",
            ),
        };
        Self::new(message).with_help(help).at(leg).at("legs")
    }
}

/// All that a walk leaves behind. Its keys are those that start a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EndState {
    /// The counters.
    pub state: Counters,
    /// The seed byte, if it is known.
    pub seed: Option<u8>,
    /// The world map's latched zone.
    #[serde(skip_serializing_if = "is_default")]
    pub latched_zone: Option<u16>,
    /// If the Veldt list grows: that list, in rising order.
    #[serde(skip_serializing_if = "is_default")]
    pub veldt_formations: Option<Vec<u16>>,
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

impl Course {
    /// The battles of walking it straight.
    pub fn walk(&self, start: Start) -> Walk<'_, NoTrace> {
        self.walk_traced(start, &[], NoTrace)
    }

    /// The battles of walking it with a choice for each leg, offering each roll to `trace`. Legs
    /// past the end of `choices` are walked straight.
    pub fn walk_traced<'a, T: Trace<Roll>>(
        &'a self,
        start: Start,
        choices: &'a [Choice],
        trace: T,
    ) -> Walk<'a, T> {
        Walk {
            course: self,
            choices,
            now: start,
            veldt: self.veldt.clone(),
            latch: self.latched_zone,
            zone: self.latched_zone,
            worn: None,
            increment: 0,
            leg: 0,
            step: 0,
            halt: None,
            trace,
        }
    }

    /// What to call a battle: its monsters or its number, and that it may be a variant.
    pub fn describe(&self, battle: &Encounter) -> String {
        let number = || format!("formation {}", battle.formation);
        let title = self.title(battle.formation).map_or_else(number, str::to_owned);
        let last = variants(battle.word()).end - 1;
        if battle.random_variant { format!("{title}, or a variant up to {last}") } else { title }
    }

    /// How many more steps could be taken at the end of a leg, which leaves `state`, without a
    /// battle. `None` where steps do not count. [`Walk::slack`] also knows which zone is latched.
    pub fn slack(&self, leg: usize, choice: Choice, state: Counters) -> Option<u32> {
        slack(&self.table, state, self.legs[leg].ground()?.increment(choice.charm))
    }
}

fn slack(table: &Table, mut state: Counters, increment: u16) -> Option<u32> {
    if increment == 0 {
        return None;
    }
    for steps in 0..MAX_SLACK_STEPS {
        state.danger = raise(state.danger, increment);
        if state.step_roll(table) < threshold(state.danger) {
            return Some(steps);
        }
    }
    None
}

/// The battles of a route, in order. It ends early at a [`Halt`].
#[derive(Debug)]
pub struct Walk<'a, T> {
    course: &'a Course,
    choices: &'a [Choice],
    now: Start,
    veldt: Veldt,
    /// The zone that the world map takes its rate and pack from (`$1F60`).
    latch: Option<u16>,
    /// The zone of the last leg played.
    zone: Option<u16>,
    worn: Option<Charm>,
    /// What one more step on the last leg would have added to danger.
    increment: u16,
    leg: usize,
    /// The steps taken on this leg, or the battles fought on this ride.
    step: u32,
    halt: Option<Halt>,
    trace: T,
}

impl<T: Trace<Roll>> Walk<'_, T> {
    /// The counters and seed as they stand.
    pub fn now(&self) -> Start {
        self.now
    }

    /// The world map's latched zone as it stands.
    pub fn latched_zone(&self) -> Option<u16> {
        self.latch
    }

    /// All that stands now: after the last leg, the end state.
    pub fn end_state(&self) -> EndState {
        EndState {
            state: self.now.state,
            seed: self.now.seed,
            latched_zone: self.latch,
            veldt_formations: self.course.veldt_grows().then(|| self.veldt.formations()),
        }
    }

    /// Why it has stopped early, if it has.
    pub fn halt(&self) -> Option<Halt> {
        self.halt
    }

    /// After [`finish_leg`](Self::finish_leg): how many more steps that leg could have had without
    /// a battle. `None` where steps do not count.
    pub fn slack(&self) -> Option<u32> {
        slack(&self.course.table, self.now.state, self.increment)
    }

    /// The trace that it was given.
    pub fn into_trace(self) -> T {
        self.trace
    }

    /// Plays on to the end of the present leg, and gives its battles.
    pub fn finish_leg(&mut self) -> Vec<Encounter> {
        let (leg, mut battles) = (self.leg, Vec::new());
        while self.leg == leg && !self.is_over() {
            battles.extend(self.play());
        }
        battles
    }

    fn is_over(&self) -> bool {
        self.leg >= self.course.legs.len() || self.halt.is_some()
    }

    /// Plays to the next battle of the present leg, or to its end.
    fn play(&mut self) -> Option<Encounter> {
        let choice = self.choices.get(self.leg).copied().unwrap_or_default();
        let action = &self.course.legs[self.leg].action;
        if self.step == 0 {
            self.enter(action, choice);
        }
        let mut battle = None;
        match action {
            Action::Walk(ground) => {
                let terrain = ground.terrain(self.latch);
                self.increment = terrain.increment(choice.charm);
                if self.step_to_battle(ground, choice) {
                    self.now.state.danger = 0;
                    // The formation still comes from the zone that was latched before.
                    self.latch = self.zone;
                    return self.meet(terrain.pack, Some(self.step));
                }
                if ground.open_menu || choice.open_menu {
                    self.latch = self.zone;
                }
            }
            Action::Event(pack) => battle = self.meet(*pack, None),
            Action::Ride(raft) => {
                let Some(seed) = self.now.seed else {
                    self.halt = Some(Halt::UnknownSeed { leg: self.leg });
                    return None;
                };
                let (fork, drift) = choice.ride(raft);
                let battles = fork.battles(&self.course.table, seed.wrapping_add(drift));
                if let Some(&pack) = battles.get(self.step as usize) {
                    self.step += 1;
                    return self.meet(raft.packs[pack], None);
                }
            }
            Action::Save { .. } => {
                if let Some(seed) = self.now.seed.filter(|_| choice.resets > 0) {
                    let seed = seed_after(seed, choice.resets, choice.half_resets);
                    self.now = Start::seeded(seed, self.now.state.danger);
                    self.latch = self.zone;
                }
            }
            Action::Load { stored_seed, danger } => self.now = Start::loaded(*stored_seed, *danger),
        }
        (self.leg, self.step) = (self.leg + 1, 0);
        battle
    }

    /// What the start of a leg does to the latch.
    fn enter(&mut self, action: &Action, choice: Choice) {
        self.increment = 0;
        match action {
            Action::Save { .. } => return,
            Action::Walk(ground) => {
                // A charm is changed in the menu, where the last leg ended.
                if self.worn != choice.charm {
                    self.latch = self.zone;
                }
                self.worn = choice.charm;
                self.zone = ground.zone;
            }
            _ => self.zone = None,
        }
        if self.zone.is_none() || self.latch.is_none() {
            self.latch = self.zone;
        }
    }

    /// `C0/C32D` and `C0/C176`. False if the leg ends first.
    fn step_to_battle(&mut self, ground: &Ground, choice: Choice) -> bool {
        let increment = self.increment;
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

    fn meet(&mut self, pack: Pack, step: Option<u32>) -> Option<Encounter> {
        let state = &mut self.now.state;
        let roll = state.pack_roll(&self.course.table);
        let slot = pack.slot(roll);
        let Some(word) = pack.formation(slot, &self.veldt, &mut state.veldt_index) else {
            self.halt = Some(Halt::EmptyVeldt { leg: self.leg });
            return None;
        };
        if self.course.joins_veldt(word) {
            self.veldt.insert(word);
        }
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
        Some(Encounter { leg, step, slot, formation, random_variant: word != formation })
    }
}

impl<T: Trace<Roll>> Iterator for Walk<'_, T> {
    type Item = Encounter;

    fn next(&mut self) -> Option<Encounter> {
        while !self.is_over() {
            if let Some(battle) = self.play() {
                return Some(battle);
            }
        }
        None
    }
}
