//! `ff6.timing`: the start-up that one press of the pad gives.

use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::start::{LineupView, Start};
use super::waits::SCENE_NOT_MEASURED;
use crate::ops::WithFiles;
use crate::plan::press::PressClock;
use crate::rules::battle::approach::PAD_PERIOD;
use crate::rules::battle::{Conditions, Frame, Scenario};

/// How a fight starts if the direction is pressed at one value of the frame counter.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct TimingRequest {
    /// The frame counter just before the first frame on which the direction is held. `phase` is
    /// read at this moment, unless `now` names another.
    pub press: Frame,
    /// The map's number. For information only.
    pub map: Option<u16>,
    /// The fight, and its `place`.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub fight: WithFiles<Scenario>,
}

/// What a press gives.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Pressed {
    /// The phase that this holds for; null on the world map.
    pub phase: Option<u8>,
    /// The counter as the last step sets off.
    pub set_off: Frame,
    /// The start-up.
    #[serde(flatten)]
    pub start: Start,
}

/// The reply to [`TimingRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TimingReply {
    /// What the press gives, unless the phase is unknown.
    #[serde(flatten)]
    pub known: Option<Pressed>,
    /// The same as a list; an unknown phase gives one for each of the four.
    pub phases: Vec<Pressed>,
    /// Who is in the fight: one lineup, or one for each variant.
    pub lineups: Vec<LineupView>,
    /// For a scripted battle with no `offset`, why nothing is known.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for TimingRequest {
    const OP: &'static str = "ff6.timing";
    type Reply = TimingReply;

    fn answer(self, _: &dyn Progress) -> Result<TimingReply> {
        let scenario = &self.fight.subject;
        let no_place = || Error::missing("place").with_help("use field, world or scripted");
        let place = scenario.place.ok_or_else(no_place).at("place")?;
        let approach = scenario.approach()?;
        let (fight, notes) = self.fight.fight()?;
        let want = Conditions::parse(&fight, &scenario.want).at("want")?;

        let now = scenario.now.unwrap_or(self.press);
        let wait = now.until(self.press);
        let pressed = |phase: u8| {
            let clock = PressClock { approach: approach?, now, phase, busy_frames: 0 };
            Some(Pressed {
                phase: place.has_phase().then_some(phase),
                set_off: clock.set_off_after(wait),
                start: Start::judged(fight.start(clock.frame_after(wait)), &want),
            })
        };
        let phases: Vec<Pressed> = match scenario.phase {
            None if place.has_phase() => (0..PAD_PERIOD).filter_map(pressed).collect(),
            phase => pressed(phase.unwrap_or(0)).into_iter().collect(),
        };
        Ok(TimingReply {
            known: phases.first().filter(|_| phases.len() == 1).cloned(),
            phases,
            lineups: fight.lineups().iter().map(LineupView::new).collect(),
            no_answer: approach.is_none().then(|| SCENE_NOT_MEASURED.to_owned()),
            evidence: want.evidence(),
            notes,
        })
    }
}
