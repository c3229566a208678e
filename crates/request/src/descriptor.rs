use crate::{FileKind, Operation};

/// All that the front ends need to know of a game or tool.
#[derive(Debug)]
pub struct Descriptor {
    /// Its operations, in groups so that each of its modules can list its own.
    pub operations: &'static [&'static [Operation]],
    /// The kinds of TOML file that people write for it.
    pub file_kinds: &'static [FileKind],
}
