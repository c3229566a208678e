//! The user's own ROM and saves.

pub mod rom;
pub mod save;
