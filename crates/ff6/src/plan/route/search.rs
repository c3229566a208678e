//! The order of the passes, and the limits on cost that they are made under.

use luckwright_core::Result;

use super::branch::Context;
use super::budget::bug;
use super::costs::{Cost, UNREACHED, capped, plus, times};
use super::demands::Verdict;
use super::leg::{Decision, Kind};
use super::sweep::{Forecast, Sweep};
use super::{backward, demands};

/// The first beam has this share of the step positions that a whole sweep may have on a leg.
const POSITIONS_PER_BEAM_ROW: f64 = 100.0;
const MIN_BEAM_WIDTH: usize = 24;
const MAX_BEAM_WIDTH: usize = 1024;
/// A sweep that the Veldt list will have a say in allows for this many usual battles more.
const MARGIN_BATTLES: u32 = 6;
const MOST: Cost = UNREACHED - 1;

/// A plan's cost, and its decision on each leg.
pub(super) type Found = (Cost, Vec<Decision>);

/// What a search has learnt, even if it then passes its limits.
#[derive(Default)]
pub(super) struct Learnt {
    /// No plan costs less.
    pub(super) lower_bound: Cost,
    /// If there is no plan: none gets through this leg, though an earlier one may be at fault.
    pub(super) dead_end: usize,
}

/// A plan of least cost, if there is one.
pub(super) fn least(context: Context<'_>, learnt: &mut Learnt) -> Result<Option<Found>> {
    let model = context.model;
    learnt.lower_bound = model.least_to_go[0];
    let mut beam = first_beam(context)?;
    learnt.dead_end = beam.furthest();
    let known = beam.best();
    if model.list_matters {
        return least_with_list(beam, learnt);
    }
    let found = trace(&mut beam)?;
    if beam.is_whole || known == Some(learnt.lower_bound) {
        return Ok(found);
    }
    drop(beam);
    let mut sweep = Sweep::whole(context, known.map_or(MOST, |cost| cost - 1))?;
    learnt.dead_end = sweep.furthest();
    learnt.lower_bound = sweep.best().or(known).unwrap_or(0);
    Ok(trace(&mut sweep)?.or(found))
}

/// The best plan among the states of a beam of that width.
pub(super) fn within_beam(context: Context<'_>, width: usize) -> Result<Option<Found>> {
    let mut beam = Sweep::beam(context, width)?;
    if context.model.list_matters { raise_limit(beam, false, &mut 0) } else { trace(&mut beam) }
}

/// Some plan's cost lets the whole sweep drop the states that are dearer.
fn first_beam(context: Context<'_>) -> Result<Sweep<'_>> {
    let per_leg = Forecast::new(context).positions() / context.model.legs.len().max(1) as f64;
    let width = ((per_leg / POSITIONS_PER_BEAM_ROW) as usize).clamp(MIN_BEAM_WIDTH, MAX_BEAM_WIDTH);
    let beam = Sweep::beam(context, width)?;
    if beam.is_whole || beam.best().is_some() {
        return Ok(beam);
    }
    drop(beam);
    Sweep::beam(context, 16 * width)
}

fn trace(sweep: &mut Sweep<'_>) -> Result<Option<Found>> {
    let Some(best) = sweep.best() else { return Ok(None) };
    match demands::cheapest_plan(&backward::graph(sweep, best)?, best, sweep.context.budget)? {
        Verdict::Plan(cost, decisions) => Ok(Some((cost, decisions))),
        Verdict::Nothing(_) => Err(bug("the way back from the cheapest state was lost")),
    }
}

/// A sweep takes the Veldt list to be whatever suits each battle, so its best is only a bound.
fn least_with_list(beam: Sweep<'_>, learnt: &mut Learnt) -> Result<Option<Found>> {
    let context = beam.context;
    let mut sweep = beam;
    if !sweep.is_whole {
        let margin = times(MARGIN_BATTLES, context.model.usual_battle());
        let limit = sweep.best().map_or(MOST, |best| plus(best, margin).min(MOST));
        drop(sweep);
        sweep = Sweep::whole(context, limit)?;
    }
    learnt.dead_end = sweep.furthest();
    raise_limit(sweep, true, &mut learnt.lower_bound)
}

/// Looks for a plan that the Veldt list allows, under ever higher limits. The work grows steeply
/// with the limit, so it is raised with care. A whole sweep is made again once it is outgrown.
fn raise_limit(
    mut sweep: Sweep<'_>,
    is_whole: bool,
    lower_bound: &mut Cost,
) -> Result<Option<Found>> {
    let Some(best) = sweep.best() else { return Ok(None) };
    let context = sweep.context;
    let most = dearest_plan(context);
    let step = context.model.usual_battle() / 2 + 1;
    let mut limit = plus(best, step).min(most);
    let mut last_size = 0;
    *lower_bound = best;
    loop {
        if is_whole && sweep.limit < limit {
            drop(sweep);
            sweep = Sweep::whole(context, plus(limit, limit - best).min(MOST))?;
        }
        let graph = backward::graph(&mut sweep, limit)?;
        let seeming = match demands::cheapest_plan(&graph, limit, context.budget)? {
            Verdict::Plan(cost, decisions) => {
                *lower_bound = cost;
                return Ok(Some((cost, decisions)));
            }
            Verdict::Nothing(_) if limit == most => return Ok(None),
            Verdict::Nothing(seeming) => seeming,
        };
        *lower_bound = limit + 1;
        let slack = limit - best;
        let rise = match seeming {
            // The graph has nearly all that there is, so a higher limit costs little.
            _ if graph.edges.len() < last_size + last_size / 8 => slack,
            // A plan most often needs up to two fifths more slack than it seems to.
            Some(cost) => (slack / 4).max(cost - limit + (cost - best) / 5 * 2 + step / 3),
            None => slack / 2,
        };
        limit = plus(limit, rise.clamp(step, UNREACHED)).min(most);
        last_size = graph.edges.len();
    }
}

/// No plan costs more than this.
pub(super) fn dearest_plan(context: Context<'_>) -> Cost {
    let mut total = 0;
    for leg in &context.model.legs {
        let battles = leg.packs.iter().flat_map(|pack| &pack.battles);
        let dearest = battles.filter_map(|battle| battle.cost).max().unwrap_or(0);
        let (battles, choices) = match &leg.kind {
            Kind::Walk(walk) => {
                let menus = plus(walk.change_cost, walk.menu_cost.unwrap_or(0));
                let detour = plus(walk.detour_cost, times(walk.max_paces, walk.pace_cost));
                (walk.reach().1, plus(menus, detour))
            }
            Kind::Scripted(None) => (1, 0),
            Kind::Scripted(Some(ride)) => {
                let fork = ride.fork_costs.iter().copied().max().unwrap_or(0);
                (64, plus(fork, capped(255 * ride.drift_cost)))
            }
            Kind::Reset(reset) => {
                (0, reset.ways.iter().map(|way| capped(way.cost)).max().unwrap_or(0))
            }
        };
        total = plus(total, plus(choices, times(battles, dearest)));
    }
    total.min(MOST)
}
