use std::fmt;
use std::str::FromStr;

use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::Attribute;
use crate::rules::Attribute::{Cha, Con, Dex, Int, Pow, Str};
use crate::rules::Race;
use crate::rules::Race::{Gnome, Human, Nintoshi, Obake, Ogre, Toshi, Troll};
use crate::rules::race::by_any_name;

/// A class; `class as u8` is its code at $FD60. It is read by its Japanese or Western name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Class {
    /// Fighter.
    Senshi,
    /// Paladin.
    Kishi,
    /// Ranger.
    Ryoshi,
    /// Barbarian.
    Yabanjin,
    /// Berserker.
    Kichigai,
    /// Samurai.
    Samurai,
    /// Dark knight.
    Ronin,
    /// Thief.
    Yakuza,
    /// Assassin.
    Ansatsusha,
    /// Ninja.
    Ninja,
    /// Monk.
    Shukenja,
    /// Priest.
    Shisai,
    /// Druid.
    Shizen,
    /// Wizard.
    Mahotsukai,
    /// Illusionist.
    Genkai,
    /// Peasant.
    Kosaku,
}

/// An alignment; `alignment as u8` is its code at $FDC6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Alignment {
    /// Cannot share a party with the evil.
    Good,
    /// Can join any party.
    Neutral,
    /// Cannot share a party with the good.
    Evil,
}

/// Whose list of class minimums to follow. The walkthrough's author published two that differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ClassMinimums {
    /// The walkthrough's table.
    #[default]
    Table,
    /// His re-rolling script, which differs for Kishi, Samurai, Ronin and Shizen.
    Script,
}

/// The game's name, the usual Western name, then other names in use.
const NAMES: [&[&str]; 16] = [
    &["Senshi", "fighter"],
    &["Kishi", "paladin"],
    &["Ryoshi", "ranger"],
    &["Yabanjin", "barbarian"],
    &["Kichigai", "berserker"],
    &["Samurai", "samurai"],
    &["Ronin", "dark knight"],
    &["Yakuza", "thief"],
    &["Ansatsusha", "assassin"],
    &["Ninja", "ninja"],
    &["Shukenja", "monk"],
    &["Shisai", "priest"],
    &["Shizen", "druid"],
    &["Mahotsukai", "wizard", "magician"],
    &["Genkai", "illusionist"],
    &["Kosaku", "peasant"],
];

impl Class {
    /// All sixteen, in the order of their codes.
    pub const ALL: [Self; 16] = [
        Self::Senshi,
        Self::Kishi,
        Self::Ryoshi,
        Self::Yabanjin,
        Self::Kichigai,
        Self::Samurai,
        Self::Ronin,
        Self::Yakuza,
        Self::Ansatsusha,
        Self::Ninja,
        Self::Shukenja,
        Self::Shisai,
        Self::Shizen,
        Self::Mahotsukai,
        Self::Genkai,
        Self::Kosaku,
    ];

    /// The game's own name, such as `Yakuza`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize][0]
    }

    /// The usual Western name, such as `thief`.
    pub fn western_name(self) -> &'static str {
        NAMES[self as usize][1]
    }

    /// Whether lock picking improves with level.
    pub fn is_thief(self) -> bool {
        matches!(self, Self::Yakuza | Self::Ansatsusha | Self::Ninja | Self::Shukenja)
    }

    /// The faces of the die rolled for hit points at each new level.
    pub fn hit_die(self) -> u8 {
        [10, 8, 9, 12, 11, 9, 8, 6, 6, 7, 5, 8, 8, 4, 4, 6][self as usize]
    }

    /// The alignments that may take the class.
    pub fn alignments(self) -> &'static [Alignment] {
        use Alignment::{Evil, Good, Neutral};
        match self {
            Self::Kishi | Self::Shukenja => &[Good],
            Self::Ronin | Self::Ansatsusha | Self::Ninja => &[Evil],
            Self::Shisai => &[Good, Evil],
            Self::Shizen => &[Neutral],
            _ => &[Good, Neutral, Evil],
        }
    }

    /// Whether `race` may take the class.
    pub fn admits(self, race: Race) -> bool {
        let human_or_elf = matches!(race, Human | Toshi | Nintoshi);
        match self {
            Self::Kishi | Self::Ryoshi | Self::Shukenja | Self::Mahotsukai => human_or_elf,
            Self::Yabanjin | Self::Kichigai => race != Toshi,
            Self::Samurai => human_or_elf || matches!(race, Obake | Ogre),
            Self::Ninja => human_or_elf || race == Obake,
            Self::Shizen => race != Troll,
            Self::Genkai => human_or_elf || race == Gnome,
            _ => true,
        }
    }

    /// The least attributes that the class asks for.
    pub fn minimums(self, source: ClassMinimums) -> &'static [(Attribute, u8)] {
        let script = source == ClassMinimums::Script;
        match self {
            Self::Senshi => &[(Str, 11), (Dex, 9)],
            Self::Kishi if script => &[(Str, 11), (Con, 13), (Int, 11), (Dex, 11), (Pow, 13)],
            Self::Kishi => &[(Str, 11), (Con, 13), (Int, 11), (Dex, 11), (Cha, 13)],
            Self::Ryoshi => &[(Str, 11), (Con, 13), (Int, 11), (Dex, 11)],
            Self::Yabanjin => &[(Str, 13), (Con, 13)],
            Self::Kichigai => &[(Str, 13), (Dex, 11)],
            Self::Samurai if script => &[(Str, 11), (Con, 11), (Int, 11), (Dex, 13)],
            Self::Samurai => &[(Str, 11), (Con, 11), (Dex, 13)],
            Self::Ronin if script => &[(Str, 13), (Con, 11), (Dex, 11)],
            Self::Ronin => &[(Str, 13), (Con, 11), (Int, 11), (Dex, 11)],
            Self::Yakuza => &[(Dex, 13)],
            Self::Ansatsusha => &[(Str, 11), (Dex, 13)],
            Self::Ninja => &[(Str, 11), (Con, 13), (Dex, 15)],
            Self::Shukenja => &[(Str, 11), (Con, 13), (Int, 11), (Dex, 13)],
            Self::Shizen if script => &[(Int, 11), (Dex, 9), (Pow, 11)],
            Self::Shizen => &[(Int, 11), (Dex, 9), (Cha, 11)],
            Self::Shisai | Self::Mahotsukai | Self::Genkai => &[(Int, 11), (Dex, 9)],
            Self::Kosaku => &[],
        }
    }
}

impl FromStr for Class {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        by_any_name("class", typed, Self::ALL.map(|class| (class, NAMES[class as usize])))
    }
}

impl<'de> Deserialize<'de> for Class {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::into_serde)
    }
}

impl TryFrom<String> for Class {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self> {
        typed.parse()
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
