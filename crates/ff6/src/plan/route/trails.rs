//! The spots that some rows pass as they pace, and the cost of each state there.
//!
//! Trails join where they have the same battle, so the spots make trees. Along a trail a cell
//! keeps its column, since each battle moves the spot's first pack position on with it.

use super::costs::{Cost, UNREACHED};
use super::cycles::{Cycles, Spot};
use super::rows::{LANES, Lanes, Layer, Task, least, sum};
use super::tally::Tally;

/// How a leg is paced under one charm.
#[derive(Clone, Copy)]
pub(super) struct Pacing {
    pub(super) increment: u16,
    /// In one pace.
    pub(super) steps: u32,
    pub(super) max_paces: u32,
    pub(super) cost: Cost,
    pub(super) detour_cost: Cost,
}

/// A row at the end of the leg's own steps.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// Its step position, in whole paces.
    pub(super) pace: u32,
    pub(super) danger: u16,
    pub(super) battles: u32,
    /// Which of the task's rows it was.
    pub(super) row: u32,
    /// What it paid to enter the leg.
    pub(super) cost: Cost,
    /// Which stop it is at, once the trails are laid.
    pub(super) stop: u32,
}

#[derive(Clone, Copy)]
struct Stop {
    pace: u32,
    danger: u16,
    /// The last pace that some row here may go on to.
    reach: u32,
    /// The battles of the next pace; once framed, the pack position of its first column.
    pack: u32,
    /// The stop that its trail ends at.
    last: u32,
}

#[derive(Default)]
pub(super) struct Trails {
    /// In order of pace.
    stops: Vec<Stop>,
    /// By stop, the one a pace later. Trails end at one past the last stop, which leads to itself.
    next: Vec<u32>,
    jumps: Vec<u32>,
    odd_jumps: Vec<u32>,
    /// By last stop: the columns that its tree needs.
    columns: Vec<(i32, i32)>,
    /// The lots of lanes that each stop has.
    width: usize,
    /// Running totals of battle costs, from `first_pack` on.
    totals: Vec<Cost>,
    first_pack: u32,
    /// By stop: costs less the running totals, with no extra steps and then with any.
    costs: Vec<Lanes>,
    paced: Vec<Lanes>,
}

impl Trails {
    /// Finds the stops before pace `end`.
    #[inline(always)]
    pub(super) fn lay(
        &mut self,
        cycles: &Cycles,
        pacing: Pacing,
        mut arrivals: &mut [Arrival],
        remainder: u32,
        end: u32,
    ) {
        self.stops.clear();
        self.next.clear();
        let (mut pace, mut here) = (0, 0);
        loop {
            if here == self.stops.len() {
                let Some(first) = arrivals.first() else { break };
                pace = first.pace;
            }
            while let Some(arrival) = arrivals.first_mut().filter(|arrival| arrival.pace == pace) {
                arrival.stop = self.stop_at(here, pace, arrival.danger, pace + pacing.max_paces);
                arrivals = &mut arrivals[1..];
            }
            let later = self.stops.len();
            for index in here..later {
                let Stop { danger, reach, .. } = self.stops[index];
                if reach.min(end - 1) == pace {
                    self.next.push(u32::MAX);
                    continue;
                }
                let mut spot = Spot { position: pace * pacing.steps + remainder, danger };
                self.stops[index].pack =
                    cycles.count_battles(&mut spot, pacing.increment, pacing.steps);
                let next = self.stop_at(later, pace + 1, spot.danger, reach);
                self.next.push(next);
            }
            (pace, here) = (pace + 1, later);
        }
        let nowhere = self.stops.len() as u32;
        self.next.push(nowhere);
        for next in &mut self.next {
            *next = nowhere.min(*next);
        }
    }

    /// The stop with that danger among those from `first` on, which is added if it is new.
    #[inline(always)]
    fn stop_at(&mut self, first: usize, pace: u32, danger: u16, reach: u32) -> u32 {
        for index in first..self.stops.len() {
            let stop = &mut self.stops[index];
            if stop.danger == danger {
                stop.reach = reach.max(stop.reach);
                return index as u32;
            }
        }
        self.stops.push(Stop { pace, danger, reach, pack: 0, last: 0 });
        self.stops.len() as u32 - 1
    }

    /// Gives each stop its columns, and sums the battle costs. It gives the number of cells, or
    /// `None` if the totals could overflow one.
    #[inline(always)]
    pub(super) fn frame(
        &mut self,
        task: &Task<'_>,
        pacing: Pacing,
        arrivals: &[Arrival],
    ) -> Option<usize> {
        let count = self.stops.len();
        for index in (0..count).rev() {
            let next = self.stops.get(self.next[index] as usize);
            let (last, pack) = next.map_or((index as u32, 0), |next| (next.last, next.pack));
            let stop = &mut self.stops[index];
            (stop.last, stop.pack) = (last, pack.wrapping_sub(stop.pack));
        }
        self.columns.clear();
        self.columns.resize(count, (i32::MAX, i32::MIN));
        let (mut widest, mut most_battles, mut dearest) = (0, 0, 0);
        for arrival in arrivals {
            let (row, stop) =
                (&task.rows[arrival.row as usize], &self.stops[arrival.stop as usize]);
            let column = (row.first + arrival.battles).wrapping_sub(stop.pack) as i32;
            let (first, end) = &mut self.columns[stop.last as usize];
            *first = column.min(*first);
            *end = (column + row.len as i32).max(*end);
            widest = widest.max(*end - *first);
            most_battles = most_battles.max(arrival.battles as i32);
            dearest = dearest.max(arrival.cost);
        }
        self.width = (widest as usize).div_ceil(LANES);
        let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
        for stop in &mut self.stops {
            stop.pack = stop.pack.wrapping_add_signed(self.columns[stop.last as usize].0);
            lowest = lowest.min(stop.pack as i32);
            highest = highest.max(stop.pack as i32);
        }

        self.first_pack = (lowest - most_battles) as u32;
        self.totals.clear();
        let pack = &task.leg.packs[0];
        let mut total = 0;
        for offset in 0..(highest - lowest + most_battles) as u32 + (self.width * LANES) as u32 {
            self.totals.push(total as Cost);
            let slot = pack.pack.slot(task.cycles.pack_roll(self.first_pack.wrapping_add(offset)));
            total += i64::from(pack.battles[usize::from(slot)].cost?);
        }
        let paces = self.stops.last()?.pace - self.stops.first()?.pace;
        total +=
            i64::from(paces) * i64::from(pacing.cost) + i64::from(pacing.detour_cost + dearest);
        (total < UNREACHED.into()).then_some((count + 1) * self.width * LANES)
    }

