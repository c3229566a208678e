//! The cheapest way through a route. `docs/ff6/planner.md` explains the search.

mod advance;
mod backward;
mod battles;
mod best_effort;
mod blame;
mod branch;
mod budget;
mod costs;
mod cycles;
mod demands;
mod graph;
mod leg;
mod model;
mod moves;
mod part;
mod plain;
mod replay;
mod rows;
mod search;
mod surcharges;
mod sweep;
mod tally;
mod trails;
mod unmet;

use std::sync::atomic::{AtomicU64, Ordering};

use luckwright_core::{Error, ErrorKind, Locate, Progress, Result};
use rayon::prelude::*;

use crate::rules::field::ground::Action;
use crate::rules::field::{Choice, Costs, Course, Halt, Start};
use branch::Context;
use budget::{Budget, bug};
use costs::CostModel;
use cycles::Cycles;
use model::Model;
pub use replay::Plan;
use search::{Found, Learnt};
pub use unmet::{Obstacle, Unmet};

/// How hard to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Where a proof is out of reach, give the best plan found in place of an error.
    pub best_effort: bool,
    /// The most memory that the search may take, in MiB; by default [`Self::DEFAULT_MEMORY_MIB`].
    pub memory_mib: Option<u32>,
}

impl Options {
    /// The memory that a search may take unless it is told otherwise.
    pub const DEFAULT_MEMORY_MIB: u32 = 768;
}

/// A course with its costs, ready to be planned from any start.
#[derive(Debug)]
pub struct Planner<'a> {
    course: &'a Course,
    costs: CostModel,
    model: Model,
    cycles: Cycles,
    min_battles: u16,
}

impl<'a> Planner<'a> {
    /// # Errors
    /// If a cost that the course needs is missing, or names an unknown monster.
    pub fn new(course: &'a Course, costs: &Costs, min_battles: u16) -> Result<Self> {
        let costs = CostModel::new(course, costs).at("costs")?;
        let model = Model::new(course, &costs, min_battles)?;
        Ok(Self { course, costs, model, cycles: Cycles::new(&course.table), min_battles })
    }

    /// A plan of least cost, replayed through the plain walk; or why there is none.
    ///
    /// # Errors
    /// If the search would pass its limits, or resets are allowed and the seed is unknown.
    pub fn plan(&self, start: Start, progress: &dyn Progress) -> Result<Result<Plan, Obstacle>> {
        Ok(self.solve(start, &Options::default(), progress)?.map_err(Obstacle::from))
    }

