//! The `probe` operations: run any game's own routine.

mod program;
mod questions;
mod source;

pub use program::{Program, Segment};
pub use questions::{
    CheckReply, CheckRequest, FindReply, FindRequest, Reply, RunReply, RunRequest,
};
pub(crate) use questions::{access_notes, algebra_doubt, budget};
pub(crate) use source::apple_memory;
pub use source::{Kind, MAX_FILE_BYTES, is_snes_state};

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<RunRequest>(),
    Operation::of::<FindRequest>(),
    Operation::of::<CheckRequest>(),
];
