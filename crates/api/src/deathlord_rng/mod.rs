//! The `deathlord_rng` operations.

use crate::Operation;

pub(crate) const OPERATIONS: &[Operation] = &[];
