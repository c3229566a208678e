//! The `os9` operations, on disk images and bare module files.
//!
//! Each is a [`Question`] that travels with its image in an [`Inspect`] or an [`Edit`]. A caller
//! that has opened the image itself can put the question to it directly.

mod envelope;
mod files;
mod modules;

pub use envelope::{Edit, Edited, Emit, Inspect, Inspected, Planner, Question};
pub use files::{Extracted, Extraction, Get, List, Listing};
pub use modules::{Ident, Modules, Poke, Repair, Rewrite, Verify};

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[
    Operation::of::<Inspect<List>>(),
    Operation::of::<Inspect<Get>>(),
    Operation::of::<Inspect<Ident>>(),
    Operation::of::<Inspect<Verify>>(),
    Operation::of::<Edit<Repair>>(),
    Operation::of::<Edit<Poke>>(),
];
