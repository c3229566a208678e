//! The user's own ROM and saves.

pub(crate) mod encrouter;
pub(crate) mod game;
pub mod rom;
pub mod save;
