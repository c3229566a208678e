//! The `probe` operations: find and run any game's own routine.

mod machine;
mod notes;
mod program;
mod questions;
mod reply;
mod scan;
mod setup;

pub use machine::{Kind, Machine, Segment};
pub use notes::{access_notes, algebra_doubt, analysis_notes};
pub use program::Program;
pub use questions::{CheckReply, CheckRequest, FindReply, FindRequest, RunReply, RunRequest};
pub use reply::{Reply, budget};
pub use scan::{RunKeys, ScanReply, ScanRequest, Scanned, ScannedRoutine, ShuffledTable};
pub use setup::{MAX_FILE_BYTES, apple_memory};

pub use crate::hex::ranges;
pub use crate::memory::nes::NamedBank;
pub use crate::scan::shuffled_tables;

use luckwright_request::{Descriptor, Operation};

/// All that the front ends need to know of this crate.
pub const DESCRIPTOR: Descriptor = Descriptor { operations: &[OPERATIONS], file_kinds: &[] };

const OPERATIONS: &[Operation] = &[
    Operation::of::<ScanRequest>(),
    Operation::of::<RunRequest>(),
    Operation::of::<FindRequest>(),
    Operation::of::<CheckRequest>(),
];
