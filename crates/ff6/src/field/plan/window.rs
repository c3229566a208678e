//! Extra steps, in time that does not depend on how many are allowed.
//!
//! Call a multiple of extra steps a pace. With up to `n` paces, a place is reached from each of
//! the `n` before it, which is a sliding-window minimum. As in van Herk's method, the places are
//! cut into blocks of `n`: a window is then the end of one block and the start of the next, and
//! each of those is a running minimum.

use std::ops::Range;

use luckwright_core::Result;

use super::layer::{Cost, Layer, Place, Pool, Rows};
use super::stride::Stride;

pub(super) struct Window<'a> {
    pub(super) stride: &'a Stride<'a>,
    pub(super) pace_steps: u32,
    pub(super) max_paces: u32,
    /// The cost of that many paces, without the detour.
    pub(super) pace_costs: &'a [Cost],
    pub(super) detour: Cost,
    pub(super) bound: Cost,
}

/// Places that differ only by whole paces, in order.
pub(super) type Lane<'a> = [(Place, Rows<'a>)];

#[derive(Default)]
pub(super) struct Scratch {
    pending: Pool,
    running: Pool,
    carried: Pool,
    /// By pace into the block, the rows in `carried`.
    carried_at: Vec<Range<u32>>,
}

impl Window<'_> {
    /// Adds to `out` the places that a lane reaches with 0 to `max_paces` paces, and that have met
    /// the leg's `want`. `check` is called after each of them.
    pub(super) fn spread(
        &self,
        mut lane: &Lane<'_>,
        scratch: &mut Scratch,
        out: &mut Layer,
        check: &dyn Fn(usize) -> Result<()>,
    ) -> Result<()> {
        let block_steps = self.max_paces * self.pace_steps;
        let (mut previous, mut start): (&Lane<'_>, _) = (&[], lane[0].0);
        while !(previous.is_empty() && lane.is_empty()) {
            if previous.is_empty() {
                start = lane[0].0;
            }
            let end = start.position + block_steps;
            let (block, rest) =
                lane.split_at(lane.partition_point(|(place, _)| place.position < end));
            self.carry(previous, start.position, scratch, &|bytes| check(out.bytes() + bytes))?;
            self.sweep(block, start, scratch, out, check)?;
            (previous, lane, start) = (block, rest, start.at(end));
        }
        Ok(())
    }

    /// Works out what each place of the block at `start` gets from the block before it.
    fn carry(
        &self,
        mut previous: &Lane<'_>,
        start: u32,
        Scratch { pending, running, carried, carried_at }: &mut Scratch,
        check: &dyn Fn(usize) -> Result<()>,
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
                self.pace(*rows, place.position, back, pending);
                pending.push_all(running.all(), 0);
                running.clear();
                running.absorb(pending, self.bound);
            }
            if !running.all().is_empty() {
                self.pace(running.all(), start, paces, pending);
                carried_at[paces as usize] = carried.absorb(pending, self.bound);
                check(carried.bytes())?;
            }
        }
        Ok(())
    }

    /// Joins, at each place of a block, its own rows, those carried, and those of the block so far.
    fn sweep(
        &self,
        mut block: &Lane<'_>,
        start: Place,
        Scratch { pending, running, carried, carried_at }: &mut Scratch,
        out: &mut Layer,
        check: &dyn Fn(usize) -> Result<()>,
    ) -> Result<()> {
        running.clear();
        for (paces, carried_here) in (0..).zip(carried_at) {
            let here = start.at(start.position + paces * self.pace_steps);
            let mut own = Rows::default();
            if let [(place, rows), rest @ ..] = block
                && *place == here
            {
                (own, block) = (*rows, rest);
            }
            pending.push_all(own, 0);
            pending.push_all(running.all(), self.detour);
            pending.push_all(carried.rows(carried_here.clone()), self.detour);
            pending.drop_wanting();
            out.settle(here, pending, self.bound);
            check(out.bytes() + carried.bytes())?;

            self.pace(own, here.position, 1, pending);
            self.pace(running.all(), here.position, 1, pending);
            running.clear();
            running.absorb(pending, self.bound);
        }
        Ok(())
    }

    fn pace(&self, rows: Rows<'_>, position: u32, paces: u32, out: &mut Pool) {
        let (steps, cost) = (paces * self.pace_steps, self.pace_costs[paces as usize]);
        self.stride.walk(rows, position, steps, cost, out);
    }
}
