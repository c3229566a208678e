//! The forward pass: the least cost of reaching each state.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use luckwright_core::Result;
use rayon::prelude::*;

use super::advance::Workspace;
use super::branch::{Branch, Context, Exit};
use super::costs::{Cost, UNREACHED};
use super::leg::Kind;
use super::rows::{Layer, Row};

/// After this many branches, the whole sweep's work is forecast anew.
const BRANCHES_PER_BATCH: usize = 32;
/// A sweep is given up early if it is forecast to take this many times the work allowed.
const HOPELESS_EXCESS: f64 = 2.0;
/// The same for a sweep that only gives a bound. It is allowed more, so a failure wastes more.
const HOPELESS_EXCESS_OF_BOUND: f64 = 1.5;
/// A beam this narrow is not worth another thread.
const MIN_WIDTH_TO_SHARE: usize = 1000;

pub(super) struct Sweep<'a> {
    pub(super) branches: Vec<Branch<'a>>,
    /// No state of a plan that costs up to this was dropped for its cost.
    pub(super) limit: Cost,
    /// Whether it has every such state, and not only a beam of them.
    pub(super) is_whole: bool,
    pub(super) context: Context<'a>,
}

impl<'a> Sweep<'a> {
    /// Every state that may be on a plan of at most `limit`. It plays one branch at a time, so the
    /// memory is that of one branch.
    pub(super) fn whole(context: Context<'a>, limit: Cost) -> Result<Self> {
        let mut forecast = Forecast::new(context);
        let mut branches = vec![Branch::first(context)?];
        let mut played = 0;
        let limit = AtomicI32::new(limit);
        let is_best_enough = context.forgets || !context.model.list_matters;
        for leg in 0..=context.model.legs.len() {
            for batch in branches[played..].chunks_mut(BRANCHES_PER_BATCH) {
                each(context, context.is_parallel, batch, |workspace, branch| {
                    branch.play_out(workspace, limit.load(Relaxed))?;
                    // A plan as cheap must still be found, or the one given would depend on timing.
                    if let Some(best) = branch.ends().first().filter(|_| is_best_enough) {
                        limit.fetch_min(best.cost, Relaxed);
                    }
                    Ok(())
                })?;
                forecast.add(leg, batch.len())?;
            }
            played = branches.len();
            if leg < context.model.legs.len() {
                branches.extend(Branch::after_reset(context, &branches, leg, limit.load(Relaxed))?);
            }
        }
        Ok(Self { branches, limit: limit.into_inner(), is_whole: true, context })
    }

    /// Only about `width` rows before each leg: the cheapest.
    pub(super) fn beam(context: Context<'a>, width: usize) -> Result<Self> {
        let limit = UNREACHED - 1;
        let is_parallel = context.is_parallel && width >= MIN_WIDTH_TO_SHARE;
        let mut workspace = context.workspace();
        let mut branches = vec![Branch::first(context)?];
        let mut is_whole = true;
        let legs = context.model.legs.len();
        for leg in 0..=legs {
            let mut alive: Vec<&mut Branch<'a>> =
                branches.iter_mut().filter(|branch| branch.layers.contains_key(&leg)).collect();
            is_whole &= !narrow(context, &mut alive, leg, width)?;
            let step = |workspace: &mut Workspace<'a>, branch: &mut &mut Branch<'a>| {
                step(context, workspace, branch, leg)
            };
            if is_parallel {
                each(context, true, &mut alive, step)?;
            } else {
                alive.iter_mut().try_for_each(|branch| step(&mut workspace, branch))?;
            }
            if leg < legs {
                branches.extend(Branch::after_reset(context, &branches, leg, limit)?);
            }
        }
        Ok(Self { branches, limit, is_whole, context })
    }

    /// The least cost at the end of the route.
    pub(super) fn best(&self) -> Option<Cost> {
        self.ends().map(|exit| exit.cost).min()
    }

    pub(super) fn ends(&self) -> impl Iterator<Item = &Exit> {
        self.branches.iter().flat_map(Branch::ends)
    }

    /// The first leg that no state gets through.
    pub(super) fn furthest(&self) -> usize {
        self.branches.iter().map(|branch| branch.furthest).max().unwrap_or(0)
    }
}

fn each<'a, T: Send>(
    context: Context<'a>,
    is_parallel: bool,
    items: &mut [T],
    work: impl Fn(&mut Workspace<'a>, &mut T) -> Result<()> + Send + Sync,
) -> Result<()> {
    if is_parallel && items.len() > 1 {
        return items.par_iter_mut().try_for_each_init(|| context.workspace(), work);
    }
    let mut workspace = context.workspace();
    items.iter_mut().try_for_each(|item| work(&mut workspace, item))
}

/// Takes one branch of a beam through one leg.
fn step(
    context: Context<'_>,
    workspace: &mut Workspace<'_>,
    branch: &mut Branch<'_>,
    leg: usize,
) -> Result<()> {
    let Some(layer) = branch.layers.remove(&leg) else { return Ok(()) };
    let mut next = Layer::default();
    if !layer.rows.is_empty() {
        branch.note_exits(leg, &layer)?;
        if leg < context.model.legs.len() {
            let limit = context.limit_before(leg + 1, UNREACHED - 1);
            branch.advance(workspace, (leg, limit), (&layer, &layer.rows), &mut next)?;
        }
    }
    branch.layers.insert(leg, layer);
    if next.rows.is_empty() { Ok(()) } else { branch.keep(leg + 1, next) }
}

