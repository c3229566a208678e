//! Recognising a generator from its behaviour.
//!
//! A copy of the routine is called on states of our choosing (`lab`). Each family fits its formula
//! to a few of them, `verify` tries hard to refute it, and `order` gives its period.

mod binary;
mod bytewise;
mod congruential;
mod lab;
mod order;
mod output;
mod shifts;
mod table;
mod verify;

use luckwright_core::Result;
use schemars::JsonSchema;
use serde::Serialize;

use self::binary::Binary;
use self::bytewise::Bytewise;
use self::congruential::Congruential;
use self::lab::Lab;
use self::order::Formula;
use self::output::{Output, Sample};
use crate::budget::Meter;
use crate::{Address, Distribution, Routine};

/// The most consecutive calls that are recorded for fitting.
const MAX_SAMPLES: usize = 600;
/// The most bytes of state for which calls are recorded.
const MAX_SAMPLED_BYTES: usize = 4096;
/// How often the lab starts again on finding more state.
const MAX_ATTEMPTS: usize = 8;

/// The families that can be recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FamilyKind {
    /// `x' = (a * x + c) mod m`.
    LinearCongruential,
    /// Each new bit is an XOR of old bits: LFSRs and xorshifts.
    Gf2Linear,
    /// Each new byte is a sum of multiples of old bytes, mod 256.
    ByteAffine,
    /// An index moves through a table.
    TableWalk,
}

/// A recognised generator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Family {
    /// Which family it is.
    pub kind: FamilyKind,
    /// The rule, a line each, with `'` for the value after a call.
    pub formula: Vec<String>,
    /// The calls of the running code that it was compared with.
    pub checked_calls: u64,
    /// Whether those calls started from every state that there is.
    pub exhaustive: bool,
    /// States for which the code does something else, such as a guard against zero.
    pub exceptions: Vec<String>,
    /// Branches to code that no state was found to reach. The formula is unchecked there.
    pub untried_branches: Vec<u32>,
}

/// What a formula says of the cycle.
pub(crate) struct Algebra {
    pub period: u128,
    /// The routine a whole number of laps after its start, and so on the cycle.
    pub on_cycle: Routine,
    /// State bytes that change somewhere on the cycle.
    pub changing: Vec<u32>,
    pub distribution: Option<Distribution>,
}

/// Recognises a pure routine that has made `calls` calls.
pub(crate) fn recognise(
    routine: &Routine,
    calls: usize,
    meter: &mut Meter,
) -> Result<(Option<Family>, Option<Algebra>)> {
    if routine.state().len() > MAX_SAMPLED_BYTES {
        return Ok((None, None));
    }
    let walk = table::recognise(routine, calls.min(MAX_SAMPLES), meter)?;
    let (family, algebra) = solve(routine, calls).unzip();
    // A plain table walk's index is a counter, but that is not the news.
    let family = match walk {
        Some(walk) if walk.plain || family.is_none() => Some(walk.family),
        _ => family,
    };
    Ok((family, algebra.flatten()))
}

fn solve(routine: &Routine, calls: usize) -> Option<(Family, Option<Algebra>)> {
    let mut lab = Lab::new(routine);
    for _ in 0..MAX_ATTEMPTS {
        lab.survey()?;
        let solution = solve_in(&mut lab, calls);
        // Odd states may reach bytes that the first calls did not, such as a counter's top byte.
        if !lab.found_more_state() {
            return solution;
        }
    }
    None
}

fn solve_in(lab: &mut Lab, calls: usize) -> Option<(Family, Option<Algebra>)> {
    let samples = lab.orbit(calls.min(MAX_SAMPLES))?;
    let mut solutions = Vec::new();
    for formula in Congruential::fit(lab, &samples) {
        solutions.extend(conclude(lab, &formula, &samples, calls));
    }
    let is_open = |solutions: &[(Family, _)]| {
        solutions.iter().all(|(family, _)| !family.exceptions.is_empty())
    };
    if is_open(&solutions) {
        solutions
            .extend(Binary::fit(lab).and_then(|formula| conclude(lab, &formula, &samples, calls)));
    }
    if is_open(&solutions) {
        solutions.extend(
            Bytewise::fit(lab).and_then(|formula| conclude(lab, &formula, &samples, calls)),
        );
    }
    solutions.into_iter().min_by_key(|(family, _)| family.exceptions.len())
}

