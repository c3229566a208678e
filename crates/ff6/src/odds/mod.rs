//! Odds counted over the states that the game can reach: 60 frames, or 256 seeds.

pub mod battle;
pub mod census;
pub mod field;
