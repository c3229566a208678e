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

use luckwright_os9::ops::Edit;
use luckwright_request::{Descriptor, Operation};

/// All that the front ends need to know of this crate.
pub const DESCRIPTOR: Descriptor = Descriptor { operations: &[OPERATIONS], file_kinds: &[] };

const OPERATIONS: &[Operation] = &[
    Operation::of::<ItemsRequest>().on_page(),
    Operation::of::<RngRequest>().on_page(),
    Operation::of::<NewGameRequest>().on_page(),
    Operation::of::<LevelRequest>().on_page(),
    Operation::of::<RecoverRequest>().on_page(),
    Operation::of::<SearchRequest>(),
    Operation::of::<SaveRequest>().on_page(),
    Operation::of::<SetDebugRequest>(),
    Operation::of::<DebugRequest>().on_page(),
    Operation::of::<CreateRequest>().on_page(),
    Operation::of::<Edit<PatchRequest>>().on_page(),
];

/// How many seeds a reply lists unless asked otherwise.
const DEFAULT_LIMIT: usize = 20;

/// A key that this request cannot do without.
fn required<T>(value: Option<T>, key: &str) -> luckwright_core::Result<T> {
    value.ok_or_else(|| {
        luckwright_core::Error::missing(key).reworded(format!("`{key}` is missing")).at(key)
    })
}
