//! The order of the Lete River's battles, and the stretch of it that a route's leg rides.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use luckwright_core::{Error, Result, names, text};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::generator::Table;

/// His event pack.
pub(super) const ULTROS: u8 = 103;
/// A chance is a battle on the rolls below this (`C0/B271`).
pub(super) const CHANCE_THRESHOLD: u8 = 128;
const MAX_WRITTEN_BATTLES: usize = 64;

/// The way taken at the first fork.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Fork {
    /// One more forced battle than the others.
    Straight,
    /// Its forced battle is from pack 8.
    Left,
    /// Its forced battle is from pack 7.
    Right,
}

impl Fork {
    /// In the order of the game's menu.
    pub const ALL: [Self; 3] = [Self::Straight, Self::Left, Self::Right];
}

/// A battle in the river's script, with its event pack.
#[derive(Clone, Copy)]
pub(super) enum RiverBattle {
    Forced(u8),
    Chance(u8),
}

/// The parts of the river, each with its name.
pub(super) mod script {
    use super::RiverBattle::{Chance, Forced};
    use super::{Fork, RiverBattle, ULTROS};

    type Part = (&'static str, &'static [RiverBattle]);

    pub(crate) const BOARDING: Part = ("boarding", &[Forced(7)]);
    pub(crate) const AFTER_FIRST_CAVE: Part = ("after the first cave", &[Chance(7)]);
    pub(crate) const UP: Part = ("second fork, up", &[Chance(8), Chance(7), Chance(7)]);
    pub(crate) const LEFT: Part = ("second fork, left", &[Chance(8)]);
    pub(crate) const AFTER_SECOND_CAVE: Part =
        ("after the second cave", &[Chance(8), Chance(7), Forced(ULTROS)]);
    pub(crate) const LATER: Part = ("Terra's scenario", &[Forced(8), Chance(8), Chance(7)]);

    pub(crate) fn first_fork(fork: Fork) -> Part {
        match fork {
            Fork::Straight => {
                ("straight", &[Chance(7), Forced(8), Chance(7), Chance(7), Forced(7)])
            }
            Fork::Left => ("left", &[Forced(8), Chance(7), Chance(7), Chance(8)]),
            Fork::Right => ("right", &[Chance(8), Forced(7), Chance(7), Chance(7)]),
        }
    }
}

/// The stretch of river that a leg rides. A [`Fork`] stands for all from boarding to just before
/// Ultros, going left at the second fork. Any other stretch is written as its battles, such as
/// `8 ?8 ?7`: each is an event pack, with `?` for a chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passage(Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Named(Fork),
    /// A bit for each battle.
    Written {
        battles: u8,
        chances: u64,
        from_pack_8: u64,
    },
}

impl Passage {
    /// The way at the first fork, unless the stretch is written out.
    pub fn fork(self) -> Option<Fork> {
        match self.0 {
            Form::Named(fork) => Some(fork),
            Form::Written { .. } => None,
        }
    }

    fn script(self) -> Vec<RiverBattle> {
        match self.0 {
            Form::Named(fork) => {
                use script::{AFTER_FIRST_CAVE, AFTER_SECOND_CAVE, BOARDING, LEFT, first_fork};
                let parts = [BOARDING, first_fork(fork), AFTER_FIRST_CAVE, LEFT, AFTER_SECOND_CAVE];
                let listed = parts.into_iter().flat_map(|(_, listed)| listed).copied();
                listed.filter(|entry| !matches!(entry, RiverBattle::Forced(ULTROS))).collect()
            }
            Form::Written { battles, chances, from_pack_8 } => {
                let entry = |battle: u8| {
                    let pack = 7 + (from_pack_8 >> battle & 1) as u8;
                    if chances >> battle & 1 == 1 {
                        RiverBattle::Chance(pack)
                    } else {
                        RiverBattle::Forced(pack)
                    }
                };
                (0..battles).map(entry).collect()
            }
        }
    }

    /// Whether its first battle takes an event roll.
    pub(crate) fn opens_with_chance(self) -> bool {
        matches!(self.script().first(), Some(RiverBattle::Chance(_)))
    }

    /// The battles fought from that event index: 0 for one from pack 7, and 1 for pack 8.
    pub(crate) fn battles(self, table: &Table, mut event_index: u8) -> Vec<usize> {
        let mut battles = Vec::new();
        for entry in self.script() {
            let pack = match entry {
                RiverBattle::Forced(pack) => pack,
                RiverBattle::Chance(pack) => {
                    event_index = event_index.wrapping_add(1);
                    if table.at(event_index) >= CHANCE_THRESHOLD {
                        continue;
                    }
                    pack
                }
            };
            battles.push(usize::from(pack - 7));
        }
        battles
    }
}

impl Default for Passage {
    fn default() -> Self {
        Fork::Left.into()
    }
}

impl From<Fork> for Passage {
    fn from(fork: Fork) -> Self {
        Self(Form::Named(fork))
    }
}

impl FromStr for Passage {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        if !typed.contains(|letter: char| letter.is_ascii_digit()) {
            let named = Fork::ALL.map(|fork| (script::first_fork(fork).0, fork));
            return names::lookup("fork", typed, named).map(Self::from);
        }
        let (mut battles, mut chances, mut from_pack_8) = (0, 0, 0);
        for word in typed.split_whitespace() {
            if usize::from(battles) == MAX_WRITTEN_BATTLES {
                return Err(Error::limit(format!(
                    "a ride has at most {MAX_WRITTEN_BATTLES} battles"
                )));
            }
            if !["7", "8", "?7", "?8"].contains(&word) {
                return Err(Error::new(format!("{} is no battle of the river", text::quote(word)))
                    .with_help(
                        "write 7, 8, ?7 or ?8 with spaces between, and Ultros as an event leg",
                    ));
            }
            chances |= u64::from(word.starts_with('?')) << battles;
            from_pack_8 |= u64::from(word.ends_with('8')) << battles;
            battles += 1;
        }
        Ok(Self(Form::Written { battles, chances, from_pack_8 }))
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(fork) = self.fork() {
            return f.write_str(script::first_fork(fork).0);
        }
        let word = |entry: RiverBattle| match entry {
            RiverBattle::Forced(pack) => pack.to_string(),
            RiverBattle::Chance(pack) => format!("?{pack}"),
        };
        f.write_str(&self.script().into_iter().map(word).collect::<Vec<_>>().join(" "))
    }
}

impl Serialize for Passage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Passage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for Passage {
    fn schema_name() -> Cow<'static, str> {
        "Passage".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let description = "left, right, straight, or the battles written out, such as \"8 ?8 ?7\".";
        json_schema!({ "type": "string", "description": description })
    }
}
