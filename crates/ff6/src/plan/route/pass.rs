//! One leg of the search, within the search's limits.

use std::borrow::Cow;
use std::collections::BTreeMap;

use luckwright_core::{Error, Result};

use super::layer::{Entry, Layer, Place, Sheet};
use super::rows::{Cost, Key, Pool, capped, least, plus};
use super::search::Search;
use super::stride::Stride;
use super::window::{Scratch, Window};
use crate::rules::field::Start;
use crate::rules::field::ground::{Action, Charm, Ground, Pack};

/// The most that the layers of one search may take.
const MAX_BYTES: usize = 384 << 20;
/// The most cells that one search may handle, which is some seconds' work.
const MAX_WORK: u64 = 2_500_000_000;
/// What offering one reset costs, in those units.
const RESET_WORK: u64 = 60;
/// Fewer places than this are not worth another thread.
const MIN_PLACES_TO_SHARE: usize = 400;

#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) leg: usize,
    /// Whether the leg's `want` has to be met.
    pub(super) wanting: bool,
    /// States that cost this much are dropped.
    pub(super) bound: Cost,
    /// The memory that is not this pass's to use.
    pub(super) kept_bytes: usize,
}

/// Some places of a layer, about to walk a leg.
struct Walkers<'a> {
    pass: Pass<'a>,
    layer: &'a Layer,
    entries: &'a [Entry],
    ground: &'a Ground,
}