    /// The running totals for the columns that begin at a pack position.
    #[inline(always)]
    fn totals_from(totals: &[Cost], first_pack: u32, pack: u32) -> &[Lanes] {
        totals[pack.wrapping_sub(first_pack) as usize..].as_chunks().0
    }

    /// Enters the costs of the rows that have arrived.
    #[inline(always)]
    pub(super) fn fill(&mut self, task: &Task<'_>, pacing: Pacing, arrivals: &[Arrival]) {
        self.costs.clear();
        self.costs.resize((self.stops.len() + 1) * self.width, [UNREACHED; LANES]);
        for arrival in arrivals {
            let row = &task.rows[arrival.row as usize];
            let mut pack = self.stops[arrival.stop as usize].pack.wrapping_sub(arrival.battles);
            let extra = arrival.cost - (arrival.pace - self.stops[0].pace) as Cost * pacing.cost;
            let costs = &mut self.costs[arrival.stop as usize * self.width..][..self.width];
            for (costs, totals) in
                costs.iter_mut().zip(Self::totals_from(&self.totals, self.first_pack, pack))
            {
                let mut lanes = task.cells.lanes(row, pack);
                for lane in 0..LANES {
                    lanes[lane] += extra - totals[lane];
                }
                *costs = least(*costs, lanes);
                pack = pack.wrapping_add(LANES as u32);
            }
        }
    }

    /// Offers each stop's costs to those up to `max_paces` further along its trail.
    #[inline(always)]
    pub(super) fn reach_back(&mut self, pacing: Pacing) {
        let Self { next, jumps, odd_jumps, costs, paced, width, .. } = self;
        if pacing.max_paces == 0 {
            return;
        }
        paced.clone_from(costs);
        jumps.clone_from(next);
        odd_jumps.clear();
        odd_jumps.extend(0..next.len() as u32);
        // Each stop has the least of the last `span` stops. `odd_jumps` makes up the rest.
        let odd = pacing.max_paces - (1 << pacing.max_paces.ilog2());
        for span in (0..pacing.max_paces.ilog2()).map(|pass| 1 << pass) {
            pass_on(paced, *width, jumps);
            if odd & span != 0 {
                for jump in odd_jumps.iter_mut() {
                    *jump = jumps[*jump as usize];
                }
            }
            for index in 0..jumps.len() {
                jumps[index] = jumps[jumps[index] as usize];
            }
        }
        if odd > 0 {
            pass_on(paced, *width, odd_jumps);
        }
        for (&next, paced) in next.iter().zip(paced.chunks_exact(*width)) {
            for (costs, paced) in costs[next as usize * *width..].iter_mut().zip(paced) {
                *costs = least(*costs, sum(*paced, [pacing.detour_cost; LANES]));
            }
        }
    }

    /// Adds a row for each stop from pace `start` on, with the running totals put back.
    #[inline(always)]
    pub(super) fn write(
        &self,
        pacing: Pacing,
        (tally, remainder): (Tally, u32),
        start: u32,
        limit: Cost,
        out: &mut Layer,
    ) {
        let skipped = self.stops.partition_point(|stop| stop.pace < start);
        for (stop, costs) in
            self.stops.iter().zip(self.costs.chunks_exact(self.width)).skip(skipped)
        {
            let paid = [(stop.pace - self.stops[0].pace) as Cost * pacing.cost; LANES];
            let totals = Self::totals_from(&self.totals, self.first_pack, stop.pack);
            let spot = Spot { position: stop.pace * pacing.steps + remainder, danger: stop.danger };
            let room = out.room(self.width);
            let (mut head, mut end) = (u32::MAX, 0);
            for (lot, ((cells, costs), totals)) in (0..).zip(room.iter_mut().zip(costs).zip(totals))
            {
                *cells = least(sum(sum(*costs, paid), *totals), [UNREACHED; LANES]);
                let mut kept = 0u32;
                for (lane, &cost) in cells.iter().enumerate() {
                    kept |= u32::from(cost <= limit) << lane;
                }
                let first = lot * LANES as u32;
                head = head.min(if kept == 0 { u32::MAX } else { first + kept.trailing_zeros() });
                end = if kept == 0 { end } else { first + u32::BITS - kept.leading_zeros() };
            }
            if end > 0 {
                out.push_room(spot, stop.pack, tally, head..end);
            }
        }
    }
}

/// Offers each stop's costs to the one it jumps to. The latest go first, so that each passes on
/// what it had before this pass.
#[inline(always)]
fn pass_on(costs: &mut [Lanes], width: usize, jumps: &[u32]) {
    for lot in 0..width {
        let costs = &mut costs[lot..];
        for (from, &to) in jumps.iter().enumerate().rev() {
            let offered = costs[from * width];
            let known = &mut costs[to as usize * width];
            *known = least(*known, offered);
        }
    }
}
