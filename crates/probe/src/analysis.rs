//! All that can be learnt of a generator by calling it.

use luckwright_core::{Error, Locate, Progress, Result, number};
use schemars::JsonSchema;
use serde::Serialize;

use crate::budget::Meter;
use crate::census::{self, Cycles, PackedStep};
use crate::cycle::{self, Cycle, Detector};
use crate::distribution::Tally;
use crate::family::{self, Algebra};
use crate::{Access, Basis, Budget, Distribution, Family, Routine, inputs, seed};

/// The most outputs that [`analyze`] lists.
const MAX_OUTPUTS: usize = 1_000_000;

/// The calls made before anything is concluded: more than any formula's lead-in.
const WARM_UP_CALLS: u64 = 1024;
/// A slow routine's warm-up is cut short at this many instructions.
const WARM_UP_WORK: u64 = 20_000_000;
/// A period known by algebra is run as well if that takes no more than this part of the budget.
const CONFIRMING_SHARE: u64 = 10;
const SAMPLE_CALLS: u64 = 1 << 18;

/// How much is asked of an analysis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The state, family and period only, and less work on a formula.
    Brief,
    Full,
}

impl Depth {
    /// The instructions that the experiments for a formula may take.
    fn experiments(self) -> u64 {
        if self == Self::Brief { 12_000_000 } else { 60_000_000 }
    }
}

/// How a period was established.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The code was run until its state came round.
    Run,
    /// It is the period of the family's formula.
    Algebra,
}

/// What [`analyze`] learnt. A routine that is not `pure` has no cycle, family or distribution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// The first results.
    pub outputs: Vec<u16>,
    /// The bytes that calls write outside the stack, in rising order.
    pub state_addresses: Vec<u32>,
    /// The calls before that state first enters its cycle, if established.
    pub lead_in: Option<u64>,
    /// The cycle's length in calls, if established.
    pub period: Option<u128>,
    /// How those two were established.
    pub method: Option<Method>,
    /// Where they were not: `lead_in + period` is at least this.
    pub lower_bound: Option<u64>,
    /// False if the routine reads I/O or unmapped memory. Its outputs are then not to be trusted.
    pub pure: bool,
    /// The I/O and unmapped memory that it touches.
    pub accesses: Vec<Access>,
    /// The incoming registers, and `carry`, that were seen to change the outputs or the state.
    pub inputs_that_matter: Vec<String>,
    /// The kind of generator, if it was recognised.
    pub family: Option<Family>,
    /// How often each output occurs.
    pub distribution: Option<Distribution>,
    /// The state bytes that are stuck at 0 until they are given a seed; else empty.
    pub needs_seed: Vec<u32>,
    /// The RAM that it reads but never writes, and that was given no value. It was taken as 0.
    pub empty_reads: Vec<u32>,
    /// Every cycle that there is, if the next state depends on at most three bytes.
    pub cycles: Option<Cycles>,
    /// Where only the budget kept those from being listed: a budget that would do.
    pub budget_for_cycles: Option<u64>,
}

