//! The `ff6_verify` operations.

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[];
