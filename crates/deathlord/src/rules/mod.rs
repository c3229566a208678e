//! What the game does with a draw: its characters, and the checks that they make.

mod attribute;
pub mod check;
mod class;
mod distribution;
pub mod level;
pub mod party;
mod race;

pub use attribute::Attribute;
pub use class::{Alignment, Class, ClassMinimums};
pub use distribution::Distribution;
pub use race::Race;
