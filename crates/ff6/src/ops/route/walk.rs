//! `ff6.walk` and `ff6.walk-odds`: the battles of a route.

use crate::odds::field;
use crate::odds::field::Survey;
use crate::rules::field::{Choice, Counters, Course, Encounter, Roll, Route, Start};
use luckwright_core::{Error, Evidence, NoTrace, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::trip::Trip;
use crate::ops::WithFiles;
use luckwright_request::Request;

const MAX_TRACED_STEPS: u32 = 100_000;
/// A hack can give a battle on every step.
const MAX_LISTED_BATTLES: usize = 100_000;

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

/// One leg, as it goes.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LegView {
    /// Its name, or its kind.
    pub name: String,
    /// Its own steps, if it is walked.
    pub steps: Option<u32>,
    /// What the player does beyond walking it.
    pub choice: Choice,
    /// The seed that its resets or its load leave.
    pub new_seed: Option<u8>,
    /// Its battles.
    pub battles: Vec<BattleView>,
    /// How many more steps could be taken at its end without a battle; null if steps do not count.
    pub slack: Option<u32>,
}

/// A battle of a leg.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BattleView {
    /// Its step, from 1; null for a scripted battle.
    pub step: Option<u32>,
    /// Its formation's number.
    pub formation: u16,
    /// Its monsters, or failing that its number in words.
    pub title: String,
    /// The steps of the leg that are left after it.
    pub steps_left: Option<u32>,
}

pub(super) fn check_listed(encounters: &[Encounter]) -> Result<()> {
    if encounters.len() <= MAX_LISTED_BATTLES {
        return Ok(());
    }
    let error = Error::limit(format!("the route has over {MAX_LISTED_BATTLES} battles"));
    Err(error.with_help("split it at a load").at("legs"))
}

/// Each leg as it goes from `start` with these choices.
pub(super) fn leg_views(course: &Course, start: Start, choices: &[Choice]) -> Vec<LegView> {
    let mut walk = course.walk_traced(start, choices, NoTrace);
    let view = |leg: usize| {
        let (choice, steps) =
            (choices.get(leg).copied().unwrap_or_default(), course.leg_steps(leg));
        let battle = |battle: &Encounter| BattleView {
            step: battle.step,
            formation: battle.formation,
            title: course.describe(battle),
            steps_left: steps.zip(battle.step).map(|(all, step)| all + choice.extra_steps - step),
        };
        let seed_before = walk.now().seed;
        let battles = walk.finish_leg().iter().map(battle).collect();
        let now = walk.now();
        LegView {
            name: course.leg_name(leg).to_owned(),
            new_seed: now.seed.filter(|_| now.seed != seed_before || choice.resets > 0),
            slack: walk.slack(),
            steps,
            choice,
            battles,
        }
    };
    (0..course.leg_count()).map(view).collect()
}

/// What to say of battles whose formation the frame counter has the last word on.
pub(super) fn variant_note(encounters: &[Encounter]) -> Option<String> {
    encounters.iter().any(|battle| battle.random_variant).then(|| {
        "the frame counter picks among a random variant's four formations; to get one of them, \
         time the battle with `ff6 battle --random-variant --want \"variant N\"`"
            .to_owned()
    })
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
        let Trip { course, start, mut notes } = self.route.trip()?;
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
        check_listed(&encounters)?;
        notes.extend(variant_note(&encounters));
        Ok(WalkReply {
            encounters,
            state: walk.now().state,
            veldt_formations: walk.end_state().veldt_formations,
            start,
            legs: leg_views(&course, start, &[]),
            trace: walk.into_trace(),
            evidence: Evidence::OriginalCode,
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
        let Trip { course, start, notes } = self.0.trip()?;
        let danger = start.state.danger;
        let survey = field::survey(&course, danger, progress)?;
        Ok(WalkOddsReply { survey, danger, evidence: Evidence::OriginalCode, notes })
    }
}
