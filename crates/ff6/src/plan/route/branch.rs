//! All that follows one load. It depends only on the seed, and on the danger and tally saved.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use luckwright_core::Result;
use rustc_hash::FxHashMap;

use super::advance::Workspace;
use super::budget::{Budget, Meter};
use super::costs::{Cost, UNREACHED, capped, plus};
use super::cycles::{Cycles, Spot};
use super::leg::{Kind, Resetting};
use super::model::Model;
use super::rows::{Layer, Row, Task};
use super::tally::Tally;
use crate::generator::Table;
use crate::rules::field::{Counters, Start};

/// A branch keeps the layer before every so many legs. Fresh memory is slower than playing again
/// the few states that the best plan may have passed through.
const LEGS_PER_CHECKPOINT: usize = 6;
const MAX_CHECKPOINT_BYTES: usize = 48 << 20;
/// Most branches are long past their best by this many legs, so the bound loses little by it.
const LEGS_TO_FORGET: usize = 48;

pub(super) const EVERYWHERE: RangeInclusive<u32> = 0..=u32::MAX;

/// What every part of one search needs.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) model: &'a Model,
    pub(super) cycles: &'a Cycles,
    pub(super) table: &'a Table,
    pub(super) start: Start,
    pub(super) budget: &'a Budget<'a>,
    pub(super) is_parallel: bool,
    /// Long after a load, states forget their Veldt index, and each Veldt battle is then the one
    /// that suits them. Far fewer are left, and their best is still a lower bound.
    pub(super) forgets: bool,
}

impl<'a> Context<'a> {
    pub(super) fn workspace(self) -> Workspace<'a> {
        Workspace::new(self.budget.meter())
    }

    /// The most that a state before `leg` may cost, if its plan is to cost at most `limit`.
    pub(super) fn limit_before(self, leg: usize, limit: Cost) -> Cost {
        limit - self.model.least_to_go[leg]
    }
}

/// The cheapest state of a branch, at a save point or the end, that has one danger and tally.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub(super) danger: u16,
    pub(super) tally: Tally,
    pub(super) cost: Cost,
    pub(super) position: u32,
}

pub(super) struct Branch<'a> {
    context: Context<'a>,
    pub(super) first_leg: usize,
    pub(super) seed: Option<u8>,
    /// By leg, the layer before it. The first is always there, and others can be restored.
    pub(super) layers: BTreeMap<usize, Layer>,
    /// By leg; those of the route's end are under the number of legs.
    pub(super) exits: BTreeMap<usize, Vec<Exit>>,
    /// The first leg that none of its states got through.
    pub(super) furthest: usize,
    meter: Meter<'a>,
}

impl<'a> Branch<'a> {
    fn new(context: Context<'a>, first_leg: usize, seed: Option<u8>, layer: Layer) -> Result<Self> {
        let (layers, exits, meter) = (BTreeMap::new(), BTreeMap::new(), context.budget.meter());
        let mut branch =
            Self { context, first_leg, seed, layers, exits, furthest: first_leg, meter };
        branch.meter.hold_more(4 * size_of::<Self>())?;
        branch.keep(first_leg, layer)?;
        Ok(branch)
    }

    /// The one that the route starts with.
    pub(super) fn first(context: Context<'a>) -> Result<Self> {
        let Start { state, seed } = context.start;
        let (position, pack_position) = context.cycles.positions(state);
        let spot = Spot { position, danger: state.danger };
        let mut layer = Layer::default();
        layer.push(spot, pack_position, context.model.first_tally(context.start), 0);
        Self::new(context, 0, seed, layer)
    }

