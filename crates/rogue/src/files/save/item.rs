//! An item as a saved game holds it.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::data::symbol;
use crate::rules::Class;
use crate::rules::combat::{Ring, Weapon};
use crate::rules::item::BONUS_RINGS;

// Offsets in an object's slot.
const CLASS: usize = 4;
const COUNT: usize = 14;
const KIND: usize = 15;
const TO_HIT: usize = 16;
const DAMAGE: usize = 17;
/// A ring's bonus, a stick's charges, or 11 less the armor on screen.
const POWER: usize = 18;
const FLAGS: usize = 19;
const SLAYS: usize = 20;

/// An item of a saved game. It has only the keys that its class uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueSavedItem")]
#[non_exhaustive]
pub struct SavedItem {
    /// The class.
    pub class: Class,
    /// The game's number for the kind; gold and the amulet have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<u8>,
    /// Pieces of gold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<u16>,
    /// How many of a food, scroll, potion or weapon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u8>,
    /// A weapon's bonus to hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_hit: Option<i8>,
    /// A weapon's damage bonus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<i8>,
    /// The armor on screen when this is worn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armor: Option<i8>,
    /// A ring's bonus; 0 for a kind that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bonus: Option<i8>,
    /// A stick's charges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charges: Option<u8>,
    /// Whether a weapon, armor or ring is cursed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursed: Option<bool>,
    #[serde(skip)]
    slays: Option<char>,
}

impl SavedItem {
    /// `None` if the slot holds no item that the game's tables have.
    pub(super) fn read(slot: &[u8]) -> Option<Self> {
        use Class::*;
        let shown = char::from(symbol(slot[CLASS])?);
        let class = Class::ALL.into_iter().find(|class| class.symbol() == shown)?;
        let kind = (!matches!(class, Gold | Amulet)).then_some(slot[KIND]);
        class.kinds().get(usize::from(kind.unwrap_or(0)))?;
        let power = slot[POWER] as i8;
        let ring_bonus = if BONUS_RINGS.contains(&slot[KIND]) { power } else { 0 };
        Some(Self {
            class,
            kind,
            amount: (class == Gold).then(|| u16::from_be_bytes([slot[TO_HIT], slot[DAMAGE]])),
            count: matches!(class, Food | Scroll | Potion | Weapon).then_some(slot[COUNT]),
            to_hit: (class == Weapon).then_some(slot[TO_HIT] as i8),
            damage: (class == Weapon).then_some(slot[DAMAGE] as i8),
            armor: (class == Armor).then_some(11_i8.saturating_sub(power)),
            bonus: (class == Ring).then_some(ring_bonus),
            charges: (class == Stick).then_some(slot[POWER]),
            cursed: matches!(class, Weapon | Armor | Ring).then_some(slot[FLAGS] & 1 == 1),
            slays: Some(char::from(slot[SLAYS])).filter(char::is_ascii_uppercase),
        })
    }

    pub(crate) fn weapon(&self) -> Option<Weapon> {
        Some(Weapon {
            kind: self.kind?,
            to_hit: self.to_hit?,
            damage: self.damage?,
            slays: self.slays,
        })
    }

    pub(crate) fn ring(&self) -> Option<Ring> {
        Some(Ring { kind: self.kind?, bonus: self.bonus? })
    }

    pub(crate) fn is_cursed(&self) -> bool {
        self.cursed == Some(true)
    }
}

/// In full, as in `cursed -2 chain mail (armor 4)` or `28 +0,+0 arrows`.
impl fmt::Display for SavedItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind.unwrap_or(0);
        let about = &self.class.kinds()[usize::from(kind)];
        let mut name = match (self.weapon(), self.ring(), self.armor.zip(about.armor_class)) {
            (Some(weapon), ..) => weapon.to_string(),
            (_, Some(ring), _) => ring.to_string(),
            (.., Some((armor, plain))) => {
                format!("{:+} {} (armor {armor})", i16::from(armor) - i16::from(plain), about.name)
            }
            _ => self.class.full_name(kind),
        };
        if let Some(count) = self.count.filter(|&count| count > 1) {
            let noun_end = name.find(" of ").or(name.find(" vorpalized")).unwrap_or(name.len());
            name.insert(noun_end, 's');
            write!(f, "{count} ")?;
        }
        self.amount.iter().try_for_each(|amount| write!(f, "{amount} "))?;
        if self.is_cursed() {
            f.write_str("cursed ")?;
        }
        f.write_str(&name)?;
        self.charges.iter().try_for_each(|&left| {
            write!(f, " ({})", luckwright_core::words::counted(left, "charge"))
        })
    }
}
