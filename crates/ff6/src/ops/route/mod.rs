//! The operations on step routes.

mod book;
mod import;
mod lete;
mod places;
mod plan;
pub(crate) mod prepared;
mod recover;
mod resets;
mod seeds;
pub(crate) mod sheet;
mod walk;

pub use book::{BookFormat, BookReply, BookRequest};
pub use import::{ImportReply, ImportRequest};
pub use lete::{LeteReply, LeteRequest, LeteRide};
pub use places::{PlaceGroup, PlacesReply, PlacesRequest};
pub use plan::{PlanReply, PlanRequest, Straight};
pub use recover::{RecoverReply, RecoverRequest};
pub use resets::{ResetCosts, ResetsReply, ResetsRequest};
pub use seeds::{PlanSeedsReply, PlanSeedsRequest, Restart, SeedPlan};
pub use sheet::{BattleView, LegView};
pub use walk::{WalkOddsReply, WalkOddsRequest, WalkReply, WalkRequest};

use luckwright_request::Operation;

pub(super) const OPERATIONS: &[Operation] = &[
    Operation::of::<WalkRequest>().on_page(),
    Operation::of::<WalkOddsRequest>(),
    Operation::of::<RecoverRequest>().on_page(),
    Operation::of::<PlanRequest>().on_page(),
    Operation::of::<PlanSeedsRequest>().on_page(),
    Operation::of::<BookRequest>().on_page(),
    Operation::of::<ResetsRequest>(),
    Operation::of::<LeteRequest>(),
    Operation::of::<PlacesRequest>().on_page(),
    Operation::of::<ImportRequest>().on_page(),
];
