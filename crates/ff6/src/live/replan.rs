//! A route's plan, made again from where the player is.

use std::sync::Arc;

use luckwright_core::{Error, NoTrace, Progress, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::ahead::Coming;
use super::rest::{Rest, Situation};
use crate::ops::route::sheet;
use crate::plan::route::{Options, Plan, Planner};
use crate::rules::field::ground::{Action, Pack, Stretch};
use crate::rules::field::{Choice, Costs, Course, Encounter, Route, Start};

/// The legs that a view lists. The plan itself runs to the end of the route.
const LEGS_AHEAD: usize = 8;
/// A plan is wanted soon, and the emulator needs memory too.
const OPTIONS: Options = Options { best_effort: true, memory_mib: Some(512) };

/// The cheapest way on from here.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RoutePlan {
    /// In frames, to the end of the route; null if the route has no costs, or there is no plan.
    pub cost: Option<u64>,
    /// Whether no way on is known to be cheaper.
    pub proved: bool,
    /// The next few legs, starting with what is left of this one.
    pub legs: Vec<LegAhead>,
    /// Why there is no plan.
    pub no_answer: Option<String>,
    /// The route's conditions that the plan leaves out, and why.
    pub notes: Vec<String>,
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
    /// All that there is to do on it but its own steps, in order; empty if that is nothing.
    pub advice: String,
    /// Its battles.
    pub battles: Vec<Coming>,
}

/// A plan to be made. That can take a while, so it may be done on another thread.
#[derive(Debug)]
pub struct Replan {
    pub(super) route: Arc<Route>,
    pub(super) course: Arc<Course>,
    pub(super) situation: Situation,
    /// The plan in force.
    pub(super) earlier: Option<Arc<Replanned>>,
}

/// What [`Replan::run`] gives, for [`Watcher::accept`](super::Watcher::accept).
#[derive(Debug)]
pub struct Replanned {
    pub(super) situation: Situation,
    pub(super) plan: RoutePlan,
    /// By leg. The extra steps already taken on this leg count too.
    pub(super) choices: Vec<Choice>,
    /// Where each leg leaves the game.
    leg_ends: Vec<Start>,
}

impl Replan {
    /// Makes the plan. Whatever stops it is in the plan's `no_answer`.
    pub fn run(self, progress: &dyn Progress) -> Replanned {
        self.plan(progress).unwrap_or_else(|error| {
            let reason = [error.message()].into_iter().chain(error.help());
            let no_answer = Some(reason.collect::<Vec<_>>().join("; "));
            let plan = RoutePlan { no_answer, ..RoutePlan::default() };
            Replanned { situation: self.situation, plan, choices: Vec::new(), leg_ends: Vec::new() }
        })
    }

    fn leg(&self) -> usize {
        self.situation.position.leg
    }

    fn plan(&self, progress: &dyn Progress) -> Result<Replanned> {
        let rest = Rest::new(&self.course, &self.situation)?;
        let mut plan = RoutePlan { notes: rest.notes.clone(), ..RoutePlan::default() };
        let mut choices = Vec::new();
        let costs = self.route.costs.as_ref().filter(|_| self.leg() < rest.course.leg_count());
        if let Some(costs) = costs {
            let best = self.cheapest(&rest, costs, progress)?;
            plan.cost = Some(best.cost.saturating_sub(self.paid_on_ride(&rest, costs)?));
            plan.proved = best.proved;
            choices = best.choices;
        }
        let mut walk = rest.course.walk_traced(rest.start, &choices, NoTrace);
        let mut battles = Vec::new();
        let mut leg_ends = Vec::new();
        for _ in 0..rest.course.leg_count() {
            battles.extend(walk.finish_leg());
            leg_ends.push(walk.now());
        }
        if let Some(halt) = walk.halt() {
            plan.notes.push(format!("the walk stops short: {}", Error::from(halt).message()));
        }
        plan.legs =
            self.legs(&rest, &choices, battles.get(rest.battles_over..).unwrap_or_default());
        if let Some(choice) = choices.get_mut(self.leg()) {
            choice.extra_steps += rest.extra_taken;
        }
        Ok(Replanned { situation: self.situation.clone(), plan, choices, leg_ends })
    }

