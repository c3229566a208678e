//! The `page` operations.

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[];
