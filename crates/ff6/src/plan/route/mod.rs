//! The cheapest way through a route. `docs/ff6-planner.md` explains the search.

mod backtrack;
mod cycles;
mod layer;
mod pass;
mod rows;
mod search;
mod stride;
mod tariff;
mod window;

use std::sync::atomic::{AtomicU64, Ordering};

use luckwright_core::{Error, Locate, NoTrace, Progress, Result};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::field::ground::Action;
use crate::rules::field::{Choice, Costs, Course, Encounter, Start};
use cycles::Cycles;
use rows::UNREACHED;
use search::{Found, Search};
use tariff::Tariff;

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
    /// The first condition that it breaks. A plan that was searched for breaks none.
    pub breaks: Option<Obstacle>,
}

/// A condition that is not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "condition", rename_all = "snake_case")]
pub enum Obstacle {
    /// A formation of the leg's `avoid` is met.
    Avoid {
        /// The leg, from 0.
        leg: usize,
    },
    /// No formation of the leg's `want` is met.
    Want {
        /// The leg, from 0.
        leg: usize,
    },
    /// There are fewer random battles than `min_battles`.
    MinBattles {
        /// The most that there can be.
        most: u16,
    },
}

/// A course with its costs, ready to be planned from any start.
#[derive(Debug)]
pub struct Planner<'a> {
    course: &'a Course,
    tariff: Tariff,
    cycles: Cycles,
    min_battles: u16,
}

impl<'a> Planner<'a> {
    /// # Errors
    /// If a cost that the course needs is missing, or names an unknown monster.
    pub fn new(course: &'a Course, costs: &Costs, min_battles: u16) -> Result<Self> {
        let tariff = Tariff::new(course, costs).at("costs")?;
        Ok(Self { course, tariff, cycles: Cycles::new(course), min_battles })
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
        let search = Search::new(self, &self.tariff, start, threads);
        let Ok(Found { best, checkpoints }) = search.run(progress)? else {
            return self.obstacle(threads, start, progress).map(Err);
        };
        let plan = self.price(start, backtrack::choices(&search, checkpoints, best)?);
        if plan.cost != best.cost as u64 || plan.breaks.is_some() {
            return Err(Error::new("the plan found does not replay, which is a bug in Luckwright")
                .with_help("please report it with this route"));
        }
        Ok(Ok(plan))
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
    pub fn price(&self, start: Start, mut choices: Vec<Choice>) -> Plan {
        choices.resize(self.course.legs.len(), Choice::default());
        let (mut cost, mut encounters, mut breaks, mut worn) = (0, Vec::new(), None, None);
        let mut walk = self.course.walk_traced(start, &choices, NoTrace);
        for (leg, (stretch, choice)) in self.course.legs.iter().zip(&choices).enumerate() {
            cost += self.tariff.choice(stretch, *choice, &mut worn);
            let battles = walk.finish_leg();
            let fares = || battles.iter().map(|battle| self.tariff.fare(stretch, battle.word()));
            cost += fares().map(|fare| u64::from(fare.cost)).sum::<u64>();
            if fares().any(|fare| fare.avoided) {
                breaks = breaks.or(Some(Obstacle::Avoid { leg }));
            }
            if stretch.want.is_some() && !fares().any(|fare| fare.wanted) {
                breaks = breaks.or(Some(Obstacle::Want { leg }));
            }
            encounters.extend(battles);
        }
        let random = encounters.iter().filter(|battle| battle.step.is_some()).count();
        if random < self.min_battles.into() {
            breaks = breaks.or(Some(Obstacle::MinBattles { most: random as u16 }));
        }
        Plan { cost, choices, encounters, breaks }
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
