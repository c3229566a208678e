//! `ff6.plan`: the cheapest way through a route.

use std::collections::BTreeMap;

use luckwright_core::{Error, Evidence, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::prepared::{Prepared, evidence};
use super::sheet::{self, LegView};
use crate::ops::WithFiles;
use crate::plan::route::{Obstacle, Options, Plan, Unmet};
use crate::rules::field::{Choice, Counters, Course, Encounter, EndState, Route, Start};

/// A plan of least cost over extra steps, resets, charms, menus and rides.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct PlanRequest {
    /// Where a proof is out of reach, give the best plan found in place of an error.
    #[serde(default)]
    pub best_effort: bool,
    /// The most memory that the search may take, in MiB.
    pub memory_mib: Option<u32>,
    /// The route.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub route: WithFiles<Route>,
}

impl PlanRequest {
    pub(super) fn options(&self) -> Options {
        Options { best_effort: self.best_effort, memory_mib: self.memory_mib }
    }
}

/// What walking straight gives, with no more resets than the route demands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Straight {
    /// In frames.
    pub cost: u64,
    /// The number of random battles.
    pub battles: usize,
    /// The first condition that it breaks, in words.
    pub breaks: Option<String>,
}

impl Straight {
    pub(super) fn new(course: &Course, straight: &Plan) -> Self {
        let breaks = straight.unmet.as_ref().map(|unmet| unmet.describe(course));
        Self { cost: straight.cost, battles: sheet::random_battles(straight), breaks }
    }
}

/// The reply to [`PlanRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlanReply {
    /// The total in frames; null where no plan exists.
    pub cost: Option<u64>,
    /// Whether `cost` is known to be the least. Only `best_effort` can make it false.
    pub proved: bool,
    /// No plan costs less than this.
    pub lower_bound: Option<u64>,
    /// The plan's cost and how it compares with walking straight, in words.
    pub headline: Option<String>,
    /// One for each leg.
    pub choices: Vec<Choice>,
    /// The plan's battles.
    pub encounters: Vec<Encounter>,
    /// Where it starts from.
    pub start: Start,
    /// Where it leaves the game, in the keys that start the next route.
    pub end: Option<EndState>,
    /// The counters at the end.
    pub state: Option<Counters>,
    /// With `veldt_grows`: the Veldt list at the end, in rising order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub veldt_formations: Option<Vec<u16>>,
    /// The points that the plan gains for each floor.
    pub floors: BTreeMap<String, u64>,
    /// The plan by leg: what to do and why, with the battles and the slack.
    pub legs: Vec<LegView>,
    /// For comparison.
    pub straight: Straight,
    /// Where no plan exists, the condition at fault.
    pub unmet: Option<Unmet>,
    /// The nearest to `unmet` of `avoid`, `want` and `min_battles`.
    pub obstacle: Option<Obstacle>,
    /// `unmet` in words.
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
        let Prepared { course, start, mut notes } = self.route.prepare()?;
        if !self.route.has_start() {
            let error = Error::new("a plan needs a start");
            return Err(error.with_help("give `seed`, `state` or a save").at("seed"));
        }
        let planner = self.route.planner(&course)?;
        let found = planner.solve(start, &self.options(), progress)?;
        let (plan, unmet) = (found.as_ref().ok(), found.as_ref().err());
        let encounters = plan.map(|plan| plan.encounters.clone()).unwrap_or_default();
        sheet::check_listed(&encounters)?;
        notes.extend(sheet::variant_note(&encounters));
        let straight = planner.straight(start);
        Ok(PlanReply {
            cost: plan.map(|plan| plan.cost),
            proved: plan.is_none_or(|plan| plan.proved),
            lower_bound: plan.map(|plan| plan.lower_bound),
            headline: plan.map(|plan| sheet::headline(&course, plan, &straight)),
            choices: plan.map(|plan| plan.choices.clone()).unwrap_or_default(),
            encounters,
            start,
            end: plan.map(|plan| plan.end.clone()),
            state: plan.map(|plan| plan.end.state),
            veldt_formations: plan.and_then(|plan| plan.end.veldt_formations.clone()),
            floors: plan.map(|plan| plan.floors.clone()).unwrap_or_default(),
            legs: plan
                .map(|plan| sheet::of_plan(&planner, &course, start, plan))
                .unwrap_or_default(),
            straight: Straight::new(&course, &straight),
            unmet: unmet.cloned(),
            obstacle: unmet.cloned().map(Obstacle::from),
            no_answer: unmet.map(|unmet| no_plan(&course, unmet)),
            evidence: evidence(&course),
            notes,
        })
    }
}

pub(super) fn no_plan(course: &Course, unmet: &Unmet) -> String {
    format!("every way {}", unmet.describe(course))
}