    /// Those that begin with a reset at `leg`, from the exits that `branches` have there.
    pub(super) fn after_reset(
        context: Context<'a>,
        branches: &[Self],
        leg: usize,
        limit: Cost,
    ) -> Result<Vec<Self>> {
        let model = &context.model.legs[leg];
        let Kind::Reset(reset) = &model.kind else { return Ok(Vec::new()) };
        let mut saves: BTreeMap<(Tally, u16), Vec<(u8, Cost)>> = BTreeMap::new();
        for branch in branches {
            let (seed, _) = reset.before(branch.seed, 0);
            for exit in branch.exits.get(&leg).into_iter().flatten() {
                saves.entry((exit.tally, exit.danger)).or_default().push((seed, exit.cost));
            }
        }
        let limit = context.limit_before(leg + 1, limit);
        let mut meter = context.budget.meter();
        let mut layers = vec![Layer::default(); 256];
        let mut rows = 0;
        for ((tally, danger), mut saves) in saves {
            saves.sort_unstable();
            saves.dedup_by_key(|(seed, _)| *seed);
            for (seed, cost) in (0..=255).zip(costs_by_seed(reset, &saves)) {
                if cost <= limit {
                    let (position, pack) = context.cycles.positions(Counters::seeded(seed, danger));
                    let tally = model.loaded(tally, seed);
                    layers[usize::from(seed)].push(Spot { position, danger }, pack, tally, cost);
                    rows += 1;
                }
            }
            meter.tick(
                (saves.len() * reset.ways.len() / 16) as u64 + 8,
                2 * rows * size_of::<Row>(),
            )?;
        }
        let reached = (0..=255).zip(layers).filter(|(_, layer)| !layer.rows.is_empty());
        reached.map(|(seed, layer)| Self::new(context, leg + 1, Some(seed), layer)).collect()
    }

