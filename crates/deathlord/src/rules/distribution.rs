use std::fmt;
use std::ops::RangeInclusive;

use luckwright_core::Odds;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a value is drawn from its range. Nobody has published the game's way, so any answer that
/// uses one of these is assumed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Distribution {
    /// Every value is as likely as any other.
    #[default]
    Flat,
    /// The sum of two dice, as alike as can be, that together span the range.
    TwoDice,
    /// The sum of three such dice: 3d6 for a range of 3 to 18.
    ThreeDice,
}

impl Distribution {
    /// Every distribution on offer.
    pub const ALL: [Self; 3] = [Self::Flat, Self::TwoDice, Self::ThreeDice];

    /// The assumption in words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Flat => "every value in a range is equally likely",
            Self::TwoDice => "a value is the sum of two dice that span its range",
            Self::ThreeDice => "a value is the sum of three dice that span its range",
        }
    }

    /// The odds that a value drawn from `range` is `wanted`.
    pub(crate) fn odds(self, range: RangeInclusive<u8>, wanted: impl Fn(u8) -> bool) -> Odds {
        let dice = match self {
            Self::Flat => 1,
            Self::TwoDice => 2,
            Self::ThreeDice => 3,
        };
        let span = range.end() - range.start();
        let mut sums = vec![*range.start()];
        for die in 0..dice {
            let top = (span + die) / dice;
            sums = sums.iter().flat_map(|sum| (0..=top).map(move |pips| sum + pips)).collect();
        }
        Odds::count(sums.into_iter().map(wanted))
    }
}

impl fmt::Display for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Flat => "flat",
            Self::TwoDice => "two-dice",
            Self::ThreeDice => "three-dice",
        })
    }
}
