//! The `os9` operations, on disk images and bare module files.
//!
//! Each is a [`Question`] that travels with its image in an [`Inspect`] or an [`Edit`]. A caller
//! that has opened the image itself can put the question to it directly.

mod envelope;
mod files;
mod modules;

pub use envelope::{Edit, Edited, Emit, Inspect, Inspected, Planner, Question};
pub use files::{Extracted, GetReply, GetRequest, LsReply, LsRequest};
pub use modules::{
    IdentRequest, ModulesReply, PokeRequest, RepairRequest, RewriteReply, VerifyRequest,
};

use luckwright_request::{Descriptor, Operation};

/// All that the front ends need to know of this crate.
pub const DESCRIPTOR: Descriptor = Descriptor { operations: &[OPERATIONS], file_kinds: &[] };

const OPERATIONS: &[Operation] = &[
    Operation::of::<Inspect<LsRequest>>(),
    Operation::of::<Inspect<GetRequest>>(),
    Operation::of::<Inspect<IdentRequest>>(),
    Operation::of::<Inspect<VerifyRequest>>(),
    Operation::of::<Edit<RepairRequest>>(),
    Operation::of::<Edit<PokeRequest>>(),
];
