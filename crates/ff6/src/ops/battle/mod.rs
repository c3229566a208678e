//! The operations on a battle's start.

mod chain;
mod escapes;
mod frames;
mod recover;
mod start;
mod tables;
mod timing;
mod waits;

pub use chain::{ChainFight, ChainMove, ChainPlan, ChainReply, ChainRequest, Fights, Shift};
pub use escapes::{Escapes, FrameEscape};
pub use frames::{FramesReply, FramesRequest};
pub use recover::{BattleRecoverReply, BattleRecoverRequest, Suspect, Trial, TrialReply};
pub use start::{BattleReply, BattleRequest, DrawView, LineupView, Start};
pub use tables::{
    CensusReply, CensusRequest, FormationsReply, FormationsRequest, FoundFormation, RngDraw,
    RngReply, RngRequest,
};
pub use timing::{Pressed, TimingReply, TimingRequest};
pub use waits::WaitPlan;

pub use crate::plan::press::{Advice, PhasePlan, Press, width_in_words};
pub use crate::rules::battle::running::{Attempt, EscapeStop};

use luckwright_request::Operation;

pub(super) const OPERATIONS: &[Operation] = &[
    Operation::of::<BattleRequest>().on_page(),
    Operation::of::<FramesRequest>().on_page(),
    Operation::of::<TimingRequest>().on_page(),
    Operation::of::<BattleRecoverRequest>(),
    Operation::of::<RngRequest>(),
    Operation::of::<FormationsRequest>().on_page(),
    Operation::of::<CensusRequest>(),
    Operation::of::<ChainRequest>(),
];
