//! A party and its members, whether read from a save or typed by the player.

pub(crate) mod layout;
mod status;

use luckwright_core::{Error, Locate, Result, names, number, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::status::Status;
use crate::rules::check::{Check, armor_from_ac};
use crate::rules::level::{LEVELS, MAX_WAITING};
use crate::rules::{Class, Race};

/// The most members that a party has.
pub const MAX_MEMBERS: usize = 6;
/// The longest name that a typed party or member may have. The game's own limits are 16 and 9.
const MAX_NAME_CHARS: usize = 24;

/// One character. A save gives every key; a typed party needs only those that the odds depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Member {
    /// The name, without padding.
    pub name: String,
    /// The race, which decides searching.
    pub race: Race,
    /// The class, which decides lock picking.
    pub class: Class,
    /// The level, 1 to 99.
    pub level: u8,
    /// Levels earned but not yet trained for, 0 to 2.
    #[serde(default)]
    pub levels_waiting: u8,
    /// Strength.
    pub str: u8,
    /// Constitution.
    pub con: Option<u8>,
    /// Size.
    pub siz: u8,
    /// Intelligence.
    pub int: Option<u8>,
    /// Dexterity.
    pub dex: u8,
    /// Charisma.
    pub cha: Option<u8>,
    /// Power now.
    pub pow: Option<u8>,
    /// Power when rested.
    pub max_pow: Option<u8>,
    /// Hit points now.
    pub hp: Option<u16>,
    /// Hit points when healed.
    pub max_hp: Option<u16>,
    /// Armor as stored: 10 less the AC on screen.
    pub armor: Option<u8>,
    /// The AC on screen, which a typed party may give in place of `armor`.
    #[serde(skip_serializing)]
    ac: Option<i16>,
    /// The status bits.
    #[serde(default)]
    pub status: Status,
    /// 0 male, 1 female.
    pub gender: Option<u8>,
    /// 0 good, 1 neutral, 2 evil.
    pub alignment: Option<u8>,
    /// Age in years.
    pub age: Option<u8>,
    /// Food carried.
    pub food: Option<u8>,
    /// Gold carried.
    pub gold: Option<u16>,
    /// Torches carried.
    pub torches: Option<u8>,
    /// The hidden experience counter, which restarts with each level earned and at training.
    pub xp: Option<u16>,
    /// Whether the tool slot holds a Lock Pick.
    #[serde(default)]
    pub has_lock_pick: bool,
}

impl Member {
    /// This member picking a lock, whether or not they carry a pick.
    pub fn lockpick(&self) -> Check {
        Check::Lockpick { class: self.class, level: self.level, dex: self.dex }
    }

    /// This member smashing a door.
    pub fn smash(&self) -> Check {
        Check::Smash { str: self.str, siz: self.siz }
    }

    /// This member searching.
    pub fn search(&self) -> Check {
        Check::Search { race: self.race }
    }

    /// Checks what a player typed, and turns `ac` into `armor`.
    fn checked(mut self) -> Result<Self> {
        self.name = checked_name(&self.name).at("name")?;
        number::within(self.level, LEVELS).at("level")?;
        number::within(self.levels_waiting, 0..=MAX_WAITING).at("levels_waiting")?;
        if let Some(ac) = self.ac.take() {
            let armor = armor_from_ac(ac).at("ac")?;
            if *self.armor.get_or_insert(armor) != armor {
                let error = Error::new(format!("AC {ac} is armor {armor}, but `armor` differs"));
                return Err(error.with_help("give one of `ac` and `armor`").at("ac"));
            }
        }
        Ok(self)
    }
}

/// A party of one to six.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// The party's name, where the source has one.
    pub name: Option<String>,
    /// The leader's place in `members`, where the source says.
    pub leader: Option<usize>,
    /// The members in marching order.
    pub members: Vec<Member>,
}

impl Party {
    /// A party as a player typed it; `leader` is a member's name.
    ///
    /// # Errors
    /// If a value is out of range, or the leader is no member. The error's path starts at `name`,
    /// `leader` or `members`.
    pub fn typed(name: Option<&str>, leader: Option<&str>, members: Vec<Member>) -> Result<Self> {
        let size = members.len();
        if !(1..=MAX_MEMBERS).contains(&size) {
            let error = Error::new(format!("the party has {size} members"));
            return Err(error.with_help(format!("give 1 to {MAX_MEMBERS}")).at("members"));
        }
        let members = (members.into_iter().enumerate())
            .map(|(index, member)| member.checked().at(index).at("members"))
            .collect::<Result<Vec<_>>>()?;
        let places = members.iter().map(|member| member.name.as_str()).zip(0..);
        let leader = leader.map(|name| names::lookup("member", name, places).at("leader"));
        let name = name.map(|name| checked_name(name).at("name"));
        Ok(Self { name: name.transpose()?, leader: leader.transpose()?, members })
    }
}

fn checked_name(typed: &str) -> Result<String> {
    let name = text::printable(typed).trim().to_owned();
    if (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Ok(name);
    }
    Err(Error::new(format!("{} will not do as a name", text::quote(typed)))
        .with_help(format!("use 1 to {MAX_NAME_CHARS} characters")))
}
