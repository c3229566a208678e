//! The cheapest way to what a player wants, by waits, steps and resets.

pub mod chain;
pub(crate) mod press;
pub mod resets;
pub mod route;
pub mod wait;
