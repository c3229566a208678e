//! `ff6.battle-recover`: the frames that fit a battle seen, and the offset that fits several.

use crate::recover::battle;
use crate::rules::battle::{Conditions, Fight, Frame, Scenario};
use luckwright_core::words::list;
use luckwright_core::{Error, Evidence, Locate, Progress, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::start::{LineupView, Start};
use crate::ops::WithFiles;
use luckwright_request::Request;

const MAX_TRIALS: usize = 100;

/// Which frame a battle started on, or how long the game takes to sample the counter.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct BattleRecoverRequest {
    /// What was seen in one battle, as conditions.
    #[serde(default)]
    pub seen: Vec<String>,
    /// In place of `seen`: several battles, each begun at a known counter.
    #[serde(default)]
    pub trials: Vec<Trial>,
    /// By how many frames each trial's counter may be out, either way.
    #[serde(default)]
    pub tolerance: u8,
    /// The fight.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub fight: WithFiles<Scenario>,
}

/// One battle of a calibration.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    /// The frame counter on setting off.
    pub counter: Frame,
    /// What was seen, as conditions.
    pub seen: Vec<String>,
}

/// What one trial shows.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TrialReply {
    /// The frame counter on setting off.
    pub counter: Frame,
    /// The frames that fit what was seen.
    pub frames: Vec<Frame>,
    /// How many offsets fit it and the trials before it.
    pub offsets_left: usize,
}

/// A trial without which the others agree.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Suspect {
    /// Its position, from 0.
    pub trial: usize,
    /// The offsets that fit the others.
    pub offsets: Vec<u8>,
}

/// The reply to [`BattleRecoverRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BattleRecoverReply {
    /// Who is in the fight: one lineup, or one for each variant.
    pub lineups: Vec<LineupView>,
    /// For `seen`: the start-ups that fit.
    pub frames: Vec<Start>,
    /// For `trials`: what each shows.
    pub trials: Vec<TrialReply>,
    /// For `trials`: the offsets, 0 to 59, that fit them all.
    pub offsets: Vec<u8>,
    /// Where no offset fits: the trials that may be the odd one out.
    pub suspects: Vec<Suspect>,
    /// For `trials`: what they show, as a sentence.
    pub advice: Option<String>,
    /// If nothing fits, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for BattleRecoverRequest {
    const OP: &'static str = "ff6.battle-recover";
    type Reply = BattleRecoverReply;

    fn answer(self, _: &dyn Progress) -> Result<BattleRecoverReply> {
        if self.seen.is_empty() == self.trials.is_empty() {
            return Err(Error::new("say what was seen, in one way")
                .with_help("give either `seen` for one battle or `trials` for several"));
        }
        let (fight, notes) = self.fight.fight()?;
        let seen = Conditions::parse(&fight, &self.seen).at("seen")?;
        let mut reply = BattleRecoverReply {
            lineups: fight.lineups().iter().map(LineupView::new).collect(),
            frames: Vec::new(),
            trials: Vec::new(),
            offsets: Vec::new(),
            suspects: Vec::new(),
            advice: None,
            no_answer: seen.obstacle(Frame::all()),
            evidence: seen.evidence(),
            notes,
        };
        if self.trials.is_empty() {
            let fitting = fight.starts().filter(|start| seen.hold(start));
            reply.frames = fitting.map(Start::new).collect();
        } else {
            self.calibrate(&fight, &mut reply)?;
        }
        Ok(reply)
    }
}

impl BattleRecoverRequest {
    fn calibrate(&self, fight: &Fight, reply: &mut BattleRecoverReply) -> Result<()> {
        let tolerance = number::within(self.tolerance, 0..=Frame::COUNT / 2).at("tolerance")?;
        if self.trials.len() > MAX_TRIALS {
            return Err(Error::limit(format!("there are over {MAX_TRIALS} trials")).at("trials"));
        }
        let mut trials = Vec::new();
        for (position, Trial { counter, seen }) in self.trials.iter().enumerate() {
            let seen = Conditions::parse(fight, seen).at("seen").at(position).at("trials")?;
            trials.push(battle::Trial { counter: *counter, frames: seen.frames() });
            reply.offsets = battle::calibrate(&trials, tolerance);
            let offsets_left = reply.offsets.len();
            reply.trials.push(TrialReply {
                counter: *counter,
                frames: seen.frames(),
                offsets_left,
            });
            reply.evidence = reply.evidence.min(seen.evidence());
            if offsets_left == 0 && reply.no_answer.is_none() {
                let why = seen.obstacle(Frame::all());
                let why = why.unwrap_or_else(|| "no offset fits it and those before it".into());
                reply.no_answer = Some(format!("trial {}: {why}", position + 1));
            }
        }
        reply.advice = match reply.offsets.as_slice() {
            [] => None,
            [offset] => Some(format!("The offset is {offset}.")),
            several => Some(format!(
                "The offset is one of {}. Add a trial at another counter, or say more of what you \
                 saw.",
                list(several)
            )),
        };
        if reply.offsets.is_empty() {
            let suspects = battle::odd_ones_out(&trials, tolerance).into_iter();
            reply.suspects = suspects.map(|(trial, offsets)| Suspect { trial, offsets }).collect();
        }
        Ok(())
    }
}
