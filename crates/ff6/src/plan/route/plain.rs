//! A quicker way through the commonest legs: those whose battles only cost time.
//!
//! On such a leg a pace costs every state the same, and a battle's cost depends only on the pack
//! position. With both running totals taken out of the cells, pacing changes no cell at all. What
//! is left is a minimum over the last `n` spots on each spot's trail, and that takes `log n` passes
//! which each reach twice as far back.

use luckwright_core::Result;
use rustc_hash::FxHashMap;

use super::budget::Meter;
use super::costs::{Cost, UNREACHED};
use super::cycles::{Cycles, Spot};
use super::leg::Kind;
use super::rows::{Layer, Task};
use super::tally::Tally;
use super::trails::{Arrival, Pacing, Trails};
use crate::rules::field::Charm;

/// A stretch of this many paces is worked on at once, or more if the leg allows long detours.
const MIN_STRETCH_PACES: u32 = 96;
const STRETCHES_PER_DETOUR: u32 = 6;
/// How many gaps between battles are remembered. Neighbouring rows have the same few.
const KNOWN_GAPS: usize = 64;

/// Rows that have one tally and are whole paces apart.
#[derive(Default)]
struct Group {
    tally: Tally,
    /// What is left of their step positions after whole paces.
    remainder: u32,
    arrivals: Vec<Arrival>,
}

/// The memory that is used again from leg to leg.
#[derive(Default)]
pub(super) struct PlainLegs {
    groups: Vec<Group>,
    numbers: FxHashMap<(Tally, u32), usize>,
    trails: Trails,
}

