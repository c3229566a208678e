//! A chosen action in a battle under way: what confirming it at each index gives.

use luckwright_core::words::counted;
use luckwright_core::{Error, Evidence, Locate, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::rom::Rom;
use crate::files::save::Save;
use crate::plan::delay::{DelayTiming, USUAL_ODD_SHIFT};
use crate::plan::press::Advice;
use crate::rules::action::{Action, ActionKind, ActionScenario, Want};

const NOT_CALIBRATED: &str = "the action is taken to begin at the index on which it is confirmed. \
                              In the game it begins some 30 later: measure its `offset` with a trial";
const SERIES_MAY_SWAP: &str = "the action's offsets hold until another action or a message comes \
                               between, which can swap them";

/// A chosen action, in the battle as it stands.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ActionView {
    /// The action in a few words.
    pub title: Option<String>,
    /// The fewest frames to wait before confirming it, for what is wanted. The index gains 1 a
    /// frame only while nothing is being shown.
    pub delay: Option<u8>,
    /// The index that it then begins at.
    pub index: Option<u8>,
    /// What confirming now gives, and when to confirm for what is wanted.
    pub advice: Vec<Advice>,
    /// Why it cannot be predicted, or what is wanted cannot be had.
    pub no_answer: Option<String>,
}

/// An action's outcomes, by the index that the game shows as it is confirmed.
pub(super) struct ActionTable {
    action: Action,
    want: Want,
    timing: DelayTiming,
    is_calibrated: bool,
}

/// Refuses the kinds that have no index to wait for.
pub(super) fn check_kind(scenario: &ActionScenario) -> Result<()> {
    let reason = match scenario.action {
        Some(ActionKind::Slots) => "Slots do not use the battle's index",
        Some(ActionKind::Flee) => "running away is decided by the frame that a battle starts on",
        Some(_) => return Ok(()),
        None => return Err(Error::missing("action")),
    };
    Err(Error::new(format!("{reason}, so no delay changes it")).at("action"))
}

impl ActionTable {
    pub(super) fn new(
        scenario: &ActionScenario,
        rom: Option<&Rom>,
        save: Option<&Save>,
        work_ram: Option<&[u8]>,
    ) -> Result<Self> {
        check_kind(scenario)?;
        let action = scenario.action(rom, save, work_ram)?;
        let want = Want::parse(&action, &scenario.want).at("want")?;
        let (offset, odd_offset) = match (scenario.offset, scenario.odd_offset) {
            (Some(even), odd) => (even, odd.unwrap_or(even.wrapping_add(USUAL_ODD_SHIFT))),
            (None, Some(odd)) => (odd.wrapping_sub(USUAL_ODD_SHIFT), odd),
            (None, None) => (0, 0),
        };
        let timing = DelayTiming { now: scenario.now.unwrap_or(0), offset, odd_offset };
        let is_calibrated = scenario.offset.or(scenario.odd_offset).is_some();
        Ok(Self { action, want, timing, is_calibrated })
    }

    pub(super) fn title(&self) -> String {
        self.action.title()
    }

    /// The two series alternate from the index at which they were measured.
    fn begins_at(&self, confirmed_at: u8) -> u8 {
        self.timing.index_after(confirmed_at.wrapping_sub(self.timing.now))
    }

    pub(super) fn words(&self, confirmed_at: u8) -> String {
        self.action.at(self.begins_at(confirmed_at)).words()
    }

    pub(super) fn is_wanted(&self, confirmed_at: u8) -> bool {
        !self.want.is_empty() && self.want.holds(&self.action.at(self.begins_at(confirmed_at)))
    }

    /// Why nothing that is wanted can be had, if it cannot.
    pub(super) fn obstacle(&self) -> Option<String> {
        let is_missed = !self.want.is_empty() && !(0..=u8::MAX).any(|index| self.is_wanted(index));
        is_missed.then(|| format!("no delay gives {}", self.want))
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let timing = if self.is_calibrated { SERIES_MAY_SWAP } else { NOT_CALIBRATED };
        self.action.notes().iter().cloned().chain([timing.to_owned()]).collect()
    }

    pub(super) fn evidence(&self) -> Evidence {
        if self.is_calibrated { self.action.evidence() } else { Evidence::Assumed }
    }

    pub(super) fn view(&self, index_now: u8) -> ActionView {
        let delay = (0..=u8::MAX).find(|&frames| self.is_wanted(index_now.wrapping_add(frames)));
        let mut advice = vec![Advice::new("Confirm now", self.words(index_now))];
        if let Some(frames) = delay {
            let index = index_now.wrapping_add(frames);
            let wait = counted(frames, "frame");
            let text = format!("{wait}: confirm at index {index}, for {}", self.words(index));
            advice.push(Advice::new("Shortest delay", text));
        }
        ActionView {
            title: Some(self.title()),
            delay,
            index: delay.map(|frames| self.begins_at(index_now.wrapping_add(frames))),
            advice,
            no_answer: if delay.is_none() { self.obstacle() } else { None },
        }
    }
}
