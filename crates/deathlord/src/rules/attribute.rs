use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of a character's seven attributes.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Attribute {
    /// Strength.
    Str,
    /// Constitution.
    Con,
    /// Size.
    Siz,
    /// Intelligence.
    Int,
    /// Dexterity.
    Dex,
    /// Charisma.
    Cha,
    /// Power.
    Pow,
}

impl Attribute {
    /// All seven, in the game's order.
    pub const ALL: [Self; 7] =
        [Self::Str, Self::Con, Self::Siz, Self::Int, Self::Dex, Self::Cha, Self::Pow];

    /// What a value adds to a roll: -4 at 3, 0 at 10 and 11, +5 at 20 and 21.
    pub fn modifier(value: u8) -> i16 {
        (i16::from(value) - 10).div_euclid(2)
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["STR", "CON", "SIZ", "INT", "DEX", "CHA", "POW"][*self as usize])
    }
}
