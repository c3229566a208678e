//! The classes of item and the kinds in each, numbered as the game numbers them.

use std::fmt;
use std::str::FromStr;

use luckwright_core::{Error, Result, names, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::wording::{is_noun, without_number, words};

/// A class of item.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RogueClass")]
pub enum Class {
    /// Weapons and ammunition.
    Weapon,
    /// Armor.
    Armor,
    /// Scrolls, told apart by title.
    Scroll,
    /// Potions, told apart by colour.
    Potion,
    /// Rings, told apart by stone.
    Ring,
    /// Wands and staffs, told apart by material.
    Stick,
    /// Rations and slime molds.
    Food,
    /// The amulet.
    Amulet,
    /// Gold.
    Gold,
}

/// One kind of item. Its place in [`Class::kinds`] is its number in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueKind")]
#[non_exhaustive]
pub struct Kind {
    /// Its name once identified.
    pub name: &'static str,
    /// Its nominal share of its class, in percent. The true chance differs.
    pub weight: u8,
    /// Its base value in gold after a win, where that is known.
    pub worth: Option<u16>,
    /// A weapon's damage when wielded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wielded: Option<&'static str>,
    /// A weapon's damage when thrown: its wielded dice, unless it is shot from its `launcher`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thrown: Option<&'static str>,
    /// The weapon that must be wielded for `thrown` to hold; otherwise `wielded` does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launcher: Option<&'static str>,
    /// An armor's class as the screen shows it; higher is better.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armor_class: Option<u8>,
}

impl Class {
    /// Every class.
    pub const ALL: [Self; 9] = {
        use Class::*;
        [Weapon, Armor, Scroll, Potion, Ring, Stick, Food, Amulet, Gold]
    };

    /// The classes whose appearances are dealt anew in each game, in the order of the deal.
    pub const DISGUISED: [Self; 4] = [Self::Scroll, Self::Potion, Self::Ring, Self::Stick];

    /// The name in requests and replies.
    pub fn name(self) -> &'static str {
        ["weapon", "armor", "scroll", "potion", "ring", "stick", "food", "amulet", "gold"]
            [self as usize]
    }

    /// The symbol on the map.
    pub fn symbol(self) -> char {
        b"^*~?o!%&$"[self as usize].into()
    }

    /// The kinds, in the game's order.
    pub fn kinds(self) -> &'static [Kind] {
        match self {
            Self::Weapon => &WEAPONS,
            Self::Armor => &ARMORS,
            Self::Scroll => &SCROLLS,
            Self::Potion => &POTIONS,
            Self::Ring => &RINGS,
            Self::Stick => &STICKS,
            Self::Food => &FOODS,
            Self::Amulet => &const { [unpriced("amulet", 100)] },
            Self::Gold => &const { [unpriced("gold", 100)] },
        }
    }

    /// The number of the kind typed as `healing` or as `a potion of healing`.
    ///
    /// # Errors
    /// If this class has no such kind.
    pub(crate) fn kind_named(self, typed: &str) -> Result<u8> {
        let name = match &words(typed)[..] {
            [noun, of, name @ ..] if of == "of" && Self::of_noun(noun) == Some(self) => {
                name.join(" ")
            }
            name => name.join(" "),
        };
        let kinds = self.kinds().iter().map(|kind| kind.name);
        self.find(&name).ok_or_else(|| names::unknown(self.name(), &name, kinds))
    }

    /// A kind's name with its class, such as `ring of stealth`. `kind` must exist.
    pub(crate) fn full_name(self, kind: u8) -> String {
        let name = self.kinds()[usize::from(kind)].name;
        if Self::DISGUISED.contains(&self) { format!("{self} of {name}") } else { name.to_owned() }
    }

    fn find(self, name: &str) -> Option<u8> {
        let name = names::normalize(name);
        let at = self.kinds().iter().position(|kind| is_noun(&name, &names::normalize(kind.name)));
        at.map(|at| at as u8)
    }

    pub(crate) fn of_noun(word: &str) -> Option<Self> {
        let others = [("wand", Self::Stick), ("staff", Self::Stick), ("armour", Self::Armor)];
        let mut nouns = Self::ALL.map(|class| (class.name(), class)).into_iter().chain(others);
        nouns.find(|(noun, _)| is_noun(word, noun)).map(|(_, class)| class)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Class {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::of_noun(&names::normalize(typed))
            .ok_or_else(|| names::unknown("class", typed, Self::ALL.map(Self::name)))
    }
}

