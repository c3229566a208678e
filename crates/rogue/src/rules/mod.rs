//! What the game does with its draws: from a seed, what happens and why.

pub(crate) mod catalog;
pub(crate) mod combat;
pub mod create;
pub mod debug;
pub(crate) mod dice;
pub(crate) mod game;
pub(crate) mod hidden;
pub(crate) mod item;
pub mod level;
pub mod looks;
pub(crate) mod monster;
pub(crate) mod restore;
pub(crate) mod seed;
pub(crate) mod title;

pub use catalog::{Class, ItemName, Kind};
pub use dice::Draw;
pub use game::{KitItem, NewGame};
pub use item::Item;
pub use monster::Species;
pub use seed::{Build, Seed};
pub use title::Title;
