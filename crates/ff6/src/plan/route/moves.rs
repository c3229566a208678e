//! The choices on a leg, one by one, with where each ends and how many battles it has.

use super::branch::Context;
use super::costs::{Cost, plus, times};
use super::cycles::{Cycles, Spot};
use super::leg::{Decision, Kind, LegModel, Walking};
use super::rows::Row;
use super::tally::Tally;

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) decision: Decision,
    /// Battles aside.
    pub(super) cost: Cost,
    pub(super) end: Spot,
    /// Before the first battle.
    pub(super) tally: Tally,
    pub(super) battles: u32,
    /// Those of a script.
    pub(super) packs: u64,
    pub(super) open_menu: bool,
}

/// Appends the moves from a row that may cost at most `most`. A save point has only its plainest,
/// which is all that matters at the end of a route.
pub(super) fn moves(
    context: Context<'_>,
    leg: &LegModel,
    seed: Option<u8>,
    row: &Row,
    most: Cost,
    out: &mut Vec<Move>,
) {
    if let Kind::Reset(reset) = &leg.kind {
        let (decision, cost) = reset.plainest();
        let (end, tally) = (row.spot, row.tally);
        return out.push(Move {
            decision,
            cost,
            end,
            tally,
            battles: 0,
            packs: 0,
            open_menu: false,
        });
    }
    let Kind::Walk(walk) = &leg.kind else {
        return out.extend(leg.scripts(context.table, seed).iter().map(|script| Move {
            decision: script.decision,
            cost: script.cost,
            end: row.spot,
            tally: row.tally,
            battles: script.battles,
            packs: script.packs,
            open_menu: false,
        }));
    };
    for &charm in &walk.charms {
        let (tally, cost) = leg.enter(walk, row.tally, charm);
        let decision = Decision { charm, ..Decision::default() };
        let open_menu = walk.opens_menu;
        let mut step =
            Move { decision, cost, end: row.spot, tally, battles: 0, packs: 0, open_menu };
        walk_on(context.cycles, leg, walk, &mut step, walk.steps);
        while plus(step.cost, times(step.battles, leg.cheapest_battle)) <= most {
            out.push(step);
            let may_be_stale = step.battles == 0 && leg.latched(tally) != tally;
            if let Some(cost) = walk.menu_cost.filter(|_| may_be_stale) {
                let decision = Decision { open_menu: true, ..step.decision };
                out.push(Move { decision, cost: plus(step.cost, cost), open_menu: true, ..step });
            }
            if u32::from(step.decision.paces) == walk.useful_paces(charm) {
                break;
            }
            if step.decision.paces == 0 {
                let Some(tally) = leg.begin_detour(walk, tally) else { break };
                step.tally = tally;
                step.cost = plus(step.cost, walk.detour_cost);
            }
            step.decision.paces += 1;
            step.cost = plus(step.cost, walk.pace_cost);
            walk_on(context.cycles, leg, walk, &mut step, walk.pace_steps);
        }
    }
}

#[inline(always)]
fn walk_on(cycles: &Cycles, leg: &LegModel, walk: &Walking, step: &mut Move, mut steps: u32) {
    loop {
        let tally = if step.battles == 0 { step.tally } else { leg.latched(step.tally) };
        let (_, increment) = leg.terrain(walk, tally);
        let Some(left) = cycles.walk_to_battle(&mut step.end, increment, steps) else { return };
        steps = left;
        step.battles += 1;
    }
}
