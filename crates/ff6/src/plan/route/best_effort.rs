//! A good plan and a true lower bound, for a route whose proof is out of reach.

use luckwright_core::{Cure, Error, ErrorKind, Result};

use super::branch::Context;
use super::costs::Cost;
use super::search::{Found, within_beam};
use super::sweep::Sweep;

/// Once there is a plan, no wider beam is begun after this part of the work allowed.
const BEAM_SHARE: u64 = 48;
const FIRST_BEAM_WIDTH: usize = 24;
const MAX_BEAM_WIDTH: usize = 1 << 24;
/// If the plan is over this many percent dearer than a whole sweep's bound, wider beams get this
/// part of the work allowed.
const CLOSE_PERCENT: Cost = 1;
const CLOSING_SHARE: u64 = 8;
/// Sweeps under a lower limit get this part of the work allowed, and the first goes this far
/// towards the plan's cost.
const PARTIAL_SHARE: u64 = 4;
const FIRST_FRACTION: f64 = 0.125;

/// The best plan that ever wider beams find. It raises `lower_bound` as far as the limits allow.
pub(super) fn search(context: Context<'_>, lower_bound: &mut Cost) -> Result<Found> {
    let budget = context.budget;
    let mut best: Option<Found> = None;
    let mut width = FIRST_BEAM_WIDTH;
    while width < MAX_BEAM_WIDTH
        && (best.is_none() || budget.work() < budget.max_work() / BEAM_SHARE)
    {
        let Some(found) = within_limits(within_beam(context, width))? else { break };
        best = best.into_iter().chain(found).min_by_key(|(cost, _)| *cost);
        width *= 4;
    }
    let best = best.ok_or_else(|| {
        Error::limit("no plan was found within the search's limits, though there may be one")
            .with_help("raise `memory_mib`, loosen the conditions, or plan the route in parts")
            .with_cure(Cure::SetKey("memory_mib"))
    })?;
    // Any other bound is far weaker, so this sweep is worth more work than a proof.
    let loose = Context { forgets: true, budget: &budget.doubled(), ..context };
    // With no Veldt to forget, this sweep has been given up once already.
    if context.model.has_veldt()
        && within_limits(raise_bound(loose, best.0, lower_bound))?.is_some()
    {
        return close_gap(context, best, width / 2, *lower_bound);
    }
    let budget = &budget.renewed(PARTIAL_SHARE);
    within_limits(raise_bound_by_steps(Context { budget, ..loose }, best.0, lower_bound))?;
    Ok(best)
}

/// Doubles the beam from `width` until its plan is close to the bound, or the limits are reached.
fn close_gap(
    context: Context<'_>,
    mut best: Found,
    mut width: usize,
    lower_bound: Cost,
) -> Result<Found> {
    let budget = &context.budget.renewed(CLOSING_SHARE);
    let context = Context { budget, ..context };
    while width < MAX_BEAM_WIDTH && best.0 - lower_bound > lower_bound / 100 * CLOSE_PERCENT {
        let Some(found) = within_limits(within_beam(context, width))? else { break };
        best = found.filter(|(cost, _)| *cost < best.0).unwrap_or(best);
        width *= 2;
    }
    Ok(best)
}

/// A whole sweep either finds its own best, or shows that no plan costs less than `goal`.
fn raise_bound(context: Context<'_>, goal: Cost, lower_bound: &mut Cost) -> Result<()> {
    let least = Sweep::whole(context, goal - 1)?.best().unwrap_or(goal);
    *lower_bound = least.max(*lower_bound);
    Ok(())
}

fn raise_bound_by_steps(context: Context<'_>, cost: Cost, lower_bound: &mut Cost) -> Result<()> {
    let budget = context.budget;
    let floor = context.model.least_to_go[0];
    let mut fraction = FIRST_FRACTION;
    loop {
        let goal = floor + (f64::from(cost - floor) * fraction) as Cost;
        let before = budget.work();
        if goal > *lower_bound {
            raise_bound(context, goal, lower_bound)?;
        }
        // The work grows with about the cube of the limit.
        let left = budget.max_work().saturating_sub(budget.work()) as f64;
        let growth = (left / 2.0 / (budget.work() - before + 1) as f64).cbrt().min(1.6);
        if *lower_bound < goal || goal == cost || growth < 1.05 {
            return Ok(());
        }
        fraction = (fraction * growth).min(1.0);
    }
}

/// `None` if the work passed a limit.
fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        result => result.map(Some),
    }
}
