//! The start of a game: from the seed to the moment level 1 is built.

use std::ops::RangeInclusive;

use luckwright_core::{NoTrace, Result, Trace};
use schemars::JsonSchema;
use serde::Serialize;

use crate::generator::Rng;
use crate::rules::Seed;
use crate::rules::dice::{Dice, Draw};
use crate::rules::level::{Level, Setting};
use crate::rules::looks;
use crate::rules::looks::{Deal, Looks, Pool};

/// How many arrows a game can start with.
pub(crate) const ARROWS: RangeInclusive<u8> = 25..=39;

/// All that a seed decides before level 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewGame {
    /// The seed.
    pub seed: Seed,
    /// What each kind of item looks like.
    pub looks: Looks,
    /// The arrows in the pack; the rest of the kit never varies.
    pub arrows: u8,
    /// The generator from which level 1 is built.
    pub state_after_kit: Rng,
}

/// An item of the starting pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct KitItem {
    /// Its letter in the pack.
    pub letter: char,
    /// What it is.
    pub name: String,
}

/// The part of a new game that follows the titles.
pub(crate) struct Outfit {
    pub(crate) deal: Deal,
    pub(crate) arrows: u8,
    pub(crate) state: Rng,
}

impl Outfit {
    pub(crate) fn after_titles(rng: Rng) -> Self {
        Self::draw(&mut Dice::new(rng, &mut NoTrace))
    }

    #[inline(always)]
    fn draw(dice: &mut Dice<'_, impl Trace<Draw>>) -> Self {
        let deal = [Pool::Colours.deal(dice), Pool::Stones.deal(dice), Pool::Materials.deal(dice)];
        dice.about("kit", None);
        dice.rnd(8, "thrown away");
        let arrows = dice.rnd(ARROWS.len() as u8, "arrows - 25") + ARROWS.start();
        Self { deal, arrows, state: dice.rng }
    }
}

impl NewGame {
    /// Starts the game of `seed`.
    pub fn start(seed: Seed) -> Self {
        Self::explain(seed, &mut NoTrace)
    }

    /// Starts the game of `seed`, reporting each of its few hundred draws.
    pub fn explain(seed: Seed, trace: &mut impl Trace<Draw>) -> Self {
        let mut dice = Dice::new(seed.rng(), trace);
        let titles = looks::draw_titles(&mut dice);
        let Outfit { deal, arrows, state } = Outfit::draw(&mut dice);
        Self { seed, looks: Looks { titles, deal }, arrows, state_after_kit: state }
    }

    /// Level 1, if no key is pressed while it opens.
    ///
    /// # Errors
    /// As for [`Level::build`].
    pub fn first_level(&self) -> Result<Level> {
        Level::build(self.state_after_kit, Setting::new(self.seed.build, 1))
    }

    /// The starting pack.
    pub fn kit(&self) -> Vec<KitItem> {
        let arrows = format!("{} +0,+0 arrows", self.arrows);
        let names =
            ["1 ration", "+1 ring mail (worn)", "+1,+1 mace (wielded)", "+1,+0 short bow", &arrows];
        ('a'..).zip(names).map(|(letter, name)| KitItem { letter, name: name.to_owned() }).collect()
    }
}
