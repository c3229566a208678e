//! The luck of Rogue for the Tandy Color Computer 3 (Epyx, 1986): which colour is which potion,
//! what a level holds, and which of the game's few million starts a player is in.
//!
//! ```
//! use luckwright_core::Silent;
//! use luckwright_rogue::recover::{Clue, Scope, recover};
//! use luckwright_rogue::{Class, NewGame};
//!
//! let seen = [Clue::title("A scroll titled 'xi kam daqe voqxu'")?];
//! let found = recover(&seen, &Scope::default(), 1, &Silent)?;
//! assert_eq!(found.seeds[0].to_string(), "retail-cfb7-03");
//!
//! let game = NewGame::start(found.seeds[0]);
//! assert_eq!(game.looks.of(Class::Potion)[5], "red"); // kind 5 is healing
//! # Ok::<(), luckwright_core::Error>(())
//! ```

mod catalog;
pub mod create;
pub mod debug;
mod dice;
mod game;
pub mod generator;
mod item;
pub mod level;
pub mod looks;
mod monster;
pub mod odds;
pub mod recover;
pub mod save;
pub mod search;
mod seed;
mod space;
mod title;
mod wording;

pub use catalog::{Class, ItemName, Kind};
pub use dice::Draw;
pub use game::{KitItem, NewGame};
pub use item::Item;
pub use monster::Species;
pub use seed::{Build, Seed};
pub use title::Title;
