//! The `probe` operations: run any game's own routine.

mod program;
mod questions;
mod source;

pub use program::{Program, Segment};
pub use questions::{
    CheckReply, CheckRequest, FindReply, FindRequest, Reply, RunReply, RunRequest,
};
pub use questions::{access_notes, algebra_doubt, budget};
pub use source::apple_memory;
pub use source::{Kind, MAX_FILE_BYTES};

use luckwright_request::{Descriptor, Operation};

/// All that the front ends need to know of this crate.
pub const DESCRIPTOR: Descriptor = Descriptor { operations: &[OPERATIONS], file_kinds: &[] };

const OPERATIONS: &[Operation] = &[
    Operation::of::<RunRequest>().on_page(),
    Operation::of::<FindRequest>(),
    Operation::of::<CheckRequest>(),
];
