//! What unidentified items look like, and how a new game deals those looks to the kinds.

use std::array;

use luckwright_core::{Error, Result, Trace, names};
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::dice::{Dice, Draw};
use crate::rules::{Class, Title};
use crate::wording::words;

/// The colours of potions, in the game's order.
#[rustfmt::skip]
pub const COLOURS: [&str; 25] = [
    "amber", "aquamarine", "black", "blue", "brown", "clear", "crimson", "cyan", "gold", "green",
    "grey", "magenta", "orange", "pink", "plaid", "purple", "red", "silver", "tan", "tangerine",
    "turquoise", "vermilion", "violet", "white", "yellow",
];

/// The stones of rings, in the game's order.
#[rustfmt::skip]
pub const STONES: [&str; 26] = [
    "agate", "alexandrite", "amethyst", "carnelian", "diamond", "emerald", "germanium", "granite",
    "garnet", "jade", "kryptonite", "lapis lazuli", "moonstone", "obsidian", "onyx", "opal",
    "pearl", "peridot", "ruby", "sapphire", "stibotantalite", "tiger eye", "topaz", "turquoise",
    "taaffeite", "zircon",
];

/// What wands are made of, in the game's order.
#[rustfmt::skip]
pub const WAND_MATERIALS: [&str; 20] = [
    "aluminum", "beryllium", "bone", "brass", "bronze", "copper", "electrum", "gold", "iron",
    "lead", "magnesium", "nickel", "platinum", "steel", "silver", "silicon", "tin", "titanium",
    "tungsten", "zinc",
];

/// What staffs are made of, in the game's order.
#[rustfmt::skip]
pub const STAFF_MATERIALS: [&str; 20] = [
    "avocado wood", "bamboo", "birch", "cedar", "cypress", "dogwood", "driftwood", "ebony", "elm",
    "eucalyptus", "hemlock", "ironwood", "maple", "oaken", "pine", "redwood", "spruce", "teak",
    "walnut", "zebrawood",
];

/// The kinds of scroll.
pub(crate) const SCROLL_KINDS: usize = 15;

/// The kinds of potion, of ring and of stick.
pub(crate) const KINDS: usize = 14;

/// The materials of each form of stick.
pub(crate) const MATERIALS: u8 = WAND_MATERIALS.len() as u8;

/// A list from which looks are dealt. A look is a position in it; staffs follow wands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pool {
    Colours,
    Stones,
    Materials,
}

/// The look of each kind, for each pool.
pub(crate) type Deal = [[u8; KINDS]; 3];

impl Pool {
    pub(crate) const ALL: [Self; 3] = [Self::Colours, Self::Stones, Self::Materials];

    pub(crate) fn of(class: Class) -> Result<Self> {
        let pool = Self::ALL.into_iter().find(|pool| pool.class() == class);
        pool.ok_or_else(|| Error::new(format!("a {class} has no colour, stone or material")))
    }

    pub(crate) fn class(self) -> Class {
        [Class::Potion, Class::Ring, Class::Stick][self as usize]
    }

    pub(crate) const fn size(self) -> u8 {
        [COLOURS.len() as u8, STONES.len() as u8, 2 * MATERIALS][self as usize]
    }

    pub(crate) fn name(self, look: u8) -> String {
        let at = usize::from(look);
        match self {
            Self::Colours => COLOURS[at].to_owned(),
            Self::Stones => STONES[at].to_owned(),
            Self::Materials if look < MATERIALS => format!("{} wand", WAND_MATERIALS[at]),
            Self::Materials => format!("{} staff", STAFF_MATERIALS[at - WAND_MATERIALS.len()]),
        }
    }

    /// The look with its noun, such as `amber potion`.
    pub(crate) fn full_name(self, look: u8) -> String {
        let name = self.name(look);
        if self == Self::Materials { name } else { format!("{name} {}", self.class()) }
    }

