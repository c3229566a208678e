//! The forward search: from each leg's layer of states to the next, under a falling bound.

use std::sync::atomic::{AtomicU64, Ordering};

use luckwright_core::{Progress, Result};

use super::layer::{Layer, Place, Sheet, State};
use super::pass::Pass;
use super::rows::{Cost, Key, Pool, UNREACHED};
use super::stride::Stride;
use super::tariff::Tariff;
use super::{Obstacle, Planner};
use crate::plan::resets;
use crate::plan::resets::Way;
use crate::rules::field::ground::{Action, Charm, Pack};
use crate::rules::field::{Counters, Start};

/// The places that a dive keeps at each leg.
const DIVE_PLACES: usize = 16;
/// A smaller layer is searched sooner than dived from.
const MIN_PLACES_TO_DIVE: usize = 1600;
/// A dive is made once the search has done this many times the work of the last one.
const WORK_PER_DIVE: u64 = 24;

/// Only the layer before every so many legs is kept. Fresh memory is slower than playing again
/// the few states that the best plan may have passed through.
const LEGS_PER_CHECKPOINT: usize = 5;

/// The cheapest final state, and some legs with the layer before each.
pub(super) struct Found {
    pub(super) best: State,
    pub(super) checkpoints: Vec<(usize, Layer)>,
}

pub(super) struct Search<'a> {
    pub(super) planner: &'a Planner<'a>,
    pub(super) tariff: &'a Tariff,
    pub(super) threads: usize,
    start: Start,
    /// Counts the cells handled.
    work: AtomicU64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        planner: &'a Planner<'a>,
        tariff: &'a Tariff,
        start: Start,
        threads: usize,
    ) -> Self {
        Self { planner, tariff, threads, start, work: AtomicU64::new(0) }
    }

    /// Finds the best plan. The obstacle is right only if no state was dropped for its cost.
    pub(super) fn run(&self, progress: &dyn Progress) -> Result<Result<Found, Obstacle>> {
        let legs = &self.planner.course.legs;
        let mut layer = self.first_layer();
        let mut pass =
            Pass { search: self, leg: 0, wanting: false, bound: UNREACHED, kept_bytes: 0 };
        let (mut checkpoints, mut checkpoint_bytes, mut next_dive) = (Vec::new(), 0, 0);
        let reloads = |leg: usize| legs[leg].pack().is_none();
        for leg in 0..legs.len() {
            progress.report(leg as u64, legs.len() as u64)?;
            pass = Pass { kept_bytes: checkpoint_bytes + layer.bytes(), ..pass.on(leg) };
            let work = self.work();
            if work >= next_dive && layer.entries.len() >= MIN_PLACES_TO_DIVE {
                // One more, so that a plan as good as the dive's is still found.
                pass.bound =
                    self.dive(pass, &layer)?.map_or(pass.bound, |cost| pass.bound.min(cost + 1));
                next_dive = self.work() + WORK_PER_DIVE * (self.work() - work);
            }
            let next = pass.play(&layer, &layer.entries)?;
            if next.entries.is_empty() {
                let content = Pass { wanting: false, ..pass };
                let passable =
                    pass.wanting && !content.play(&layer, &layer.entries)?.entries.is_empty();
                return Ok(Err(if passable {
                    Obstacle::Want { leg }
                } else {
                    Obstacle::Avoid { leg }
                }));
            }
            let before = std::mem::replace(&mut layer, next);
            if leg % LEGS_PER_CHECKPOINT == 0 || reloads(leg) || reloads(leg - 1) {
                checkpoint_bytes = pass.kept_bytes;
                checkpoints.push((leg, before));
            }
        }
        let most = layer.rows().map(|(_, row, _)| row.key.battles).max().unwrap_or(0);
        let best = layer.best(self.planner.min_battles).ok_or(Obstacle::MinBattles { most });
        Ok(best.map(|best| Found { best, checkpoints }))
    }

    /// Runs ahead with only the cheapest places, for the cost of some whole plan.
    fn dive(&self, pass: Pass<'_>, from: &Layer) -> Result<Option<Cost>> {
        let mut layer = pass.play(from, &from.cheapest_entries(DIVE_PLACES))?;
        for leg in pass.leg + 1..self.planner.course.legs.len() {
            layer = pass.on(leg).play(&layer, &layer.cheapest_entries(DIVE_PLACES))?;
        }
        Ok(layer.best(self.planner.min_battles).map(|best| best.cost))
    }

    fn first_layer(&self) -> Layer {
        let (place, key, first) = self.arrival(self.start, None, 0);
        let (mut sheet, mut start) = <(Sheet, Pool)>::default();
        start.push_one(key, first, 0);
        sheet.settle(place, [(start.all(), 0)], UNREACHED);
        sheet.into()
    }

    pub(super) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    pub(super) fn add_work(&self, cells: u64) {
        self.work.fetch_add(cells, Ordering::Relaxed);
    }

    /// The place, key and pack position of a start or a load.
    pub(super) fn arrival(
        &self,
        start: Start,
        worn: Option<Charm>,
        battles: u16,
    ) -> (Place, Key, u32) {
        let Counters { danger, veldt_index, .. } = start.state;
        let origin = start.seed.filter(|&seed| start == Start::seeded(seed, danger));
        let (position, pack_position) = self.planner.cycles.positions(start.state);
        let key = Key { danger, battles, veldt_index, wanting: false };
        (Place { origin, worn, position }, key, pack_position)
    }

    pub(super) fn stride(&self, leg: usize, pack: Pack, increment: u16) -> Stride<'_> {
        let Planner { cycles, min_battles, .. } = self.planner;
        Stride::new(cycles, (pack, &self.tariff.menus[leg]), increment, *min_battles)
    }

    /// The ways to reset at a leg, as if from seed 0. A load is one way, which costs nothing.
    pub(super) fn ways(&self, leg: usize) -> Vec<Way> {
        match self.planner.course.legs[leg].action {
            Action::Save { max_resets, max_half_resets, .. } => {
                resets::ways(0, self.tariff.allowance(max_resets, max_half_resets))
            }
            _ => vec![Way { seed: 0, resets: 0, half_resets: 0, cost: 0 }],
        }
    }

    /// The seed and danger that one of a leg's [ways](Self::ways) starts from.
    pub(super) fn before_reset(&self, leg: usize, place: Place, key: Key) -> (u8, u16) {
        match self.planner.course.legs[leg].action {
            Action::Load { stored_seed, danger } => {
                (crate::rules::field::seed_after(stored_seed, 1, 0), danger)
            }
            _ => (place.origin.or(self.start.seed).unwrap_or_default(), key.danger),
        }
    }
}
