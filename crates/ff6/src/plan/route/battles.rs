//! Walking whole rows, and paying for their battles.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::costs::{Cost, UNREACHED, plus};
use super::cycles::Cycles;
use super::leg::{LegModel, Walking};
use super::rows::{Cells, LANES, Row};
use super::tally::Tally;

/// The slots of a pack that lead to one tally, each with its cost. The others are unreached.
#[derive(Clone, Copy)]
struct Split {
    tally: Tally,
    costs: [Cost; 8],
}

/// The memory of a [`Walker`], which is used again from leg to leg.
#[derive(Default)]
pub(super) struct Buffers {
    /// On a plain leg: the cost of a battle at each pack position from the layer's first.
    battle_costs: Vec<Cost>,
    splits: Vec<Split>,
    /// By tally and pack, which of `splits` a battle gives.
    known_splits: FxHashMap<(Tally, usize), Range<usize>>,
    fighting: Vec<Row>,
    fought: Vec<Row>,
}

/// Takes rows through the steps and battles of one leg.
pub(super) struct Walker<'a> {
    pub(super) leg: &'a LegModel,
    /// The cells of the rows on their way.
    pub(super) cells: &'a mut Cells,
    /// States that cost more than this are dropped.
    pub(super) limit: Cost,
    /// Counts the rows handled.
    pub(super) work: u64,
    cycles: &'a Cycles,
    buffers: &'a mut Buffers,
    is_plain: bool,
    first_pack_position: u32,
}

impl<'a> Walker<'a> {
    pub(super) fn new(
        (leg, cycles): (&'a LegModel, &'a Cycles),
        (cells, buffers): (&'a mut Cells, &'a mut Buffers),
        rows: &[Row],
        limit: Cost,
    ) -> Self {
        cells.clear();
        buffers.battle_costs.clear();
        buffers.splits.clear();
        buffers.known_splits.clear();
        let first_pack_position = rows.iter().map(|row| row.first).min().unwrap_or(0);
        let is_plain = leg.is_plain();
        Self { leg, cells, limit, work: 0, cycles, buffers, is_plain, first_pack_position }
    }

    /// Appends to `out` what becomes of a row after `steps` steps. The row views `source`, or
    /// without that the walker's own cells.
    pub(super) fn walk(
        &mut self,
        walk: &Walking,
        source: Option<&Cells>,
        mut row: Row,
        steps: u32,
        out: &mut Vec<Row>,
    ) {
        self.work += 1;
        if !self.is_plain {
            if source.is_some() {
                row = self.pay(source, row, 0);
            }
            return self.walk_splitting(walk, row, steps, out);
        }
        let increment = walk.terrains[0].1[self.leg.fields.charm.get(row.tally) as usize];
        let battles = self.cycles.count_battles(&mut row.spot, increment, steps);
        if battles > 0 {
            row.tally = self.leg.latched(row.tally);
        }
        if battles > 0 || source.is_some() {
            row = self.pay(source, row, battles);
        }
        out.push(row);
    }

    /// Appends to `out` what becomes of a row of `source` after some scripted battles.
    pub(super) fn play_script(
        &mut self,
        source: &Cells,
        row: Row,
        (battles, packs): (u32, u64),
        out: &mut Vec<Row>,
    ) {
        self.work += 1;
        if self.is_plain {
            return out.push(self.pay(Some(source), row, battles));
        }
        let copy = self.pay(Some(source), row, 0);
        self.buffers.fighting.clear();
        self.buffers.fighting.push(copy);
        for battle in 0..battles {
            self.fight((packs >> battle & 1) as usize);
        }
        out.extend_from_slice(&self.buffers.fighting);
    }

