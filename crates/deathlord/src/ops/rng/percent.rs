//! Settling what the published notes leave open, from the user's own copy.

use crate::files::snapshot::Snapshot;
use crate::rules::Race;
use crate::rules::check::{Check, MAX_SCORE, Reading};
use luckwright_core::{Result, Silent};
use luckwright_probe::{Budget, Checked, Memory, Place, Routine};
use schemars::JsonSchema;
use serde::Serialize;

use luckwright_probe::ops::access_notes;

const PERCENT_CHECK: u32 = 0x61A5;
const LOCKPICK_CAP: usize = 0x93D0;
/// Ample for a short routine run 32,768 times.
const BUDGET: u64 = 20_000_000;
/// No note says how the check is called, so each way is tried, the likeliest first.
const SCORE_REGISTERS: [&str; 3] = ["a", "x", "y"];
const ANSWER_FLAGS: [&str; 3] = ["carry", "zero", "negative"];

/// A reading of the percent check, in the terms of `deathlord.check`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PercentReading {
    /// Whether the bit that the right shift drops joins the sum, adding 1 for an odd score.
    pub carry: bool,
    /// Whether a byte equal to the threshold succeeds.
    pub inclusive: bool,
}

/// The percent check at $61A5, run on every score with every byte.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PercentCheck {
    /// The reading that fits every score, if one does.
    pub reading: Option<PercentReading>,
    /// The register that the score went in.
    pub score_in: &'static str,
    /// The flag that was taken to tell success.
    pub flag: &'static str,
    /// Whether success sets that flag, or clears it.
    pub set_on_success: bool,
    /// For each score from 0 to 127, the bytes that succeed, of 256.
    pub successes: Vec<u64>,
}

impl PercentCheck {
    /// The first way of calling it that fits a reading, or else the likeliest way.
    pub(super) fn run(
        memory: &Memory,
        generator: u32,
        draw: Place,
        notes: &mut Vec<String>,
    ) -> Option<Self> {
        let mut likeliest = None;
        for (score_in, flag) in
            SCORE_REGISTERS.into_iter().flat_map(|score| ANSWER_FLAGS.map(|flag| (score, flag)))
        {
            let checked = match count(memory, generator, draw, score_in, flag) {
                Ok(checked) => checked,
                Err(error) if likeliest.is_none() => {
                    notes.push(format!(
                        "the percent check at $61A5 could not be run: {}",
                        error.message()
                    ));
                    return None;
                }
                Err(_) => continue,
            };
            let [clear, set] = [false, true].map(|set| Self::new(&checked, score_in, flag, set));
            if likeliest.is_none() {
                notes.extend(
                    access_notes(&checked.accesses)
                        .iter()
                        .map(|note| format!("in the percent check, {note}")),
                );
                likeliest = Some(clear.clone());
            }
            if let Some(fitting) = [clear, set].into_iter().find(|check| check.reading.is_some()) {
                return Some(fitting);
            }
        }
        likeliest
    }

    fn new(
        checked: &Checked,
        score_in: &'static str,
        flag: &'static str,
        set_on_success: bool,
    ) -> Self {
        let of_256 = |row: &luckwright_probe::Row| {
            let success =
                row.outcomes.iter().find(|outcome| outcome.value == u16::from(set_on_success));
            success.map_or(0, |outcome| 256 * outcome.odds.hits() / outcome.odds.total())
        };
        let successes: Vec<u64> = checked.rows.iter().map(of_256).collect();
        let mut readings = [false, true]
            .into_iter()
            .flat_map(|carry| [false, true].map(|inclusive| PercentReading { carry, inclusive }));
        let one_draw = checked.rows.iter().all(|row| row.draws <= 1);
        let reading =
            readings.find(|reading| one_draw && reading.successes().eq(successes.iter().copied()));
        Self { reading, score_in, flag, set_on_success, successes }
    }
}

impl PercentReading {
    fn successes(self) -> impl Iterator<Item = u64> {
        let mut reading = Reading::WIKI;
        (reading.carry, reading.inclusive) = (self.carry, self.inclusive);
        (0..=MAX_SCORE).map(move |score| Check::Percent { score }.chance(reading).odds.hits())
    }
}

fn count(
    memory: &Memory,
    generator: u32,
    draw: Place,
    score_in: &str,
    flag: &str,
) -> Result<Checked> {
    let cpu = memory.cpu();
    let routine =
        Routine::new(memory.clone(), PERCENT_CHECK)?.with_result(Place::parse(cpu, flag)?);
    let mut question = luckwright_probe::Check::new(generator, draw);
    question.input = Some((Place::parse(cpu, score_in)?, 0..=MAX_SCORE.into()));
    luckwright_probe::check(routine, &question, Budget::new(BUDGET)?, &Silent)
}

pub(super) fn search_table(snapshot: &Snapshot) -> Option<u32> {
    let table = Race::ALL.map(Race::search_threshold);
    snapshot.memory().windows(table.len()).position(|bytes| bytes == table).map(|at| at as u32)
}

pub(super) fn lockpick_cap(snapshot: &Snapshot) -> u8 {
    snapshot.memory()[LOCKPICK_CAP]
}
