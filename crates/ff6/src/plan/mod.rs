//! The cheapest way to what a player wants, by waits, steps and resets.

pub mod chain;
#[doc(hidden)]
pub mod delay;
pub(crate) mod press;
pub mod resets;
pub mod route;
#[doc(hidden)]
pub mod slots;
pub mod wait;
