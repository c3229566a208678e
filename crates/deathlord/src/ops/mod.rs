//! The `deathlord` operations.

mod advice;
mod catalog;
mod check;
mod level_up;
mod page;
mod party;
mod readings;
mod reroll;
pub mod rng;
mod search;
mod table;

pub use advice::Assignment;
pub use catalog::{CatalogReply, CatalogRequest, ClassEntry, DistributionEntry, RaceEntry};
pub use check::{CheckKind, CheckReply, CheckRequest, Outcome};
pub use level_up::{GainOdds, LevelUpReply, LevelUpRequest};
pub use party::{MemberOdds, PartyReply, PartyRequest, Picking};
pub use readings::{Account, ReadingOptions};
pub use reroll::{RaceOdds, RerollAlternative, RerollReply, RerollRequest};
pub use search::{Doubt, SearchReply, SearchRequest, Searcher, Until};
pub use table::{Grid, GridRow, TableKind, TableReply, TableRequest};

use crate::odds::Tries;
use luckwright_core::Odds;

use luckwright_request::{Descriptor, FileKind, Operation};

/// All that the front ends need to know of this crate.
pub const DESCRIPTOR: Descriptor = Descriptor { operations: &[OPERATIONS], file_kinds: FILE_KINDS };

const OPERATIONS: &[Operation] = &[
    Operation::of::<CheckRequest>().on_page(),
    Operation::of::<TableRequest>(),
    Operation::of::<PartyRequest>().on_page(),
    Operation::of::<SearchRequest>(),
    Operation::of::<RerollRequest>(),
    Operation::of::<LevelUpRequest>(),
    Operation::of::<CatalogRequest>().on_page(),
    Operation::of::<rng::RngRequest>(),
    Operation::of::<page::OpenParty>().only_on_page(),
];

const FILE_KINDS: &[FileKind] =
    &[FileKind::of::<PartyRequest>("deathlord-party").on_page(page::party_keys)];

/// The tries that make a check all but sure.
fn check_tries(odds: Odds) -> [Tries; 3] {
    [90, 95, 99].map(|percent| Tries::needed(odds, percent))
}

/// The same for re-rolls and reloads, which can be so many that the median matters.
fn reroll_tries(odds: Odds) -> [Tries; 3] {
    [50, 90, 99].map(|percent| Tries::needed(odds, percent))
}
