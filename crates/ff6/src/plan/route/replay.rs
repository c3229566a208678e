//! Prices a plan's choices by walking them under the game's plain rules.

use std::collections::BTreeMap;

use luckwright_core::NoTrace;
use schemars::JsonSchema;
use serde::Serialize;

use super::costs::CostModel;
use super::unmet::{Obstacle, Unmet};
use crate::rules::field::ground::{Action, Stretch};
use crate::rules::field::{Choice, Course, Encounter, EndState, Halt, Start};

/// A way through a route, and what it gives when it is walked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Plan {
    /// In frames.
    pub cost: u64,
    /// One for each leg.
    pub choices: Vec<Choice>,
    /// Its battles.
    pub encounters: Vec<Encounter>,
    /// The nearest [`Obstacle`] to `unmet`.
    pub breaks: Option<Obstacle>,
    /// The first condition that it breaks. A plan that was searched for breaks none.
    pub unmet: Option<Unmet>,
    /// Whether `cost` is known to be the least.
    pub proved: bool,
    /// No plan costs less than this. It is 0 for choices that were only priced.
    pub lower_bound: u64,
    /// What each leg adds to `cost`.
    pub leg_costs: Vec<u64>,
    /// The points that it gains for each floor.
    pub floors: BTreeMap<String, u64>,
    /// Where it leaves the game.
    pub end: EndState,
}

pub(super) fn replay(
    course: &Course,
    costs: &CostModel,
    min_battles: u16,
    start: Start,
    mut choices: Vec<Choice>,
) -> Plan {
    choices.resize(course.legs.len(), Choice::default());
    let mut walk = course.walk_traced(start, &choices, NoTrace);
    let mut encounters = Vec::new();
    let mut leg_costs = Vec::new();
    let mut points = vec![0; course.floors.len()];
    let mut unmet = None;
    let mut worn = None;
    let mut detours = 0;
    for (leg, (stretch, &choice)) in course.legs.iter().zip(&choices).enumerate() {
        unmet = unmet.or_else(|| check_choice(leg, stretch, choice, walk.now().seed));
        let battles = walk.finish_leg();
        let fought = battles.iter().map(|battle| costs.battle(stretch, battle.word()).frames);
        leg_costs.push(costs.choice(stretch, choice, worn).saturating_add(fought.sum()));
        if stretch.ground().is_some() {
            worn = choice.charm;
        }

        if walk.halt() == Some(Halt::EmptyVeldt { leg }) {
            unmet = unmet.or(Some(Unmet::EmptyVeldt { leg }));
        }
        unmet = unmet.or_else(|| check_battles(leg, stretch, costs, &battles));
        detours += u32::from(choice.extra_steps > 0);
        if course.max_detours.is_some_and(|most| detours > most) {
            unmet = unmet.or(Some(Unmet::MaxDetours { leg }));
        }
        for &index in &stretch.floors {
            let floor = &course.floors[index];
            let gained = battles.iter().map(|battle| u64::from(floor.points(battle.word())));
            points[index] += gained.sum::<u64>();
            let is_last =
                || course.legs[leg + 1..].iter().all(|later| !later.floors.contains(&index));
            if points[index] < floor.at_least.into() && is_last() {
                unmet = unmet.or_else(|| Some(Unmet::Floor { floor: floor.name.clone(), leg }));
            }
        }
        encounters.extend(battles);
    }
    let random = encounters.iter().filter(|battle| battle.step.is_some()).count();
    if random < min_battles.into() {
        unmet = unmet.or(Some(Unmet::MinBattles { most: random as u16 }));
    }
    Plan {
        cost: leg_costs.iter().copied().fold(0, u64::saturating_add),
        end: walk.end_state(),
        floors: course.floors.iter().map(|floor| floor.name.clone()).zip(points).collect(),
        breaks: unmet.clone().map(Obstacle::from),
        proved: false,
        lower_bound: 0,
        choices,
        encounters,
        unmet,
        leg_costs,
    }
}

fn check_choice(leg: usize, stretch: &Stretch, choice: Choice, seed: Option<u8>) -> Option<Unmet> {
    match &stretch.action {
        Action::Save { min_resets, .. } => {
            (choice.resets < *min_resets).then_some(Unmet::MinResets { leg })
        }
        Action::Ride(raft) => {
            let (fork, drift) = choice.ride(raft);
            let is_allowed = raft.forks.iter().any(|(allowed, _)| *allowed == fork)
                && seed.is_some_and(|seed| raft.drifts(seed).contains(&drift));
            (!is_allowed).then_some(Unmet::Ride { leg })
        }
        _ => None,
    }
}

fn check_battles(
    leg: usize,
    stretch: &Stretch,
    costs: &CostModel,
    battles: &[Encounter],
) -> Option<Unmet> {
    let regarded = || battles.iter().map(|battle| costs.battle(stretch, battle.word()));
    if regarded().any(|battle| battle.avoided) {
        return Some(Unmet::Avoid { leg });
    }
    if stretch.max_battles.is_some_and(|most| battles.len() > most as usize) {
        return Some(Unmet::MaxBattles { leg });
    }
    let is_met = regarded().skip(stretch.want_after as usize).any(|battle| battle.wanted);
    (stretch.want.is_some() && !is_met).then_some(Unmet::Want { leg })
}

/// The choices that do no more than the route demands: its least resets, its cheapest forks and
/// its least drifts.
pub(super) fn plainest_choices(course: &Course, start: Start) -> Vec<Choice> {
    let mut seed = start.seed;
    let mut choices = Vec::new();
    for stretch in &course.legs {
        let mut choice = Choice::default();
        match &stretch.action {
            Action::Save { min_resets, .. } => {
                choice.resets = *min_resets;
                seed = seed.map(|seed| crate::rules::field::seed_after(seed, *min_resets, 0));
            }
            Action::Load { stored_seed, danger } => {
                seed = Start::loaded(*stored_seed, *danger).seed
            }
            Action::Ride(raft) => {
                let cheapest =
                    raft.forks.iter().min_by_key(|(fork, frames)| (*frames, *fork != raft.fork));
                let least = seed.and_then(|seed| raft.drifts(seed).first().copied());
                choice.fork = cheapest.map(|&(fork, _)| fork);
                choice.drift = least.unwrap_or(raft.drift);
            }
            Action::Walk(_) | Action::Event(_) => {}
        }
        choices.push(choice);
    }
    choices
}
