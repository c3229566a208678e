//! A route's plan, made again from where the player is.

use std::sync::Arc;

use crate::files::rom::Rom;
use crate::plan::route::{Obstacle, Planner};
use crate::rules::Pick;
use crate::rules::field::{Choice, Course, Encounter, LegKind, Route, Start};
use luckwright_core::words::counted;
use luckwright_core::{Error, Progress, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::Coming;
use super::ahead::veldt_list;
use super::position::{Follower, Position};
use super::reading::Reading;

/// The legs that a view lists. The plan itself runs to the end of the route.
const LEGS_AHEAD: usize = 8;

/// Where the player is on a route, and what to do from there.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RouteView {
    /// The leg, from 0; null once the route is over.
    pub leg: Option<usize>,
    /// That leg's name.
    pub name: Option<String>,
    /// The steps taken on it that count for encounters.
    pub step: u32,
    /// The seed byte that resets are counted from; null if it is unknown and none are planned.
    pub seed: Option<u8>,
    /// Null while it is being made.
    pub plan: Option<RoutePlan>,
}

/// The cheapest way on from here.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RoutePlan {
    /// In frames, to the end of the route; null if the route has no costs, or there is no plan.
    pub cost: Option<u64>,
    /// The next few legs, starting with what is left of this one.
    pub legs: Vec<LegAhead>,
    /// Why there is no plan.
    pub no_answer: Option<String>,
}

/// What to do on one leg.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LegAhead {
    /// Its number in the route, from 0.
    pub leg: usize,
    /// Its name.
    pub name: String,
    /// The steps still to take, extra ones included; null if it is not walked.
    pub steps: Option<u32>,
    /// What the plan adds to it.
    pub choice: Choice,
    /// That, in words; empty if it is nothing.
    pub advice: String,
    /// Its battles.
    pub battles: Vec<Coming>,
}

/// All that a plan depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Situation {
    position: Position,
    start: Start,
    veldt: Vec<Pick>,
}

/// A plan to be made. That can take a while, so it may be done on another thread.
#[derive(Debug)]
pub struct Replan {
    route: Arc<Route>,
    rom: Option<Arc<Rom>>,
    situation: Situation,
    /// The plan in force, by leg of the whole route.
    earlier: Vec<Choice>,
}

/// What [`Replan::run`] gives, for [`Watcher::accept`](super::Watcher::accept).
#[derive(Debug)]
pub struct Replanned {
    situation: Situation,
    plan: RoutePlan,
    choices: Vec<Choice>,
}

/// A route that is being played.
#[derive(Debug)]
pub(super) struct Journey {
    route: Arc<Route>,
    pub(super) course: Course,
    pub(super) follower: Follower,
    seed: Option<u8>,
    situation: Option<Situation>,
    planned: Option<Replanned>,
}

impl Journey {
    pub(super) fn new(route: Route, rom: Option<&Rom>) -> Result<Self> {
        // The Veldt list will come from the game.
        let mut checked = route.clone();
        checked.veldt_formations.push(Pick::Number(0));
        let course = checked.course(rom, None)?;
        if route.legs.is_empty() {
            return Err(Error::new("the route has no legs").with_help("add some").at("legs"));
        }
        if let Some(costs) = &route.costs {
            Planner::new(&course, costs, route.min_battles)?;
        }
        let (seed, route, follower) = (route.seed, Arc::new(route), Follower::default());
        Ok(Self { route, course, follower, seed, situation: None, planned: None })
    }

    pub(super) fn see(&mut self, now: &Reading) {
        self.follower.see(&self.route.legs, now);
        // The seed byte is not in work RAM, but a load copies it to these two, which rarely move.
        let state = now.counters();
        if state.pack_salt == state.veldt_index {
            self.seed = Some(state.pack_salt);
        }
        let (position, start) = (self.follower.position.clone(), Start { state, seed: self.seed });
        self.situation = Some(Situation { position, start, veldt: veldt_list(now) });
    }

    fn current_plan(&self) -> Option<&RoutePlan> {
        let planned = self.planned.as_ref()?;
        (Some(&planned.situation) == self.situation.as_ref()).then_some(&planned.plan)
    }

    pub(super) fn view(&self) -> RouteView {
        let Position { leg, step, .. } = self.follower.position;
        let leg = (leg < self.course.leg_count()).then_some(leg);
        let name = leg.map(|leg| self.course.leg_name(leg).to_owned());
        RouteView { leg, name, step, seed: self.seed, plan: self.current_plan().cloned() }
    }

    pub(super) fn replan(&self, rom: Option<Arc<Rom>>) -> Option<Replan> {
        let situation = self.situation.clone().filter(|_| self.current_plan().is_none())?;
        let earlier = self.planned.as_ref().map(|old| old.choices.clone()).unwrap_or_default();
        Some(Replan { route: self.route.clone(), rom, situation, earlier })
    }

    pub(super) fn accept(&mut self, planned: Replanned) {
        self.follower.extra_steps = planned.choices.iter().map(|one| one.extra_steps).collect();
        self.planned = Some(planned);
    }
}

impl Replan {
    /// Makes the plan. Whatever stops it is in the plan's `no_answer`.
    pub fn run(self, progress: &dyn Progress) -> Replanned {
        let (plan, mut choices) = self.plan(progress).unwrap_or_else(|error| {
            let reason = [error.message()].into_iter().chain(error.help());
            let no_answer = Some(reason.collect::<Vec<_>>().join("; "));
            (RoutePlan { no_answer, ..RoutePlan::default() }, Vec::new())
        });
        if let Some(first) = choices.first_mut() {
            first.extra_steps += self.extra_taken();
        }
        choices.splice(0..0, vec![Choice::default(); self.situation.position.leg]);
        Replanned { situation: self.situation, plan, choices }
    }

