//! The `rogue` operations.

mod level;
mod new_game;
mod patch;
mod recover;
mod reference;
mod rng;
mod save;
mod search;
mod seed;

pub use level::{LevelReply, LevelRequest, PlacedItem, PlacedMonster, Thing};
pub use new_game::{NewGameReply, NewGameRequest, Tables};
pub use patch::{PatchReply, PatchRequest};
pub use recover::{RecoverReply, RecoverRequest};
pub use reference::{
    CreateReply, CreateRequest, DebugReply, DebugRequest, ItemsReply, ItemsRequest, Pools,
};
pub use rng::{RngOp, RngReply, RngRequest};
pub use save::{
    DataFile, Identified, SaveReply, SaveRequest, SavedGame, SetDebugReply, SetDebugRequest,
};
pub use search::{ConditionOdds, Match, SearchReply, SearchRequest};
pub use seed::{SeedFields, SeedInput};

use crate::Operation;
use crate::os9::Edit;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<ItemsRequest>(),
    Operation::of::<RngRequest>(),
    Operation::of::<NewGameRequest>(),
    Operation::of::<LevelRequest>(),
    Operation::of::<RecoverRequest>(),
    Operation::of::<SearchRequest>(),
    Operation::of::<SaveRequest>(),
    Operation::of::<SetDebugRequest>(),
    Operation::of::<DebugRequest>(),
    Operation::of::<CreateRequest>(),
    Operation::of::<Edit<PatchRequest>>(),
];

/// How many seeds a reply lists unless asked otherwise.
const DEFAULT_LIMIT: usize = 20;

/// A key that this request cannot do without.
fn required<T>(value: Option<T>, key: &str) -> luckwright_core::Result<T> {
    value.ok_or_else(|| {
        luckwright_core::Error::new(format!("`{key}` is missing")).with_help("add it").at(key)
    })
}
