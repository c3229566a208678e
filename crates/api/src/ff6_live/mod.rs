//! The `ff6_live` operations.

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[];
