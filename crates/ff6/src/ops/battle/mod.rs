//! The operations on a battle's start.

mod chain;
mod frames;
mod recover;
mod start;
mod tables;

pub use chain::{ChainFight, ChainMove, ChainReply, ChainRequest, Fights, Shift};
pub use frames::{FramesReply, FramesRequest, WaitPlan};
pub use recover::{BattleRecoverReply, BattleRecoverRequest, Suspect, Trial, TrialReply};
pub use start::{BattleReply, BattleRequest, DrawView, LineupView, Start};
pub use tables::{
    CensusReply, CensusRequest, FormationsReply, FormationsRequest, FoundFormation, RngDraw,
    RngReply, RngRequest,
};

use luckwright_request::Operation;

pub(super) const OPERATIONS: &[Operation] = &[
    Operation::of::<BattleRequest>().on_page(),
    Operation::of::<FramesRequest>().on_page(),
    Operation::of::<BattleRecoverRequest>(),
    Operation::of::<RngRequest>(),
    Operation::of::<FormationsRequest>().on_page(),
    Operation::of::<CensusRequest>(),
    Operation::of::<ChainRequest>(),
];