/// Cuts the layers before `leg` down to about `width` rows in all, and says whether any was cut.
/// Rows compete only with those that are as far along with their floors and detours, or the beam
/// would fill up with cheap ones that cannot finish.
fn narrow(
    context: Context<'_>,
    alive: &mut [&mut Branch<'_>],
    leg: usize,
    width: usize,
) -> Result<bool> {
    if alive.iter().map(|branch| branch.layers[&leg].rows.len()).sum::<usize>() <= width {
        return Ok(false);
    }
    let (mut ranked, mut leaders) = (Vec::new(), Vec::new());
    for (index, branch) in (0u32..).zip(alive.iter()) {
        let layer = &branch.layers[&leg];
        for (row, number) in layer.rows.iter().zip(0u32..) {
            ranked.push((row.tally & context.model.progress_bits, layer.least(row), index, number));
        }
        let own = &ranked[ranked.len() - layer.rows.len()..];
        leaders.extend(own.iter().map(|&(_, cost, index, number)| (cost, index, number)).min());
    }
    ranked.sort_by_key(|&(progress, ..)| progress);
    let share = width.div_ceil(ranked.chunk_by(|a, b| a.0 == b.0).count());
    // A lucky seed often looks dear at first, so the cheapest row of many branches goes on too.
    leaders.sort_unstable();
    let mut chosen: Vec<(u32, u32)> =
        leaders.iter().take(width).map(|&(_, index, number)| (index, number)).collect();
    for rivals in ranked.chunk_by_mut(|a, b| a.0 == b.0) {
        if rivals.len() > share {
            rivals.select_nth_unstable(share);
        }
        chosen.extend(rivals.iter().take(share).map(|&(_, _, index, number)| (index, number)));
    }
    chosen.sort_unstable();
    chosen.dedup();
    let mut rest = chosen.as_slice();
    for (index, branch) in (0u32..).zip(alive) {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|&(owner, _)| owner == index));
        let layer = &branch.layers[&leg];
        let rows: Vec<Row> = own.iter().map(|&(_, number)| layer.rows[number as usize]).collect();
        let layer = layer.copy_of(&rows);
        branch.keep(leg, layer)?;
    }
    Ok(chosen.len() < ranked.len())
}

/// Foresees the work of a whole sweep from the step positions that its branches can reach.
pub(super) struct Forecast<'a> {
    context: Context<'a>,
    /// By first leg: the positions of one branch over all its legs, and how many branches may be.
    branches: Vec<(f64, f64)>,
    work_before: u64,
    positions_done: f64,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        let legs = &context.model.legs;
        let mut branches = vec![(0.0, 0.0); legs.len() + 1];
        let (mut legs_left, mut positions) = (0.0, 0.0);
        for (leg, model) in legs.iter().enumerate().rev() {
            legs_left += 1.0;
            positions += 1.0;
            match &model.kind {
                Kind::Walk(walk) => positions += legs_left * f64::from(walk.max_paces),
                Kind::Reset(reset) if !reset.may_walk_on => (legs_left, positions) = (0.0, 1.0),
                _ => {}
            }
            branches[leg].0 = positions;
        }
        branches[0].1 = 1.0;
        let mut seeds = vec![0u8];
        for (leg, model) in legs.iter().enumerate() {
            let Kind::Reset(reset) = &model.kind else { continue };
            let mut is_reached = [false; 256];
            for seed in seeds.iter().map(|&seed| reset.before(Some(seed), 0).0) {
                for way in &reset.ways {
                    is_reached[usize::from(seed.wrapping_add(way.seed))] = true;
                }
            }
            branches[leg + 1].1 =
                is_reached.iter().filter(|&&is_reached| is_reached).count() as f64;
            for &seed in seeds.iter().filter(|_| reset.may_walk_on) {
                is_reached[usize::from(seed)] = true;
            }
            seeds = (0..=255).filter(|&seed| is_reached[usize::from(seed)]).collect();
        }
        Self { context, branches, work_before: context.budget.work(), positions_done: 0.0 }
    }

    pub(super) fn positions(&self) -> f64 {
        self.branches.iter().map(|(positions, count)| positions * count).sum()
    }

    /// Notes that some branches that begin at `leg` are played.
    fn add(&mut self, leg: usize, count: usize) -> Result<()> {
        let budget = self.context.budget;
        self.positions_done += self.branches[leg].0 * count as f64;
        let done = (budget.work() - self.work_before) as f64;
        let total = done * self.positions() / self.positions_done.max(1.0);
        budget.expect(self.work_before + total as u64);
        let allowed = budget.max_work().saturating_sub(self.work_before) as f64;
        let excess = if self.context.forgets { HOPELESS_EXCESS_OF_BOUND } else { HOPELESS_EXCESS };
        if done > allowed / 16.0 && total > allowed * excess {
            return Err(budget.out_of_time());
        }
        Ok(())
    }
}
