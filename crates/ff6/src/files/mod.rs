//! The user's own ROM and saves.

pub(crate) mod battle_ram;
pub(crate) mod characters;
pub(crate) mod encrouter;
pub(crate) mod game;
pub mod rom;
pub mod save;
