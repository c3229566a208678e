use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use luckwright_core::{Error, Result, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::Attribute;

/// A race; `race as u8` is its code at $FD5A. It is read by its Japanese or Western name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Race {
    /// Human.
    Human,
    /// Elf.
    Toshi,
    /// Half-elf.
    Nintoshi,
    /// Dwarf.
    Kobito,
    /// Gnome.
    Gnome,
    /// Halfling.
    Obake,
    /// Troll.
    Troll,
    /// Ogre.
    Ogre,
}

/// The game's name, the usual Western name, then other names in use.
const NAMES: [&[&str]; 8] = [
    &["Human", "human"],
    &["Toshi", "elf"],
    &["Nintoshi", "half-elf"],
    &["Kobito", "dwarf"],
    &["Gnome", "gnome"],
    &["Obake", "halfling", "dark elf", "drow"],
    &["Troll", "troll", "orc"],
    &["Ogre", "ogre", "half-orc"],
];

/// The least and greatest STR, CON, SIZ, INT, DEX, CHA and POW of a new character.
const RANGES: [[(u8, u8); 7]; 8] = [
    [(3, 18), (3, 18), (8, 18), (3, 18), (3, 18), (3, 18), (3, 18)],
    [(3, 13), (3, 13), (3, 12), (8, 19), (8, 19), (7, 18), (8, 19)],
    [(3, 15), (3, 15), (5, 14), (6, 18), (6, 18), (5, 18), (5, 18)],
    [(8, 19), (8, 19), (3, 8), (3, 16), (3, 16), (3, 16), (3, 16)],
    [(5, 18), (8, 18), (3, 6), (3, 17), (6, 18), (3, 16), (3, 17)],
    [(3, 15), (3, 16), (3, 7), (3, 14), (8, 20), (3, 14), (3, 18)],
    [(11, 21), (11, 20), (13, 21), (3, 11), (3, 13), (3, 9), (3, 12)],
    [(8, 19), (8, 19), (11, 19), (3, 13), (3, 13), (3, 11), (3, 14)],
];

impl Race {
    /// All eight, in the order of their codes.
    pub const ALL: [Self; 8] = [
        Self::Human,
        Self::Toshi,
        Self::Nintoshi,
        Self::Kobito,
        Self::Gnome,
        Self::Obake,
        Self::Troll,
        Self::Ogre,
    ];

    /// The game's own name, such as `Kobito`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize][0]
    }

    /// The usual Western name, such as `dwarf`.
    pub fn western_name(self) -> &'static str {
        NAMES[self as usize][1]
    }

    /// The values that a new character can roll: the tables at $70A1 and $70E1 during creation.
    pub fn range(self, attribute: Attribute) -> RangeInclusive<u8> {
        let (least, greatest) = RANGES[self as usize][attribute as usize];
        least..=greatest
    }

    /// A search succeeds on a random byte below this.
    pub fn search_threshold(self) -> u8 {
        [0x58, 0x96, 0x80, 0xAF, 0xAF, 0x64, 0x4B, 0x4B][self as usize]
    }
}

impl FromStr for Race {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        by_any_name("race", typed, Self::ALL.map(|race| (race, NAMES[race as usize])))
    }
}

impl<'de> Deserialize<'de> for Race {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::into_serde)
    }
}

impl TryFrom<String> for Race {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self> {
        typed.parse()
    }
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Looks up any name of a value. A far miss lists the first names only, since all are too many.
pub(crate) fn by_any_name<T: Copy, const N: usize>(
    what: &str,
    typed: &str,
    values: [(T, &[&str]); N],
) -> Result<T> {
    let all = || values.iter().flat_map(|&(value, names)| names.iter().map(move |&n| (n, value)));
    names::lookup(what, typed, all()).map_err(|error| {
        match names::suggest(typed, all().map(|(name, _)| name)) {
            Some(_) => error,
            None => names::unknown(what, typed, values.map(|(_, names)| names[0])),
        }
    })
}
