use std::borrow::Cow;
use std::fmt;

use luckwright_core::number;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};

/// A formation, monster or character, by its number or its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Pick {
    /// Its number in the game's tables.
    Number(u16),
    /// Its name; for a formation, its monsters' names with commas between.
    Name(String),
}

impl From<&str> for Pick {
    fn from(typed: &str) -> Self {
        number::parse(typed).map_or_else(|_| Self::Name(typed.to_owned()), Self::Number)
    }
}

impl From<u16> for Pick {
    fn from(number: u16) -> Self {
        Self::Number(number)
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

pub(crate) struct PickVisitor;

impl de::Visitor<'_> for PickVisitor {
    type Value = Pick;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or a name")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Pick, E> {
        number::narrow(value.into()).map(Pick::Number).map_err(luckwright_core::Error::into_serde)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Pick, E> {
        number::narrow(value.into()).map(Pick::Number).map_err(luckwright_core::Error::into_serde)
    }

    fn visit_str<E: de::Error>(self, typed: &str) -> Result<Pick, E> {
        Ok(typed.into())
    }
}

impl<'de> Deserialize<'de> for Pick {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PickVisitor)
    }
}

impl JsonSchema for Pick {
    fn schema_name() -> Cow<'static, str> {
        "Pick".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string"], "description": "A number or a name." })
    }
}
