//! The player, as far as a fight is concerned.

use std::fmt;
use std::ops::RangeInclusive;

use luckwright_core::{Error, Locate, Result, Trace, number};
use schemars::JsonSchema;
use serde::Deserialize;

use super::roll::Roll;
use crate::rules::dice::{Dice, Draw};
use crate::rules::item::BONUS_RINGS;
use crate::rules::{Class, Species};

/// The most hit points taken: twice those of the debug mode's super rogue.
const MAX_HP: u32 = 1000;

/// The rank of the last title.
const MAX_RANK: u8 = TITLES.len() as u8 + 1;

/// The strengths whose bonuses are known.
const STRENGTHS: RangeInclusive<u8> = 3..=31;

/// The titles from rank 2 up.
#[rustfmt::skip]
const TITLES: [&str; 20] = [
    "Guild Novice", "Apprentice", "Journeyman", "Adventurer", "Fighter", "Warrior", "Rogue",
    "Champion", "Master Rogue", "Warlord", "Hero", "Guild Master", "Dragonlord", "Wizard",
    "Rogue Geek", "Rogue Addict", "Schmendrick", "Gunfighter", "Time Waster", "Bug Chaser",
];

/// The kinds of ring that matter in a fight.
pub(crate) mod ring {
    pub(crate) const PROTECTION: u8 = 0x0;
    pub(crate) const ADD_STRENGTH: u8 = 0x1;
    pub(crate) const SUSTAIN_STRENGTH: u8 = 0x2;
    pub(crate) const SEARCHING: u8 = 0x3;
    pub(crate) const DEXTERITY: u8 = 0x7;
    pub(crate) const INCREASE_DAMAGE: u8 = 0x8;
    pub(crate) const REGENERATION: u8 = 0x9;
    pub(crate) const MAINTAIN_ARMOR: u8 = 0xD;
}

/// What a ring of a kind without a bonus holds in the bonus's byte.
const UNSET_BONUS: i32 = 11;

/// The player. A key that is left out is as for a new character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "RoguePlayer")]
pub struct Player {
    /// The experience level, 1 to 21.
    pub rank: u8,
    /// Strength, 3 to 31.
    pub strength: u8,
    /// Hit points, up to 1,000.
    pub hp: u32,
    /// Their maximum.
    pub max_hp: u32,
    /// Experience points.
    pub experience: u32,
    /// The purse.
    pub gold: u16,
    /// The armor on screen, which leaves out rings of protection; 1 with none worn.
    pub armor: i8,
    /// The kind of armor worn.
    pub armor_kind: Option<u8>,
    /// The weapon wielded.
    pub weapon: Option<Weapon>,
    /// The ring on the left hand.
    pub left_ring: Option<Ring>,
    /// The ring on the right hand.
    pub right_ring: Option<Ring>,
    /// The magic items, neither worn nor wielded, that a nymph could take.
    pub loot: u8,
}

/// A weapon or a missile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "RogueWeapon")]
pub struct Weapon {
    /// The game's number for the kind.
    pub kind: u8,
    /// Its bonus to hit.
    #[serde(default)]
    pub to_hit: i8,
    /// Its damage bonus.
    #[serde(default)]
    pub damage: i8,
    /// The letter of the monster that it is vorpalized against.
    pub slays: Option<char>,
}

/// A ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "RogueRing")]
pub struct Ring {
    /// The game's number for the kind.
    pub kind: u8,
    /// Its bonus; 0 for a kind that has none.
    #[serde(default)]
    pub bonus: i8,
}

impl Default for Player {
    /// A new character: +1 ring mail and a +1,+1 mace.
    fn default() -> Self {
        Self {
            rank: 1,
            strength: 16,
            hp: 12,
            max_hp: 12,
            experience: 0,
            gold: 0,
            armor: 5,
            armor_kind: Some(1),
            weapon: Some(Weapon { kind: 0, to_hit: 1, damage: 1, slays: None }),
            left_ring: None,
            right_ring: None,
            loot: 0,
        }
    }
}

impl Player {
    /// The armor on screen when none is worn.
    pub(crate) const UNARMORED: i8 = 1;

    /// Passes the player on if the rules cover them.
    pub(crate) fn checked(self) -> Result<Self> {
        number::within(self.rank, 1..=MAX_RANK).at("rank")?;
        let unknown = format!("what a strength of {} does in a fight is not known", self.strength);
        number::within(self.strength, STRENGTHS)
            .map_err(|error| error.reworded(unknown))
            .at("strength")?;
        for (key, hp) in [("hp", self.hp), ("max_hp", self.max_hp)] {
            if hp > MAX_HP {
                let error = Error::limit(format!("{hp} hit points are over the limit of {MAX_HP}"));
                return Err(error.at(key));
            }
        }
        number::within(self.max_hp, 1..=MAX_HP).at("max_hp")?;
        number::within(self.hp, 0..=self.max_hp).at("hp")?;
        self.armor_kind.map(|kind| existing(Class::Armor, kind)).transpose().at("armor_kind")?;
        self.weapon.map(Weapon::checked).transpose().at("weapon")?;
        self.left_ring.map(Ring::checked).transpose().at("left_ring")?;
        self.right_ring.map(Ring::checked).transpose().at("right_ring")?;
        Ok(self)
    }

