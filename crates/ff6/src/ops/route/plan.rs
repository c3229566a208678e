//! `ff6.plan` and `ff6.plan-seeds`: the cheapest way through a route.

use crate::plan::route;
use crate::plan::route::{Obstacle, Planner};
use crate::rules::field::{Choice, Course, Encounter, Route, Start};
use luckwright_core::{Error, Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::trip::Trip;
use super::walk::{LegView, check_listed, leg_views, variant_note};
use crate::ops::WithFiles;
use luckwright_request::Request;

/// A plan of least cost over extra steps, resets and charms.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PlanRequest(pub WithFiles<Route>);

/// What walking straight gives.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Straight {
    /// In frames.
    pub cost: u64,
    /// The number of random battles.
    pub battles: usize,
    /// The first condition that it breaks, in words.
    pub breaks: Option<String>,
}

/// The reply to [`PlanRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlanReply {
    /// The least total in frames; null where no plan exists.
    pub cost: Option<u64>,
    /// One for each leg.
    pub choices: Vec<Choice>,
    /// The plan's battles.
    pub encounters: Vec<Encounter>,
    /// Where it starts from.
    pub start: Start,
    /// The plan by leg, with names and slack.
    pub legs: Vec<LegView>,
    /// For comparison.
    pub straight: Straight,
    /// Where no plan exists, the condition at fault.
    pub obstacle: Option<Obstacle>,
    /// The same, in words.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for PlanRequest {
    const OP: &'static str = "ff6.plan";
    type Reply = PlanReply;

    fn answer(self, progress: &dyn Progress) -> Result<PlanReply> {
        let Trip { course, start, mut notes } = self.0.trip()?;
        if !self.0.has_start() {
            let error = Error::new("a plan needs a start");
            return Err(error.with_help("give `seed`, `state` or a save").at("seed"));
        }
        let planner = planner(&course, &self.0.subject)?;
        let found = planner.plan(start, progress)?;
        let obstacle = found.as_ref().err().copied();
        let (cost, choices, encounters) = match found {
            Ok(plan) => (Some(plan.cost), plan.choices, plan.encounters),
            Err(_) => Default::default(),
        };
        check_listed(&encounters)?;
        notes.extend(variant_note(&encounters));
        Ok(PlanReply {
            legs: if cost.is_some() { leg_views(&course, start, &choices) } else { Vec::new() },
            straight: straight(&planner, &course, start),
            no_answer: obstacle.map(|obstacle| format!("every way {}", fault(&course, obstacle))),
            evidence: evidence(&choices),
            cost,
            choices,
            encounters,
            start,
            obstacle,
            notes,
        })
    }
}

/// The best plan from each of the 256 seeds. Of the route's start, only the danger is used.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PlanSeedsRequest(pub WithFiles<Route>);

/// The best plan from one seed.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SeedPlan {
    /// The seed byte just after the load.
    pub seed: u8,
    /// The least total in frames; null where no plan exists.
    pub cost: Option<u64>,
    /// The plan's number of random battles.
    pub battles: Option<usize>,
    /// One for each leg.
    pub choices: Vec<Choice>,
    /// For comparison.
    pub straight: Straight,
    /// Where no plan exists, the condition at fault.
    pub no_answer: Option<String>,
}

/// The reply to [`PlanSeedsRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlanSeedsReply {
    /// All 256, cheapest first.
    pub seeds: Vec<SeedPlan>,
    /// If no seed has a plan, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for PlanSeedsRequest {
    const OP: &'static str = "ff6.plan-seeds";
    type Reply = PlanSeedsReply;

    fn answer(self, progress: &dyn Progress) -> Result<PlanSeedsReply> {
        let Trip { course, start, notes } = self.0.trip()?;
        let (planner, danger) = (planner(&course, &self.0.subject)?, start.state.danger);
        let row = |seed: u8, found: Result<route::Plan, Obstacle>| SeedPlan {
            seed,
            cost: found.as_ref().ok().map(|plan| plan.cost),
            battles: found.as_ref().ok().map(random_battles),
            straight: straight(&planner, &course, Start::seeded(seed, danger)),
            no_answer: (found.as_ref().err())
                .map(|&obstacle| format!("every way {}", fault(&course, obstacle))),
            choices: found.map(|plan| plan.choices).unwrap_or_default(),
        };
        let mut seeds = planner.plan_all_seeds(danger, progress, row)?;
        seeds.sort_by_key(|row| (row.cost.is_none(), row.cost));
        Ok(PlanSeedsReply {
            no_answer: (seeds[0].no_answer.as_ref())
                .map(|reason| format!("no seed has a plan; from seed {}, {reason}", seeds[0].seed)),
            evidence: evidence(seeds.iter().flat_map(|row| &row.choices)),
            seeds,
            notes,
        })
    }
}

fn planner<'a>(course: &'a Course, route: &Route) -> Result<Planner<'a>> {
    let costs = route.costs.as_ref().ok_or_else(|| {
        Error::new("a plan needs `costs`")
            .with_help("add them in frames, at least `step` and `battle`")
    })?;
    Planner::new(course, costs, route.min_battles)
}

fn straight(planner: &Planner<'_>, course: &Course, start: Start) -> Straight {
    let plan = planner.price(start, Vec::new());
    let breaks = plan.breaks.map(|obstacle| fault(course, obstacle));
    Straight { cost: plan.cost, battles: random_battles(&plan), breaks }
}

fn random_battles(plan: &route::Plan) -> usize {
    plan.encounters.iter().filter(|battle| battle.step.is_some()).count()
}

/// What a way does wrong, to follow "it".
fn fault(course: &Course, obstacle: Obstacle) -> String {
    let leg = |leg: usize| format!("leg {leg} ({})", course.leg_name(leg));
    match obstacle {
        Obstacle::Avoid { leg: at } => format!("meets a formation in the `avoid` of {}", leg(at)),
        Obstacle::Want { leg: at } => format!("misses the `want` of {}", leg(at)),
        Obstacle::MinBattles { most } => {
            format!("falls short of `min_battles`, with at most {most}")
        }
    }
}

fn evidence<'a>(choices: impl IntoIterator<Item = &'a Choice>) -> Evidence {
    super::resets::evidence(choices.into_iter().map(|choice| choice.half_resets))
}