    /// A new row, after that many battles on a plain leg.
    fn pay(&mut self, source: Option<&Cells>, row: Row, battles: u32) -> Row {
        let from = (row.first - self.first_pack_position) as usize;
        let end = from + (row.len + battles) as usize + LANES;
        if self.is_plain && self.buffers.battle_costs.len() < end {
            self.price_battles(end);
        }
        let paid = self.cells.append(&row, row.first + battles, row.len);
        for cell in (0..row.len).step_by(LANES) {
            let mut lanes = source.unwrap_or(self.cells).lanes(&row, row.first + cell);
            for lane in &mut lanes {
                *lane = (*lane).min(UNREACHED);
            }
            for battle in 0..battles {
                let at = from + (cell + battle) as usize;
                let costs = &self.buffers.battle_costs[at..at + LANES];
                for lane in 0..LANES {
                    lanes[lane] = plus(lanes[lane], costs[lane]);
                }
            }
            self.cells.write(&paid, cell, lanes);
        }
        self.work += u64::from((battles + 1) * (row.len / LANES as u32) + battles / 4);
        paid
    }

    #[cold]
    fn price_battles(&mut self, count: usize) {
        let pack = &self.leg.packs[0];
        for offset in self.buffers.battle_costs.len()..count + 8 {
            let roll = self.cycles.pack_roll(self.first_pack_position + offset as u32);
            let battle = &pack.battles[usize::from(pack.pack.slot(roll))];
            self.buffers.battle_costs.push(battle.cost.unwrap_or(UNREACHED));
        }
    }

    /// On a leg that is not plain, a battle may send a row's cells to different tallies.
    fn walk_splitting(&mut self, walk: &Walking, mut row: Row, steps: u32, out: &mut Vec<Row>) {
        let (mut pack, increment) = self.leg.terrain(walk, row.tally);
        let mut left = self.cycles.walk_to_battle(&mut row.spot, increment, steps);
        if left.is_none() {
            return out.push(row);
        }
        self.buffers.fighting.clear();
        self.buffers.fighting.push(row);
        let (own_pack, increment) = self.leg.terrain(walk, self.leg.latched(row.tally));
        while let Some(steps) = left.filter(|_| !self.buffers.fighting.is_empty()) {
            self.fight(pack);
            pack = own_pack;
            left = self.cycles.walk_to_battle(&mut row.spot, increment, steps);
        }
        out.extend(self.buffers.fighting.iter().map(|fought| fought.at(row.spot)));
    }

    /// Takes each of the `fighting` rows through one battle.
    fn fight(&mut self, pack: usize) {
        let kind = self.leg.packs[pack].pack;
        self.buffers.fought.clear();
        for index in 0..self.buffers.fighting.len() {
            let row = self.buffers.fighting[index];
            for split in self.splits(row.tally, pack) {
                let Split { tally, costs } = self.buffers.splits[split];
                let fought = self.cells.append(&row.with(tally), row.first + 1, row.len);
                for cell in (0..row.len).step_by(LANES) {
                    let mut lanes = self.cells.lanes(&row, row.first + cell);
                    for (lane, cost) in (cell..row.len).zip(&mut lanes) {
                        let slot = kind.slot(self.cycles.pack_roll(row.first + lane));
                        *cost = plus((*cost).min(UNREACHED), costs[usize::from(slot)]);
                    }
                    self.cells.write(&fought, cell, lanes);
                }
                self.buffers.fought.extend(self.cells.trim(fought, self.limit));
                self.work += 2 + u64::from(row.len / 8);
            }
        }
        self.cells.merge(&mut self.buffers.fought);
        std::mem::swap(&mut self.buffers.fighting, &mut self.buffers.fought);
    }

    fn splits(&mut self, tally: Tally, pack: usize) -> Range<usize> {
        let Buffers { splits, known_splits, .. } = &mut *self.buffers;
        if let Some(known) = known_splits.get(&(tally, pack)) {
            return known.clone();
        }
        let from = splits.len();
        for slot in 0..8 {
            self.leg.outcomes(tally, pack, slot, |outcome| {
                let known = splits[from..].iter().position(|split| split.tally == outcome.tally);
                let at = known.map_or(splits.len(), |known| from + known);
                if known.is_none() {
                    splits.push(Split { tally: outcome.tally, costs: [UNREACHED; 8] });
                }
                let cost = &mut splits[at].costs[usize::from(slot)];
                *cost = outcome.cost.min(*cost);
            });
        }
        self.work += 8;
        known_splits.insert((tally, pack), from..splits.len());
        from..splits.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.bytes() + 2 * size_of_val(self.buffers.splits.as_slice())
    }
}
