//! The calls until a generator gives wanted outputs.

use std::collections::VecDeque;

use luckwright_core::{Error, Locate, Odds, Progress, Result, number};
use schemars::JsonSchema;
use serde::Serialize;

use crate::budget::Meter;
use crate::cycle::{self, Detector};
use crate::{Access, Budget, Condition, Routine, seed};

/// The most conditions in a pattern.
const MAX_PATTERN: usize = 64;
/// The most matches that [`find`] lists.
const MAX_MATCHES: usize = 10_000;
/// After the last match that is wanted, a cycle is sought for this many instructions more.
const WORK_FOR_ODDS: u64 = 10_000_000;

/// A run of calls that fits the pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Match {
    /// The calls to spend first: 0 if the very next call begins it.
    pub calls_before: u64,
    /// Its outputs.
    pub outputs: Vec<u16>,
}

/// How a pattern fares on the generator's cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OnCycle {
    /// The calls before the state first enters the cycle.
    pub lead_in: u64,
    /// The cycle's length in calls. Each match on it comes again that much later.
    pub period: u64,
    /// The calls of one lap that begin a match.
    pub odds: Odds,
}

/// What [`find`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Found {
    /// The earliest matches, which may overlap.
    pub matches: Vec<Match>,
    /// The calls that were searched.
    pub calls: u64,
    /// True if the whole cycle was searched, so that no further match can ever come.
    pub exhausted: bool,
    /// False if the routine reads I/O or unmapped memory. Its outputs are then not to be trusted.
    pub pure: bool,
    /// The I/O and unmapped memory that it touches.
    pub accesses: Vec<Access>,
    /// The cycle and the pattern's exact odds over it, if the search came round it.
    pub cycle: Option<OnCycle>,
    /// The state bytes that are stuck at 0 until they are given a seed; else empty.
    pub needs_seed: Vec<u32>,
}

/// Finds the first `limit` runs of outputs in which each passes its condition of `pattern`.
/// The code is searched for one lap of its cycle; the matches of later laps follow from that.
///
/// # Errors
/// If a call fails, the pattern or limit is empty or too large, no result could pass one of the
/// conditions, or `progress` cancels.
pub fn find(
    routine: Routine,
    pattern: &[Condition],
    limit: usize,
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Found> {
    let mut found = find_in_one_lap(routine, pattern, limit, budget, progress)?;
    let Some(OnCycle { period, odds, .. }) = found.cycle else { return Ok(found) };
    while found.matches.len() < limit && odds.hits() > 0 {
        let lap_before = &found.matches[found.matches.len() - odds.hits() as usize];
        let calls_before = lap_before.calls_before + period;
        found.matches.push(Match { calls_before, ..lap_before.clone() });
    }
    Ok(found)
}

/// As [`find`], but lists no match twice.
pub(crate) fn find_in_one_lap(
    mut routine: Routine,
    pattern: &[Condition],
    limit: usize,
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Found> {
    number::within(limit, 1..=MAX_MATCHES).at("limit")?;
    let mut matcher = Matcher::new(pattern).at("pattern")?;
    let meter = &mut Meter::new(budget, progress);
    routine.rewind();
    meter.call(&mut routine)?;
    // Only after a call is the result's width known, since a 65816 may change it.
    refuse_impossible(pattern, routine.max_result()).at("pattern")?;

    routine.rewind();
    let (mut found, mut detector) = (Found::default(), Detector::default());
    let (mut period, mut allowed) = (None, u64::MAX);
    while period.is_none() && meter.left() > 0 && meter.used() < allowed {
        let output = meter.call(&mut routine)?;
        if found.matches.len() < limit {
            found.calls += 1;
            found.matches.extend(matcher.push(output).then(|| matcher.latest_match(found.calls)));
        } else {
            allowed = allowed.min(meter.used() + WORK_FOR_ODDS);
        }
        period = detector.observe(&routine, meter);
    }
    found.needs_seed = seed::missing(&routine, meter)?;
    if let Some(period) = period {
        found.search_lap(&mut routine, &mut matcher, period, limit, meter)?;
    }
    found.pure = routine.is_pure();
    found.accesses = routine.accesses().to_vec();
    if !found.pure {
        (found.cycle, found.exhausted) = (None, false);
    }
    Ok(found)
}

impl Found {
    /// Searches again, for just the lead-in and one lap of `period` calls.
    fn search_lap(
        &mut self,
        routine: &mut Routine,
        matcher: &mut Matcher,
        period: u64,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        // Every call so far was charged, so the lead-in is shorter than the work.
        let Some((cycle, _)) = cycle::measure(routine, period, meter.used(), meter)? else {
            return Ok(());
        };
        let (lead_in, length) = (cycle.lead_in, matcher.latest.len() as u64);
        routine.rewind();
        self.matches.clear();
        matcher.partial = 0;
        let mut on_cycle = 0;
        for calls in 1..lead_in + period + length {
            let is_match = matcher.push(meter.call(routine)?);
            on_cycle += u64::from(is_match && calls - length >= lead_in);
            if self.matches.len() < limit {
                self.calls = calls;
                self.matches.extend(is_match.then(|| matcher.latest_match(calls)));
            }
        }
        self.exhausted = on_cycle == 0 && self.matches.len() < limit;
        self.cycle = Some(OnCycle { lead_in, period, odds: Odds::new(on_cycle, period) });
        Ok(())
    }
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

    /// Says whether `output` completes a match.
    #[inline]
    fn push(&mut self, output: u16) -> bool {
        self.latest.pop_front();
        self.latest.push_back(output);
        self.partial = (self.partial << 1 | 1) & self.passes[usize::from(output)];
        self.partial >> (self.latest.len() - 1) == 1
    }

    /// The match that call number `calls` has just completed.
    fn latest_match(&self, calls: u64) -> Match {
        let outputs: Vec<u16> = self.latest.iter().copied().collect();
        Match { calls_before: calls - outputs.len() as u64, outputs }
    }
}
