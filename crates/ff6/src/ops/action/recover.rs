//! `ff6.action-recover`: the indexes that fit what an action did, and the calibration that follows.

use luckwright_core::words::{counted, list};
use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::subject::{self, ActionHeading, IndexOutcome, Subject};
use crate::ops::files::WithFiles;
use crate::plan::delay::DelayTiming;
use crate::recover::action::{self as recover, Series};
use crate::rules::action::{ActionOutcome, ActionScenario, Want};

const MAX_TRIALS: usize = 256;
/// More offsets than this are counted, not listed, in the advice.
const MAX_LISTED: usize = 8;

/// One try of the action, from the same moment as the others.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ActionTrial {
    /// How many frames later than that moment it was confirmed.
    pub delay: u16,
    /// What it did, in the words of a want.
    pub seen: Vec<String>,
}

/// Which index an action began at, from what it was seen to do.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct ActionRecoverRequest {
    /// What it did with no delay, such as `412` or `critical, rare`.
    #[serde(default)]
    pub seen: Vec<String>,
    /// Further tries, each from the same save state.
    #[serde(default)]
    pub trials: Vec<ActionTrial>,
    /// The action. Its `now` is the battle index at that moment, if that is known.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub action: WithFiles<ActionScenario>,
}

/// What the tries say of the even delays, or of the odd ones.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SeriesFit {
    /// `even` or `odd`.
    pub series: &'static str,
    /// How many tries were of this series.
    pub tries: usize,
    /// The indexes that its shortest delay, 0 or 1, may have the action begin at.
    pub indexes: Vec<u8>,
    /// With `now`, the offset that each of those means.
    pub offsets: Option<Vec<i16>>,
    /// While several are left, the delay whose try is expected to leave the fewest.
    pub next_delay: Option<u8>,
}

/// The reply to [`ActionRecoverRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ActionRecoverReply {
    /// Which action it is.
    #[serde(flatten)]
    pub heading: ActionHeading,
    /// The indexes that the first try may have begun at, given all the tries.
    pub indexes: Vec<IndexOutcome>,
    /// The even delays, then the odd ones.
    pub series: [SeriesFit; 2],
    /// Once a series is down to one index, the keys to plan a delay with.
    pub calibration: Option<ActionCalibration>,
    /// With those and a `want`, the shortest delay among the series that are calibrated.
    pub delay: Option<u8>,
    /// What is known now and what to try next, in sentences.
    pub advice: Vec<String>,
    /// If nothing fits, the try at fault.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

/// Keys of `ff6.action-odds`, as measured.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct ActionCalibration {
    /// The index given, or else one that makes the first known offset 0.
    pub now: u8,
    /// Null until the even delays are calibrated.
    pub offset: Option<i16>,
    /// Null until the odd delays are.
    pub odd_offset: Option<i16>,
}

impl Request for ActionRecoverRequest {
    const OP: &'static str = "ff6.action-recover";
    type Reply = ActionRecoverReply;

    fn answer(self, _: &dyn Progress) -> Result<ActionRecoverReply> {
        let subject = Subject::of(&self.action)?;
        if subject.action.is_flee() {
            return Err(subject::starts_with_the_battle().at("action"));
        }
        let tries = self.tries(&subject)?;
        let outcomes: Vec<ActionOutcome> = subject.action.outcomes().collect();
        let mut series = [Series::new(false), Series::new(true)];
        let mut no_answer = None;
        for (delay, seen) in &tries {
            let own = &mut series[usize::from(delay % 2)];
            own.observe(&outcomes, *delay as u8, seen);
            if own.bases.is_empty() && no_answer.is_none() {
                no_answer = seen.obstacle(&outcomes).or(Some(format!(
                    "{seen} after a delay of {delay} contradicts the earlier tries"
                )));
            }
        }
        let now =
            self.action.subject.now.or(subject::battle(&subject.game).map(|battle| battle.index()));
        let looks = recover::looks(&outcomes);
        let fits = series.each_ref().map(|series| fit(series, now, &looks));
        let calibration = calibration(&series, now).filter(|_| no_answer.is_none());
        let delay = calibration.and_then(|calibration| shortest_delay(calibration, &subject));
        let first_delay = tries[0].0;
        let begun = |base: &u8| base.wrapping_add(first_delay as u8);
        let mut indexes: Vec<u8> =
            series[usize::from(first_delay % 2)].bases.iter().map(begun).collect();
        indexes.sort_unstable();
        let row = |index: u8| subject.row(index, outcomes[usize::from(index)].clone());
        let advice = match no_answer {
            Some(_) => vec![NOTHING_FITS.to_owned()],
            None => advice(&fits, calibration, delay, &subject.want),
        };
        Ok(ActionRecoverReply {
            heading: subject.heading(),
            indexes: indexes.into_iter().map(row).collect(),
            series: fits,
            calibration,
            delay,
            advice,
            no_answer,
            evidence: subject.action.evidence(),
            notes: subject.notes(),
        })
    }
}

