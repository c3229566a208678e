//! Walking whole rows at once: the fast twin of [`Walk`](crate::field::Walk).

use std::cell::Cell;

use super::cycles::{Cycles, LOOKAHEAD, PERIOD};
use super::layer::{Cost, Key, Pool, Rows, UNREACHED, plus};
use super::tariff::Menu;
use crate::field::counters::raise;
use crate::field::ground::Pack;

/// What a row's bookkeeping costs, in units of one cell's.
const ROW_WORK: u64 = 12;

/// One leg, under one charm.
pub(super) struct Stride<'a> {
    step_rolls: &'a [u8],
    slots: &'a [u8; PERIOD],
    menus: &'a [Menu],
    increment: u16,
    /// What the coming steps add to danger, in all.
    ramp: [u16; LOOKAHEAD],
    min_battles: u16,
    /// Counts the cells handled, so that the search can hold its limit on time.
    work: &'a Cell<u64>,
}

impl<'a> Stride<'a> {
    pub(super) fn new(
        cycles: &'a Cycles,
        (pack, menus): (Pack, &'a [Menu]),
        increment: u16,
        min_battles: u16,
        work: &'a Cell<u64>,
    ) -> Self {
        let ramp = std::array::from_fn(|step| increment.saturating_mul(step as u16 + 1));
        let (step_rolls, slots) = (cycles.step_rolls.as_slice(), cycles.slots(pack));
        Self { step_rolls, slots, menus, increment, ramp, min_battles, work }
    }

    /// How far along the step cycle that many steps go.
    pub(super) fn distance(&self, steps: u32) -> u32 {
        if self.increment == 0 { 0 } else { steps }
    }

    /// Appends to `out` what becomes of `rows` in `steps` from `position`, at `extra` more cost.
    pub(super) fn walk(
        &self,
        rows: Rows<'_>,
        position: u32,
        steps: u32,
        extra: Cost,
        out: &mut Pool,
    ) {
        let end = position + self.distance(steps);
        for (row, cells) in rows.iter() {
            let mut party = Party::new(row.key, row.first, cells, extra, out);
            let mut position = position;
            while let Some(step) = self.next_battle(&mut party.key.danger, position, end) {
                position = step;
                party.key.battles += u16::from(party.key.battles < self.min_battles);
                self.fight(&mut party);
            }
            self.finish(party);
        }
    }

    /// The same for a scripted battle, after which the leg is over.
    pub(super) fn script(&self, rows: Rows<'_>, out: &mut Pool) {
        for (row, cells) in rows.iter() {
            let mut party = Party::new(row.key, row.first, cells, 0, out);
            self.fight(&mut party);
            self.finish(party);
        }
    }

    /// The position just after the next battle before `end`. It leaves `danger` as it is then.
    #[inline]
    fn next_battle(&self, danger: &mut u16, mut position: u32, end: u32) -> Option<u32> {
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

    #[inline]
    fn fight(&self, party: &mut Party<'_>) {
        let Party { key, first, pool, rows, fights } = party;
        let menu = &self.menus[usize::from(key.veldt_index) % self.menus.len()];
        key.veldt_index = menu.veldt_index.unwrap_or(key.veldt_index);
        let slot = |cell: usize| usize::from(self.slots[(*first as usize + cell) % PERIOD] % 8);
        let cells = pool.newest(*rows).1;
        if *rows == 1 {
            for (cell, cost) in cells.iter_mut().enumerate() {
                *cost = plus(*cost, menu.costs[slot(cell)]);
            }
        } else {
            let (wanting, content) = cells.split_at_mut(cells.len() / 2);
            for (cell, (wanting, content)) in wanting.iter_mut().zip(content).enumerate() {
                if menu.wanted[slot(cell)] {
                    (*wanting, *content) = (UNREACHED, (*wanting).min(*content));
                }
                let cost = menu.costs[slot(cell)];
                (*wanting, *content) = (plus(*wanting, cost), plus(*content, cost));
            }
        }
        (*first, *fights) = (*first + 1, *fights + 1);
    }

    #[inline]
    fn finish(&self, party: Party<'_>) {
        let (rows, cells) = party.pool.newest(party.rows);
        for row in rows {
            (row.key, row.first) = (Key { wanting: row.key.wanting, ..party.key }, party.first);
        }
        self.work.set(self.work.get() + (party.fights + 1) * (ROW_WORK + cells.len() as u64));
    }
}

/// A row on its way: the newest of `pool`. One that is still wanting has a twin after it, to which
/// its cells move as they meet what is wanted.
struct Party<'a> {
    key: Key,
    first: u32,
    pool: &'a mut Pool,
    rows: usize,
    fights: u64,
}

impl<'a> Party<'a> {
    #[inline]
    fn new(key: Key, first: u32, cells: &[Cost], extra: Cost, pool: &'a mut Pool) -> Self {
        pool.push(key, first, cells, extra);
        if key.wanting {
            pool.push(Key { wanting: false, ..key }, first, cells, UNREACHED);
        }
        Self { key, first, pool, rows: 1 + usize::from(key.wanting), fights: 0 }
    }
}

/// How many of the coming steps pass before a battle; all of them if none does. It has no branch,
/// so it is vectorised. Saturating gives the same top byte as the game's drop to 65280.
#[inline]
fn quiet_steps(rolls: &[u8; LOOKAHEAD], danger: u16, ramp: &[u16; LOOKAHEAD]) -> u32 {
    let mut first = LOOKAHEAD as i16;
    for step in 0..LOOKAHEAD {
        let threshold = (danger.saturating_add(ramp[step]) >> 8) as i16;
        let battle = i16::from(rolls[step]) < threshold;
        first = first.min(if battle { step as i16 } else { LOOKAHEAD as i16 });
    }
    first as u32
}
