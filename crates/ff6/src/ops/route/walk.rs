//! `ff6.walk` and `ff6.walk-odds`: the battles of a route.

use crate::odds::field;
use crate::odds::field::Survey;
use crate::rules::field::{Counters, Encounter, EndState, Roll, Route, Start};
use luckwright_core::{Error, Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::prepared::{Prepared, evidence, skipped_reset};
use super::sheet::{self, LegView};
use crate::ops::WithFiles;
use luckwright_request::Request;

const MAX_TRACED_STEPS: u32 = 100_000;

/// The battles of a route that is walked straight.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct WalkRequest {
    /// Also list every roll.
    #[serde(default)]
    pub trace: bool,
    /// The route.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub route: WithFiles<Route>,
}

/// The reply to [`WalkRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct WalkReply {
    /// The battles, in order.
    pub encounters: Vec<Encounter>,
    /// The counters at the end.
    pub state: Counters,
    /// With `veldt_grows`: the Veldt list at the end, in rising order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub veldt_formations: Option<Vec<u16>>,
    /// Where it started from.
    pub start: Start,
    /// Where it leaves the game, in the keys that start the next route.
    pub end: EndState,
    /// The same battles by leg, with names and slack.
    pub legs: Vec<LegView>,
    /// On request, every roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Roll>>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for WalkRequest {
    const OP: &'static str = "ff6.walk";
    type Reply = WalkReply;

    fn answer(self, _: &dyn Progress) -> Result<WalkReply> {
        let Prepared { course, start, mut notes } = self.route.prepare()?;
        let steps: u32 = (0..course.leg_count()).filter_map(|leg| course.leg_steps(leg)).sum();
        if self.trace && steps > MAX_TRACED_STEPS {
            let error = Error::limit(format!("a trace covers at most {MAX_TRACED_STEPS} steps"));
            return Err(error.with_help("trace a part of the route").at("trace"));
        }
        let mut walk = course.walk_traced(start, &[], self.trace.then(Vec::new));
        let encounters: Vec<Encounter> = walk.by_ref().collect();
        if let Some(halt) = walk.halt() {
            return Err(halt.into());
        }
        sheet::check_listed(&encounters)?;
        notes.extend(sheet::variant_note(&encounters));
        notes.extend(skipped_reset(&course, course.leg_count()));
        Ok(WalkReply {
            encounters,
            state: walk.now().state,
            veldt_formations: walk.end_state().veldt_formations,
            start,
            end: walk.end_state(),
            legs: sheet::of_walk(&course, start),
            trace: walk.into_trace(),
            evidence: evidence(&course),
            notes,
        })
    }
}

/// The odds of a route over all 256 seeds. Of its start, only the danger is used.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct WalkOddsRequest(pub WithFiles<Route>);

/// The reply to [`WalkOddsRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct WalkOddsReply {
    /// The number of battles, and the chance of meeting each formation.
    #[serde(flatten)]
    pub survey: Survey,
    /// The danger that every walk starts with.
    pub danger: u16,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for WalkOddsRequest {
    const OP: &'static str = "ff6.walk-odds";
    type Reply = WalkOddsReply;

    fn answer(self, progress: &dyn Progress) -> Result<WalkOddsReply> {
        let Prepared { course, start, mut notes } = self.0.prepare()?;
        let danger = start.state.danger;
        let survey = field::survey(&course, danger, progress)?;
        notes.extend(skipped_reset(&course, course.leg_count()));
        if let Some(halt) = survey.halt {
            notes.push(format!(
                "{} of the seeds cannot finish the route, and count in no row: {}",
                survey.unfinished.len(),
                Error::from(halt).message()
            ));
        }
        Ok(WalkOddsReply { survey, danger, evidence: evidence(&course), notes })
    }
}
