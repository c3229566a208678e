//! What `rogue.next` answers.

use luckwright_core::Evidence;
use schemars::JsonSchema;
use serde::Serialize;

use crate::ops::conditions::{ConditionOdds, LevelSummary};
use crate::ops::level::LevelReply;
use crate::rules::Build;
use crate::rules::level::{Room, Spot};

/// One level that can follow.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueNextLevel")]
#[non_exhaustive]
pub struct NextLevel {
    /// The clock's seconds as the game is restored.
    pub second: u8,
    /// The polls before `>` is typed, mod 256; `null` if it is typed ahead.
    pub waits: Option<u8>,
    /// Whether it meets every condition.
    pub meets_all: bool,
    /// The conditions that it does not meet.
    pub missed: Vec<String>,
    /// Where the player arrives.
    pub player: Spot,
    /// The room arrived in.
    pub room: Room,
    /// Its stairs.
    pub stairs: Spot,
    /// What it offers.
    #[serde(flatten)]
    pub summary: LevelSummary,
}

/// The levels that can follow, and how to get the first of them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NextReply {
    /// The answer in words.
    pub verdict: String,
    /// The release.
    pub build: Build,
    /// The number of the next level.
    pub depth: u8,
    /// What must be different about the saved game; if there is anything, no level is listed.
    pub to_change: Vec<String>,
    /// What to do and type to get the first level listed.
    pub steps: Vec<String>,
    /// What the levels rest on.
    pub assumptions: Vec<String>,
    /// How many levels fit, of which the first 316 are listed.
    pub count: usize,
    /// How many of them meet each condition.
    pub conditions: Vec<ConditionOdds>,
    /// The levels. Those that miss the fewest conditions come first, then those that are safe from
    /// the stack overrun, then those that need `>` typed ahead.
    pub levels: Vec<NextLevel>,
    /// The first of them in full, unless nothing sets it apart from the rest.
    pub level: Option<LevelReply>,
    /// Why there is no level, or none that meets every condition.
    pub no_answer: Option<String>,
    /// What is in doubt.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}
