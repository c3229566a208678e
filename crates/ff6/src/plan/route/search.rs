//! The order of the passes, and the limits on cost that they are made under.

use luckwright_core::{Cure, Error, ErrorKind, Result};

use super::branch::Context;
use super::costs::{Cost, UNREACHED, capped, plus, times};
use super::leg::{Decision, Kind};
use super::sweep::{Forecast, Sweep};
use super::{demands, graph};

/// The first beam has this share of the step positions that a whole sweep may have on a leg.
const POSITIONS_PER_BEAM_ROW: f64 = 100.0;
const MIN_BEAM_WIDTH: usize = 24;
const MAX_BEAM_WIDTH: usize = 1024;
/// A sweep that the Veldt list will have a say in allows for this many usual battles more.
const FIRST_MARGIN_BATTLES: u32 = 6;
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

/// The best plan that ever wider beams find, for a route that [`least`] has given up.
pub(super) fn best_effort(context: Context<'_>, _learnt: &mut Learnt) -> Result<Found> {
    let mut best: Option<Found> = None;
    let mut width = MIN_BEAM_WIDTH;
    while context.budget.work() < context.budget.max_work() / 64 && width < 1 << 24 {
        match within_beam(context, width) {
            Ok(found) => best = best.into_iter().chain(found).min_by_key(|(cost, _)| *cost),
            Err(error) if error.kind() == ErrorKind::Limit => break,
            Err(error) => return Err(error),
        }
        width *= 4;
    }
    best.ok_or_else(|| {
        Error::limit("no plan was found within the search's limits, though there may be one")
            .with_help("raise `memory_mib`, loosen the conditions, or plan the route in parts")
            .with_cure(Cure::SetKey("memory_mib"))
    })
}

/// The best plan among the states of a beam of that width.
fn within_beam(context: Context<'_>, width: usize) -> Result<Option<Found>> {
    let mut beam = Sweep::beam(context, width)?;
    if !context.model.list_matters {
        return trace(&mut beam);
    }
    raise_limit(&mut beam, &mut 0)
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
    demands::cheapest_plan(&graph::build(sweep, best)?, best, sweep.context.budget)
}

/// A sweep takes the Veldt list to be whatever suits each battle, so its best is only a bound.
fn least_with_list(beam: Sweep<'_>, learnt: &mut Learnt) -> Result<Option<Found>> {
    let context = beam.context;
    let known = beam.best().unwrap_or(MOST);
    let mut margin = times(FIRST_MARGIN_BATTLES, context.model.usual_battle());
    let mut sweep = beam;
    loop {
        if !sweep.is_whole || sweep.limit < learnt.lower_bound {
            drop(sweep);
            sweep = Sweep::whole(context, plus(known, margin).min(MOST))?;
            margin = times(3, margin);
        }
        learnt.dead_end = sweep.furthest();
        let found = raise_limit(&mut sweep, &mut learnt.lower_bound)?;
        if found.is_some() || sweep.best().is_none() || sweep.limit >= dearest_plan(context) {
            return Ok(found);
        }
    }
}

/// Looks for a plan that the Veldt list allows, under ever higher limits up to the sweep's own.
/// The work grows steeply with the limit, so it is raised by little.
fn raise_limit(sweep: &mut Sweep<'_>, lower_bound: &mut Cost) -> Result<Option<Found>> {
    let Some(best) = sweep.best() else { return Ok(None) };
    let context = sweep.context;
    let most = sweep.limit.min(dearest_plan(context));
    let mut rise = context.model.usual_battle() / 2 + 1;
    let mut last_size = 0;
    *lower_bound = best.max(*lower_bound);
    while *lower_bound <= most {
        let limit = plus(*lower_bound, rise).min(most);
        let graph = graph::build(sweep, limit)?;
        if let Some(found) = demands::cheapest_plan(&graph, limit, context.budget)? {
            return Ok(Some(found));
        }
        *lower_bound = limit + 1;
        if graph.edges.len() < 2 * last_size {
            rise = times(2, rise);
        }
        last_size = graph.edges.len();
    }
    Ok(None)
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
