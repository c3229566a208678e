//! The operations on luck inside a fight.

mod monsters;
mod odds;
mod predict;
mod recover;
mod slots;
mod subject;

pub use monsters::{MonstersReply, MonstersRequest};
pub use odds::{ActionOddsReply, ActionOddsRequest, DelayOption, DelayPlan, OutcomeGroup};
pub use predict::{ActionReply, ActionRequest};
pub use recover::{
    ActionCalibration, ActionRecoverReply, ActionRecoverRequest, ActionTrial, SeriesFit,
};
pub use slots::{PrizeChance, SlotsPlan, SlotsQuestion, SlotsReply, SlotsRequest};
pub use subject::{ActionHeading, IndexOutcome};

use luckwright_request::Operation;

pub(super) const OPERATIONS: &[Operation] = &[
    Operation::of::<ActionRequest>().on_page(),
    Operation::of::<ActionOddsRequest>().on_page(),
    Operation::of::<ActionRecoverRequest>().on_page(),
    Operation::of::<SlotsRequest>().on_page(),
    Operation::of::<MonstersRequest>().on_page(),
];
