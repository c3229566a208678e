//! The points on which the published notes differ, as options, and which readings to show.

use std::fmt;

use crate::rules::check::{Cap, Overflow, Reading};
use luckwright_core::{Locate, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Said wherever the two sources give different answers.
pub(super) const DISAGREEMENT: &str = "The sources disagree on lock picking. The Relorded wiki, \
    whose author read the code, adds 3 for each point of DEX over 12 and limits the score to 97. \
    The walkthrough adds 2 and has no limit, so a score of 103 or more wraps round.";

/// Said wherever a score is too high for the sources to cover.
pub(super) const BEYOND_THE_NOTES: &str =
    "No source covers a score above 127; it is assumed to wrap as lower ones do.";

/// How to read the notes. What is left out follows the wiki.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReadingOptions {
    /// What each point of DEX over 12 adds in lock picking: 3 (wiki) or 2 (walkthrough).
    pub dex_factor: Option<u8>,
    /// When lock picking is limited to 97.
    pub cap: Option<Cap>,
    /// Whether the bit dropped in scaling joins the sum, adding 1 for an odd score.
    pub carry: bool,
    /// Whether a byte equal to the threshold succeeds.
    pub inclusive: bool,
    /// Whether searches always succeed, as in Deathlord Relorded.
    pub relorded: bool,
    /// What to assume of a monster's score above 100. Left out, such odds are unknown.
    pub overflow: Option<Overflow>,
}

impl ReadingOptions {
    pub(super) fn reading(self) -> Result<Reading> {
        let mut reading = Reading::WIKI;
        if let Some(factor) = self.dex_factor {
            reading.dex_factor = number::within(factor, 2..=3).at("dex_factor")?;
        }
        reading.cap = self.cap.unwrap_or(reading.cap);
        reading.overflow = self.overflow.unwrap_or(reading.overflow);
        (reading.carry, reading.inclusive) = (self.carry, self.inclusive);
        reading.relorded = self.relorded;
        Ok(reading)
    }

    /// These options, with `fallback` wherever they are silent.
    pub(super) fn or(self, fallback: Self) -> Self {
        Self {
            dex_factor: self.dex_factor.or(fallback.dex_factor),
            cap: self.cap.or(fallback.cap),
            carry: self.carry || fallback.carry,
            inclusive: self.inclusive || fallback.inclusive,
            relorded: self.relorded || fallback.relorded,
            overflow: self.overflow.or(fallback.overflow),
        }
    }
}

/// Whose account an answer follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Account {
    /// The sources agree.
    Published,
    /// The Relorded wiki's lock picking.
    Wiki,
    /// The walkthrough's lock picking.
    Walkthrough,
    /// A mix of `dex_factor` and `cap` that neither gives.
    Custom,
    /// Relorded's search.
    Relorded,
    /// A monster's score above 100 is taken to be limited.
    IfLimited,
    /// A monster's score above 100 is taken to wrap.
    IfWrapped,
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Published => "published",
            Self::Wiki => "wiki",
            Self::Walkthrough => "walkthrough",
            Self::Custom => "custom",
            Self::Relorded => "Relorded",
            Self::IfLimited => "if limited",
            Self::IfWrapped => "if wrapped",
        })
    }
}

/// The chosen way of picking locks, then each source's that is not the same.
pub(super) fn of_picking(chosen: Reading) -> Vec<(Account, Reading)> {
    let mut readings = vec![
        (Account::Wiki, chosen.picking_as(Reading::WIKI)),
        (Account::Walkthrough, chosen.picking_as(Reading::WALKTHROUGH)),
    ];
    match readings.iter().position(|&(_, reading)| reading == chosen) {
        Some(place) => readings.swap(0, place),
        None => readings.insert(0, (Account::Custom, chosen)),
    }
    readings
}
