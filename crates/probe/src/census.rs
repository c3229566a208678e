//! Every cycle of a small state, since a game's seed may lie on a short one.

use std::collections::BTreeMap;

use luckwright_core::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Routine;
use crate::budget::Meter;

/// The largest state whose cycles are listed.
pub(crate) const MAX_BYTES: usize = 3;
/// What a step by formula takes of the budget.
pub(crate) const FORMULA_COST: u64 = 4;
/// How many cycles of one length are given a state.
const MAX_STARTS: usize = 16;

/// A step on a state of up to three bytes, packed into a number with the first byte lowest.
pub(crate) type PackedStep = Box<dyn Fn(u32) -> u32>;

/// All the cycles that a generator's state has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Cycles {
    /// The bytes that the next state depends on, in rising order.
    pub addresses: Vec<u32>,
    /// The cycles, by length, longest first.
    pub lengths: Vec<CyclesOfLength>,
    /// The states that are on no cycle: they lead into one, or to a call that fails.
    pub states_off_cycles: u64,
}

/// The cycles of one length.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CyclesOfLength {
    /// The calls in each.
    pub length: u64,
    /// How many there are.
    pub count: u64,
    /// A state on each of the first 16: two hexadecimal digits for each of the `addresses`.
    pub starts: Vec<String>,
    /// Whether the given memory leads to one of them, which is then the first.
    pub is_current: bool,
}

impl Cycles {
    /// The length of the cycle that the given memory leads to.
    pub(crate) fn current(&self) -> Option<u64> {
        self.lengths.iter().find(|cycles| cycles.is_current).map(|cycles| cycles.length)
    }
}

/// Steps from every value of the bytes at `addresses`, by `formula` or else by calling `routine`.
/// Gives nothing if the budget runs out, or some state shows that there are more state bytes.
pub(crate) fn take(
    routine: &Routine,
    addresses: &[u32],
    formula: Option<PackedStep>,
    meter: &mut Meter,
) -> Result<Option<Cycles>> {
    let pack = |routine: &Routine| {
        addresses.iter().rfold(0, |state, &at| state << 8 | u32::from(routine.memory.stored(at)))
    };
    let first = pack(routine);
    if let Some(formula) = formula {
        return walk(addresses, first, |state| Ok(Some(formula(state)))).map(Some);
    }
    let mut copy = routine.clone();
    let cycles = walk(addresses, first, |state| {
        if meter.left() == 0 {
            return Ok(None);
        }
        copy.put(addresses, &state.to_le_bytes());
        copy.memory.log.impure = false;
        let is_sound = copy.call().is_ok() && copy.is_pure();
        meter.charge_call(&copy)?;
        Ok(is_sound.then(|| pack(&copy)))
    })?;
    let is_whole = meter.left() > 0 && copy.state().len() == routine.state().len();
    Ok(is_whole.then_some(cycles))
}

/// Follows each state until it meets one that was seen. If that lies on the same path, the rest of
/// the path is a new cycle. So each state is stepped once.
fn walk(
    addresses: &[u32],
    first: u32,
    mut step: impl FnMut(u32) -> Result<Option<u32>>,
) -> Result<Cycles> {
    let states = 1_u32 << (8 * addresses.len());
    let mut seen = vec![0_u64; states as usize / 64];
    let mut lengths = BTreeMap::<u64, CyclesOfLength>::new();
    let mut path = Vec::new();
    for start in std::iter::once(first).chain(0..states) {
        path.clear();
        let mut next = Some(start);
        while let Some(state) =
            next.filter(|&state| seen[state as usize / 64] >> (state % 64) & 1 == 0)
        {
            seen[state as usize / 64] |= 1 << (state % 64);
            path.push(state);
            next = step(state)?;
        }
        let Some(join) = path.iter().position(|&state| Some(state) == next) else { continue };
        let length = (path.len() - join) as u64;
        let cycles = lengths.entry(length).or_default();
        (cycles.length, cycles.count) = (length, cycles.count + 1);
        cycles.is_current |= start == first;
        if cycles.starts.len() < MAX_STARTS {
            let least = path[join..].iter().min().unwrap_or(&start).to_le_bytes();
            cycles.starts.push(crate::hex::text(&least[..addresses.len()]));
        }
    }
    let on_cycles: u64 = lengths.values().map(|cycles| cycles.length * cycles.count).sum();
    Ok(Cycles {
        addresses: addresses.to_vec(),
        lengths: lengths.into_values().rev().collect(),
        states_off_cycles: u64::from(states) - on_cycles,
    })
}
