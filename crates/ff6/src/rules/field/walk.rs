//! Walking a route, one step at a time as the game does.

use luckwright_core::{NoTrace, Trace};

use super::counters::{raise, threshold};
use super::ground::{Action, Charm, Ground, Pack, Veldt};
use super::outcome::{Choice, Encounter, EndState, Halt, Roll};
use super::{Counters, Course, Start, seed_after};
use crate::files::rom::{RANDOM_VARIANT, variants};
use crate::generator::Table;

/// Slack is counted no further than this. Danger makes a battle all but certain long before.
const MAX_SLACK_STEPS: u32 = 4096;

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

    /// The leg that it is on, and the steps taken there.
    pub(crate) fn position(&self) -> (usize, u32) {
        (self.leg, self.step)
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
                let Some(drift) = choice.fork.map_or(raft.own_drift(seed), |_| Some(drift)) else {
                    self.halt = Some(Halt::Blocked { leg: self.leg });
                    return None;
                };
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
