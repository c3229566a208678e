//! Levels: what they cost, the hit points they bring, and what they do for a thief.

use std::ops::RangeInclusive;

use luckwright_core::Odds;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::check::{Check, LOCKPICK_CAP, Reading};
use crate::rules::{Attribute, Class, Distribution};

/// The levels that a character can have.
pub const LEVELS: RangeInclusive<u8> = 1..=99;
/// The most levels that can wait for training.
pub const MAX_WAITING: u8 = 2;

/// The experience that it takes to earn `level` from the one before.
pub fn cost(level: u8) -> u16 {
    200 * (u16::from(level.saturating_sub(2) / 4) + 1).min(6)
}

/// One result of the hit-point roll at training.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Gain {
    /// The class's die.
    pub roll: u8,
    /// The hit points gained; `null` where roll and modifier total less than 1, since no source
    /// says what happens then.
    pub hp: Option<u16>,
    /// The odds of this roll.
    pub odds: Odds,
    /// The odds of this roll or a better one.
    pub at_least: Odds,
}

/// Every result of the hit-point roll, lowest first.
pub fn gains(class: Class, con: u8, distribution: Distribution) -> Vec<Gain> {
    let die = || 1..=class.hit_die();
    let gain = |roll| Gain {
        roll,
        hp: u16::try_from(i16::from(roll) + Attribute::modifier(con)).ok().filter(|&hp| hp >= 1),
        odds: distribution.odds(die(), |other| other == roll),
        at_least: distribution.odds(die(), |other| other >= roll),
    };
    die().map(gain).collect()
}

/// The mean of `gains`; `None` if one of them is unknown.
pub fn mean_gain(gains: &[Gain]) -> Option<f64> {
    let total = gains.first()?.odds.total();
    let weighted = gains.iter().map(|gain| Some(u64::from(gain.hp?) * gain.odds.hits()));
    Some(weighted.sum::<Option<u64>>()? as f64 / total as f64)
}

/// How a thief's lock picking goes with level, at a fixed DEX.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Career {
    /// The first level with a score of 97 or more.
    pub cap_level: u8,
    /// The levels at which the score is so high that the threshold wraps, if any.
    pub wraps: Option<RangeInclusive<u8>>,
}

impl Career {
    /// The career of a thief class; `None` for the others, whose level does not count.
    pub fn of(class: Class, dex: u8, reading: Reading) -> Option<Self> {
        if !class.is_thief() {
            return None;
        }
        let chance = |level| Check::Lockpick { class, level, dex }.chance(reading);
        let cap_level = LEVELS.into_iter().find(|&n| chance(n).score >= Some(LOCKPICK_CAP))?;
        let wrapping = || LEVELS.filter(|&level| chance(level).wraps());
        let wraps = wrapping().min().zip(wrapping().max()).map(|(first, last)| first..=last);
        Some(Self { cap_level, wraps })
    }
}
