//! The user's own disks, exports and emulator states.

pub mod save;
pub mod snapshot;
