//! `ff6.recover`: the seeds that fit the battles seen.

use std::collections::BTreeMap;

use crate::recover::field;
use crate::recover::field::{Account, Fault, Point, Recovery, Seen};
use crate::rules::Pick;
use crate::rules::field::{Course, Route};
use luckwright_core::{Error, Evidence, Locate, Progress, Result, names, number, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::prepared::{Prepared, evidence_before, skipped_reset};
use crate::ops::WithFiles;
use luckwright_request::Request;

/// Which seed a route was walked from, after a fresh load. The route's own seed is not used.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct RecoverRequest {
    /// The battles, in order.
    #[serde(default)]
    pub seen: Vec<Seen>,
    /// By how many steps each count may be off, either way.
    #[serde(default)]
    pub tolerance: u32,
    /// Danger at the start, or `"unknown"`; 0 by default. `danger_unknown` overrides a number.
    pub danger: Option<Pick>,
    /// The route is not finished, and scripted battles may be left out of `seen`. Otherwise
    /// `seen` is every battle of the route.
    #[serde(default)]
    pub partial: bool,
    /// With `partial`: how far the player has come; by default, to the last battle seen.
    pub through: Option<Point>,
    /// The route.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub route: WithFiles<Route>,
}

/// The reply to [`RecoverRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RecoverReply {
    /// All of the 256 that fit, in rising order.
    pub seeds: Vec<u8>,
    /// The dangers that they fit with, what to walk next, or the odd one out.
    #[serde(flatten)]
    pub recovery: Recovery,
    /// With several seeds: what to walk next, in words.
    pub next: Option<String>,
    /// Each of `suspects`, in words.
    pub suspicions: Vec<String>,
    /// The monsters of the formations that the advice names.
    pub titles: BTreeMap<u16, String>,
    /// If no seed fits, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for RecoverRequest {
    const OP: &'static str = "ff6.recover";
    type Reply = RecoverReply;

    fn answer(self, _: &dyn Progress) -> Result<RecoverReply> {
        let Prepared { course, start, mut notes } = self.route.prepare()?;
        let Self { seen, tolerance, partial, through, .. } = self;
        let danger = match self.danger {
            Some(typed) => danger(typed).at("danger")?,
            None => Some(start.state.danger),
        };
        let danger = danger.filter(|_| !self.route.subject.danger_unknown);
        let account = Account { danger, seen, tolerance, partial, through };
        let legs = account
            .seen
            .iter()
            .map(|seen| &seen.leg)
            .chain(account.through.iter().map(|point| &point.leg));
        let reached = legs.filter_map(|leg| course.find_leg(leg).ok()).max().unwrap_or(0);
        let reached = if partial { reached } else { course.leg_count() };
        notes.extend(skipped_reset(&course, reached));
        let recovery = field::recover(&course, &account)?;
        let forecasts = recovery.advice.iter().flat_map(|advice| &advice.forecasts);
        let coming = forecasts.flat_map(|forecast| &forecast.battles);
        Ok(RecoverReply {
            seeds: recovery.candidates.iter().map(|candidate| candidate.seed).collect(),
            next: (recovery.candidates.len() > 1).then(|| next(&course, &recovery)),
            suspicions: recovery
                .suspects
                .iter()
                .map(|suspect| suspicion(&account, suspect))
                .collect(),
            titles: coming.map(|battle| (battle.formation, course.describe(battle))).collect(),
            no_answer: recovery
                .candidates
                .is_empty()
                .then(|| no_answer(&course, &account, &recovery)),
            recovery,
            evidence: evidence_before(&course, reached),
            notes,
        })
    }
}

fn danger(typed: Pick) -> Result<Option<u16>> {
    match typed {
        Pick::Number(danger) => Ok(Some(danger)),
        Pick::Name(word) if names::same(&word, "unknown") => Ok(None),
        Pick::Name(word) => number::parse(&word).map(Some).map_err(|_| {
            Error::new(format!("{} is no danger", text::quote(&word)))
                .with_help("use 0 to 65535, or `unknown`")
        }),
    }
}

fn next(course: &Course, recovery: &Recovery) -> String {
    let Some(advice) = &recovery.advice else {
        return "no walk on this route's ground tells them all apart; count with less tolerance, \
                or add legs"
            .to_owned();
    };
    let place = course.leg_label(advice.ground_of);
    let (step, extra) = (advice.step, advice.extra_steps);
    match (advice.leg == advice.ground_of, extra) {
        _ if step == 0 => format!("follow the route; the seed shows before {place}"),
        (true, 0) => format!("follow the route; the seed shows by step {step} of {place}"),
        (true, _) => format!(
            "follow the route to the end of {place}, and pace there for up to {extra} more steps"
        ),
        (false, _) => format!("pace on ground like that of {place} for up to {step} steps"),
    }
}

fn suspicion(account: &Account, suspect: &field::Suspect) -> String {
    let number = suspect.seen + 1;
    match suspect.fault {
        Fault::Wrong => format!("battle {number} was noted wrongly"),
        Fault::Extra => format!("battle {number} was not on this route"),
        Fault::Missing if suspect.seen == account.seen.len() => {
            "a battle is missing at the end".into()
        }
        Fault::Missing => format!("a battle is missing before battle {number}"),
    }
}

fn no_answer(course: &Course, account: &Account, recovery: &Recovery) -> String {
    if let Some(reason) = impossible(course, account) {
        return reason;
    }
    let danger = if account.danger.is_some() { ", an unknown danger" } else { "" };
    match recovery.suspects.is_empty() {
        true => format!(
            "every seed fails, even with one mistake; try a tolerance{danger} or fewer battles"
        ),
        false => "every seed fails, but one mistake would explain it".to_owned(),
    }
}

/// What in the account no seed could give, whatever its luck.
fn impossible(course: &Course, account: &Account) -> Option<String> {
    let mut reached = 0;
    for (seen, number) in account.seen.iter().zip(1..) {
        let Ok(leg) = course.find_leg(&seen.leg) else { continue };
        if leg < reached {
            return Some(format!(
                "battle {number} is on an earlier leg than the one before; list them as they were met"
            ));
        }
        if let Some((step, steps)) = seen.step.zip(course.leg_steps(leg))
            && step.saturating_sub(account.tolerance) > steps
        {
            return Some(format!(
                "battle {number} is at step {step}, but leg {leg} has only {steps}; if you walked \
                 further, raise its `steps`"
            ));
        }
        reached = leg;
    }
    None
}
