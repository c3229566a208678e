//! `ff6.action`: what one action does from one index.

use luckwright_core::{Error, Evidence, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::subject::{ActionHeading, Subject};
use crate::ops::battle::DrawView;
use crate::ops::files::WithFiles;
use crate::rules::action::{ActionKind, ActionOutcome, ActionScenario, Draw, Reels, Spin};

/// What an action inside a fight does if it begins at one index.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct ActionRequest {
    /// The battle index (`$BE`) as the action begins. Only `slots` needs none.
    pub index: Option<u8>,
    /// Also list every draw.
    #[serde(default)]
    pub trace: bool,
    /// The action.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub action: WithFiles<ActionScenario>,
}

/// The reply to [`ActionRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ActionReply {
    /// What happens, unless the action is `slots`.
    #[serde(flatten)]
    pub outcome: Option<ActionOutcome>,
    /// What happens, if it is.
    #[serde(flatten)]
    pub spin: Option<Spin>,
    /// The same in a few words.
    pub words: String,
    /// Whether it meets `want`, if anything is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wanted: Option<bool>,
    /// Which action it is.
    #[serde(flatten)]
    pub heading: ActionHeading,
    /// On request, each draw as site, index, byte and range.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<(&'static str, u8, u8, u16)>>,
    /// On request, the same draws with what each decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draws: Option<Vec<DrawView>>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for ActionRequest {
    const OP: &'static str = "ff6.action";
    type Reply = ActionReply;

    fn answer(self, _: &dyn Progress) -> Result<ActionReply> {
        if self.action.subject.kind()? == ActionKind::Slots {
            return self.spin();
        }
        let help = "give the battle index as the action begins, 0 to 255";
        let index = self.index.ok_or_else(|| Error::missing("index").with_help(help))?;
        let subject = Subject::of(&self.action)?;
        let mut draws: Option<Vec<Draw>> = self.trace.then(Vec::new);
        let outcome = subject.action.traced(index, &mut draws);
        let draws: Option<Vec<DrawView>> = draws.map(|draws| draws.iter().map(explain).collect());
        let brief = |draw: &DrawView| (draw.site, draw.index, draw.byte, draw.range);
        Ok(ActionReply {
            words: outcome.words(),
            wanted: subject.wanted(&outcome),
            outcome: Some(outcome),
            spin: None,
            heading: subject.heading(),
            trace: draws.as_ref().map(|draws| draws.iter().map(brief).collect()),
            draws,
            evidence: subject.action.evidence(),
            notes: subject.notes(),
        })
    }
}

impl ActionRequest {
    fn spin(&self) -> Result<ActionReply> {
        let scenario = &self.action.subject;
        let unread = [("index", self.index.is_some()), ("want", !scenario.want.is_empty())];
        if let Some((key, _)) = unread.into_iter().find(|&(_, is_given)| is_given) {
            let error = Error::new(format!("`{key}` has no bearing on one spin of the Slots"));
            return Err(error.with_help("a spin depends only on `slot_index` and `stops`").at(key));
        }
        let help = "give the three stops that the presses aim at";
        let stops = scenario.stops.ok_or_else(|| Error::missing("stops").with_help(help))?;
        let game = self.action.game()?;
        let reels = Reels::new(game.rules().table(), scenario.slot_index, scenario.no_joker_doom);
        let spin = reels.spin(Reels::check_stops(stops)?);
        let title = scenario.title.clone().unwrap_or_else(|| "Slots".into());
        Ok(ActionReply {
            outcome: None,
            spin: Some(spin),
            words: spin.result.to_string(),
            wanted: None,
            heading: ActionHeading { title, about: Vec::new() },
            trace: self.trace.then(Vec::new),
            draws: self.trace.then(Vec::new),
            evidence: Evidence::OriginalCode,
            notes: game.notes(),
        })
    }
}

fn explain(draw: &Draw) -> DrawView {
    DrawView {
        site: draw.purpose.site(),
        index: draw.index,
        byte: draw.byte,
        range: draw.range(),
        decided: draw.describe(),
    }
}