/// An item as someone names it: `long sword`, `wand of fire`, `scroll 5`, or a whole class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemName {
    class: Class,
    kind: Option<u8>,
}

impl ItemName {
    /// The class.
    pub fn class(self) -> Class {
        self.class
    }

    /// The kind, if one was named. It exists in the class.
    pub fn kind(self) -> Option<u8> {
        self.kind
    }

    fn numbered(class: Class, digit: &str) -> Result<Self> {
        let last = class.kinds().len() as u8 - 1;
        match u8::from_str_radix(digit, 16) {
            Ok(kind) if kind <= last => Ok(Self { class, kind: Some(kind) }),
            _ => Err(Error::new(format!(
                "there is no {class} {digit}: the game would make a garbage item, \
                 which can corrupt it"
            ))
            .with_help(format!("use a hex digit from 0 to {last:x}"))),
        }
    }

    /// Gives in full, for each of `classes` that has it, any suggested name that two items share.
    fn unambiguous(error: Error, classes: &[Class]) -> Error {
        let in_full = |name: &String| {
            let named = |classes: &[Class]| -> Vec<String> {
                classes
                    .iter()
                    .filter_map(|class| Some(class.full_name(class.find(name)?)))
                    .collect()
            };
            if named(&Class::ALL).len() > 1 { named(classes) } else { vec![name.clone()] }
        };
        let suggestions: Vec<String> = error.suggestions().iter().flat_map(in_full).collect();
        error.with_suggestions(suggestions)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let kinds = |class: Class| (0..class.kinds().len() as u8).map(move |kind| (class, kind));
        Class::ALL.into_iter().flat_map(kinds).map(|(class, kind)| Self { class, kind: Some(kind) })
    }

    fn without_class(name: &str) -> Result<Self> {
        let found = Class::ALL.map(|class| Self { class, kind: class.find(name) });
        match found.into_iter().filter(|item| item.kind.is_some()).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [one, other, ..] => Err(Error::new(format!("{} names two items", text::quote(name)))
                .with_suggestions([one.to_string(), other.to_string()])
                .with_help(format!("say `{one}` or `{other}`"))),
            [] => {
                let full: Vec<String> = Self::all().map(|item| item.to_string()).collect();
                let short = Class::ALL.into_iter().flat_map(Class::kinds).map(|kind| kind.name);
                let mut choices: Vec<&str> = short.collect();
                choices.extend(full.iter().map(String::as_str));
                Err(Self::unambiguous(names::unknown("item", name, choices), &Class::ALL))
            }
        }
    }
}

impl FromStr for ItemName {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let words = words(without_number(typed)?);
        let name = words.join(" ");
        let by_symbol = |word: &str| Class::ALL.into_iter().find(|c| word.chars().eq([c.symbol()]));
        let class = words.first().and_then(|word| Class::of_noun(word).or_else(|| by_symbol(word)));
        let Some(class) = class else { return Self::without_class(&name) };
        match &words[1..] {
            [] => Ok(Self { class, kind: (class.kinds().len() == 1).then_some(0) }),
            [digit] if digit.len() <= 2 && digit.chars().all(|c| c.is_ascii_hexdigit()) => {
                Self::numbered(class, digit)
            }
            _ if name == "amulet of yendor" => Ok(Self { class, kind: Some(0) }),
            [of, rest @ ..] if of == "of" => {
                let kind = class.kind_named(&rest.join(" "));
                Ok(Self {
                    class,
                    kind: Some(kind.map_err(|error| Self::unambiguous(error, &[class]))?),
                })
            }
            // "Ring mail" starts with the name of another class.
            rest => match class.find(&rest.join(" ")) {
                Some(kind) => Ok(Self { class, kind: Some(kind) }),
                None => Self::without_class(&name),
            },
        }
    }
}

impl fmt::Display for ItemName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Some(kind) => f.write_str(&self.class.full_name(kind)),
            None => self.class.fmt(f),
        }
    }
}

const fn unpriced(name: &'static str, weight: u8) -> Kind {
    Kind {
        name,
        weight,
        worth: None,
        wielded: None,
        thrown: None,
        launcher: None,
        armor_class: None,
    }
}