    /// Reads `amber` or `An amber potion`. No material serves both wands and staffs, so the form
    /// may be left out.
    pub(crate) fn look_named(self, typed: &str) -> Result<u8> {
        let mut words = words(typed);
        let noun = words.pop_if(|last| Class::of_noun(last) == Some(self.class()));
        let (what, list) = match self {
            Self::Colours => ("colour", COLOURS.to_vec()),
            Self::Stones => ("stone", STONES.to_vec()),
            Self::Materials => ("material", [WAND_MATERIALS, STAFF_MATERIALS].concat()),
        };
        let look = names::lookup(what, &words.join(" "), list.into_iter().zip(0..))?;
        let other_form = if look < MATERIALS { "staff" } else { "wand" };
        if noun.is_some_and(|noun| noun.starts_with(other_form)) {
            return Err(Error::new(format!("no {other_form} is made of {}", words.join(" ")))
                .with_suggestions([self.name(look)]));
        }
        Ok(look)
    }

    /// Gives each kind a look that no earlier kind has.
    #[inline(always)]
    pub(crate) fn deal(self, dice: &mut Dice<'_, impl Trace<Draw>>) -> [u8; KINDS] {
        let mut looks = [0; KINDS];
        let (mut kind, mut used) = (0, 0u64);
        while kind < KINDS {
            dice.about(self.class().name(), kind);
            let look = match self {
                Self::Colours => dice.pick(&COLOURS, "colour (again if taken)"),
                Self::Stones => dice.pick(&STONES, "stone (again if taken)"),
                Self::Materials => {
                    let form = dice.pick(&["wand", "staff"], "form");
                    let list = [&WAND_MATERIALS, &STAFF_MATERIALS][usize::from(form)];
                    form * MATERIALS + dice.pick(list, "material (both again if taken)")
                }
            };
            looks[kind] = look;
            kind += usize::from(used >> look & 1 == 0);
            used |= 1 << look;
        }
        looks
    }
}

/// What every scroll, potion, ring and stick looks like in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Looks {
    pub(crate) titles: [Title; SCROLL_KINDS],
    pub(crate) deal: Deal,
}

/// What one appearance is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueIdentity")]
#[non_exhaustive]
pub struct Identity {
    /// Scroll, potion, ring or stick.
    pub class: Class,
    /// The title, colour, stone, or material and form.
    pub appearance: String,
    /// The game's number for the kind.
    pub kind: u8,
    /// The name once identified.
    pub name: &'static str,
}

impl Looks {
    /// The appearance of each kind of `class`; none for a class that is never disguised.
    pub fn of(&self, class: Class) -> Vec<String> {
        match Pool::of(class) {
            Ok(pool) => self.deal[pool as usize].iter().map(|&look| pool.name(look)).collect(),
            Err(_) if class == Class::Scroll => self.titles.iter().map(Title::to_string).collect(),
            Err(_) => Vec::new(),
        }
    }

    /// The table that a player looks things up in: by class, then by appearance.
    pub fn identities(&self) -> Vec<Identity> {
        let mut rows = Vec::new();
        for class in Class::DISGUISED {
            for ((kind, about), appearance) in (0..).zip(class.kinds()).zip(self.of(class)) {
                rows.push(Identity { class, appearance, kind, name: about.name });
            }
        }
        rows.sort_by(|a, b| (a.class, &a.appearance).cmp(&(b.class, &b.appearance)));
        rows
    }

    /// How an item shows before it is identified, such as `red potion`, if it is disguised.
    pub fn unidentified(&self, class: Class, kind: u8) -> Option<String> {
        let kind = usize::from(kind);
        match Pool::of(class) {
            Ok(pool) => Some(pool.full_name(*self.deal[pool as usize].get(kind)?)),
            Err(_) if class == Class::Scroll => Some(format!("'{}'", self.titles.get(kind)?)),
            Err(_) => None,
        }
    }
}

/// Draws the title of each kind of scroll.
pub(crate) fn draw_titles(dice: &mut Dice<'_, impl Trace<Draw>>) -> [Title; SCROLL_KINDS] {
    array::from_fn(|kind| {
        dice.about("scroll", kind);
        Title::draw(dice, &mut 0).0
    })
}
