//! `ff6.frames`: all 60 start-ups of a fight, their odds, and when to press for those wanted.

use crate::odds::battle;
use crate::odds::battle::Chance;
use crate::rules::battle::{Conditions, Frame, Scenario};
use luckwright_core::{Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::escapes::Escapes;
use super::start::{LineupView, Start};
use super::waits::{WaitPlan, Waits};
use crate::ops::WithFiles;
use luckwright_request::Request;

/// What a fight does on each of the 60 frames, and when to press for those wanted.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct FramesRequest(pub WithFiles<Scenario>);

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
    /// With `now` or `place`, the waits.
    pub plan: Option<WaitPlan>,
    /// With `run_away`, or a `want` about it: who gets away on each frame.
    pub escapes: Option<Escapes>,
    /// With a save: the scenario with all that the save gave spelt out, which answers the same
    /// without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_save: Option<Scenario>,
    /// If what is wanted cannot be had, the condition at fault.
    pub no_answer: Option<String>,
    /// That, as a whole sentence.
    pub verdict: Option<String>,
    /// How the frames and odds are known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for FramesRequest {
    const OP: &'static str = "ff6.frames";
    type Reply = FramesReply;

    fn answer(self, _: &dyn Progress) -> Result<FramesReply> {
        let scenario = &self.0.subject;
        let game = self.0.game()?;
        let fight = scenario.fight(game.rom.as_ref(), game.save.as_ref())?;
        let want = Conditions::parse(&fight, &scenario.want).at("want")?;
        let waits = Waits::new(scenario, &want)?;

        let mut notes = game.notes();
        notes.extend_from_slice(fight.notes());
        notes.extend(waits.note.map(str::to_owned));
        let escapes = (scenario.run_away || want.ask_for_escape()).then(|| Escapes::new(&fight));
        notes.extend(escapes.iter().flat_map(|escapes| escapes.notes(&fight)));
        let evidence = escapes.iter().map(|one| one.evidence).fold(want.evidence(), Ord::min);
        let never = want.obstacle(Frame::all());
        let opening = match never {
            Some(_) if want.ask_for_escape() => "What is wanted is not known to happen",
            Some(_) => "What is wanted never happens",
            None => "No wait is known",
        };
        let no_answer = never.or(waits.obstacle);
        let without_save =
            game.save.as_ref().map(|save| scenario.without_save(game.rom.as_ref(), save, &fight));
        Ok(FramesReply {
            lineups: fight.lineups().iter().map(LineupView::new).collect(),
            battle_speed: fight.battle_speed(),
            frames: fight.starts().map(|start| Start::judged(start, &want)).collect(),
            odds: battle::outcomes(&fight),
            wanted: (!want.is_empty()).then(|| Chance::of(scenario.want.join(", "), want.frames())),
            plan: waits.plan,
            escapes,
            without_save: without_save.transpose()?,
            verdict: no_answer.as_ref().map(|reason| format!("{opening}: {reason}.")),
            no_answer,
            evidence,
            notes,
        })
    }
}