/// Lists a routine's first `count` outputs, and works out its state, family and cycle.
///
/// # Errors
/// If a call fails, `count` is over a million or beyond the budget, the routine is seen to
/// keep state in the stack, or `progress` cancels.
pub fn analyze(
    routine: Routine,
    count: usize,
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Analysis> {
    analyze_to(Depth::Full, routine, count, budget, progress)
}

pub(crate) fn analyze_to(
    depth: Depth,
    mut routine: Routine,
    count: usize,
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Analysis> {
    let meter = &mut Meter::new(budget, progress);
    let outputs = first_outputs(&mut routine, count, meter)?;
    let listed_state = routine.state_addresses();
    let warm_up = WarmUp::run(&mut routine, meter)?;
    let mut empty_reads = routine.empty_reads();
    let inputs_that_matter = inputs::that_matter(&routine, warm_up.outputs.len(), meter)?;
    let mut analysis = Analysis {
        outputs,
        inputs_that_matter,
        state_addresses: listed_state,
        ..Analysis::default()
    };
    analysis.add_state(routine.state_addresses());
    if routine.is_pure() {
        analysis.study(depth, &mut routine, &warm_up, meter)?;
    }
    analysis.pure = routine.is_pure();
    analysis.accesses = routine.accesses().to_vec();
    if !analysis.pure {
        let Analysis { outputs, state_addresses, accesses, inputs_that_matter, .. } = analysis;
        return Ok(Analysis {
            outputs,
            state_addresses,
            accesses,
            inputs_that_matter,
            ..Analysis::default()
        });
    }
    empty_reads.retain(|at| analysis.state_addresses.binary_search(at).is_err());
    analysis.empty_reads = empty_reads;
    analysis.check_repeats(&warm_up.outputs)?;
    Ok(analysis)
}

fn first_outputs(routine: &mut Routine, count: usize, meter: &mut Meter) -> Result<Vec<u16>> {
    number::within(count, 0..=MAX_OUTPUTS).at("count")?;
    routine.rewind();
    let next = |_| match meter.left() {
        0 => Err(meter.too_much(&format!("{count} calls")).at("count")),
        _ => meter.call(routine),
    };
    (0..count).map(next).collect()
}

/// The first calls.
struct WarmUp {
    outputs: Vec<u16>,
    /// What a call takes of the budget, on average.
    call_cost: u64,
}

impl WarmUp {
    fn run(routine: &mut Routine, meter: &mut Meter) -> Result<Self> {
        routine.rewind();
        let (start, mut outputs) = (meter.used(), Vec::new());
        while (outputs.len() as u64) < WARM_UP_CALLS && meter.used() - start < WARM_UP_WORK {
            outputs.push(meter.call(routine)?);
        }
        Ok(Self { call_cost: (meter.used() - start) / outputs.len() as u64, outputs })
    }
}

impl Analysis {
    fn add_state(&mut self, addresses: Vec<u32>) {
        self.state_addresses.extend(addresses);
        self.state_addresses.sort_unstable();
        self.state_addresses.dedup();
    }

    fn set_cycle(&mut self, cycle: Cycle, method: Method) {
        (self.lead_in, self.period) = (Some(cycle.lead_in), Some(cycle.period));
        self.method = Some(method);
    }

    /// The stack is not counted as state, so a generator that keeps some there seems to come round
    /// too soon. Its first `outputs` give it away.
    fn check_repeats(&self, outputs: &[u16]) -> Result<()> {
        let from = |call: u128| outputs.iter().skip(call.try_into().unwrap_or(usize::MAX));
        let Some((lead_in, period)) = self.lead_in.map(u128::from).zip(self.period) else {
            return Ok(());
        };
        if from(lead_in).zip(from(period.saturating_add(lead_in))).all(|(one, next)| one == next) {
            return Ok(());
        }
        Err(Error::new("the routine keeps data where the stack is, so its state cannot be told")
            .with_help("move the stack, by setting the register s"))
    }

    /// Finds the family, cycle and distribution of a routine that has just warmed up.
    fn study(
        &mut self,
        depth: Depth,
        routine: &mut Routine,
        warm_up: &WarmUp,
        meter: &mut Meter,
    ) -> Result<()> {
        let findings = family::recognise(routine, &warm_up.outputs, depth.experiments(), meter)?;
        self.family = findings.family;
        self.needs_seed = seed::missing(routine, meter)?;
        self.needs_seed.retain(|byte| findings.live.is_empty() || findings.live.contains(byte));
        if depth == Depth::Full && (1..=census::MAX_BYTES).contains(&findings.live.len()) {
            self.list_cycles(routine, &findings.live, findings.packed_step, warm_up, meter)?;
        }
        let listed_period = self.cycles.as_ref().and_then(Cycles::current);
        let affordable_calls = meter.left() / CONFIRMING_SHARE / warm_up.call_cost;
        let settled = match (findings.algebra, listed_period) {
            (Some(algebra), _) if algebra.period <= affordable_calls.into() => {
                self.run_lap(routine, algebra.period as u64, WARM_UP_CALLS, meter)?
            }
            (Some(algebra), _) => self.take_algebra(routine, algebra, meter)?,
            (None, Some(period)) => {
                self.run_lap(routine, period, 1 << (8 * findings.live.len()), meter)?
            }
            (None, None) => false,
        };
        if !settled {
            self.search(routine, meter)?;
        }
        // They differ if a byte that was taken for scratch matters after all.
        if self.period != listed_period.map(u128::from) {
            self.cycles = None;
        }
        if self.distribution.is_none() && depth == Depth::Full {
            let calls = SAMPLE_CALLS.min(WARM_UP_WORK / warm_up.call_cost);
            self.distribution = Some(sample(routine, calls, meter)?);
        }
        Ok(())
    }

    /// This has a whole budget of its own, so that it takes nothing from the search for a period.
    fn list_cycles(
        &mut self,
        routine: &Routine,
        live: &[u32],
        formula: Option<PackedStep>,
        warm_up: &WarmUp,
        meter: &Meter,
    ) -> Result<()> {
        let meter = &mut meter.afresh();
        // Other states may take a little longer than the first calls did.
        let step_cost =
            if formula.is_some() { census::FORMULA_COST } else { warm_up.call_cost + 2 };
        let needed = step_cost << (8 * live.len());
        if needed > meter.left() {
            self.budget_for_cycles = Some(needed);
            return Ok(());
        }
        self.cycles = census::take(routine, live, formula, meter)?;
        Ok(())
    }

    /// Says whether `period` proved right.
    fn run_lap(
        &mut self,
        routine: &mut Routine,
        period: u64,
        max_lead_in: u64,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Some((cycle, tally)) = cycle::measure(routine, period, max_lead_in, meter)? else {
            return Ok(false);
        };
        self.set_cycle(cycle, Method::Run);
        self.add_state(routine.state_addresses());
        self.distribution = Some(tally.finish(Basis::Cycle, routine.max_result()));
        Ok(true)
    }

    /// Says whether the routine joins the formula's cycle.
    fn take_algebra(
        &mut self,
        routine: &mut Routine,
        mut algebra: Algebra,
        meter: &mut Meter,
    ) -> Result<bool> {
        routine.rewind();
        let lead_in =
            cycle::converge(routine, &mut algebra.on_cycle, WARM_UP_CALLS, meter, |_, _| {})?;
        let Some(lead_in) = lead_in else { return Ok(false) };
        self.set_cycle(Cycle { lead_in, period: algebra.period }, Method::Algebra);
        self.add_state(algebra.changing);
        self.distribution = algebra.distribution;
        Ok(true)
    }

    /// Runs until a state recurs or the budget is spent.
    fn search(&mut self, routine: &mut Routine, meter: &mut Meter) -> Result<()> {
        routine.rewind();
        let (mut detector, mut calls) = (Detector::default(), 0);
        while meter.left() > 0 && routine.is_pure() {
            meter.call(routine)?;
            calls += 1;
            if let Some(period) = detector.observe(routine, meter) {
                return self.run_lap(routine, period, calls, meter).map(drop);
            }
        }
        self.lower_bound = Some(detector.lower_bound());
        self.add_state(routine.state_addresses());
        Ok(())
    }
}

fn sample(routine: &mut Routine, calls: u64, meter: &mut Meter) -> Result<Distribution> {
    routine.rewind();
    let mut tally = Tally::default();
    for _ in 0..calls {
        tally.add(meter.call(routine)?);
    }
    Ok(tally.finish(Basis::Sample, routine.max_result()))
}
