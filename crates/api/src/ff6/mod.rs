//! The `ff6.*` operations.

mod battle;
mod battle_recover;
mod chain;
mod files;
mod frames;
mod lete;
pub mod live;
mod places;
mod plan;
mod recover;
mod resets;
mod save;
mod tables;
pub mod verify;
mod walk;

pub use battle::{BattleReply, BattleRequest, DrawView, LineupView, Start};
pub use battle_recover::{BattleRecoverReply, BattleRecoverRequest, Suspect, Trial, TrialReply};
pub use chain::{ChainFight, ChainMove, ChainReply, ChainRequest, Fights, Shift};
pub use files::WithFiles;
pub use frames::{FramesReply, FramesRequest, WaitPlan};
pub use lete::{LeteReply, LeteRequest, LeteRide};
pub use places::{PlacesReply, PlacesRequest};
pub use plan::{PlanReply, PlanRequest, PlanSeedsReply, PlanSeedsRequest, SeedPlan, Straight};
pub use recover::{RecoverReply, RecoverRequest};
pub use resets::{ResetCosts, ResetsReply, ResetsRequest};
pub use save::{SaveReply, SaveRequest, SlotInfo};
pub use tables::{
    CensusReply, CensusRequest, FormationsReply, FormationsRequest, FoundFormation, RngDraw,
    RngReply, RngRequest,
};
pub use walk::{BattleView, LegView, WalkOddsReply, WalkOddsRequest, WalkReply, WalkRequest};

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<BattleRequest>(),
    Operation::of::<FramesRequest>(),
    Operation::of::<BattleRecoverRequest>(),
    Operation::of::<RngRequest>(),
    Operation::of::<FormationsRequest>(),
    Operation::of::<CensusRequest>(),
    Operation::of::<ChainRequest>(),
    Operation::of::<WalkRequest>(),
    Operation::of::<WalkOddsRequest>(),
    Operation::of::<RecoverRequest>(),
    Operation::of::<PlanRequest>(),
    Operation::of::<PlanSeedsRequest>(),
    Operation::of::<ResetsRequest>(),
    Operation::of::<LeteRequest>(),
    Operation::of::<PlacesRequest>(),
    Operation::of::<SaveRequest>(),
    Operation::of::<live::LiveRequest>(),
    Operation::of::<live::CheckRequest>(),
    Operation::of::<live::ScriptRequest>(),
    Operation::of::<verify::VerifyRequest>(),
];
