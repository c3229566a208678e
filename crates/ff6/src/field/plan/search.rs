//! The forward pass: from each leg's layer of states to the next.

use std::cell::Cell;
use std::collections::BTreeMap;

use luckwright_core::{Error, Progress, Result};

use super::layer::{Cost, Key, Layer, Place, Pool, Rows, capped, least, plus};
use super::stride::Stride;
use super::tariff::Tariff;
use super::window::{Scratch, Window};
use super::{Obstacle, Planner};
use crate::field::ground::{Action, Charm, Ground, Pack};
use crate::field::resets::{self, Way};
use crate::field::{Counters, Start};

/// The most that the layers of one search may take.
const MAX_BYTES: usize = 384 << 20;
/// The most cells that one search may handle, which is some seconds' work.
const MAX_WORK: u64 = 2_500_000_000;
/// What offering one reset costs, in those units.
const RESET_WORK: u64 = 60;

/// One state, and its least cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) place: Place,
    pub(super) key: Key,
    pub(super) pack_position: u32,
    pub(super) cost: Cost,
}

pub(super) struct Outcome {
    /// The layer before each leg, and after the last.
    pub(super) layers: Vec<Layer>,
    pub(super) best: Option<State>,
    /// Why there is no best, if costs played no part.
    pub(super) obstacle: Option<Obstacle>,
    /// No place was dropped to keep to a beam.
    pub(super) is_exhaustive: bool,
}

pub(super) struct Search<'a> {
    pub(super) planner: &'a Planner<'a>,
    pub(super) tariff: &'a Tariff,
    start: Start,
    work: Cell<u64>,
}

/// One leg of one pass.
struct Pass<'a> {
    search: &'a Search<'a>,
    leg: usize,
    bound: Cost,
    /// What the layers before this leg take.
    kept_bytes: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(planner: &'a Planner<'a>, tariff: &'a Tariff, start: Start) -> Self {
        Self { planner, tariff, start, work: Cell::new(0) }
    }

    /// Finds the best plan that costs less than `bound`, keeping `beam` places a leg or all.
    pub(super) fn run(
        &self,
        bound: Cost,
        beam: Option<usize>,
        progress: &dyn Progress,
    ) -> Result<Outcome> {
        let legs = &self.planner.course.legs;
        let (place, key, first) = self.arrival(self.start, None, 0);
        let (mut layer, mut pending) = (Layer::default(), Pool::default());
        pending.push(key, first, &[0], 0);
        layer.settle(place, &mut pending, bound);
        let mut outcome =
            Outcome { layers: Vec::new(), best: None, obstacle: None, is_exhaustive: true };
        let mut kept_bytes = 0;
        for (leg, stretch) in legs.iter().enumerate() {
            progress.report(leg as u64, legs.len() as u64)?;
            kept_bytes += layer.bytes();
            let pass = Pass { search: self, leg, bound, kept_bytes };
            let mut next = pass.play(&layer, stretch.want.is_some())?;
            if next.places.is_empty() {
                let passable =
                    stretch.want.is_some() && !pass.play(&layer, false)?.places.is_empty();
                outcome.obstacle =
                    Some(if passable { Obstacle::Want { leg } } else { Obstacle::Avoid { leg } });
                return Ok(outcome);
            }
            outcome.is_exhaustive &= !beam.is_some_and(|places| next.thin(places));
            outcome.layers.push(std::mem::replace(&mut layer, next));
        }
        let rows =
            || layer.iter().flat_map(|(place, rows)| rows.iter().map(move |row| (place, row)));
        let enough = rows().filter(|(_, (row, _))| row.key.battles >= self.planner.min_battles);
        outcome.best = enough
            .map(|(place, (row, cells))| cheapest(place, row.key, row.first, cells))
            .min_by_key(|state| state.cost);
        let most = rows().map(|(_, (row, _))| row.key.battles).max().unwrap_or(0);
        outcome.obstacle = outcome.best.is_none().then_some(Obstacle::MinBattles { most });
        outcome.layers.push(layer);
        Ok(outcome)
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
        Stride::new(cycles, (pack, &self.tariff.menus[leg]), increment, *min_battles, &self.work)
    }

    /// The ways to reset at a leg, as if from seed 0. A load is one way, which costs nothing.
    pub(super) fn ways(&self, leg: usize) -> Vec<Way> {
        match self.planner.course.legs[leg].action {
            Action::Save { max_resets, max_half_resets } => {
                resets::ways(0, self.tariff.allowance(max_resets, max_half_resets))
            }
            _ => vec![Way { seed: 0, resets: 0, half_resets: 0, cost: 0 }],
        }
    }

    /// The seed and danger that one of a leg's [ways](Self::ways) starts from.
    pub(super) fn before_reset(&self, leg: usize, place: Place, key: Key) -> (u8, u16) {
        match self.planner.course.legs[leg].action {
            Action::Load { stored_seed, danger } => (resets::seed_after(stored_seed, 1, 0), danger),
            _ => (place.origin.or(self.start.seed).unwrap_or_default(), key.danger),
        }
    }
}

