//! `ff6.frames`: all 60 start-ups of a fight, their odds, and the wait for those wanted.

use crate::odds::battle;
use crate::odds::battle::Chance;
use crate::plan::wait as plan;
use crate::plan::wait::{Timing, Window};
use crate::rules::battle::{Conditions, Frame, Scenario};
use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LineupView, Start};
use crate::ops::WithFiles;
use luckwright_request::Request;

/// What a fight does on each of the 60 frames.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct FramesRequest {
    /// The frame counter now; with `want`, this asks how long to wait.
    pub now: Option<Frame>,
    /// The frames from setting off until the game samples the counter, as calibrated.
    pub offset: Option<i32>,
    /// A walk can begin only every fourth frame, as indoors.
    #[serde(default)]
    pub every_fourth: bool,
    /// The fight, and what is wanted of it.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub fight: WithFiles<Scenario>,
}

/// When to set off.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct WaitPlan {
    /// The shortest wait in frames; null if no wait gives what is wanted.
    pub wait: Option<u8>,
    /// Every window of the next 60 frames, soonest first.
    pub windows: Vec<Window>,
    /// How the waits are known.
    pub evidence: Evidence,
}

/// The reply to [`FramesRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FramesReply {
    /// Who is in the fight: one lineup, or one for each variant.
    pub lineups: Vec<LineupView>,
    /// The menu's battle speed.
    pub battle_speed: u8,
    /// Frames 1 to 60.
    pub frames: Vec<Start>,
    /// The chance of each opening, each variant and each being ready first.
    pub odds: Vec<Chance>,
    /// The chance of what is wanted, if anything is.
    pub wanted: Option<Chance>,
    /// With `now`, the waits.
    pub plan: Option<WaitPlan>,
    /// If what is wanted cannot be had, the condition at fault.
    pub no_answer: Option<String>,
    /// How the frames and odds are known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for FramesRequest {
    const OP: &'static str = "ff6.frames";
    type Reply = FramesReply;

    fn answer(self, _: &dyn Progress) -> Result<FramesReply> {
        let (fight, mut notes) = self.fight.fight()?;
        let texts = &self.fight.subject.want;
        let want = Conditions::parse(&fight, texts).at("want")?;
        let timing = self.timing(&want)?;
        let out_of_reach = |timing: Timing| {
            let obstacle = want.obstacle(timing.waits().map(|wait| timing.frame_after(wait)))?;
            Some(format!("{obstacle} that waiting reaches; shift the counter by 1 to 3 first"))
        };
        Ok(FramesReply {
            lineups: fight.lineups().iter().map(LineupView::new).collect(),
            battle_speed: fight.battle_speed(),
            frames: fight.starts().map(|start| Start::judged(start, &want)).collect(),
            odds: battle::outcomes(&fight),
            wanted: (!want.is_empty()).then(|| Chance::of(texts.join(", "), want.frames())),
            plan: timing.map(|timing| self.plan(&want, timing, &mut notes)),
            no_answer: want.obstacle(Frame::all()).or_else(|| out_of_reach(timing?)),
            evidence: want.evidence(),
            notes,
        })
    }
}

impl FramesRequest {
    fn timing(&self, want: &Conditions<'_>) -> Result<Option<Timing>> {
        let Some(now) = self.now else {
            let key = if self.every_fourth { "every_fourth" } else { "offset" };
            let error = Error::new("a wait is counted from the frame counter's present value");
            let unused = self.every_fourth || self.offset.is_some();
            return if unused {
                Err(error.with_help("give it as `now`").at(key))
            } else {
                Ok(None)
            };
        };
        if want.is_empty() {
            let error = Error::new("there is nothing to wait for");
            return Err(error.with_help("add a `want`, such as preemptive").at("now"));
        }
        let offset = self.offset.unwrap_or(0).into();
        Ok(Some(Timing { now, offset, every_fourth: self.every_fourth }))
    }

    fn plan(&self, want: &Conditions<'_>, timing: Timing, notes: &mut Vec<String>) -> WaitPlan {
        let mut evidence = want.evidence();
        if self.every_fourth {
            evidence = evidence.min(Evidence::Published);
        }
        if self.offset.is_none() {
            evidence = Evidence::Assumed;
            notes.push(UNKNOWN_OFFSET.to_owned());
        }
        let windows = plan::windows(want, timing);
        WaitPlan { wait: windows.first().map(|window| window.wait), windows, evidence }
    }
}

const UNKNOWN_OFFSET: &str = "the delay from setting off until the game samples the frame counter \
                              is unknown, and 0 is assumed; measure it with a few trials, and give \
                              it as the offset";
