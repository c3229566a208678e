//! The operations on step routes.

mod lete;
mod places;
mod plan;
mod recover;
mod resets;
mod trip;
mod walk;

pub use lete::{LeteReply, LeteRequest, LeteRide};
pub use places::{PlacesReply, PlacesRequest};
pub use plan::{PlanReply, PlanRequest, PlanSeedsReply, PlanSeedsRequest, SeedPlan, Straight};
pub use recover::{RecoverReply, RecoverRequest};
pub use resets::{ResetCosts, ResetsReply, ResetsRequest};
pub use walk::{BattleView, LegView, WalkOddsReply, WalkOddsRequest, WalkReply, WalkRequest};

use luckwright_request::Operation;

pub(super) const OPERATIONS: &[Operation] = &[
    Operation::of::<WalkRequest>().on_page(),
    Operation::of::<WalkOddsRequest>(),
    Operation::of::<RecoverRequest>().on_page(),
    Operation::of::<PlanRequest>().on_page(),
    Operation::of::<PlanSeedsRequest>(),
    Operation::of::<ResetsRequest>(),
    Operation::of::<LeteRequest>(),
    Operation::of::<PlacesRequest>(),
];