pub(super) fn cheapest(place: Place, key: Key, first: u32, cells: &[Cost]) -> State {
    let cost = least(cells);
    let cell = cells.iter().position(|&own| own == cost).unwrap_or(0);
    State { place, key, pack_position: first + cell as u32, cost }
}

/// Appends `rows` as they enter a leg, wanting if the leg wants something.
pub(super) fn enter(rows: Rows<'_>, wanting: bool, extra: Cost, out: &mut Pool) {
    rows.iter()
        .for_each(|(row, cells)| out.push(Key { wanting, ..row.key }, row.first, cells, extra));
}

impl Pass<'_> {
    fn play(&self, layer: &Layer, wanting: bool) -> Result<Layer> {
        let mut next = match &self.search.planner.course.legs[self.leg].action {
            Action::Walk(ground) => self.walk(layer, ground, wanting)?,
            Action::Event(pack) => self.script(layer, *pack, wanting)?,
            Action::Save { .. } => self.reset(layer, true)?,
            Action::Load { .. } => self.reset(layer, false)?,
        };
        next.finish();
        Ok(next)
    }

    fn script(&self, layer: &Layer, pack: Pack, wanting: bool) -> Result<Layer> {
        let stride = self.search.stride(self.leg, pack, 0);
        let (mut next, mut entered, mut pending) = <(Layer, Pool, Pool)>::default();
        for (place, rows) in layer.iter() {
            entered.clear();
            enter(rows, wanting, 0, &mut entered);
            stride.script(entered.all(), &mut pending);
            pending.drop_wanting();
            next.settle(place, &mut pending, self.bound);
            self.check(next.bytes())?;
        }
        Ok(next)
    }

    fn walk(&self, layer: &Layer, ground: &Ground, wanting: bool) -> Result<Layer> {
        let tariff = self.search.tariff;
        let mut next = Layer::default();
        for worn in ground.charms() {
            let stride = self.search.stride(self.leg, ground.pack, ground.increment(worn));
            let max_paces = stride.distance(ground.max_extra_steps) / ground.extra_multiple;
            if max_paces == 0 {
                self.own_steps(layer, (ground, worn, &stride), wanting, false, &mut next)?;
                continue;
            }
            let mut walked = Layer::default();
            self.own_steps(layer, (ground, worn, &stride), wanting, true, &mut walked)?;
            let pace_steps = ground.extra_multiple;
            let cost = |paces| capped(tariff.steps(ground, paces * pace_steps));
            let pace_costs: &Vec<Cost> = &(0..=max_paces).map(cost).collect();
            let (detour, bound) = (capped(tariff.detour()), self.bound);
            let window =
                Window { stride: &stride, pace_steps, max_paces, pace_costs, detour, bound };

            let lane_of = |(place, _): &(Place, Rows<'_>)| place.at(place.position % pace_steps);
            let mut places: Vec<(Place, Rows<'_>)> = walked.iter().collect();
            places.sort_by_key(lane_of);
            let mut scratch = Scratch::default();
            for lane in places.chunk_by(|a, b| lane_of(a) == lane_of(b)) {
                window.spread(lane, &mut scratch, &mut next, &|bytes| {
                    self.check(walked.bytes() + bytes)
                })?;
            }
        }
        Ok(next)
    }

    /// Puts on the charm and walks the leg's own steps. With `more` to come, a want may stay open.
    fn own_steps(
        &self,
        layer: &Layer,
        (ground, worn, stride): (&Ground, Option<Charm>, &Stride<'_>),
        wanting: bool,
        more: bool,
        out: &mut Layer,
    ) -> Result<()> {
        let dressed = |(place, _): &(Place, Rows<'_>)| Place { worn, ..*place };
        let mut places: Vec<(Place, Rows<'_>)> = layer.iter().collect();
        places.sort_by_key(dressed);
        let (mut entered, mut pending) = <(Pool, Pool)>::default();
        for alike in places.chunk_by(|a, b| dressed(a) == dressed(b)) {
            let place = dressed(&alike[0]);
            entered.clear();
            for (from, rows) in alike {
                enter(
                    *rows,
                    wanting,
                    capped(self.search.tariff.change(from.worn, worn)),
                    &mut entered,
                );
            }
            stride.walk(entered.all(), place.position, ground.steps, 0, &mut pending);
            if !more {
                pending.drop_wanting();
            }
            out.settle(
                place.at(place.position + stride.distance(ground.steps)),
                &mut pending,
                self.bound,
            );
            self.check(out.bytes())?;
        }
        Ok(())
    }

    /// A load forgets the counters, so only the cheapest state of each seed and danger goes on.
    fn reset(&self, layer: &Layer, may_walk_on: bool) -> Result<Layer> {
        let search = self.search;
        let mut saves: BTreeMap<_, Cost> = BTreeMap::new();
        for (place, rows) in layer.iter() {
            for (row, cells) in rows.iter() {
                let save =
                    (search.before_reset(self.leg, place, row.key), place.worn, row.key.battles);
                let cost = least(cells);
                saves.entry(save).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
            }
        }
        let ways = search.ways(self.leg);
        let mut loads: BTreeMap<(Place, Key, u32), Cost> = BTreeMap::new();
        for (((seed, danger), worn, battles), cost) in saves {
            for way in &ways {
                let start = Start::seeded(seed.wrapping_add(way.seed), danger);
                let cost = plus(cost, capped(way.cost));
                let known = loads.entry(search.arrival(start, worn, battles)).or_insert(cost);
                *known = cost.min(*known);
            }
            search.work.set(search.work.get() + RESET_WORK * ways.len() as u64);
            self.check(2 * loads.len() * size_of::<(Place, Key, u32, Cost)>())?;
        }
        let (mut next, mut pending) = <(Layer, Pool)>::default();
        let mut loads = loads.into_iter().peekable();
        let mut stays = layer.iter().filter(|_| may_walk_on).peekable();
        loop {
            let coming = [
                loads.peek().map(|((place, ..), _)| *place),
                stays.peek().map(|(place, _)| *place),
            ];
            let Some(place) = coming.into_iter().flatten().min() else { return Ok(next) };
            while let Some(((_, key, first), cost)) = loads.next_if(|((own, ..), _)| *own == place)
            {
                pending.push(key, first, &[cost], 0);
            }
            if let Some((_, rows)) = stays.next_if(|(own, _)| *own == place) {
                pending.push_all(rows, 0);
            }
            next.settle(place, &mut pending, self.bound);
            self.check(next.bytes())?;
        }
    }

    #[inline]
    fn check(&self, new_bytes: usize) -> Result<()> {
        match (self.kept_bytes + new_bytes > MAX_BYTES, self.search.work.get() > MAX_WORK) {
            (false, false) => Ok(()),
            (memory, _) => Err(self.refusal(memory)),
        }
    }

    #[cold]
    fn refusal(&self, memory: bool) -> Error {
        let limit =
            if memory { format!("{} MiB of memory", MAX_BYTES >> 20) } else { "time".into() };
        Error::limit(format!(
            "an exact plan passes the search's limit of {limit} at leg {}",
            self.leg
        ))
        .with_help(
            "reduce max_extra_steps, max_resets, max_half_resets or min_battles, or plan the \
                 route in parts",
        )
        .at(self.leg)
        .at("legs")
    }
}
