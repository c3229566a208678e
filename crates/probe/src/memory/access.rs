//! Accesses to I/O and unmapped memory.

use schemars::JsonSchema;
use serde::Serialize;

/// An access to something that the given memory does not describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Access {
    /// What was touched.
    pub kind: AccessKind,
    /// Where it is.
    pub address: u32,
    /// The first instruction that touched it.
    pub pc: u32,
}

/// The kinds of [`Access`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AccessKind {
    /// A hardware register was read. It gave 0.
    IoRead,
    /// Memory of unknown contents was read. It gave 0.
    UnmappedRead,
    /// A hardware register was written. Nothing happened.
    IoWrite,
}