    /// Its exits at the end of the route, the cheapest first.
    pub(super) fn ends(&self) -> &[Exit] {
        self.exits.get(&self.context.model.legs.len()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn keep(&mut self, leg: usize, mut layer: Layer) -> Result<()> {
        layer.sort();
        self.meter.hold_more(layer.bytes() + size_of::<Layer>())?;
        if let Some(old) = self.layers.insert(leg, layer) {
            self.meter.release(old.bytes() + size_of::<Layer>());
        }
        Ok(())
    }

    /// Fills `out` with what becomes of some rows of `layer` on a leg. At a save point they walk on.
    pub(super) fn advance(
        &self,
        workspace: &mut Workspace<'_>,
        (leg, limit): (usize, Cost),
        (layer, rows): (&Layer, &[Row]),
        out: &mut Layer,
    ) -> Result<()> {
        let Context { model, cycles, table, .. } = self.context;
        let leg = &model.legs[leg];
        if let Kind::Reset(reset) = &leg.kind {
            *out = layer.copy_of(if reset.may_walk_on { rows } else { &[] });
            return Ok(());
        }
        let scripts = leg.scripts(table, self.seed);
        workspace.advance(Task { leg, cycles, scripts, cells: &layer.cells, rows, limit }, out)
    }

    /// Plays it to the end of the route, dropping the states that cannot finish within `limit`.
    pub(super) fn play_out(&mut self, workspace: &mut Workspace<'_>, limit: Cost) -> Result<()> {
        let Context { model, budget, .. } = self.context;
        let mut layer = self.layers[&self.first_leg].clone();
        let mut next = Layer::default();
        for leg in self.first_leg..=model.legs.len() {
            self.note_exits(leg, &layer)?;
            if leg == model.legs.len() {
                break;
            }
            let limit = self.context.limit_before(leg + 1, limit);
            self.advance(workspace, (leg, limit), (&layer, &layer.rows), &mut next)?;
            std::mem::swap(&mut layer, &mut next);
            if layer.rows.is_empty() {
                break;
            }
            if self.context.forgets {
                if leg >= self.first_leg + LEGS_TO_FORGET && model.legs[leg].keeps_veldt_index {
                    for row in &mut layer.rows {
                        row.tally = model.legs[leg].forgotten(row.tally);
                    }
                }
                continue;
            }
            let has_room = budget.bytes() + layer.bytes() < budget.max_bytes() / 3;
            let is_checkpoint =
                (leg + 1) % LEGS_PER_CHECKPOINT == 0 && budget.bytes() < MAX_CHECKPOINT_BYTES;
            if has_room && (is_checkpoint || model.list_matters) {
                self.keep(leg + 1, layer.copy_of(&layer.rows))?;
            }
        }
        Ok(())
    }

    /// Notes how far it has come, and its exits if `leg` is a save point or the end.
    pub(super) fn note_exits(&mut self, leg: usize, layer: &Layer) -> Result<()> {
        self.furthest = leg;
        let model = self.context.model.legs.get(leg);
        let reset = match model.map(|model| &model.kind) {
            Some(Kind::Reset(reset)) if !reset.ways.is_empty() => Some(reset),
            Some(_) => return Ok(()),
            None => None,
        };
        let mut cheapest: FxHashMap<(Tally, u16), Exit> = FxHashMap::default();
        for row in &layer.rows {
            let exit = Exit {
                danger: reset.map_or(0, |reset| reset.before(self.seed, row.spot.danger).1),
                tally: model.map_or(row.tally, |model| model.saved(row.tally)),
                cost: layer.least(row),
                position: row.spot.position,
            };
            let known = cheapest.entry((exit.tally, exit.danger)).or_insert(exit);
            if exit.cost < known.cost {
                *known = exit;
            }
        }
        let mut exits: Vec<Exit> = cheapest.into_values().collect();
        exits.sort_unstable_by_key(|exit| (exit.cost, exit.position, exit.tally, exit.danger));
        self.meter.hold_more(size_of_val(exits.as_slice()))?;
        self.exits.insert(leg, exits);
        Ok(())
    }

    /// Makes sure of the layer before `leg`, by playing on from the last one kept. Only its states
    /// at `positions` that cost at most `most`, and those that lead to them, are sure to be there.
    pub(super) fn restore(
        &mut self,
        workspace: &mut Workspace<'_>,
        leg: usize,
        (positions, most): (RangeInclusive<u32>, Cost),
    ) -> Result<()> {
        let model = self.context.model;
        let (&kept, layer) = self.layers.range(..=leg).next_back().expect("the first is kept");
        if kept == leg {
            return Ok(());
        }
        let mut windows = vec![positions];
        for earlier in (kept..leg).rev() {
            windows.push(self.context.positions_before(earlier, &windows[windows.len() - 1]));
        }
        let mut layer = layer.copy_of(layer.rows_within(&windows[leg - kept]));
        let mut next = Layer::default();
        for played in kept..leg {
            let limit = self
                .context
                .limit_before(played + 1, plus(most, model.least_to_go[leg]).min(UNREACHED - 1));
            self.advance(workspace, (played, limit), (&layer, &layer.rows), &mut next)?;
            let distance = leg - played - 1;
            next.sort();
            layer = next.copy_of(next.rows_within(&windows[distance]));
            if model.list_matters
                || distance < LEGS_PER_CHECKPOINT
                || distance.is_multiple_of(LEGS_PER_CHECKPOINT)
            {
                self.keep(played + 1, layer.clone())?;
            }
        }
        Ok(())
    }
}

impl Context<'_> {
    /// The step positions before a leg that can lead to these after it.
    pub(super) fn positions_before(
        self,
        leg: usize,
        after: &RangeInclusive<u32>,
    ) -> RangeInclusive<u32> {
        let Kind::Walk(walk) = &self.model.legs[leg].kind else { return after.clone() };
        let (least, most) = walk.reach();
        after.start().saturating_sub(most)..=after.end().saturating_sub(least)
    }
}

/// The least cost of each seed after a reset, from the cost of some seeds before it.
fn costs_by_seed(reset: &Resetting, saves: &[(u8, Cost)]) -> [Cost; 256] {
    let mut costs = [UNREACHED; 256];
    for way in &reset.ways {
        for &(seed, cost) in saves {
            let known = &mut costs[usize::from(seed.wrapping_add(way.seed))];
            *known = plus(cost, capped(way.cost)).min(*known);
        }
    }
    costs
}
