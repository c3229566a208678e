//! The calls until a generator gives wanted outputs.

use std::collections::VecDeque;

use luckwright_core::{Error, Locate, Progress, Result, number};
use schemars::JsonSchema;
use serde::Serialize;

use crate::budget::Meter;
use crate::cycle::Detector;
use crate::{Access, Budget, Condition, Routine};

/// The most conditions in a pattern.
const MAX_PATTERN: usize = 64;
/// The most matches that [`find`] lists.
const MAX_MATCHES: usize = 10_000;

/// A run of calls that fits the pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Match {
    /// The calls to spend first: 0 if the very next call begins it.
    pub calls_before: u64,
    /// Its outputs.
    pub outputs: Vec<u16>,
}

/// What [`find`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Found {
    /// The earliest matches, which may overlap.
    pub matches: Vec<Match>,
    /// The calls that were made.
    pub calls: u64,
    /// True if the whole cycle was searched, so that no further match can ever come.
    pub exhausted: bool,
    /// False if the routine reads I/O or unmapped memory. Its outputs are then not to be trusted.
    pub pure: bool,
    /// The I/O and unmapped memory that it touches.
    pub accesses: Vec<Access>,
}

/// Finds the first `limit` runs of outputs in which each passes its condition of `pattern`.
///
/// # Errors
/// If a call fails, the pattern or limit is empty or too large, no result could pass one of the
/// conditions, or `progress` cancels.
pub fn find(
    mut routine: Routine,
    pattern: &[Condition],
    limit: usize,
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Found> {
    number::within(limit, 1..=MAX_MATCHES).at("limit")?;
    let mut matcher = Matcher::new(pattern).at("pattern")?;
    let meter = &mut Meter::new(budget, progress);
    let (mut found, mut detector) = (Found::default(), Detector::default());
    let (mut period, mut quiet_calls) = (None, 0);
    routine.rewind();
    while found.matches.len() < limit && meter.left() > 0 && !found.exhausted {
        found.calls += 1;
        quiet_calls += 1;
        let output = meter.call(&mut routine)?;
        if found.calls == 1 {
            // Only now is the result's width known, since a 65816 may change it.
            refuse_impossible(pattern, routine.max_result()).at("pattern")?;
        }
        if let Some(outputs) = matcher.push(output) {
            found.matches.push(Match { calls_before: found.calls - outputs.len() as u64, outputs });
            quiet_calls = 0;
        }
        match period {
            // A lap on the cycle with no match will repeat for ever.
            Some(period) => found.exhausted = quiet_calls > period + pattern.len() as u64,
            None => {
                period = detector.observe(&routine, meter);
                quiet_calls = quiet_calls.min(period.unwrap_or(u64::MAX));
            }
        }
    }
    let pure = routine.is_pure();
    Ok(Found {
        exhausted: found.exhausted && pure,
        pure,
        accesses: routine.accesses().to_vec(),
        ..found
    })
}

fn refuse_impossible(pattern: &[Condition], max_result: u16) -> Result<()> {
    match pattern.iter().position(|test| !(0..=max_result).any(|value| test.accepts(value))) {
        Some(index) => Err(Error::new(format!(
            "no result from 0 to {max_result} can pass condition {}",
            index + 1
        ))
        .with_help("change the condition, or name a wider result")
        .at(index)),
        None => Ok(()),
    }
}

/// Follows every partial match at once, a bit for each (the shift-and method).
struct Matcher {
    /// For each value, the conditions that it passes.
    passes: Vec<u64>,
    /// Bit n: the latest n + 1 outputs fit the start of the pattern.
    partial: u64,
    latest: VecDeque<u16>,
}

impl Matcher {
    fn new(pattern: &[Condition]) -> Result<Self> {
        if !(1..=MAX_PATTERN).contains(&pattern.len()) {
            return Err(Error::new(format!("the pattern has {} conditions", pattern.len()))
                .with_help(format!("give 1 to {MAX_PATTERN}, one for each output in a row")));
        }
        let passes = |value| {
            pattern.iter().rfold(0, |bits, test| bits << 1 | u64::from(test.accepts(value)))
        };
        let passes = (0..=u16::MAX).map(passes).collect();
        Ok(Self { passes, partial: 0, latest: vec![0; pattern.len()].into() })
    }

    /// Gives the outputs of the match that `output` completes.
    #[inline]
    fn push(&mut self, output: u16) -> Option<Vec<u16>> {
        self.latest.pop_front();
        self.latest.push_back(output);
        self.partial = (self.partial << 1 | 1) & self.passes[usize::from(output)];
        (self.partial >> (self.latest.len() - 1) == 1)
            .then(|| self.latest.iter().copied().collect())
    }
}
