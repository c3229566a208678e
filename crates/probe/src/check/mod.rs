//! The exact odds of a routine that uses a generator, by giving it every value in turn.

mod estimate;
mod question;
mod stand_in;

use std::collections::BTreeMap;

use luckwright_core::{Error, Locate, Odds, Progress, Result, number};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::question::Check;
use self::question::MAX_DRAWS;
use self::stand_in::Comparison;
pub use self::stand_in::Mismatch;
use crate::budget::Meter;
use crate::{Access, Address, Budget, Routine};

/// The most outcomes over all inputs.
const MAX_OUTCOMES: usize = 1 << 20;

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
    /// The most times that a call used the generator; or else how many bytes were varied.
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
    /// The state bytes that were varied; none if a stand-in gave the generator's bytes.
    pub varied: Vec<u32>,
    /// Whether the real generator was run: in place of a stand-in, or to compare with it.
    pub generator_was_run: bool,
    /// Set if the stand-in gave what the real generator cannot. The odds are then not the game's.
    pub mismatch: Option<Mismatch>,
}

/// Counts a routine's results over every byte, or run of bytes, that its generator could give,
/// as if each were equally likely. Every call starts from the same memory.
///
/// # Errors
/// If a call fails or draws more than three times, no call reaches the generator or reads a varied
/// byte, the work is beyond the budget, or `progress` cancels.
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
    let mut unread = varied_bytes(question, &routine).at("vary")?;
    let work = estimate::work(question, &mut routine, &inputs)?;
    if work > budget.instructions() {
        return Err(Error::limit(format!(
            "counting would take about {work} instructions, and the budget is {}",
            budget.instructions()
        ))
        .with_help("try fewer inputs or a part that draws less, or raise the `budget`"));
    }
    let meter = &mut Meter::new(budget, progress);
    let (mut rows, mut outcomes) = (Vec::new(), 0);
    for &input in &inputs {
        let row = question.row(&mut routine, input, &mut unread, meter)?;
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
    if let Some(&address) = unread.first() {
        return Err(Error::new(format!("the routine never reads {}", Address(address)))
            .with_help("give a byte of the generator's state")
            .at("vary"));
    }
    let (pure, accesses) = (routine.is_pure(), routine.accesses().to_vec());
    let (generator_was_run, mismatch) = match question.vary[..] {
        [] => match stand_in::compare(question, &mut routine, &inputs)? {
            Comparison::Alike => (true, None),
            Comparison::Unlike(mismatch) => (true, Some(mismatch)),
            Comparison::Impossible => (false, None),
        },
        _ => (true, None),
    };
    let varied = question.vary.clone();
    Ok(Checked { rows, pure, accesses, varied, generator_was_run, mismatch })
}

/// Their resolved addresses.
fn varied_bytes(question: &Check, routine: &Routine) -> Result<Vec<u32>> {
    if question.vary.len() > MAX_DRAWS {
        return Err(Error::limit(format!("at most {MAX_DRAWS} bytes can be varied")));
    }
    let mut resolved = Vec::new();
    for &address in &question.vary {
        let byte = routine.memory.resolve(routine.cpu().reach(address)?);
        if resolved.contains(&byte) {
            return Err(Error::new(format!("{} is given twice", Address(address))));
        }
        if !routine.memory.is_ram(byte) {
            return Err(Error::new(format!("{} is not RAM", Address(address))));
        }
        resolved.push(byte);
    }
    Ok(resolved)
}

impl Check {
    /// Counts through every run of bytes, last byte fastest. A run grows when a call draws again.
    /// Addresses that a call reads are struck from `unread`.
    fn row(
        &self,
        routine: &mut Routine,
        input: Option<u16>,
        unread: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<Row> {
        let mut weights = BTreeMap::<u16, u64>::new();
        let (mut bytes, mut draws) = (Vec::new(), 0);
        loop {
            if meter.left() == 0 {
                return Err(meter.too_much("trying every draw for every input"));
            }
            let result = self.call(routine, input, &mut bytes, || 0, |_, _| {})?;
            unread.retain(|address| !routine.memory.log.reads.contains(address));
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
}
