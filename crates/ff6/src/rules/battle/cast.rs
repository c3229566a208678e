//! Who takes part in a battle, as a request or a ROM describes them.

use std::fmt;

use luckwright_core::names;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Status;

/// The playable characters, by actor number.
pub(crate) const ACTOR_NAMES: [&str; 14] = [
    "Terra", "Locke", "Cyan", "Shadow", "Edgar", "Sabin", "Celes", "Strago", "Relm", "Setzer",
    "Mog", "Gau", "Gogo", "Umaro",
];

/// How the two sides face each other (`$201F`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BattleType {
    /// The ordinary battle.
    Front,
    /// The party is attacked from behind.
    Back,
    /// The party is surrounded.
    Pincer,
    /// The party surrounds the monsters.
    Side,
}

impl BattleType {
    /// In the order of the game's numbers for them.
    pub const ALL: [Self; 4] = [Self::Front, Self::Back, Self::Pincer, Self::Side];
    /// The order in which the type draw adds up their weights.
    pub(crate) const DRAW_ORDER: [Self; 4] = [Self::Side, Self::Pincer, Self::Back, Self::Front];

    /// Its name in requests and conditions.
    pub fn name(self) -> &'static str {
        ["front", "back", "pincer", "side"][self as usize]
    }
}

impl fmt::Display for BattleType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A character in one of the party's slots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Member {
    /// What tables and conditions call this character.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// 0 to 3, from the top.
    pub slot: u8,
    /// Speed, equipment included.
    pub speed: u8,
    /// Starting statuses, before immunities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Vec<Status>,
    /// Statuses that equipment blocks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub immune: Vec<Status>,
    /// Doubles the chance of a preemptive attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gale_hairpin: bool,
    /// Prevents back and pincer attacks, where another type is allowed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub back_guard: bool,
    /// Fights on the monsters' side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemy: bool,
    /// Loaded, but not yet on the field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The most that a check adds towards running away, 2 to 5. A ROM gives it by actor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: Option<u8>,
    /// The game's number for the character: 0 is Terra. By default it follows from the name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub actor: Option<u8>,
    /// Speed without equipment. For information only.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base_speed: Option<u8>,
    /// The item numbers of the equipment. For information only.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<u8>,
}

impl Member {
    /// A healthy character with no relics.
    pub fn new(slot: u8, speed: u8) -> Self {
        Self { slot, speed, ..Self::default() }
    }

    /// The actor number given, or else that of the playable character with this name.
    pub(super) fn known_actor(&self) -> Option<u8> {
        let is_named =
            |actor: &&str| self.name.as_ref().is_some_and(|name| names::same(actor, name));
        self.actor.or_else(|| Some(ACTOR_NAMES.iter().position(is_named)? as u8))
    }

    /// The name given, or else the actor's.
    pub fn called(&self) -> Option<&str> {
        self.name.as_deref().or_else(|| ACTOR_NAMES.get(usize::from(self.actor?)).copied())
    }
}

/// A monster in one of a formation's slots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Monster {
    /// What tables and conditions call this monster.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// 0 to 5.
    pub slot: u8,
    /// Speed.
    pub speed: u8,
    /// Dormant: loaded, but not yet on the field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Acts before anyone, and rules out a preemptive attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_strike: bool,
    /// Counts as three monsters against running away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hard_to_run: bool,
    /// Nobody can run while it is on the field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cannot_run: bool,
    /// Starting statuses, before immunities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Vec<Status>,
    /// Statuses that it cannot have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub immune: Vec<Status>,
    /// Its number in the ROM. For information only.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<u16>,
}

impl Monster {
    /// An ordinary monster.
    pub fn new(slot: u8, speed: u8) -> Self {
        Self { slot, speed, ..Self::default() }
    }
}

/// The monsters of a battle, and the ways it may start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Formation {
    /// Its number in the ROM. For information only.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<u16>,
    /// The types allowed; all four by default.
    pub types: Vec<BattleType>,
    /// Hides the opening message, which also rules out a preemptive attack.
    #[serde(skip_serializing_if = "is_default")]
    pub hide_start_messages: bool,
    /// How the monsters come onto the screen, 0 to 15, which bears on running away. Most have 3.
    #[serde(skip_serializing_if = "is_default")]
    pub entrance: Option<u8>,
    /// The game ignores L and R in this battle.
    #[serde(skip_serializing_if = "is_default")]
    pub cannot_run: bool,
    /// The slots that are not empty.
    pub monsters: Vec<Monster>,
}

impl Formation {
    /// These monsters, with every type of battle allowed.
    pub fn new(monsters: Vec<Monster>) -> Self {
        Self {
            id: None,
            types: BattleType::ALL.to_vec(),
            hide_start_messages: false,
            entrance: None,
            cannot_run: false,
            monsters,
        }
    }

    /// Its monsters in a few words, such as `Lobo, Guard x2`.
    pub fn title(&self) -> String {
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for name in self.monsters.iter().map(|monster| monster.name.as_deref()) {
            let name = name.unwrap_or("monster");
            match counts.iter_mut().find(|(seen, _)| *seen == name) {
                Some((_, count)) => *count += 1,
                None => counts.push((name, 1)),
            }
        }
        let words = counts.iter().map(|&(name, count)| match count {
            1 => name.to_owned(),
            _ => format!("{name} x{count}"),
        });
        if counts.is_empty() { "no monsters".into() } else { words.collect::<Vec<_>>().join(", ") }
    }
}

impl Default for Formation {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}
