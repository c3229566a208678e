//! Walking whole rows at once: the fast twin of [`Walk`](crate::rules::field::Walk).

use std::cell::Cell;
use std::ops::Range;

use super::cycles::{Cycles, LOOKAHEAD, PERIOD};
use super::rows::{Cost, Key, Pool, Row, Rows, UNREACHED, plus};
use super::tariff::Menu;
use crate::rules::field::counters::{raise, threshold};
use crate::rules::field::ground::Pack;

/// What a row's bookkeeping costs, in units of one cell's.
const ROW_WORK: u64 = 12;
const FEW_STEPS: u32 = 2;

/// One leg, under one charm.
pub(super) struct Stride<'a> {
    step_rolls: &'a [u8],
    slots: &'a [u8; PERIOD],
    menus: &'a [Menu],
    /// Off the Veldt: the costs of four battles in a row, by their [packed slots](Cycles::slots).
    fares: Option<[[Cost; 4]; 256]>,
    increment: u16,
    /// What the coming steps add to danger, in all.
    ramp: [u16; LOOKAHEAD],
    min_battles: u16,
    /// Counts the cells handled, so that the search can hold its limit on time.
    pub(super) work: Cell<u64>,
}

impl<'a> Stride<'a> {
    pub(super) fn new(
        cycles: &'a Cycles,
        (pack, menus): (Pack, &'a [Menu]),
        increment: u16,
        min_battles: u16,
    ) -> Self {
        let ramp = std::array::from_fn(|step| increment.saturating_mul(step as u16 + 1));
        let (step_rolls, slots) = (cycles.step_rolls.as_slice(), cycles.slots(pack));
        let four = |slots: usize| std::array::from_fn(|n| menus[0].costs[slots >> (2 * n) & 3]);
        let fares = (pack != Pack::Veldt).then(|| std::array::from_fn(four));
        Self { step_rolls, slots, menus, fares, increment, ramp, min_battles, work: Cell::new(0) }
    }

    /// How far along the step cycle that many steps go.
    pub(super) fn distance(&self, steps: u32) -> u32 {
        if self.increment == 0 { 0 } else { steps }
    }

    /// Appends to `out` what becomes of `rows` over these positions, at `extra` more cost. With
    /// `wanting`, they are entering a leg that wants something.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        rows: Rows<'_>,
        wanting: bool,
        steps: Range<u32>,
        extra: Cost,
        out: &mut Pool,
    ) {
        for (row, cells) in rows.iter() {
            let (rows, cells) = out.push_walker(row, wanting, cells, extra);
            let (mut key, mut position, mut fights) = (row.key, steps.start, 0);
            while let Some(step) = self.next_battle(&mut key.danger, position, steps.end) {
                key.battles += u16::from(key.battles < self.min_battles);
                self.fight(&mut key, row.first + fights, rows.len(), cells);
                (position, fights) = (step, fights + 1);
            }
            self.finish(rows, key, fights, cells.len());
        }
    }

    /// The same for a scripted battle.
    pub(super) fn script(&self, rows: Rows<'_>, wanting: bool, out: &mut Pool) {
        for (mut row, cells) in rows.iter() {
            let (rows, cells) = out.push_walker(row, wanting, cells, 0);
            self.fight(&mut row.key, row.first, rows.len(), cells);
            self.finish(rows, row.key, 1, cells.len());
        }
    }

    /// The position just after the next battle before `end`. It leaves `danger` as it is then.
    #[inline(always)]
    fn next_battle(&self, danger: &mut u16, mut position: u32, end: u32) -> Option<u32> {
        // A pace or two is over before the vector unit would have answered.
        if end - position <= FEW_STEPS {
            for position in position..end {
                *danger = raise(*danger, self.increment);
                if self.step_rolls[position as usize % PERIOD] < threshold(*danger) {
                    *danger = 0;
                    return Some(position + 1);
                }
            }
            return None;
        }
        while position < end {
            let rolls = self.step_rolls[position as usize % PERIOD..].first_chunk()?;
            let steps = (end - position).min(LOOKAHEAD as u32);
            let quiet = quiet_steps(rolls, *danger, &self.ramp);
            if quiet < steps {
                *danger = 0;
                return Some(position + quiet + 1);
            }
            let sum = u32::from(*danger) + steps * u32::from(self.increment);
            let one_by_one =
                |_| (0..steps).fold(*danger, |danger, _| raise(danger, self.increment));
            *danger = u16::try_from(sum).unwrap_or_else(one_by_one);
            position += steps;
        }
        None
    }

    /// Pays for a battle.
    #[inline(always)]
    fn fight(&self, key: &mut Key, first: u32, rows: usize, cells: &mut [Cost]) {
        let Some(fares) = self.fares.as_ref().filter(|_| rows == 1) else {
            return self.fight_cell_by_cell(key, first, rows, cells);
        };
        let mut position = first as usize;
        for costs in cells.as_chunks_mut::<4>().0 {
            let (mut paid, fares) = (*costs, fares[usize::from(self.slots[position % PERIOD])]);
            for lane in 0..4 {
                paid[lane] = plus(paid[lane], fares[lane]);
            }
            (*costs, position) = (paid, position + 4);
        }
    }

    /// For the Veldt and for wants. Of two `rows`, the first is still wanting, and its cells move
    /// to the second as they meet what is wanted.
    fn fight_cell_by_cell(&self, key: &mut Key, first: u32, rows: usize, cells: &mut [Cost]) {
        let menu = &self.menus[usize::from(key.veldt_index) % self.menus.len()];
        key.veldt_index = menu.veldt_index.unwrap_or(key.veldt_index);
        let (wanting, content) = cells.split_at_mut(if rows == 1 { 0 } else { cells.len() / 2 });
        for (cell, content) in content.iter_mut().enumerate() {
            let slots = self.slots[(first as usize + cell) % PERIOD];
            let slot = usize::from(if self.fares.is_some() { slots % 4 } else { slots });
            if let Some(wanting) = wanting.get_mut(cell) {
                if menu.wanted[slot] {
                    (*wanting, *content) = (UNREACHED, (*wanting).min(*content));
                }
                *wanting = plus(*wanting, menu.costs[slot]);
            }
            *content = plus(*content, menu.costs[slot]);
        }
    }

    #[inline(always)]
    fn finish(&self, rows: &mut [Row], key: Key, fights: u32, cells: usize) {
        for row in rows {
            (row.key, row.first) = (Key { wanting: row.key.wanting, ..key }, row.first + fights);
        }
        self.add_work(u64::from(fights + 1) * (ROW_WORK + cells as u64));
    }

    #[inline(always)]
    pub(super) fn add_work(&self, cells: u64) {
        self.work.set(self.work.get() + cells);
    }
}

/// How many of the coming steps pass before a battle; all of them if none does. It has no branch,
/// so it is vectorised. Saturating gives the same top byte as the game's drop to 65280.
#[inline(always)]
fn quiet_steps(rolls: &[u8; LOOKAHEAD], danger: u16, ramp: &[u16; LOOKAHEAD]) -> u32 {
    let mut first = LOOKAHEAD as i16;
    for step in 0..LOOKAHEAD {
        let threshold = (danger.saturating_add(ramp[step]) >> 8) as i16;
        let battle = i16::from(rolls[step]) < threshold;
        first = first.min(if battle { step as i16 } else { LOOKAHEAD as i16 });
    }
    first as u32
}
