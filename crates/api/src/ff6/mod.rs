//! The `ff6.*` operations.

mod battle;
mod battle_recover;
mod chain;
mod files;
mod frames;
mod lete;
mod places;
mod plan;
mod recover;
mod resets;
mod save;
mod tables;
mod walk;

pub use battle::{Battle, BattleReply, DrawView, LineupView, Start};
pub use battle_recover::{BattleRecover, BattleRecoverReply, Suspect, Trial, TrialReply};
pub use chain::{Chain, ChainFight, ChainMove, ChainReply, Fights, Shift};
pub use files::WithFiles;
pub use frames::{Frames, FramesReply, WaitPlan};
pub use lete::{Lete, LeteReply, LeteRide};
pub use places::{Places, PlacesReply};
pub use plan::{Plan, PlanReply, PlanSeeds, PlanSeedsReply, SeedPlan, Straight};
pub use recover::{Recover, RecoverReply};
pub use resets::{ResetCosts, Resets, ResetsReply};
pub use save::{SaveInfo, SaveInfoReply, SlotInfo};
pub use tables::{
    Census, CensusReply, Formations, FormationsReply, FoundFormation, Rng, RngDraw, RngReply,
};
pub use walk::{BattleView, LegView, Walk, WalkOdds, WalkOddsReply, WalkReply};

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<Battle>(),
    Operation::of::<Frames>(),
    Operation::of::<BattleRecover>(),
    Operation::of::<Rng>(),
    Operation::of::<Formations>(),
    Operation::of::<Census>(),
    Operation::of::<Chain>(),
    Operation::of::<Walk>(),
    Operation::of::<WalkOdds>(),
    Operation::of::<Recover>(),
    Operation::of::<Plan>(),
    Operation::of::<PlanSeeds>(),
    Operation::of::<Resets>(),
    Operation::of::<Lete>(),
    Operation::of::<Places>(),
    Operation::of::<SaveInfo>(),
];
