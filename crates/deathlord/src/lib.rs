//! The luck of Deathlord (Apple II, 1987): its checks, character creation, and saved parties.
//!
//! The rules come from published notes, not from the game's code, and the game's generator is
//! unpublished, so this crate has no `generator` and no `recover`. Odds here count the 256 values
//! of one random byte as equally likely.
//!
//! ```
//! use luckwright_deathlord::rules::Class;
//! use luckwright_deathlord::rules::check::{Check, Reading};
//!
//! let veteran = Check::Lockpick { class: Class::Ninja, level: 32, dex: 18 };
//! assert_eq!(veteran.chance(Reading::WIKI).odds.to_string(), "242/256 (94.5%)");
//! assert_eq!(veteran.chance(Reading::WALKTHROUGH).odds.to_string(), "14/256 (5.5%)");
//! ```

pub mod files;
pub mod odds;
pub mod plan;
pub mod rules;

// The typed requests gain a field with every new key, so programs outside this project speak JSON.
#[doc(hidden)]
pub mod ops;
