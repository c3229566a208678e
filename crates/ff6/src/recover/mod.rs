//! From what a player saw to the state that the game was in.

pub mod battle;
pub mod field;
