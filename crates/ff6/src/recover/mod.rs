//! From what a player saw to the state that the game was in.

pub(crate) mod action;
pub mod battle;
pub mod field;