const NOTHING_FITS: &str = "Check the levels, stats, rows and statuses above, and that every try \
                            began from the same moment with no other action in between.";

impl ActionRecoverRequest {
    /// Each try's delay and what it showed; there is at least one.
    fn tries(&self, subject: &Subject) -> Result<Vec<(u16, Want)>> {
        if self.trials.len() > MAX_TRIALS {
            return Err(
                Error::limit(format!("there may be at most {MAX_TRIALS} trials")).at("trials")
            );
        }
        let read = |seen: &[String]| match seen {
            [] => Err(Error::missing("seen").with_help("say what the action did")),
            _ => Want::parse_seen(&subject.action, seen).at("seen"),
        };
        let mut tries = Vec::new();
        if !self.seen.is_empty() || self.trials.is_empty() {
            tries.push((0, read(&self.seen)?));
        }
        for (position, trial) in self.trials.iter().enumerate() {
            tries.push((trial.delay, read(&trial.seen).at(position).at("trials")?));
        }
        Ok(tries)
    }
}

/// The offset nearest to 0 that leads from `now` to `base`.
fn offset(base: u8, now: u8) -> i16 {
    (base.wrapping_sub(now) as i8).into()
}

fn fit(series: &Series, now: Option<u8>, looks: &[usize]) -> SeriesFit {
    let bases = &series.bases;
    SeriesFit {
        series: if series.is_odd { "odd" } else { "even" },
        tries: series.tries,
        indexes: bases.iter().map(|base| base.wrapping_add(series.is_odd.into())).collect(),
        offsets: now.map(|now| bases.iter().map(|&base| offset(base, now)).collect()),
        next_delay: series.best_delay(looks),
    }
}

fn calibration(series: &[Series; 2], now: Option<u8>) -> Option<ActionCalibration> {
    let [even, odd] = series.each_ref().map(Series::only_base);
    let first = even.or(odd)?;
    let now = now.unwrap_or(first);
    let [offset, odd_offset] = [even, odd].map(|base| base.map(|base| offset(base, now)));
    Some(ActionCalibration { now, offset, odd_offset })
}

fn shortest_delay(calibration: ActionCalibration, subject: &Subject) -> Option<u8> {
    let ActionCalibration { now, offset, odd_offset } = calibration;
    let known = [offset.is_some(), odd_offset.is_some()];
    let timing =
        DelayTiming { now, offset: offset.unwrap_or(0), odd_offset: odd_offset.unwrap_or(0) };
    let wanted = (!subject.want.is_empty()).then(|| subject.want.indexes(&subject.action))?;
    timing.delays(&wanted).map(|delay| delay.frames).find(|frames| known[usize::from(frames % 2)])
}

fn advice(
    fits: &[SeriesFit; 2],
    calibration: Option<ActionCalibration>,
    delay: Option<u8>,
    want: &Want,
) -> Vec<String> {
    let mut advice: Vec<String> = fits.iter().zip(0..).map(series_advice).collect();
    if let Some(ActionCalibration { now, offset, odd_offset }) = calibration {
        let keys = [("now", Some(now.into())), ("offset", offset), ("odd_offset", odd_offset)];
        let known = keys.iter().filter_map(|(key, value)| Some(format!("`{key}` {}", (*value)?)));
        advice.push(format!("Plan with {}.", list(known)));
    }
    advice.extend(delay.map(|delay| format!("For {want}, delay by {}.", counted(delay, "frame"))));
    advice
}

fn series_advice((fit, shortest): (&SeriesFit, u8)) -> String {
    let name = if shortest == 0 { "Even delays" } else { "Odd delays" };
    let left = match (fit.indexes.as_slice(), &fit.offsets) {
        _ if fit.tries == 0 => {
            return format!("{name} are not calibrated: try a delay of {shortest}.");
        }
        ([index], _) => {
            return format!(
                "{name} are calibrated: a delay of {shortest} begins at index {index}."
            );
        }
        (_, Some(offsets)) if offsets.len() <= MAX_LISTED => {
            format!("the offset is one of {}", list(offsets))
        }
        (indexes, _) => format!("{} indexes fit", indexes.len()),
    };
    match fit.next_delay {
        Some(delay) => format!("{name}: {left}. A try with a delay of {delay} tells most."),
        None => format!("{name}: {left}, and no try of this action tells them apart."),
    }
}