impl PlainLegs {
    /// Fills `out` with the states after the leg. False if the leg is not one for this.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        task: &Task<'_>,
        meter: &mut Meter<'_>,
        out: &mut Layer,
    ) -> Result<bool> {
        let leg = task.leg;
        let charms: &[Option<Charm>] = match &leg.kind {
            Kind::Walk(walk) if walk.max_detours.is_none() => &walk.charms,
            Kind::Scripted(None) => &[None],
            _ => return Ok(false),
        };
        if !leg.is_plain() || leg.packs[0].battles.iter().any(|battle| battle.cost.is_none()) {
            return Ok(false);
        }
        for &charm in charms {
            let pacing = match &leg.kind {
                Kind::Walk(walk) => Pacing {
                    increment: walk.terrains[0].1[Charm::bits(charm)],
                    steps: if walk.useful_paces(charm) > 0 { walk.pace_steps } else { 1 },
                    max_paces: walk.useful_paces(charm),
                    cost: walk.pace_cost,
                    detour_cost: walk.detour_cost,
                },
                _ => Pacing { increment: 0, steps: 1, max_paces: 0, cost: 0, detour_cost: 0 },
            };
            if !self.arrive(task, charm, pacing) {
                return Ok(false);
            }
            let held = task.bytes() + task.rows.len() * size_of::<Arrival>();
            for group in &mut self.groups[..self.numbers.len()] {
                if !group.arrivals.is_sorted_by_key(|arrival| arrival.pace) {
                    group.arrivals.sort_by_key(|arrival| arrival.pace);
                }
                if !spread(&mut self.trails, task, pacing, group, (meter, held), out)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Walks the leg's own steps, and sorts the rows into groups. False if a battle would change
    /// some row's tally.
    #[inline(always)]
    fn arrive(&mut self, task: &Task<'_>, charm: Option<Charm>, pacing: Pacing) -> bool {
        let leg = task.leg;
        let mut gaps = [(u32::MAX, 0); KNOWN_GAPS];
        let mut last: Option<((Tally, u32), usize, Cost)> = None;
        self.numbers.clear();
        for (index, row) in (0..).zip(task.rows) {
            let mut spot = row.spot;
            let battles = match &leg.kind {
                Kind::Walk(walk) => {
                    count_battles(task.cycles, &mut spot, pacing, walk.steps, &mut gaps)
                }
                _ => 1,
            };
            let (pace, remainder) = (spot.position / pacing.steps, spot.position % pacing.steps);
            let (group, cost) = match last {
                Some((key, group, cost)) if key == (row.tally, remainder) => (group, cost),
                _ => {
                    let Some(found) = self.group_of(task, charm, row.tally, remainder) else {
                        return false;
                    };
                    last = Some(((row.tally, remainder), found.0, found.1));
                    found
                }
            };
            let arrival = Arrival { pace, danger: spot.danger, battles, row: index, cost, stop: 0 };
            self.groups[group].arrivals.push(arrival);
        }
        true
    }

    /// The group that a row joins, and what it pays to enter the leg.
    fn group_of(
        &mut self,
        task: &Task<'_>,
        charm: Option<Charm>,
        tally: Tally,
        remainder: u32,
    ) -> Option<(usize, Cost)> {
        let (entered, cost, opens_menu) = match &task.leg.kind {
            Kind::Walk(walk) => {
                let (entered, cost) = task.leg.enter(walk, tally, charm);
                (entered, cost, walk.opens_menu)
            }
            _ => (tally, 0, false),
        };
        let tally = task.leg.leave(entered, opens_menu)?;
        if task.leg.leave(entered, true) != Some(tally) {
            return None;
        }
        let fresh = self.numbers.len();
        let number = *self.numbers.entry((tally, remainder)).or_insert(fresh);
        if number == fresh {
            if self.groups.len() == fresh {
                self.groups.push(Group::default());
            }
            let group = &mut self.groups[fresh];
            (group.tally, group.remainder) = (tally, remainder);
            group.arrivals.clear();
        }
        Some((number, cost))
    }
}

/// Walks `steps` steps from `spot`. `gaps` remembers, by position, how far it is from a battle there
/// to the next.
#[inline(always)]
fn count_battles(
    cycles: &Cycles,
    spot: &mut Spot,
    Pacing { increment, .. }: Pacing,
    steps: u32,
    gaps: &mut [(u32, u32); KNOWN_GAPS],
) -> u32 {
    let Some(mut left) = cycles.walk_to_battle(spot, increment, steps) else { return 0 };
    let mut battles = 1;
    loop {
        let known = &mut gaps[spot.position as usize % KNOWN_GAPS];
        if known.0 != spot.position {
            *known = (spot.position, cycles.steps_to_battle(*spot, increment));
        }
        if known.1 > left {
            break;
        }
        spot.position += known.1;
        left -= known.1;
        battles += 1;
    }
    spot.position += left;
    spot.danger = Cycles::raised(0, increment, left);
    battles
}

/// Adds to `out` where a group's rows come with each number of paces. False if its costs are too
/// large to take out of the cells.
#[inline(always)]
fn spread(
    trails: &mut Trails,
    task: &Task<'_>,
    pacing: Pacing,
    group: &mut Group,
    (meter, held): (&mut Meter<'_>, usize),
    out: &mut Layer,
) -> Result<bool> {
    let stretch = MIN_STRETCH_PACES.max(STRETCHES_PER_DETOUR * pacing.max_paces);
    let mut arrivals = group.arrivals.as_mut_slice();
    let mut start = 0;
    while let Some(first) = arrivals.first() {
        start = first.pace.max(start);
        let end = start + stretch;
        let count = arrivals.partition_point(|arrival| arrival.pace < end);
        trails.lay(task.cycles, pacing, &mut arrivals[..count], group.remainder, end);
        let Some(cells) = trails.frame(task, pacing, &arrivals[..count]) else { return Ok(false) };
        let work = (count + cells / 16) as u64 / 2 + 4;
        meter.tick(work, held + out.bytes() + 3 * cells * size_of::<Cost>())?;
        trails.fill(task, pacing, &arrivals[..count]);
        trails.reach_back(pacing);
        trails.write(
            pacing,
            (group.tally, group.remainder),
            start,
            task.limit.min(UNREACHED - 1),
            out,
        );
        let spent = arrivals.partition_point(|arrival| arrival.pace + pacing.max_paces < end);
        arrivals = &mut arrivals[spent..];
        start = end;
    }
    Ok(true)
}
