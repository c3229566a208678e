//! Fights: the player's blow, the monster's attack, and what a kill brings.
//!
//! The odds in `odds::fight` call the same functions for what a draw must reach and what follows.

mod attack;
mod blow;
mod foe;
mod player;
mod roll;
mod typed;

pub(crate) use self::attack::{
    DRAIN_PERCENT, DRAIN_SIDES, POISON, RANK_DRAIN_PERCENT, RANK_DRAIN_SIDES, gaze,
};
pub(crate) use self::blow::{Swing, strength_bonuses};
pub(crate) use self::foe::{Effect, Foe};
pub use self::player::{Player, Ring, Weapon};
pub(crate) use self::player::{least_experience, ring};
pub(crate) use self::roll::{Roll, hit_odds};
pub use self::typed::armor_class;
