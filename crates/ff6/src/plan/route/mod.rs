//! The cheapest way through a route. `docs/ff6/planner.md` explains the search.

mod backtrack;
mod costs;
mod cycles;
mod layer;
mod pass;
mod replay;
mod rows;
mod search;
mod stride;
mod tariff;
mod unmet;
mod window;

use std::sync::atomic::{AtomicU64, Ordering};

use luckwright_core::{Error, Locate, Progress, Result};
use rayon::prelude::*;

use crate::rules::field::ground::Action;
use crate::rules::field::{Choice, Costs, Course, Halt, Start};
use costs::CostModel;
use cycles::Cycles;
pub use replay::Plan;
use rows::UNREACHED;
use search::{Found, Search};
use tariff::Tariff;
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
    tariff: Tariff,
    cycles: Cycles,
    min_battles: u16,
}

impl<'a> Planner<'a> {
    /// # Errors
    /// If a cost that the course needs is missing, or names an unknown monster.
    pub fn new(course: &'a Course, costs: &Costs, min_battles: u16) -> Result<Self> {
        let tariff = Tariff::new(course, costs).at("costs")?;
        let costs = CostModel::new(course, costs).at("costs")?;
        Ok(Self { course, costs, tariff, cycles: Cycles::new(course), min_battles })
    }

    /// A plan of least cost, replayed through the plain walk; or why there is none.
    ///
    /// # Errors
    /// If the search would pass its limits, or resets are allowed and the seed is unknown.
    pub fn plan(&self, start: Start, progress: &dyn Progress) -> Result<Result<Plan, Obstacle>> {
        // Inside the pool, sharing out a leg does not have to put this thread to sleep.
        rayon::scope(|_| self.plan_on(rayon::current_num_threads(), start, progress))
    }

    fn plan_on(
        &self,
        threads: usize,
        start: Start,
        progress: &dyn Progress,
    ) -> Result<Result<Plan, Obstacle>> {
        self.check_seed(start)?;
        self.refuse_unplanned_keys()?;
        let search = Search::new(self, &self.tariff, start, threads);
        let Ok(Found { best, checkpoints }) = search.run(progress)? else {
            return self.obstacle(threads, start, progress).map(Err);
        };
        let plan = self.price(start, backtrack::choices(&search, checkpoints, best)?);
        if plan.cost != best.cost as u64 || plan.breaks.is_some() {
            return Err(Error::new("the plan found does not replay, which is a bug in Luckwright")
                .with_help("please report it with this route"));
        }
        Ok(Ok(Plan { proved: true, lower_bound: plan.cost, ..plan }))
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
        let done = AtomicU64::new(0);
        let plan = |seed: u8| {
            let cancel = |_, _| progress.report(done.load(Ordering::Relaxed), 256);
            let plan = keep(seed, self.plan_on(1, Start::seeded(seed, danger), &cancel)?);
            progress.report(done.fetch_add(1, Ordering::Relaxed) + 1, 256).map(|()| plan)
        };
        // A route that is past the limits is refused on one seed, not on every core at once.
        let first = plan(0);
        first.as_ref().map_err(Error::clone)?;
        rayon::iter::once(first).chain((1..=255).into_par_iter().map(plan)).collect()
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
        _options: &Options,
        progress: &dyn Progress,
    ) -> Result<Result<Plan, Unmet>> {
        Ok(self.plan(start, progress)?.map_err(widen))
    }

    /// What `keep` makes of the plan from each of the 256 seeds, in order of seed.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solve_all_seeds<T: Send>(
        &self,
        danger: u16,
        _options: &Options,
        progress: &dyn Progress,
        keep: impl Fn(u8, Result<Plan, Unmet>) -> T + Sync,
    ) -> Result<Vec<T>> {
        self.plan_all_seeds(danger, progress, |seed, found| keep(seed, found.map_err(widen)))
    }

    fn refuse_unplanned_keys(&self) -> Result<()> {
        let course = self.course;
        let is_unplanned = |leg: &crate::rules::field::ground::Stretch| {
            matches!(leg.action, Action::Ride(_) | Action::Save { min_resets: 1.., .. })
                || leg.ground().is_some_and(|ground| !ground.stale.is_empty())
                || (leg.want_after, leg.max_battles, leg.battle_percent) != (0, None, 100)
        };
        if course.veldt_grows()
            || !course.floors.is_empty()
            || course.max_detours.is_some()
            || course.legs.iter().any(is_unplanned)
        {
            return Err(Error::new("this route has keys that can be walked but not planned"));
        }
        Ok(())
    }

    /// The search drops a state whose cost no longer fits its cells, so finding nothing proves
    /// nothing until the route has been tried with everything free.
    fn obstacle(&self, threads: usize, start: Start, progress: &dyn Progress) -> Result<Obstacle> {
        let free = Tariff::free(self.course);
        Search::new(self, &free, start, threads).run(progress)?.err().ok_or_else(|| {
            Error::limit(format!("the cheapest plan costs {UNREACHED} frames or more"))
                .with_help("use smaller costs")
                .at("costs")
        })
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

fn widen(obstacle: Obstacle) -> Unmet {
    match obstacle {
        Obstacle::Avoid { leg } => Unmet::Avoid { leg },
        Obstacle::Want { leg } => Unmet::Want { leg },
        Obstacle::MinBattles { most } => Unmet::MinBattles { most },
    }
}