const fn kind(name: &'static str, weight: u8, worth: u16) -> Kind {
    Kind { worth: Some(worth), ..unpriced(name, weight) }
}

/// The game's table has other dice for each weapon when thrown, but uses them only for shots.
const fn weapon(name: &'static str, worth: u16, dice: &'static str) -> Kind {
    Kind { wielded: Some(dice), thrown: Some(dice), ..kind(name, 10, worth) }
}

const fn shot(weapon: Kind, dice: &'static str, launcher: &'static str) -> Kind {
    Kind { thrown: Some(dice), launcher: Some(launcher), ..weapon }
}

const fn armor(name: &'static str, weight: u8, worth: u16, class: u8) -> Kind {
    Kind { armor_class: Some(class), ..kind(name, weight, worth) }
}

const WEAPONS: [Kind; 10] = [
    weapon("mace", 8, "2d4"),
    weapon("long sword", 15, "3d4"),
    weapon("short bow", 30, "1d1"),
    shot(weapon("arrow", 1, "1d1"), "2d3", "short bow"),
    weapon("dagger", 2, "1d6"),
    weapon("two handed sword", 75, "4d4"),
    weapon("dart", 1, "1d1"),
    weapon("crossbow", 15, "1d1"),
    shot(weapon("crossbow bolt", 1, "1d2"), "4d4", "crossbow"),
    weapon("spear", 5, "2d3"),
];

const ARMORS: [Kind; 8] = [
    armor("leather armor", 20, 20, 3),
    armor("ring mail", 25, 25, 4),
    armor("studded leather armor", 25, 20, 4),
    armor("scale mail", 15, 30, 5),
    armor("chain mail", 7, 75, 6),
    armor("splint mail", 4, 80, 7),
    armor("banded mail", 3, 90, 7),
    armor("plate mail", 1, 150, 8),
];

const SCROLLS: [Kind; 15] = [
    kind("monster confusion", 8, 140),
    kind("magic mapping", 5, 150),
    kind("hold monster", 3, 180),
    kind("sleep", 5, 10),
    kind("enchant armor", 8, 160),
    kind("identify", 27, 100),
    kind("scare monster", 4, 200),
    kind("food detection", 4, 50),
    kind("teleportation", 7, 170),
    kind("enchant weapon", 10, 150),
    kind("create monster", 5, 80),
    kind("remove curse", 8, 110),
    kind("aggravate monsters", 4, 20),
    kind("blank paper", 1, 10),
    kind("vorpalize weapon", 1, 300),
];

const POTIONS: [Kind; 14] = [
    kind("confusion", 8, 10),
    kind("paralysis", 10, 10),
    kind("poison", 8, 10),
    kind("gain strength", 15, 150),
    kind("see invisible", 2, 100),
    kind("healing", 15, 130),
    kind("monster detection", 6, 130),
    kind("magic detection", 6, 110),
    kind("raise level", 2, 250),
    kind("extra healing", 5, 200),
    kind("haste self", 4, 190),
    kind("restore strength", 14, 130),
    kind("blindness", 4, 10),
    kind("thirst quenching", 1, 10),
];

const RINGS: [Kind; 14] = [
    kind("protection", 9, 400),
    kind("add strength", 9, 400),
    kind("sustain strength", 5, 280),
    kind("searching", 10, 420),
    kind("see invisible", 10, 310),
    kind("adornment", 1, 10),
    kind("aggravate monster", 10, 10),
    kind("dexterity", 8, 440),
    kind("increase damage", 8, 400),
    kind("regeneration", 4, 460),
    kind("slow digestion", 9, 240),
    kind("teleportation", 5, 30),
    kind("stealth", 7, 470),
    kind("maintain armor", 5, 380),
];

const STICKS: [Kind; 14] = [
    kind("light", 12, 250),
    kind("striking", 9, 80),
    kind("lightning", 3, 330),
    kind("fire", 3, 330),
    kind("cold", 3, 330),
    kind("polymorph", 15, 310),
    kind("magic missile", 10, 170),
    kind("haste monster", 9, 10),
    kind("slow monster", 11, 350),
    kind("drain life", 9, 300),
    kind("nothing", 1, 10),
    kind("teleport away", 5, 340),
    kind("teleport to", 5, 50),
    kind("cancellation", 5, 280),
];

const FOODS: [Kind; 2] = [unpriced("ration", 90), unpriced("slime mold", 10)];
