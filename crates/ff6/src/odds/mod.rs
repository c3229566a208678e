//! Odds counted over the states that the game can reach: 60 frames, 256 seeds or 256 indexes.

#[doc(hidden)]
pub mod action;
pub mod battle;
pub mod census;
pub mod field;
mod independent;
#[doc(hidden)]
pub mod monsters;
