//! The drifts of a player who loads in the Returners' hideout and holds Down until the map is left.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the party walks to the raft while Down is held. The drift then depends only on the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HoldDown {
    /// Someone wears Sprint Shoes.
    SprintShoes,
    /// Nobody does.
    NoSprintShoes,
}

impl HoldDown {
    /// How far the event index is past that seed on boarding, as measured in the whole game on
    /// Snes9x. `None` where holding Down does not get the party out.
    pub fn drift(self, seed: u8) -> Option<u8> {
        let drifts = match self {
            Self::SprintShoes => &SPRINTING,
            Self::NoSprintShoes => &WALKING,
        };
        Some(drifts[usize::from(seed)]).filter(|&drift| drift != NO)
    }

    /// `with Sprint Shoes` or `without Sprint Shoes`.
    pub fn shoes(self) -> &'static str {
        match self {
            Self::SprintShoes => "with Sprint Shoes",
            Self::NoSprintShoes => "without Sprint Shoes",
        }
    }
}

/// The party does not get out.
const NO: u8 = 0;

#[rustfmt::skip]
const SPRINTING: [u8; 256] = [
    12, 11, 12, 10, 19, 10, 12, 14, 12, 12, 11, 11, 14, 11, 18, 17,
    25, 10, 15, 11, 13, 10, 12, 11, 11, 10, 11, 13, 11, 20, 13, 14,
    13, 14, 11, 11, 12, 10, 12, 11, 12, 12, 12, 13, 12, 12, 11, 11,
    15, 12, 10, 11, 21, 10, 20, 14, 11, 24, 12, 16, 12, 12, 12, 13,
    12, 11, 13, 12, 12, 12, 13, 12, 11, 12, 19, 11, 12, 11, 13, 13,
    12, 12, 11, 11, 11, 10, 11, 14, 12, 17, 18, 15, 10, 11, 22, 15,
    14, 16, 18, 13, 12, 12, 11, 14, 10, 14, 12, 14, 13, 12, 12, 17,
    14, 12, 16, 12, 14, 13, 14, 12, 11, 12, 13, 18, 11, 11, 10, 12,
    14, 13, 11, 11, 10, 11, 14, 12, 20, 17, 20, 12, 17, 15, 13, 10,
    10, 10, 11, 10, 11, 10, 13, 14, 13, 12, 12, 12, 12, 33, 17, 13,
    12, 10, 12, 10, 12, 12, 12, NO, 10, 10, 10, 10, 19, 10, 20, 13,
    15, 10, 12, 12, 10, 14, 12, 13, 18, 11, 12, 10, 12, 11, 11, 10,
    10, 10, 10, 10, 12, 12, 12, 11, 12, 12, 12, 11, 10, 10, 10, 11,
    10, 11, 10, 10, 10, 10, 10, 12, 10, 11, 12, 12, 13, 11, 14, 10,
    14, 11, 12, 11, 11, 18, 12, 18, 25, 16, 22, 14, 17, 18, 12, 10,
    10, 18, 12, 14, 13, 12, 18, 11, 12, 11, 16, 10, 40, 16, 23, 11,
];

#[rustfmt::skip]
const WALKING: [u8; 256] = [
    24, 21, 21, 19, 23, 21, 38, 19, 30, 18, 24, 20, 21, 21, 23, 23,
    28, 19, 20, 18, 21, 24, 30, 18, 22, 24, 20, NO, 21, 29, 21, 24,
    23, 20, 21, 21, 19, 19, 19, 18, 21, 29, 19, 31, 21, 28, 27, 19,
    19, 26, 18, 32, 25, 27, 24, 20, 19, 26, 19, 20, 20, 21, 19, 22,
    22, 18, 20, 21, 20, 18, 24, 20, 26, 19, 23, 18, 21, 19, 19, 18,
    19, 19, 18, 18, 25, 21, 24, 21, 29, 21, 27, 25, 25, 25, 37, 28,
    26, 24, 26, 25, 24, 23, 22, 24, 24, 25, 24, 25, 25, 24, 23, 27,
    26, 21, 24, 19, 22, 21, 20, 19, 18, 21, 23, 25, 19, 18, 29, 18,
    18, 19, 20, 19, 18, 19, 18, 20, 26, 32, 27, 23, 32, 21, 18, 19,
    20, 18, 27, 18, 29, 20, 23, 21, 23, 23, 24, 23, 22, 36, 20, 18,
    25, 21, 19, 19, 23, 25, 23, NO, 18, 23, 24, 21, 22, 18, 24, 23,
    22, 21, 20, 32, 18, 30, 28, 30, 32, 28, 32, 26, 32, 23, 24, 22,
    22, 21, 19, 18, 25, 24, 24, 23, 21, 31, 24, 18, 18, 18, 21, 25,
    19, 25, 18, 22, 22, 18, 21, 19, 22, 23, 22, 19, 21, 18, 22, 18,
    24, 19, 23, 25, 21, 23, 23, 21, 28, 20, 26, 18, 23, 22, 19, 18,
    25, 25, 23, 22, 21, 20, 27, 19, 20, 22, 23, 20, 41, 20, 26, 23,
];
