//! The user's own saved games.

pub mod save;
