//! The exact odds of a routine that uses a generator, by giving it every value in turn.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use luckwright_core::{Error, Locate, Odds, Progress, Result, number};
use schemars::JsonSchema;
use serde::Serialize;

use crate::budget::Meter;
use crate::{Access, Address, Budget, Condition, Place, Routine};

/// The most times that one call may use the generator.
const MAX_DRAWS: usize = 3;
/// The most outcomes over all inputs.
const MAX_OUTCOMES: usize = 1 << 20;

/// A question for [`check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The generator's entry.
    pub generator: u32,
    /// Where the generator leaves its byte.
    pub generator_result: Place,
    /// Where the routine takes its input, and the inputs to try.
    pub input: Option<(Place, RangeInclusive<u16>)>,
    /// The results that count as success.
    pub success: Option<Condition>,
}

impl Check {
    /// With no input and no test of success.
    pub fn new(generator: u32, generator_result: Place) -> Self {
        Self { generator, generator_result, input: None, success: None }
    }
}

/// One result and its chance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    /// The routine's result.
    pub value: u16,
    /// Its chance, of 256 to the power of the row's `draws`.
    pub odds: Odds,
}

/// The odds for one input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Row {
    /// The input, if the routine takes one.
    pub input: Option<u16>,
    /// The most times that a call used the generator.
    pub draws: usize,
    /// The chance of success, if a test for it was given.
    pub success: Option<Odds>,
    /// Every result that occurs, in rising order.
    pub outcomes: Vec<Outcome>,
}

/// What [`check`] counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Checked {
    /// One for each input.
    pub rows: Vec<Row>,
    /// False if the routine reads I/O or unmapped memory. The odds are then not to be trusted.
    pub pure: bool,
    /// The I/O and unmapped memory that it touches.
    pub accesses: Vec<Access>,
}

/// Counts a routine's results over every byte, or run of bytes, that its generator could give,
/// as if each were equally likely. Every call starts from the same memory.
///
/// # Errors
/// If a call fails or draws more than three times, no call reaches the generator, the
/// work is beyond the budget, or `progress` cancels.
pub fn check(
    mut routine: Routine,
    question: &Check,
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Checked> {
    routine.cpu().reach(question.generator).at("generator")?;
    let inputs: Vec<Option<u16>> = match &question.input {
        Some((place, range)) => {
            let max = place.max(&routine.start);
            let from = number::within(*range.start(), 0..=max).at("from")?;
            number::within(*range.end(), from..=max).at("to")?;
            range.clone().map(Some).collect()
        }
        None => vec![None],
    };
    let meter = &mut Meter::new(budget, progress);
    let (mut rows, mut outcomes) = (Vec::new(), 0);
    for input in inputs {
        let row = question.row(&mut routine, input, meter)?;
        outcomes += row.outcomes.len();
        if outcomes > MAX_OUTCOMES {
            return Err(Error::limit(format!("there are more than {MAX_OUTCOMES} outcomes"))
                .with_help("try fewer inputs at a time"));
        }
        rows.push(row);
    }
    if rows.iter().all(|row| row.draws == 0) {
        let message = format!("the routine never calls {}", Address(question.generator));
        return Err(Error::new(message)
            .with_help("give the address that it calls for a random byte")
            .at("generator"));
    }
    Ok(Checked { rows, pure: routine.is_pure(), accesses: routine.accesses().to_vec() })
}

impl Check {
    /// Walks the tree of draws like an odometer that grows a wheel whenever a call draws again.
    fn row(&self, routine: &mut Routine, input: Option<u16>, meter: &mut Meter) -> Result<Row> {
        let mut weights = BTreeMap::<u16, u64>::new();
        let (mut bytes, mut draws) = (Vec::new(), 0);
        loop {
            if meter.left() == 0 {
                return Err(meter.too_much("trying every draw for every input"));
            }
            let result = self.call(routine, input, &mut bytes)?;
            meter.charge_call(routine)?;
            *weights.entry(result).or_default() += 1 << (8 * (MAX_DRAWS - bytes.len()));
            draws = draws.max(bytes.len());
            while bytes.pop_if(|byte| *byte == u8::MAX).is_some() {}
            let Some(byte) = bytes.last_mut() else { break };
            *byte += 1;
        }
        let odds = |weight: u64| Odds::new(weight >> (8 * (MAX_DRAWS - draws)), 1 << (8 * draws));
        let success = self.success.map(|test| {
            odds(
                weights
                    .iter()
                    .filter(|&(&value, _)| test.accepts(value))
                    .map(|(_, weight)| weight)
                    .sum(),
            )
        });
        let outcomes =
            weights.into_iter().map(|(value, weight)| Outcome { value, odds: odds(weight) });
        Ok(Row { input, draws, success, outcomes: outcomes.collect() })
    }

    /// One call, in which the generator gives `bytes` and then zeros, which are added to them.
    fn call(&self, routine: &mut Routine, input: Option<u16>, bytes: &mut Vec<u8>) -> Result<u16> {
        routine.rewind();
        if let Some(((place, _), value)) = self.input.as_ref().zip(input) {
            routine.set(*place, value);
        }
        let mut drawn = 0;
        let generator = routine.memory.resolve(self.generator);
        routine.call_with_stub(|pc| pc == generator, |registers, memory| {
            if drawn == MAX_DRAWS {
                return Err(Error::limit(format!("a call draws more than {MAX_DRAWS} times"))
                    .with_help("give the entry of a part that draws less; a loop that retries has no last draw"));
            }
            if drawn == bytes.len() {
                bytes.push(0);
            }
            self.generator_result.load(registers, memory, bytes[drawn].into());
            drawn += 1;
            Ok(())
        })
    }
}