    /// The title on the status line; rank 1 has none.
    pub(crate) fn title(&self) -> Option<&'static str> {
        TITLES.get(usize::from(self.rank).checked_sub(2)?).copied()
    }

    pub(crate) fn rings_of(&self, kind: u8) -> impl Iterator<Item = Ring> {
        [self.left_ring, self.right_ring].into_iter().flatten().filter(move |r| r.kind == kind)
    }

    pub(crate) fn wears(&self, kind: u8) -> bool {
        self.rings_of(kind).next().is_some()
    }

    /// The bonuses of the rings of one kind, added up.
    pub(crate) fn ring_bonus(&self, kind: u8) -> i32 {
        self.rings_of(kind).map(|ring| i32::from(ring.bonus)).sum()
    }

    /// What the rings add to the chance to hit.
    ///
    /// The game tests the left ring where it means to test each. So dexterity on the right alone
    /// does nothing, and dexterity on the left counts almost any right ring's bonus byte too.
    pub(crate) fn dexterity(&self) -> i32 {
        let Some(left) = self.left_ring.filter(|left| left.kind == ring::DEXTERITY) else {
            return 0;
        };
        let right = match self.right_ring {
            None => 0,
            Some(right) if right.kind == ring::INCREASE_DAMAGE => 0,
            Some(right) if right.has_bonus() => right.bonus.into(),
            Some(_) => UNSET_BONUS,
        };
        i32::from(left.bonus) + right
    }

    /// The hit point that each ring of regeneration gives back after a command.
    pub(crate) fn regenerate(&mut self) {
        let rings = self.rings_of(ring::REGENERATION).count() as u32;
        self.hp = (self.hp + rings).min(self.max_hp);
    }

    /// Sets the strength as far as it can go towards `strength`.
    pub(crate) fn set_strength(&mut self, strength: i32) {
        self.strength =
            strength.clamp((*STRENGTHS.start()).into(), (*STRENGTHS.end()).into()) as u8;
    }

    /// Adds a kill's experience, and the hit points of any ranks that it brings.
    pub(crate) fn gain(&mut self, dice: &mut Dice<'_, impl Trace<Draw>>, experience: u32) {
        self.experience = self.experience.saturating_add(experience);
        let higher = self.rank + 1..=MAX_RANK;
        let ranks = higher.filter(|&rank| least_experience(rank) <= self.experience).count();
        dice.about("kill", None);
        let hp = Roll { count: ranks as u16, sides: 10 }.throw(dice, "hit points gained - 1");
        self.rank += ranks as u8;
        self.hp += hp;
        self.max_hp += hp;
    }
}

/// The experience at which `rank` is reached.
pub(crate) fn least_experience(rank: u8) -> u32 {
    rank.min(MAX_RANK + 1).checked_sub(2).map_or(0, |doublings| 10 << doublings)
}

fn existing(class: Class, kind: u8) -> Result<u8> {
    number::within(kind, 0..=class.kinds().len() as u8 - 1)
}

impl Weapon {
    pub(crate) fn checked(self) -> Result<Self> {
        existing(Class::Weapon, self.kind).at("kind")?;
        let slays = self.slays.map(Species::of_letter).transpose().at("slays")?;
        Ok(Self { slays: slays.map(|species| species.letter), ..self })
    }
}

impl Ring {
    fn checked(self) -> Result<Self> {
        existing(Class::Ring, self.kind).at("kind").map(|_| self)
    }

    pub(crate) fn has_bonus(self) -> bool {
        BONUS_RINGS.contains(&self.kind)
    }
}

/// As it can be typed: `+1,+1 mace`, `+1,+1 long sword vorpalized against troll`.
impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+},{:+} {}", self.to_hit, self.damage, Class::Weapon.full_name(self.kind))?;
        match self.slays.and_then(|letter| Species::of_letter(letter).ok()) {
            Some(species) => write!(f, " vorpalized against {}", species.name),
            None => Ok(()),
        }
    }
}

/// As it can be typed: `+2 ring of dexterity`, `ring of stealth`.
impl fmt::Display for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_bonus() {
            write!(f, "{:+} ", self.bonus)?;
        }
        f.write_str(&Class::Ring.full_name(self.kind))
    }
}
