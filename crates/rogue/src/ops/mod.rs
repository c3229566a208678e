//! The `rogue` operations.

mod character;
mod conditions;
mod fight;
mod keys;
mod level;
mod new_game;
mod next;
mod patch;
mod play;
mod recover;
mod reference;
mod rng;
mod save;
mod search;
mod seed;

pub use crate::rules::combat::{Player, Ring, Weapon, armor_class};
pub use crate::wording::{percent, thousands};
pub use character::Character;
pub use conditions::{ConditionOdds, Conditions, LevelSummary};
pub use fight::{
    Cost, FightOdds, FightReply, FightRequest, Gear, GearChoice, RoundOdds, WorkingLine,
};
pub use level::{LevelReply, LevelRequest, PlacedItem, PlacedMonster, Thing};
pub use new_game::{NewGameReply, NewGameRequest, Tables};
pub use next::{NextLevel, NextReply, NextRequest};
pub use patch::{PatchReply, PatchRequest};
pub use play::{PlayReply, PlayRequest, Played};
pub use recover::{RecoverReply, RecoverRequest};
pub use reference::{
    CreateReply, CreateRequest, DebugReply, DebugRequest, ItemsReply, ItemsRequest, Pools,
};
pub use rng::{RngOp, RngReply, RngRequest};
pub use save::{
    DataFile, FullMap, Identified, PackItem, SaveChoice, SaveReply, SaveRequest, SavedGame,
    Searching, SetDebugReply, SetDebugRequest,
};
pub use search::{Match, SearchReply, SearchRequest};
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
    Operation::of::<FightRequest>().on_page(),
    Operation::of::<NextRequest>().on_page(),
    Operation::of::<PlayRequest>(),
    Operation::of::<SetDebugRequest>(),
    Operation::of::<DebugRequest>().on_page(),
    Operation::of::<CreateRequest>().on_page(),
    Operation::of::<Edit<PatchRequest>>().on_page(),
];
