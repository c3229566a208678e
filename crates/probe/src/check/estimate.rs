//! The work of a question, judged from random calls, so that a hopeless one is refused at once.

use luckwright_core::Result;

use super::question::{Check, MAX_DRAWS};
use crate::Routine;
use crate::budget::CALL_COST;
use crate::noise::Noise;

const MAX_CALLS: usize = 1 << 14;
const MAX_WORK: u64 = 20_000_000;
/// One or two calls that draw more than the rest say little of how many such calls there are.
const MIN_CALLS_OF_A_KIND: u64 = 4;

/// The instructions that counting would take. A random call that draws `n` times stands for
/// 256^n of the counted calls (Knuth's estimate of a search tree).
pub(super) fn work(question: &Check, routine: &mut Routine, inputs: &[Option<u16>]) -> Result<u64> {
    let mut noise = Noise::default();
    let (mut calls, mut work) = ([0_u64; MAX_DRAWS + 1], [0_u64; MAX_DRAWS + 1]);
    for _ in 0..MAX_CALLS.min(2048 * inputs.len()) {
        let pick = usize::from(u16::from_le_bytes([noise.byte(), noise.byte()]));
        let input = inputs[(pick * inputs.len()) >> 16];
        let mut bytes = Vec::new();
        question.call(routine, input, &mut bytes, || noise.byte(), |_, _| {})?;
        calls[bytes.len()] += 1;
        work[bytes.len()] += routine.instructions() + CALL_COST;
        if work.iter().sum::<u64>() > MAX_WORK {
            break;
        }
    }
    let sure = (0..=MAX_DRAWS).filter(|&draws| calls[draws] >= MIN_CALLS_OF_A_KIND);
    let total: u128 = sure.map(|draws| u128::from(work[draws]) << (8 * draws)).sum();
    Ok((total * inputs.len() as u128 / u128::from(calls.iter().sum::<u64>())) as u64)
}
