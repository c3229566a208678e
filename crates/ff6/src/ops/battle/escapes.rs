//! The part of `ff6.frames` that says who gets away.

use luckwright_core::Evidence;
use schemars::JsonSchema;
use serde::Serialize;

use crate::odds::battle::Chance;
use crate::rules::battle::running::{Attempt, EscapeStop};
use crate::rules::battle::{Fight, Frame, StartUp};

/// Poison, sap and regen first act on this tick.
const FIRST_TIMED_EFFECT_TICK: u16 = 113;

const HOW_FAR: &str = "L and R are held from the start, and nothing else is pressed. Each frame is \
                       followed up to the first getaway or the first monster's turn, and no \
                       further. A tick is two frames.";

/// What holding L and R does on each of the 60 frames.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Escapes {
    /// The menu's message speed, which sets how long a start message holds the battle up.
    pub message_speed: u8,
    /// Frames 1 to 60.
    pub frames: Vec<FrameEscape>,
    /// How often the whole party, or anyone, is known to get away.
    pub odds: Vec<Chance>,
    /// What the prediction covers.
    pub text: String,
    /// How it is known.
    pub evidence: Evidence,
}

/// What holding L and R does on one frame.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FrameEscape {
    /// The frame that the battle starts on.
    pub frame: Frame,
    /// The attempt.
    #[serde(flatten)]
    pub attempt: Attempt,
    /// The attempt if the lead is 1 less, as it is in 1 battle in 100; null if that is the same.
    pub one_less: Option<Attempt>,
}

impl Escapes {
    pub(super) fn new(fight: &Fight) -> Self {
        let escape = |start: StartUp| {
            let attempt = fight.run_away(&start, 0);
            let one_less =
                Some(fight.run_away(&start, 1)).filter(|other| other.text != attempt.text);
            FrameEscape { frame: start.frame, attempt, one_less }
        };
        let frames: Vec<FrameEscape> = fight.starts().map(escape).collect();
        let chance = |outcome: &str, test: fn(&Attempt) -> bool| {
            let fitting = frames.iter().filter(|escape| test(&escape.attempt));
            Chance::of(outcome, fitting.map(|escape| escape.frame).collect())
        };
        let odds = vec![
            chance("party escapes", |attempt| attempt.everyone),
            chance("anyone escapes", |attempt| !attempt.leave.is_empty()),
        ];
        // When the game refuses to let the party run was only read in its code.
        let is_barred = frames.iter().any(|escape| escape.attempt.stop == EscapeStop::Impossible);
        let own = if is_barred { Evidence::Disassembly } else { Evidence::OriginalCode };
        let evidence = own.min(fight.running_evidence());
        Self {
            message_speed: fight.message_speed(),
            frames,
            odds,
            text: HOW_FAR.to_owned(),
            evidence,
        }
    }

    pub(super) fn notes(&self, fight: &Fight) -> Vec<String> {
        let attempts = || self.frames.iter().map(|escape| &escape.attempt);
        let unknown = attempts().filter(|attempt| attempt.stop == EscapeStop::Unknown);
        let unknown: Vec<&Attempt> = unknown.collect();
        let mut notes = Vec::new();
        if let Some(first) = unknown.first() {
            let count = unknown.len();
            notes.push(format!("on {count} of the frames, running away is {}", first.text));
        }
        if fight.assumes_entrance() {
            notes.push(
                "the monsters are taken to enter as nearly all do; a ROM, or the formation's \
                 `entrance`, would settle it"
                    .to_owned(),
            );
        }
        if attempts().any(|attempt| attempt.tick >= Some(FIRST_TIMED_EFFECT_TICK)) {
            notes.push(format!(
                "poison, sap or regen on anyone can cut in from tick {FIRST_TIMED_EFFECT_TICK}"
            ));
        }
        notes
    }
}