/// Checks a fitted formula and, if it stands, draws out what follows from it.
fn conclude<F: Formula>(
    lab: &mut Lab,
    formula: &F,
    samples: &[Sample],
    calls: usize,
) -> Option<(Family, Option<Algebra>)> {
    let mut trial = verify::Trial::new(lab, formula);
    trial.try_broadly(samples)?;
    let anchor = trial.lab.anchor();
    let period = formula.period(&anchor);
    let back = period.map(|period| formula.power(period - 1));
    trial.try_every_path(back.as_ref())?;
    let verdict = trial.finish();

    let (text, number) = formula.describe(lab.live_addresses());
    let output = Output::recognise(samples, lab.addresses());
    let family = Family {
        kind: F::KIND,
        formula: text
            .into_iter()
            .chain(output.as_ref().map(|output| output.describe(number.as_deref())))
            .collect(),
        checked_calls: verdict.calls,
        exhaustive: verdict.exhaustive,
        untried_branches: verdict.untried_branches,
        exceptions: verdict
            .exceptions
            .iter()
            .map(|state| show_state(lab.live_addresses(), state))
            .collect(),
    };
    // An exception with another period lies on another cycle, so the routine never meets it.
    let period = period.filter(|&period| {
        verdict.exceptions.iter().all(|state| formula.period(state) != Some(period))
    });
    let algebra = period.zip(back).and_then(|(period, back)| {
        let before_start = back.power(calls as u128 + 1).apply(&anchor);
        Some(Algebra {
            period,
            changing: changing(lab, formula, period)?,
            distribution: output.and_then(|output| output.distribution(lab, formula, period)),
            on_cycle: lab.routine_after(&before_start)?,
        })
    });
    Some((family, algebra))
}

/// The bytes that differ from their first values at points spread round the cycle.
fn changing<F: Formula>(lab: &mut Lab, formula: &F, period: u128) -> Option<Vec<u32>> {
    let leap = formula.power((period / 97) | 1);
    let (mut state, mut addresses) = (lab.anchor(), Vec::new());
    for _ in 0..100 {
        state = leap.apply(&state);
        addresses.extend(lab.changed_after(&state)?);
    }
    Some(addresses)
}

fn show_state(addresses: &[u32], bytes: &[u8]) -> String {
    let cells =
        addresses.iter().zip(bytes).map(|(&at, byte)| format!("{} = ${byte:02X}", Address(at)));
    cells.collect::<Vec<_>>().join(", ")
}

/// The number whose bytes, lowest first, lie at `positions` of `state`.
fn pack(positions: &[usize], state: &[u8]) -> u128 {
    positions.iter().rfold(0, |number, &position| number << 8 | u128::from(state[position]))
}

fn unpack(positions: &[usize], number: u128) -> Vec<u8> {
    let mut state = vec![0; positions.len()];
    for (&position, byte) in positions.iter().zip(number.to_le_bytes()) {
        state[position] = byte;
    }
    state
}

/// Says which bytes make up `name`, given their addresses from the lowest byte up.
fn define(name: &str, addresses: &[u32]) -> String {
    let bytes: Vec<String> = addresses.iter().rev().map(|&at| Address(at).to_string()).collect();
    match &bytes[..] {
        [byte] => format!("{name} = the byte at {byte}"),
        _ => format!("{name} = the bytes at {}, high to low", bytes.join(" ")),
    }
}

/// The ways in which programs lay out a number of `length` bytes, the usual ones first.
fn byte_orders(length: usize) -> Vec<Vec<usize>> {
    let rising: Vec<usize> = (0..length).collect();
    let mut orders = vec![rising.clone()];
    if length > 1 {
        orders.push(rising.into_iter().rev().collect());
    }
    if length <= 4 {
        let digits =
            |code: usize| (0..length).map(|at| code / length.pow(at as u32) % length).collect();
        for order in (0..length.pow(length as u32)).map::<Vec<usize>, _>(digits) {
            if (0..length).all(|position| order.contains(&position)) && !orders.contains(&order) {
                orders.push(order);
            }
        }
    } else if length.is_multiple_of(2) {
        orders.extend([0, 1].map(|end| orders[end].iter().map(|position| position ^ 1).collect()));
    }
    orders
}
