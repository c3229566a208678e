//! Extra steps, in time that does not depend on how many are allowed.
//!
//! Call a multiple of extra steps a pace. With up to `n` paces, a place is reached from each of
//! the `n` before it, which is a sliding-window minimum. As in van Herk's method, the places are
//! cut into blocks of `n`: a window is then the end of one block and the start of the next, and
//! each of those is a running minimum.

use std::ops::Range;

/// What a pace costs even if no row takes it, in units of one cell's work.
const PACE_WORK: u64 = 48;

use luckwright_core::Result;

use super::layer::{Place, Sheet};
use super::rows::{Cost, Pool, Rows, capped};
use super::stride::Stride;

pub(super) struct Window<'a> {
    pub(super) stride: &'a Stride<'a>,
    pub(super) pace_steps: u32,
    pub(super) max_paces: u32,
    pub(super) pace_cost: u64,
    pub(super) detour: Cost,
    pub(super) bound: Cost,
    /// The leg wants something, so the rows that have not met it must be dropped.
    pub(super) wanting: bool,
}

/// Places that differ only by whole paces, in order.
type Lane<'a> = [(Place, Rows<'a>)];

#[derive(Default)]
pub(super) struct Scratch {
    walked: Pool,
    running: Pool,
    merged: Pool,
    carried: Pool,
    /// By pace into the block, the rows in `carried`.
    carried_at: Vec<Range<u32>>,
}

impl Window<'_> {
    /// Adds to `out` the places that those of `from`, which differ only in position, reach with 0
    /// to `max_paces` paces. `check` is told the memory in use.
    #[inline(always)]
    pub(super) fn spread(
        &self,
        from: &Sheet,
        scratch: &mut Scratch,
        out: &mut Sheet,
        check: &impl Fn(usize) -> Result<()>,
    ) -> Result<()> {
        self.stride.add_work(self.pace_steps.into());
        let mut lanes = vec![Vec::new(); self.pace_steps as usize];
        for (place, rows) in from.iter() {
            lanes[(place.position % self.pace_steps) as usize].push((place, rows));
        }
        for mut lane in lanes.iter().map(Vec::as_slice) {
            let (mut previous, mut next): (&Lane<'_>, _) = (&[], None);
            while let Some(start) = next.or(lane.first().map(|(place, _)| *place)) {
                let end = start.position + self.max_paces * self.pace_steps;
                let (block, rest) =
                    lane.split_at(lane.partition_point(|(place, _)| place.position < end));
                self.carry(previous, start.position, scratch, &|bytes| check(out.bytes() + bytes))?;
                self.sweep(block, start, scratch, out, check)?;
                (previous, lane, next) =
                    (block, rest, (!block.is_empty()).then_some(start.at(end)));
            }
        }
        Ok(())
    }

    /// Works out what each place of the block at `start` gets from the block before it.
    #[inline(always)]
    fn carry(
        &self,
        mut previous: &Lane<'_>,
        start: u32,
        Scratch { walked, running, merged, carried, carried_at }: &mut Scratch,
        check: &impl Fn(usize) -> Result<()>,
    ) -> Result<()> {
        running.clear();
        carried.clear();
        carried_at.clear();
        carried_at.resize(self.max_paces as usize, 0..0);
        // The further into the block, the fewer of the places before it are within reach.
        for paces in (0..self.max_paces).rev() {
            let back = self.max_paces - paces;
            if let [rest @ .., (place, rows)] = previous
                && place.position + back * self.pace_steps == start
            {
                previous = rest;
                walked.clear();
                merged.clear();
                self.pace(*rows, place.position, back, walked);
                merged.merge([(walked.all(), 0), (running.all(), 0)], self.bound);
                std::mem::swap(running, merged);
            }
            let from = carried.len();
            self.pace(running.all(), start, paces, carried);
            carried_at[paces as usize] = from..carried.len();
            check(carried.bytes())?;
        }
        Ok(())
    }

    /// Joins, at each place of a block, its own rows, those carried, and those of the block so far.
    #[inline(always)]
    fn sweep(
        &self,
        mut block: &Lane<'_>,
        start: Place,
        Scratch { running, merged, carried, carried_at, .. }: &mut Scratch,
        out: &mut Sheet,
        check: &impl Fn(usize) -> Result<()>,
    ) -> Result<()> {
        running.clear();
        for (paces, carried_here) in (0..).zip(carried_at) {
            let here = start.at(start.position + paces * self.pace_steps);
            let mut own = Rows::default();
            if let [(place, rows), rest @ ..] = block
                && place.position == here.position
            {
                (own, block) = (*rows, rest);
            }
            let carried_here = carried.rows(carried_here.clone());
            let parts = [(own, 0), (running.all(), self.detour), (carried_here, self.detour)];
            if self.wanting {
                merged.clear();
                merged.merge(parts, self.bound);
                merged.drop_wanting();
                out.settle(here, [(merged.all(), 0)], self.bound);
            } else {
                out.settle(here, parts, self.bound);
            }
            check(out.bytes() + carried.bytes())?;

            merged.clear();
            merged.merge([(own, 0), (running.all(), 0)], self.bound);
            running.clear();
            self.pace(merged.all(), here.position, 1, running);
        }
        Ok(())
    }

    #[inline(always)]
    fn pace(&self, rows: Rows<'_>, position: u32, paces: u32, out: &mut Pool) {
        self.stride.add_work(PACE_WORK);
        let cost = capped(u64::from(paces) * self.pace_cost);
        self.stride.walk(rows, false, position..position + paces * self.pace_steps, cost, out);
    }
}
