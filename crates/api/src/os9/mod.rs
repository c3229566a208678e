//! The `os9` operations.

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[];