    /// The extra steps that the player is committed to on this leg: a step aside needs one back.
    fn extra_taken(&self) -> u32 {
        let Position { leg, step, .. } = self.situation.position;
        self.route.legs.get(leg).map_or(0, |leg| {
            let over = step.saturating_sub(leg.steps.unwrap_or(step));
            over.next_multiple_of(leg.extra_multiple.unwrap_or(2))
        })
    }

    /// What is left of the route.
    fn rest(&self) -> Result<Route> {
        let Situation { position, start, veldt } = &self.situation;
        let mut rest = Route::clone(&self.route);
        rest.legs.drain(..position.leg);
        rest.min_battles = rest.min_battles.saturating_sub(position.random_battles);
        if !veldt.is_empty() {
            rest.veldt_formations.clone_from(veldt);
        }
        let before_a_load = rest.legs.iter_mut().take_while(|leg| leg.kind != LegKind::Load);
        for leg in before_a_load.filter(|_| start.seed.is_none()) {
            (leg.max_resets, leg.max_half_resets) = (None, None);
        }
        if rest.legs.first().is_some_and(|leg| leg.steps.is_some()) {
            let (taken, is_met) = (self.extra_taken(), self.has_met_want(&rest)?);
            let leg = &mut rest.legs[0];
            leg.steps = leg.steps.map(|steps| steps + taken - position.step);
            leg.max_extra_steps = leg.max_extra_steps.map(|most| most.saturating_sub(taken));
            leg.want.retain(|_| !is_met);
        }
        Ok(rest)
    }

    fn has_met_want(&self, rest: &Route) -> Result<bool> {
        let (want, met) = (&rest.legs[0].want, &self.situation.position.met);
        if want.is_empty() || met.is_empty() {
            return Ok(false);
        }
        let course = rest.course(self.rom.as_deref(), None)?;
        let mut wanted = want.iter().flat_map(|pick| course.formations(pick)).flatten();
        Ok(wanted.any(|id| met.contains(&id)))
    }

    fn plan(&self, progress: &dyn Progress) -> Result<(RoutePlan, Vec<Choice>)> {
        let (rest, start) = (self.rest()?, self.situation.start);
        let course = rest.course(self.rom.as_deref(), None)?;
        let Some(costs) = rest.costs.as_ref().filter(|_| !rest.legs.is_empty()) else {
            let legs = self.legs(&course, &[], &course.walk(start).collect::<Vec<_>>());
            return Ok((RoutePlan { legs, ..RoutePlan::default() }, Vec::new()));
        };
        let planner = Planner::new(&course, costs, rest.min_battles)?;
        let best = planner.plan(start, progress)?.map_err(|fault| self.explain(&course, fault))?;
        let kept = planner.price(start, self.earlier_choices());
        let mut plans = [kept, best];
        for plan in &mut plans {
            // A detour that has begun is already paid for.
            if self.extra_taken() > 0 && plan.choices[0].extra_steps > 0 {
                plan.cost -= u64::from(costs.detour);
            }
        }
        // On a tie the plan in force stays, so that the advice does not flicker.
        let [kept, best] = plans;
        let plan = if kept.breaks.is_none() && kept.cost <= best.cost { kept } else { best };
        let legs = self.legs(&course, &plan.choices, &plan.encounters);
        Ok((RoutePlan { cost: Some(plan.cost), legs, no_answer: None }, plan.choices))
    }

    /// What is left of the plan in force.
    fn earlier_choices(&self) -> Vec<Choice> {
        let mut choices =
            self.earlier.get(self.situation.position.leg..).unwrap_or_default().to_vec();
        if let Some(first) = choices.first_mut() {
            first.extra_steps = first.extra_steps.saturating_sub(self.extra_taken());
        }
        choices
    }

    fn explain(&self, course: &Course, obstacle: Obstacle) -> Error {
        let first = self.situation.position.leg;
        let on = |leg: usize| format!("on leg {} ({})", first + leg, course.leg_name(leg));
        Error::new(match obstacle {
            Obstacle::Avoid { leg } => format!("`avoid` cannot be kept to {}", on(leg)),
            Obstacle::Want { leg } => format!("`want` cannot be met {}", on(leg)),
            Obstacle::MinBattles { most } => {
                format!("`min_battles` cannot be met: at most {most} more can be had")
            }
        })
    }

    fn legs(&self, course: &Course, choices: &[Choice], battles: &[Encounter]) -> Vec<LegAhead> {
        let ahead = |leg: usize| {
            let choice = choices.get(leg).copied().unwrap_or_default();
            let battles = battles.iter().filter(|battle| battle.leg == leg);
            LegAhead {
                leg: self.situation.position.leg + leg,
                name: course.leg_name(leg).to_owned(),
                steps: course.leg_steps(leg).map(|steps| steps + choice.extra_steps),
                choice,
                advice: advice(choice),
                battles: battles.map(|one| Coming::new(one, course.describe(one))).collect(),
            }
        };
        (0..course.leg_count().min(LEGS_AHEAD)).map(ahead).collect()
    }
}

fn advice(choice: Choice) -> String {
    let counts = [
        (choice.extra_steps, "extra step"),
        (choice.resets, "reset"),
        (choice.half_resets, "half reset"),
    ];
    let words = counts
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun));
    let charm = choice.charm.map(|charm| format!("wear the {}", charm.name()));
    words.chain(charm).collect::<Vec<_>>().join(", ")
}
