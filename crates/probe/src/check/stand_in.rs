//! Whether the stand-in gives only what the real generator can. One that takes a range, as Rogue's
//! `rnd(n)` does, cannot return every byte, and odds counted as if it could are wrong.

use std::collections::BTreeSet;

use luckwright_core::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::question::Check;
use crate::cpu::Registers;
use crate::noise::Noise;
use crate::{Memory, Routine, call};

/// So many fair bytes miss one of the 256 values less than once in 30,000 times.
const SAMPLES: usize = 4096;
/// With fewer samples than that, only a gap this wide is believed.
const MIN_SAMPLES: usize = 256;
const WIDE_GAP: usize = 128;
const MAX_SITUATIONS: usize = 12;
const MAX_WORK: u64 = 4_000_000;
/// What the stand-in gives while the routine's calls of the generator are sought.
const TRIAL_BYTES: [u8; 3] = [0x00, 0xFF, 0x80];

/// What the real generator gave, where that was not just the 256 bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Mismatch {
    /// The least result that it gave, from thousands of random states.
    pub least: u16,
    /// The greatest.
    pub most: u16,
    /// How many of the 256 bytes it never gave.
    pub bytes_never_given: usize,
    /// The bytes of its state that its result depends on: those to `vary`.
    pub deciding_bytes: Vec<u32>,
}

pub(super) enum Comparison {
    Alike,
    Unlike(Mismatch),
    /// The real generator cannot be run.
    Impossible,
}

/// Runs the real generator as the routine calls it, for its first, middle and last inputs.
pub(super) fn compare(
    question: &Check,
    routine: &mut Routine,
    inputs: &[Option<u16>],
) -> Result<Comparison> {
    let mut seen = Vec::new();
    let mut comparisons = Vec::new();
    let mut real = routine.clone();
    let picks = [inputs.len() / 2, inputs.len() - 1, 0].map(|index| inputs[index]);
    for (byte, input) in TRIAL_BYTES.into_iter().flat_map(|byte| picks.map(|input| (byte, input))) {
        let try_real = |registers: &Registers, memory: &Memory| {
            let situation = (call::return_to(memory, registers), *registers);
            if seen.len() < MAX_SITUATIONS && !seen.contains(&situation) {
                seen.push(situation);
                comparisons.push(sample(&mut real, question, registers, memory));
            }
        };
        question.call(routine, input, &mut Vec::new(), || byte, try_real)?;
    }
    let gravity = |comparison: &Comparison| match comparison {
        Comparison::Unlike(real) => (2, real.most > real.least),
        Comparison::Impossible => (1, false),
        Comparison::Alike => (0, false),
    };
    Ok(comparisons.into_iter().rev().max_by_key(gravity).unwrap_or(Comparison::Alike))
}

/// Calls the real generator from random states, with the caller's registers and memory.
fn sample(
    real: &mut Routine,
    question: &Check,
    registers: &Registers,
    memory: &Memory,
) -> Comparison {
    // The call pushes a return address of its own, in place of the caller's.
    real.restart(Registers { s: call::return_to(memory, registers).1, ..*registers });
    real.result = question.generator_result;
    let arguments: Vec<u32> = memory.log.writes.iter().map(|write| write.address).collect();
    let values: Vec<u8> = arguments.iter().map(|&address| memory.stored(address)).collect();
    let call_from = |real: &mut Routine, state: &[u32], bytes: &[u8]| {
        real.put(state, bytes);
        real.put(&arguments, &values);
        // A state in unmapped memory is known once it has been given values.
        real.memory.log.forget_accesses();
        real.try_call()
    };
    let (mut noise, mut results) = (Noise::default(), Vec::new());
    let (mut state, mut work) = (Vec::new(), 0);
    while results.len() < SAMPLES && work < MAX_WORK {
        let Some(result) = call_from(real, &state, &noise.bytes(state.len())) else {
            return Comparison::Impossible;
        };
        results.push(result);
        work += real.instructions() + state.len() as u64;
        state = real.state_addresses();
    }
    let given = BTreeSet::from_iter(results.iter().copied());
    let bytes_never_given = (0..=255).filter(|byte| !given.contains(byte)).count();
    if !real.is_pure() && bytes_never_given > 0 || results.len() < MIN_SAMPLES {
        return Comparison::Impossible;
    }
    let gap = if results.len() < SAMPLES { WIDE_GAP } else { 1 };
    if bytes_never_given < gap && given.last() <= Some(&0xFF) {
        return Comparison::Alike;
    }
    let mut decides = |byte: usize| {
        (0..8).any(|_| {
            let mut bytes = noise.bytes(state.len());
            let usual = call_from(real, &state, &bytes);
            bytes[byte] = noise.byte();
            call_from(real, &state, &bytes) != usual
        })
    };
    let deciding = (0..state.len().min(MIN_SAMPLES)).filter(|&byte| decides(byte));
    Comparison::Unlike(Mismatch {
        least: given.first().copied().unwrap_or(0),
        most: given.last().copied().unwrap_or(0),
        bytes_never_given,
        deciding_bytes: deciding.map(|byte| state[byte]).collect(),
    })
}
