//! The `ff6.*` operations.

mod battle;
mod battle_recover;
mod files;
mod frames;
mod tables;

pub use battle::{Battle, BattleReply, DrawView, LineupView, Start};
pub use battle_recover::{BattleRecover, BattleRecoverReply, Suspect, Trial, TrialReply};
pub use files::WithFiles;
pub use frames::{Frames, FramesReply, WaitPlan};
pub use tables::{
    Census, CensusReply, Formations, FormationsReply, FoundFormation, Rng, RngDraw, RngReply,
};

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<Battle>(),
    Operation::of::<Frames>(),
    Operation::of::<BattleRecover>(),
    Operation::of::<Rng>(),
    Operation::of::<Formations>(),
    Operation::of::<Census>(),
];
