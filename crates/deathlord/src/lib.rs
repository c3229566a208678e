//! The luck of Deathlord (Apple II, 1987): its checks, character creation, and saved parties.
//!
//! The rules come from published notes, not from the game's code, and the game's generator is
//! unpublished. Odds here count the 256 values of one random byte as equally likely.
//!
//! ```
//! use luckwright_deathlord::Class;
//! use luckwright_deathlord::check::{Check, Reading};
//!
//! let veteran = Check::Lockpick { class: Class::Ninja, level: 32, dex: 18 };
//! assert_eq!(veteran.chance(Reading::WIKI).odds.to_string(), "242/256 (94.5%)");
//! assert_eq!(veteran.chance(Reading::WALKTHROUGH).odds.to_string(), "14/256 (5.5%)");
//! ```

mod attribute;
pub mod check;
mod class;
mod distribution;
pub mod level;
pub mod odds;
pub mod party;
pub mod plan;
mod race;
pub mod reroll;
pub mod save;
pub mod snapshot;

pub use attribute::Attribute;
pub use class::{Alignment, Class, ClassMinimums};
pub use distribution::Distribution;
pub use race::Race;