    fn cheapest(&self, rest: &Rest, costs: &Costs, progress: &dyn Progress) -> Result<Plan> {
        let leg = self.leg();
        let min_battles =
            self.route.min_battles.saturating_sub(self.situation.position.random_battles);
        let planner = Planner::new(&rest.course, costs, min_battles)?;
        // A detour that has begun is paid for, and counts for `max_detours` even if it ends here.
        let has_begun = rest.extra_taken > 0;
        let less_what_is_paid = |mut plan: Plan| {
            let goes_on = has_begun && plan.choices[leg].extra_steps > 0;
            plan.cost -= if goes_on { u64::from(costs.detour) } else { 0 };
            plan
        };
        let has_too_many_detours = |plan: &Plan| {
            let later = plan.choices[leg + 1..].iter().filter(|choice| choice.extra_steps > 0);
            let most = rest.course.max_detours.filter(|_| has_begun);
            most.is_some_and(|most| later.count() as u32 > most.saturating_sub(1))
        };
        let kept = self.earlier_choices(rest).map(|choices| planner.price(rest.start, choices));
        let kept = kept.filter(|kept| kept.unmet.is_none() && !has_too_many_detours(kept));
        let kept = kept.map(less_what_is_paid);
        // The rest of a cheapest plan is a cheapest plan, so a player who keeps to it needs no search.
        if let Some((kept, earlier)) = kept.as_ref().zip(self.earlier.as_ref())
            && self.keeps_to(earlier, rest, kept)
        {
            return Ok(Plan { proved: earlier.plan.proved, ..kept.clone() });
        }
        let solve = |planner: &Planner<'_>| {
            let found = planner.solve(rest.start, &OPTIONS, progress)?;
            found.map_err(|unmet| Error::new(format!("every way {}", unmet.describe(&self.course))))
        };
        let mut best = solve(&planner)?;
        if has_too_many_detours(&best) {
            let mut fewer = rest.course.clone();
            fewer.max_detours = fewer.max_detours.map(|most| most.saturating_sub(1));
            best = Plan { proved: false, ..solve(&Planner::new(&fewer, costs, min_battles)?)? };
        }
        let best = less_what_is_paid(best);
        // On a tie the plan in force stays, so that the advice does not flicker.
        Ok(match kept.filter(|kept| kept.cost <= best.cost) {
            Some(kept) => Plan { proved: best.proved, ..kept },
            None => best,
        })
    }

    /// What is left of the plan in force, if the rest of the route still allows it.
    fn earlier_choices(&self, rest: &Rest) -> Option<Vec<Choice>> {
        let earlier = self.earlier.as_ref().filter(|earlier| !earlier.choices.is_empty())?;
        let mut choices = earlier.choices.clone();
        choices[..self.leg()].fill(Choice::default());
        let here = &mut choices[self.leg()];
        here.extra_steps = here.extra_steps.saturating_sub(rest.extra_taken);
        let ground = rest.course.legs[self.leg()].ground();
        let is_latched = ground.is_some_and(|ground| ground.zone == rest.course.latched_zone);
        here.open_menu &= !(is_latched && ground.is_some_and(|ground| ground.steps == 0));
        if self.situation.position.resets != earlier.situation.position.resets {
            *here = Choice { resets: 0, half_resets: 0, ..*here };
        }
        let has_seed = rest.start.seed.is_some() || earlier.situation.start.seed.is_none();
        has_seed.then_some(choices)
    }

    /// Whether the player has only come further along the plan in force.
    fn keeps_to(&self, earlier: &Replanned, rest: &Rest, kept: &Plan) -> bool {
        let (then, now) = (&earlier.situation.position, &self.situation.position);
        let mut walk = rest.course.walk_traced(rest.start, &kept.choices, NoTrace);
        for _ in 0..=now.leg {
            walk.finish_leg();
        }
        (then.leg, then.step) <= (now.leg, now.step) && walk.now() == earlier.leg_ends[now.leg]
    }

    /// What the drift and the battles of a ride under way have already cost.
    fn paid_on_ride(&self, rest: &Rest, costs: &Costs) -> Result<u64> {
        let ride = &rest.course.legs[self.leg()];
        let Action::Ride(raft) = &ride.action else { return Ok(0) };
        if rest.battles_over == 0 {
            return Ok(0);
        }
        let alone = |&word: &u16| Stretch {
            battle_percent: ride.battle_percent,
            ..Stretch::plain(Action::Event(Pack::Scripted([word; 2])))
        };
        let mut fought = rest.course.clone();
        fought.legs = self.situation.position.met.iter().map(alone).collect();
        fought.floors.clear();
        let battles = Planner::new(&fought, costs, 0)?.price(rest.start, Vec::new()).cost;
        Ok(battles + u64::from(raft.drift) * u64::from(costs.drift))
    }

    fn legs(&self, rest: &Rest, choices: &[Choice], battles: &[Encounter]) -> Vec<LegAhead> {
        let course = &rest.course;
        let mut advice = sheet::beyond_walking(course, rest.start, choices);
        let ahead = |leg: usize| {
            let choice = choices.get(leg).copied().unwrap_or_default();
            let battles = battles.iter().filter(|battle| battle.leg == leg);
            LegAhead {
                leg,
                name: course.leg_name(leg).to_owned(),
                steps: course.leg_steps(leg).map(|steps| steps + choice.extra_steps),
                choice,
                advice: std::mem::take(&mut advice[leg]),
                battles: battles.map(|one| Coming::new(one, course.describe(one))).collect(),
            }
        };
        (self.leg()..course.leg_count()).take(LEGS_AHEAD).map(ahead).collect()
    }
}