impl Pass<'_> {
    pub(super) fn on(self, leg: usize) -> Self {
        Self { leg, wanting: self.search.planner.course.legs[leg].want.is_some(), ..self }
    }

    /// What becomes of some places of a layer.
    pub(super) fn play(self, layer: &Layer, entries: &[Entry]) -> Result<Layer> {
        self.share(self.search.threads, layer, entries)
    }

    /// States never affect each other, so any split of them can be played apart and united.
    fn share(self, threads: usize, layer: &Layer, entries: &[Entry]) -> Result<Layer> {
        match &self.search.planner.course.legs[self.leg].action {
            Action::Save { .. } => self.reset(layer, entries, true),
            Action::Load { .. } => self.reset(layer, entries, false),
            _ if threads > 1 && entries.len() >= MIN_PLACES_TO_SHARE => {
                let (low, high) = entries.split_at(entries.len() / 2);
                let half = Self { kept_bytes: self.kept_bytes.midpoint(MAX_BYTES), ..self };
                let play = |entries| half.share(threads.div_ceil(2), layer, entries);
                let (low, high) = rayon::join(|| play(low), || play(high));
                Ok(low?.union(high?))
            }
            Action::Walk(ground) => {
                pulp::Arch::new().dispatch(Walkers { pass: self, layer, entries, ground })
            }
            Action::Ride(_) => unreachable!("rides are refused before the search"),
            Action::Event(pack) => self.script(layer, entries, *pack),
        }
    }

    /// Whether every state gets through the leg, so that none has to be looked for and dropped.
    fn is_open(&self) -> bool {
        !self.wanting && self.search.planner.course.legs[self.leg].avoid.is_empty()
    }

    fn script(&self, layer: &Layer, entries: &[Entry], pack: Pack) -> Result<Layer> {
        let stride = self.search.stride(self.leg, pack, 0);
        let (mut next, mut fought) = <(Sheet, Pool)>::default();
        for entry in entries {
            let rows = layer.at(entry);
            if self.is_open() {
                stride.script(rows, false, next.open(entry.place, rows.len()));
            } else {
                fought.clear();
                stride.script(rows, self.wanting, &mut fought);
                fought.drop_wanting();
                next.settle(entry.place, [(fought.all(), 0)], self.bound);
            }
            self.check(next.bytes(), stride.work.get())?;
        }
        self.search.add_work(stride.work.get());
        Ok(next.into())
    }

    /// A load forgets the counters, so only the cheapest state of each seed and danger goes on.
    fn reset(&self, layer: &Layer, entries: &[Entry], may_walk_on: bool) -> Result<Layer> {
        let search = self.search;
        let mut saves: BTreeMap<_, Cost> = BTreeMap::new();
        for (place, (row, cells)) in
            entries.iter().flat_map(|entry| layer.at(entry).iter().map(|row| (entry.place, row)))
        {
            let save = (search.before_reset(self.leg, place, row.key), place.worn, row.key.battles);
            let cost = least(cells);
            saves.entry(save).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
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
            search.add_work(RESET_WORK * ways.len() as u64);
            self.check(2 * loads.len() * size_of::<(Place, Key, u32, Cost)>(), 0)?;
        }
        let (mut next, mut pending) = <(Sheet, Pool)>::default();
        let mut loads = loads.into_iter().peekable();
        let mut stays = entries
            .iter()
            .filter(|_| may_walk_on)
            .map(|entry| (entry.place, layer.at(entry)))
            .peekable();
        loop {
            let coming = [
                loads.peek().map(|((place, ..), _)| *place),
                stays.peek().map(|(place, _)| *place),
            ];
            let Some(place) = coming.into_iter().flatten().min() else { return Ok(next.into()) };
            while let Some(((_, key, first), cost)) = loads.next_if(|((own, ..), _)| *own == place)
            {
                pending.push_one(key, first, cost);
            }
            let stay = stays.next_if(|(own, _)| *own == place).map(|(_, rows)| rows);
            next.settle(place, [(pending.all(), 0), (stay.unwrap_or_default(), 0)], self.bound);
            pending.clear();
            self.check(next.bytes(), 0)?;
        }
    }

    #[inline(always)]
    fn check(&self, new_bytes: usize, new_work: u64) -> Result<()> {
        match (self.kept_bytes + new_bytes > MAX_BYTES, self.search.work() + new_work > MAX_WORK) {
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

/// All that this calls is inlined, and so compiled for the vector unit that is found.
impl pulp::WithSimd for Walkers<'_> {
    type Output = Result<Layer>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Result<Layer> {
        let Self { pass, ground, .. } = self;
        let (mut next, mut walked, mut scratch) = <(Sheet, Sheet, Scratch)>::default();
        for worn in ground.charms() {
            let stride = &pass.search.stride(pass.leg, ground.own.pack, ground.increment(worn));
            let window = Window {
                stride,
                pace_steps: ground.extra_multiple,
                max_paces: stride.distance(ground.max_extra_steps) / ground.extra_multiple,
                pace_cost: pass.search.tariff.steps(ground, ground.extra_multiple),
                detour: capped(pass.search.tariff.detour()),
                bound: pass.bound,
                wanting: pass.wanting,
            };
            for origin in self.entries.chunk_by(|a, b| a.place.origin == b.place.origin) {
                let more = window.max_paces > 0;
                walked.clear();
                self.own_steps(
                    origin,
                    worn,
                    stride,
                    more,
                    if more { &mut walked } else { &mut next },
                )?;
                if more {
                    let check = |bytes| pass.check(walked.bytes() + bytes, stride.work.get());
                    window.spread(&walked, &mut scratch, &mut next, &check)?;
                }
            }
            pass.search.add_work(stride.work.get());
        }
        Ok(next.into())
    }
}

impl Walkers<'_> {
    /// Puts on a charm and walks the leg's own steps, from places of one origin. With `more` steps
    /// to come, a want may stay open.
    #[inline(always)]
    fn own_steps(
        &self,
        origin: &[Entry],
        worn: Option<Charm>,
        stride: &Stride<'_>,
        more: bool,
        out: &mut Sheet,
    ) -> Result<()> {
        let Self { pass, layer, ground, .. } = *self;
        let mut origin = Cow::Borrowed(origin);
        if !origin.is_sorted_by_key(|entry| entry.place.position) {
            origin.to_mut().sort_by_key(|entry| entry.place.position);
        }
        let (mut walked, is_open) = (Pool::default(), pass.is_open());
        for alike in origin.chunk_by(|a, b| a.place.position == b.place.position) {
            let from = alike[0].place;
            let to = Place { worn, ..from.at(from.position + stride.distance(ground.steps)) };
            // Most places have one row, which has nothing to merge with.
            let alone = is_open && alike.len() == 1 && layer.at(&alike[0]).len() == 1;
            walked.clear();
            let pool = if alone { out.open(to, 1) } else { &mut walked };
            for entry in alike {
                let change = capped(pass.search.tariff.change(entry.place.worn, worn));
                stride.walk(
                    layer.at(entry),
                    pass.wanting,
                    from.position..to.position,
                    change,
                    pool,
                );
            }
            if pass.wanting && !more {
                walked.drop_wanting();
            }
            if !alone {
                out.settle(to, [(walked.all(), 0)], pass.bound);
            }
            pass.check(out.bytes(), stride.work.get())?;
        }
        Ok(())
    }
}
