//! What a strike is made with: a spell, a weapon, or a monster's special.

use luckwright_core::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::named::{Named, OrName, ShortForm};
use super::status::{Elements, Status, Statuses};
use crate::rules::Pick;
use crate::rules::battle::is_default;

/// Battle and Special, in the spell table.
pub(super) const BLOWS: [u8; 2] = [238, 239];

/// A record of the spell table: magic, a lore, an esper, or any skill that is no more than that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Move {
    /// Given in the short form, and still to be read from the ROM.
    #[serde(skip)]
    pub(crate) to_look_up: Option<Named>,
    /// What replies call it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Named>,
    /// Its number in the spell table; only a label.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<u8>,
    /// Its power; 0 deals nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub power: u8,
    /// 255 always hits.
    pub hit_rate: u8,
    /// Its elements.
    #[serde(skip_serializing_if = "is_default")]
    pub elements: Elements,
    /// The statuses that it gives.
    #[serde(skip_serializing_if = "is_default")]
    pub status: Statuses,
    /// It uses vigor and defense.
    #[serde(skip_serializing_if = "is_default")]
    pub physical: bool,
    /// It misses those who are immune to death.
    #[serde(skip_serializing_if = "is_default")]
    pub death: bool,
    /// Defense, Safe, Shell, rows and boosts do not count.
    #[serde(skip_serializing_if = "is_default")]
    pub ignores_defense: bool,
    /// Reflect does not bounce it.
    #[serde(skip_serializing_if = "is_default")]
    pub ignores_reflect: bool,
    /// It restores HP.
    #[serde(skip_serializing_if = "is_default")]
    pub heals: bool,
    /// The target's stamina may block it.
    #[serde(skip_serializing_if = "is_default")]
    pub stamina_check: bool,
    /// It makes no hit roll.
    #[serde(skip_serializing_if = "is_default")]
    pub unblockable: bool,
    /// It takes `power` sixteenths of the target's HP.
    #[serde(skip_serializing_if = "is_default")]
    pub fraction: bool,
    /// It has no effect unless it changes a status.
    #[serde(skip_serializing_if = "is_default")]
    pub status_only: bool,
    /// It can be aimed at a group, which saves a draw even when aimed at one.
    #[serde(skip_serializing_if = "is_default")]
    pub multi: bool,
}

impl Move {
    fn in_rom(number: u8) -> OrName<Self> {
        OrName(Self { to_look_up: Some(Named::numbered(number, None)), ..Self::default() })
    }

    /// Gau, Umaro and guests have none.
    pub(crate) fn desperation_of(actor: u8) -> Option<OrName<Self>> {
        match actor {
            0..=10 => Some(Self::in_rom(240 + actor)),
            12 => Some(Self::in_rom(251)),
            _ => None,
        }
    }

    pub(crate) fn label(&self) -> Option<String> {
        let numbered = self.id.map(|id| Named::numbered(id, None));
        self.name.or(numbered).map(|named| named.label("move"))
    }
}

impl ShortForm for Move {
    fn from_short(pick: Pick) -> Result<Self> {
        Ok(Self { to_look_up: Some(pick.try_into()?), ..Self::default() })
    }

    fn to_short(&self) -> Option<Pick> {
        self.to_look_up.as_ref().map(Named::pick)
    }
}

/// A weapon's special effect. Only `thief`, `man_eater` and `hawk_eye` are modelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WeaponEffect {
    Thief,
    AtmaWeapon,
    InstantDeath,
    ManEater,
    DrainHp,
    DrainMp,
    MpCritical,
    HawkEye,
    Dice,
    ValiantKnife,
    Tempest,
    HealRod,
    Scimitar,
    OgreNix,
    Unknown,
}

impl WeaponEffect {
    /// From the high nibble of an item's byte 27.
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        use WeaponEffect::*;
        #[rustfmt::skip]
        const BY_NIBBLE: [WeaponEffect; 15] = [
            Thief, AtmaWeapon, InstantDeath, ManEater, DrainHp, DrainMp, MpCritical, HawkEye, Dice,
            ValiantKnife, Tempest, HealRod, Scimitar, OgreNix, Unknown,
        ];
        usize::from(byte >> 4).checked_sub(1).map(|position| BY_NIBBLE[position])
    }

    /// What to call it in a refusal; `None` if it is modelled.
    pub(crate) fn left_out(self) -> Option<&'static str> {
        Some(match self {
            Self::Thief | Self::ManEater | Self::HawkEye => return None,
            Self::AtmaWeapon => "the Atma Weapon",
            Self::InstantDeath | Self::Scimitar => "a weapon's instant death",
            Self::DrainHp | Self::DrainMp => "a draining weapon",
            Self::MpCritical => "a weapon's MP critical",
            Self::Dice => "a throw of the Dice",
            Self::ValiantKnife => "the ValiantKnife",
            Self::Tempest => "the Tempest",
            Self::HealRod => "the Heal Rod",
            Self::OgreNix => "the Ogre Nix",
            Self::Unknown => "weapon effect 15",
        })
    }
}

/// A hand that strikes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Hand {
    /// What replies call its weapon.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Named>,
    /// The character's own power and the weapon's together.
    pub power: u8,
    /// The weapon's hit rate; 255 always hits, with no draw.
    pub hit_rate: u8,
    /// The weapon's elements.
    #[serde(skip_serializing_if = "is_default")]
    pub elements: Elements,
    /// It does full damage from the back row.
    #[serde(skip_serializing_if = "is_default")]
    pub any_row: bool,
    /// It is held in both hands, with a Gauntlet.
    #[serde(skip_serializing_if = "is_default")]
    pub two_handed: bool,
    /// The spell that follows a quarter of its hits.
    #[serde(skip_serializing_if = "is_default")]
    pub spell: Option<OrName<Move>>,
    /// Its special effect.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<WeaponEffect>,
}

impl Hand {
    /// From a weapon's byte 18.
    pub(crate) fn spell_of(byte: u8) -> Option<OrName<Move>> {
        (byte & 0x40 != 0).then(|| Move::in_rom(byte & 0x3F))
    }
}

/// What a monster's Special adds to its blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Special {
    /// It makes no hit roll.
    #[serde(skip_serializing_if = "is_default")]
    pub unblockable: bool,
    /// It only gives its status.
    #[serde(skip_serializing_if = "is_default")]
    pub no_damage: bool,
    /// The status that it gives.
    #[serde(skip_serializing_if = "is_default")]
    pub status: Option<Status>,
    /// How many halves of the damage it adds, up to 16.
    #[serde(skip_serializing_if = "is_default")]
    pub boost: u8,
}

impl Special {
    /// From byte 31 of a monster's record. `None` for the kinds that drain or remove Reflect.
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        let kind = byte & 0x3F;
        (kind < 48).then(|| Self {
            unblockable: byte & 0x80 != 0,
            no_damage: byte & 0x40 != 0,
            status: Statuses::numbered(kind),
            boost: kind.saturating_sub(31),
        })
    }
}
