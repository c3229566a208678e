//! The true chance of each item. A draw is a byte mod the range, so low values come up more often
//! than the game's tables intend.

mod band;
pub(crate) mod damage;
pub(crate) mod fight;
mod rounds;
mod setup;
mod states;
mod steady;
#[cfg(test)]
mod tests;
mod weakening;

use luckwright_core::Odds;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::dice::Dice;
use crate::rules::item;
use crate::rules::item::CLASS_WEIGHTS;
use crate::rules::{Class, Kind};

/// How often a random item is of one class, and of each of its kinds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ClassOdds {
    /// The class.
    pub class: Class,
    /// Its symbol on the map.
    pub symbol: char,
    /// Its nominal share of random items, in percent.
    pub weight: u8,
    /// Its true share, over the 256 values of `s0`.
    pub chance: Odds,
    /// Its kinds, in the game's order.
    pub kinds: Vec<KindOdds>,
}

/// How often a random item is of one kind.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct KindOdds {
    /// The game's number for the kind.
    pub kind: u8,
    /// Its name and figures.
    #[serde(flatten)]
    pub about: Kind,
    /// Its true share of its class, over the 256 values of `s0`.
    pub chance: Odds,
    /// Its true share of all random items, over the 65,536 values of `s0` and `s1`.
    pub overall: Odds,
}

/// The odds of every class that the dungeon makes at random, when food is not overdue.
pub fn catalog() -> Vec<ClassOdds> {
    let mut classes = CLASS_WEIGHTS;
    classes.sort();
    classes.into_iter().map(|(class, weight)| class_odds(class, weight)).collect()
}

fn class_odds(class: Class, weight: u8) -> ClassOdds {
    let of_class = Dice::over_a_byte(|dice| item::draw_class(dice) == class);
    let kinds = (0..).zip(class.kinds()).map(|(kind, &about)| {
        let chance = Dice::over_a_byte(|dice| item::draw_kind(dice, class) == kind);
        // The second draw reads s0 + s1 + 1, which takes each value once as s1 does.
        let overall = Odds::new(of_class.hits() * chance.hits(), 256 * 256);
        KindOdds { kind, about, chance, overall }
    });
    ClassOdds { class, symbol: class.symbol(), weight, chance: of_class, kinds: kinds.collect() }
}
