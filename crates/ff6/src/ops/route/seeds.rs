//! `ff6.plan-seeds`: a plan from each of the 256 seeds, ranked.

use luckwright_core::{Evidence, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::plan::{PlanRequest, Straight, no_plan};
use super::prepared::{Prepared, evidence};
use super::sheet;
use crate::plan::resets::{self, Allowance, Way};
use crate::plan::route::{Plan, Planner, Unmet};
use crate::rules::field::{Choice, Costs, Course, Start};

/// The best plan from each of the 256 seeds. Of the route's start, only the danger is used.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PlanSeedsRequest(pub PlanRequest);

/// The best plan from one seed.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SeedPlan {
    /// The seed byte just after the load.
    pub seed: u8,
    /// Its place by cost, from 1. Seeds of equal cost share one.
    pub rank: Option<usize>,
    /// The total in frames; null where no plan exists.
    pub cost: Option<u64>,
    /// Whether `cost` is known to be the least.
    pub proved: bool,
    /// No plan costs less than this.
    pub lower_bound: Option<u64>,
    /// The frames saved over walking straight. It is negative where that breaks a condition.
    pub saved: Option<i64>,
    /// The plan's number of random battles.
    pub battles: Option<usize>,
    /// The plan on one line, by the names of its legs, and why if `saved` is negative.
    pub summary: String,
    /// One for each leg.
    pub choices: Vec<Choice>,
    /// For comparison.
    pub straight: Straight,
    /// The resets that are worth making before the first step, if any are.
    pub resets: Option<Restart>,
    /// Where no plan exists, the condition at fault.
    pub no_answer: Option<String>,
}

/// Resets to another seed, before the route begins.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Restart {
    /// The resets, the seed that they reach, and their frames.
    #[serde(flatten)]
    pub way: Way,
    /// Their frames and those of that seed's plan together.
    pub total: u64,
    /// The resets in words, in the order they are made.
    pub advice: String,
}

/// The reply to [`PlanSeedsRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlanSeedsReply {
    /// All 256, cheapest first.
    pub seeds: Vec<SeedPlan>,
    /// The danger that every plan starts with.
    pub danger: u16,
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
        let prepared = self.0.route.prepare()?;
        let planner = self.0.route.planner(&prepared.course)?;
        plan_all(&self.0, &prepared, &planner, progress, |_, _| ()).map(|(reply, _)| reply)
    }
}

/// The ranking, and in order of seed what `keep` makes of each plan.
pub(super) fn plan_all<T: Send>(
    request: &PlanRequest,
    prepared: &Prepared,
    planner: &Planner<'_>,
    progress: &dyn Progress,
    keep: impl Fn(Start, &Plan) -> T + Sync,
) -> Result<(PlanSeedsReply, Vec<Option<T>>)> {
    let (course, danger) = (&prepared.course, prepared.start.state.danger);
    let rows = planner.solve_all_seeds(danger, &request.options(), progress, |seed, found| {
        let start = Start::seeded(seed, danger);
        let kept = found.as_ref().ok().map(|plan| keep(start, plan));
        (row(course, seed, start, &found, &planner.straight(start)), kept)
    })?;
    let (mut seeds, kept): (Vec<SeedPlan>, Vec<Option<T>>) = rows.into_iter().unzip();

    let restarts = Restarts::new(request.route.subject.costs.as_ref(), &seeds);
    for row in &mut seeds {
        let best = restarts.best(row.seed);
        row.resets = best.filter(|best| row.cost.is_none_or(|cost| best.total < cost));
        let cheaper = |cost| restarts.costs.iter().flatten().filter(|&&other| other < cost).count();
        row.rank = row.cost.map(|cost| 1 + cheaper(cost));
    }
    seeds.sort_by_key(|row| (row.cost.is_none(), row.cost));

    let mut notes = prepared.notes.clone();
    if let unproved @ 1.. = seeds.iter().filter(|row| !row.proved).count() {
        notes.push(format!("{unproved} of the plans are not proved to be the cheapest"));
    }
    let first = &seeds[0];
    let no_answer = (first.no_answer.as_ref())
        .map(|reason| format!("no seed has a plan; from seed {}, {reason}", first.seed));
    Ok((PlanSeedsReply { seeds, danger, no_answer, evidence: evidence(course), notes }, kept))
}

fn row(
    course: &Course,
    seed: u8,
    start: Start,
    found: &Result<Plan, Unmet>,
    straight: &Plan,
) -> SeedPlan {
    let plan = found.as_ref().ok();
    SeedPlan {
        seed,
        rank: None,
        cost: plan.map(|plan| plan.cost),
        proved: plan.is_none_or(|plan| plan.proved),
        lower_bound: plan.map(|plan| plan.lower_bound),
        saved: plan.and_then(|plan| straight.cost.checked_signed_diff(plan.cost)),
        battles: plan.map(sheet::random_battles),
        summary: match found {
            Ok(plan) => sheet::summary(course, start, plan, straight),
            Err(unmet) => format!("none: {}", no_plan(course, unmet)),
        },
        choices: plan.map(|plan| plan.choices.clone()).unwrap_or_default(),
        straight: Straight::new(course, straight),
        resets: None,
        no_answer: found.as_ref().err().map(|unmet| no_plan(course, unmet)),
    }
}

/// Weighs resets before the route against the plans that they lead to.
pub(super) struct Restarts {
    pub(super) allowance: Allowance,
    /// From seed 0, cheapest first. From any other seed they move it just as far.
    ways: Vec<Way>,
    /// The cost of each seed's plan, in order of seed.
    costs: [Option<u64>; 256],
}

impl Restarts {
    /// Resets cost what the route says, or else what they were measured at.
    pub(super) fn new(costs: Option<&Costs>, seeds: &[SeedPlan]) -> Self {
        let allowance = Allowance {
            max_resets: u32::MAX,
            max_half_resets: u32::MAX,
            reset_cost: costs.and_then(|costs| costs.reset).unwrap_or(resets::RESET_FRAMES),
            half_reset_cost: costs
                .and_then(|costs| costs.half_reset)
                .unwrap_or(resets::HALF_RESET_FRAMES),
        };
        let mut costs = [None; 256];
        for row in seeds {
            costs[usize::from(row.seed)] = row.cost;
        }
        Self { allowance, ways: resets::ways(0, allowance), costs }
    }

    /// Of the ways with at least one reset, that whose frames and plan cost least together.
    pub(super) fn best(&self, seed: u8) -> Option<Restart> {
        self.least_by(seed, |way, plan| way.cost.saturating_add(plan))
    }

    /// The quickest way, with at least one reset, to a seed whose plan is the cheapest of all.
    pub(super) fn to_best_seed(&self, seed: u8) -> Option<Restart> {
        self.least_by(seed, |_, plan| plan)
    }

    fn least_by(&self, seed: u8, measure: impl Fn(&Way, u64) -> u64) -> Option<Restart> {
        let ways = self.ways.iter().map(|way| Way { seed: way.seed.wrapping_add(seed), ..*way });
        let planned = ways.filter_map(|way| Some((way, self.costs[usize::from(way.seed)]?)));
        let (way, plan) = planned.min_by_key(|(way, plan)| measure(way, *plan))?;
        let advice = format!(
            "{}, to seed {}",
            sheet::resets_in_order(way.resets, way.half_resets),
            way.seed
        );
        Some(Restart { way, total: way.cost.saturating_add(plan), advice })
    }
}
