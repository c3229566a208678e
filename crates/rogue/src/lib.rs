//! The luck of Rogue for the Tandy Color Computer 3 (Epyx, 1986): which colour is which potion,
//! what a level holds, and which of the game's few million starts a player is in.
//!
//! ```
//! use luckwright_core::Silent;
//! use luckwright_rogue::recover::{Clue, Scope, recover};
//! use luckwright_rogue::rules::{Class, NewGame};
//!
//! let seen = [Clue::title("A scroll titled 'xi kam daqe voqxu'")?];
//! let found = recover(&seen, &Scope::default(), 1, &Silent)?;
//! assert_eq!(found.seeds[0].to_string(), "retail-cfb7-03");
//!
//! let game = NewGame::start(found.seeds[0]);
//! assert_eq!(game.looks.of(Class::Potion)[5], "red"); // kind 5 is healing
//! # Ok::<(), luckwright_core::Error>(())
//! ```

pub mod files;
pub mod generator;
pub mod odds;
pub mod plan;
pub mod recover;
pub mod rules;
mod space;
mod wording;

// The typed requests gain a field with every new key, so programs outside this project speak JSON.
#[doc(hidden)]
pub mod ops;
