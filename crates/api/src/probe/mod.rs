//! The `probe` operations.

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[];
