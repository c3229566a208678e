use std::borrow::Cow;
use std::fmt;

use luckwright_core::{names, number};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The name of each bit, lowest first. No source explains the first.
const CONDITIONS: [&str; 8] =
    ["unknown", "starving", "poisoned", "diseased", "paralyzed", "stone", "dead", "ashes"];
/// Paralyzed, stone, dead or ashes.
const HELPLESS: u8 = 0xF0;

/// A member's status bits, at $FD36. Written as the number; read also as a name or list of names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Status(pub u8);

impl Status {
    /// The names of the bits that are set.
    pub fn conditions(self) -> Vec<&'static str> {
        bits().filter(|(_, bit)| self.0 & bit != 0).map(|(name, _)| name).collect()
    }

    /// Whether the member is neither paralyzed, stone, dead nor ashes.
    pub fn can_act(self) -> bool {
        self.0 & HELPLESS == 0
    }
}

fn bits() -> impl Iterator<Item = (&'static str, u8)> {
    CONDITIONS.into_iter().zip((0..8).map(|bit| 1 << bit))
}

impl<'de> Deserialize<'de> for Status {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StatusVisitor)
    }
}

struct StatusVisitor;

impl<'de> Visitor<'de> for StatusVisitor {
    type Value = Status;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a condition such as \"poisoned\", a list of them, or the status byte")
    }

    fn visit_i64<E: de::Error>(self, bits: i64) -> Result<Status, E> {
        number::narrow(bits.into()).map(Status).map_err(luckwright_core::Error::into_serde)
    }

    fn visit_u64<E: de::Error>(self, bits: u64) -> Result<Status, E> {
        number::narrow(bits.into()).map(Status).map_err(luckwright_core::Error::into_serde)
    }

    fn visit_str<E: de::Error>(self, typed: &str) -> Result<Status, E> {
        let named = |_| names::lookup("condition", typed, [("ok", 0)].into_iter().chain(bits()));
        number::parse(typed).or_else(named).map(Status).map_err(luckwright_core::Error::into_serde)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Status, A::Error> {
        let mut status = Status(0);
        while let Some(typed) = list.next_element::<String>()? {
            status.0 |= Self.visit_str::<A::Error>(&typed)?.0;
        }
        Ok(status)
    }
}

impl JsonSchema for Status {
    fn schema_name() -> Cow<'static, str> {
        "DeathlordStatus".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "anyOf": [
                { "type": "integer", "minimum": 0, "maximum": 255 },
                { "type": "string" },
                { "type": "array", "items": { "enum": CONDITIONS } },
            ],
        })
    }
}
