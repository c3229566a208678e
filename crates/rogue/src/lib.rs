//! The luck of Rogue for the Tandy Color Computer 3.

pub mod debug;