    /// What `keep` makes of the plan from each of the 256 seeds, in order of seed. A long route's
    /// plans are too large to hold all at once.
    ///
    /// # Errors
    /// As [`plan`](Self::plan).
    pub fn plan_all_seeds<T: Send>(
        &self,
        danger: u16,
        progress: &dyn Progress,
        keep: impl Fn(u8, Result<Plan, Obstacle>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let keep = |seed, found: Result<Plan, Unmet>| keep(seed, found.map_err(Obstacle::from));
        self.solve_all_seeds(danger, &Options::default(), progress, keep)
    }

    /// What these choices cost when they are walked. With none, that is walking straight.
    pub fn price(&self, start: Start, choices: Vec<Choice>) -> Plan {
        replay::replay(self.course, &self.costs, self.min_battles, start, choices)
    }

    /// Walking straight, with the resets that the route demands and each ride's least drift.
    pub fn straight(&self, start: Start) -> Plan {
        self.price(start, replay::plainest_choices(self.course, start))
    }

    /// A plan of least cost, or with `best_effort` the best found; or why there is none.
    ///
    /// # Errors
    /// If the search would pass its limits, or a reset or ride needs a seed that is unknown.
    pub fn solve(
        &self,
        start: Start,
        options: &Options,
        progress: &dyn Progress,
    ) -> Result<Result<Plan, Unmet>> {
        self.solve_on(true, start, options, progress)
    }

    /// What `keep` makes of the plan from each of the 256 seeds, in order of seed.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solve_all_seeds<T: Send>(
        &self,
        danger: u16,
        options: &Options,
        progress: &dyn Progress,
        keep: impl Fn(u8, Result<Plan, Unmet>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let done = AtomicU64::new(0);
        let plan = |seed: u8| {
            let cancel = |_, _| progress.report(done.load(Ordering::Relaxed), 256);
            let start = Start::seeded(seed, danger);
            let plan = keep(seed, self.solve_on(seed == 0, start, options, &cancel)?);
            progress.report(done.fetch_add(1, Ordering::Relaxed) + 1, 256).map(|()| plan)
        };
        // A route that is past the limits is refused on one seed, not on every core at once.
        let first = plan(0);
        first.as_ref().map_err(Error::clone)?;
        let others = (1..=255).into_par_iter().with_max_len(1).map(plan);
        rayon::iter::once(first).chain(others).collect()
    }

    fn solve_on(
        &self,
        is_parallel: bool,
        start: Start,
        options: &Options,
        progress: &dyn Progress,
    ) -> Result<Result<Plan, Unmet>> {
        self.check_seed(start)?;
        if self.min_battles > 0 && self.course.legs.iter().all(|leg| leg.ground().is_none()) {
            return Ok(Err(Unmet::MinBattles { most: 0 }));
        }
        let memory_mib = options.memory_mib.unwrap_or(Options::DEFAULT_MEMORY_MIB);
        let budget = &Budget::new(memory_mib, progress);
        budget.report()?;
        let (model, cycles, table) = (&self.model, &self.cycles, &self.course.table);
        let context = Context { model, cycles, table, start, budget, is_parallel, forgets: false };
        let mut learnt = Learnt::default();
        match search::least(context, &mut learnt) {
            Ok(Some(found)) => self.replayed(start, found.0, found).map(Ok),
            Ok(None) => {
                let context = Context { budget: &budget.renewed(1), ..context };
                blame::blame(context, self.course, self.min_battles, learnt.dead_end).map(Err)
            }
            Err(error) if options.best_effort && error.kind() == ErrorKind::Limit => {
                let context = Context { budget: &budget.renewed(1), ..context };
                let found = best_effort::search(context, &mut learnt.lower_bound)?;
                self.replayed(start, learnt.lower_bound, found).map(Ok)
            }
            Err(error) => Err(error),
        }
    }

    /// Walks what the search found under the game's plain rules, which must agree with it.
    fn replayed(&self, start: Start, lower_bound: costs::Cost, found: Found) -> Result<Plan> {
        let (cost, decisions) = found;
        let legs = self.model.legs.iter().zip(decisions);
        let choices = legs.map(|(leg, decision)| leg.choice(decision)).collect();
        let plan = self.price(start, choices);
        if plan.cost != cost as u64 || plan.unmet.is_some() || cost < lower_bound {
            return Err(bug("the plan found does not replay"));
        }
        Ok(Plan { proved: cost == lower_bound, lower_bound: lower_bound as u64, ..plan })
    }

    fn check_seed(&self, start: Start) -> Result<()> {
        let actions = self.course.legs.iter().map(|leg| &leg.action);
        let mut before_a_load = actions.take_while(|action| !matches!(action, Action::Load { .. }));
        let ride = before_a_load.clone().position(|action| matches!(action, Action::Ride(_)));
        if let Some(leg) = ride.filter(|_| start.seed.is_none()) {
            return Err(Halt::UnknownSeed { leg }.into());
        }
        let resets = |action: &Action| matches!(action, Action::Save { max_resets: 1.., .. });
        match before_a_load.position(resets).filter(|_| start.seed.is_none()) {
            Some(leg) => Err(Error::new("where a reset leads depends on the seed byte")
                .with_help("give `seed` beside the counters, or allow no resets")
                .at("max_resets")
                .at(leg)
                .at("legs")),
            None => Ok(()),
        }
    }
}
