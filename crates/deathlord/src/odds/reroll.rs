//! Making a character: the odds that one roll of the attributes is good enough.

use std::collections::BTreeMap;

use luckwright_core::Odds;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::{Attribute, Class, ClassMinimums, Distribution, Race};

/// What a roll must reach to be kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wish {
    /// The least value of each attribute that matters.
    pub at_least: BTreeMap<Attribute, u8>,
    /// A class that the character must be able to take.
    pub class: Option<Class>,
    /// Whose list of class minimums to follow.
    pub class_minimums: ClassMinimums,
    /// Also ask what Relorded's re-roller does: STR, CON, INT and DEX within 1 of the maximum.
    pub relorded: bool,
}

/// One attribute that a roll must reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Need {
    /// Which attribute.
    pub attribute: Attribute,
    /// The least value that will do.
    pub at_least: u8,
    /// The least that the race rolls.
    pub min: u8,
    /// The most that the race rolls.
    pub max: u8,
    /// The odds that one roll reaches it.
    pub odds: Odds,
}

/// How a wish fares with one race.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// The attributes that matter, in the game's order.
    pub needs: Vec<Need>,
    /// Each reason why no roll will do; empty if some roll will.
    pub obstacles: Vec<String>,
    /// The odds that one roll will do, taking the attributes to be independent.
    pub odds: Odds,
}

impl Wish {
    /// How the wish fares with `race`, if attributes follow `distribution`.
    pub fn prospect(&self, race: Race, distribution: Distribution) -> Prospect {
        let need = |attribute| {
            let at_least = self.least(race, attribute)?;
            let range = race.range(attribute);
            let (min, max) = (*range.start(), *range.end());
            let odds = distribution.odds(range, |value| value >= at_least);
            Some(Need { attribute, at_least, min, max, odds })
        };
        let needs: Vec<Need> = Attribute::ALL.into_iter().filter_map(need).collect();
        let barred = self.class.filter(|class| !class.admits(race));
        let barred = barred.map(|class| format!("the {class} class is closed to the {race} race"));
        let short = needs.iter().filter(|need| need.at_least > need.max).map(|need| {
            let Need { attribute, at_least, max, .. } = need;
            format!("{attribute} {at_least} is needed, but the {race} maximum is {max}")
        });
        let obstacles: Vec<String> = barred.into_iter().chain(short).collect();
        // Seven attributes of at most 216 cases each stay far below 2^64.
        let hits = needs.iter().map(|need| need.odds.hits()).product();
        let total = needs.iter().map(|need| need.odds.total()).product();
        let odds = Odds::new(if obstacles.is_empty() { hits } else { 0 }, total);
        Prospect { needs, obstacles, odds }
    }

    fn least(&self, race: Race, attribute: Attribute) -> Option<u8> {
        use Attribute::{Con, Dex, Int, Str};
        let minimums = self.class.map_or(&[][..], |class| class.minimums(self.class_minimums));
        let for_class = minimums.iter().find(|(which, _)| *which == attribute).map(|&(_, n)| n);
        let for_relorded = (self.relorded && matches!(attribute, Str | Con | Int | Dex))
            .then(|| race.range(attribute).end() - 1);
        self.at_least.get(&attribute).copied().max(for_class).max(for_relorded)
    }
}
