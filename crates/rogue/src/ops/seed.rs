//! A seed in a request: its short form, or the numbers that the game reads.

use std::fmt;

use crate::rules::{Build, Seed};
use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::de::{self, MapAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use super::keys::required;

/// What the game reads when it seeds its generator.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SeedFields {
    /// The release; by default the one with this return address, or else `retail`.
    pub build: Option<Build>,
    /// Where the seeding routine returns to; by default the build's own.
    pub return_address: Option<u16>,
    /// Keyboard polls plus key codes before the game starts, mod 256. Required.
    pub keyboard_byte: Option<u8>,
    /// The OS-9 process number; default 0.
    pub process_id: Option<u8>,
    /// The OS-9 user; default 0.
    pub user_id: Option<u16>,
    /// The leftover byte at `$5FFF`. Required.
    pub stack_byte: Option<u8>,
    /// The clock's seconds, 0 to 59. Required.
    pub second: Option<u8>,
    /// The clock readings before the second changed, 1 to 11; default 0, no change.
    pub tick_after: Option<u8>,
}

impl SeedFields {
    pub(super) fn seed(&self) -> Result<Seed> {
        let has_address = |build: &Build| Some(build.return_address()) == self.return_address;
        let build = self.build.or_else(|| Build::ALL.iter().copied().find(has_address));
        let keyboard_byte = required(self.keyboard_byte, "keyboard_byte")?;
        let mut seed = Seed::new(
            build.unwrap_or_default(),
            keyboard_byte.wrapping_add(self.process_id.unwrap_or(0)),
            required(self.stack_byte, "stack_byte")?,
            required(self.second, "second")?,
        );
        seed.return_address = self.return_address.unwrap_or(seed.return_address);
        seed.user_id = self.user_id.unwrap_or(0);
        seed.tick_after = self.tick_after.unwrap_or(0);
        seed.checked()
    }

    /// The seed of a request that has these fields and a `seed` key, of which it must use one.
    pub(super) fn or_short(&self, short: Option<&SeedInput>) -> Result<Seed> {
        match (short, *self == Self::default()) {
            (Some(short), true) => short.seed().map_err(|error| error.at("seed")),
            (None, false) => self.seed(),
            (Some(_), false) => Err(Error::new("a seed was given along with parts of one")
                .with_help("give one or the other")),
            (None, true) => Err(Error::new("no seed was given").with_help(
                "give one such as retail-cfb7-03, or its keyboard byte, stack byte and second",
            )),
        }
    }
}

impl From<Seed> for SeedFields {
    fn from(seed: Seed) -> Self {
        Self {
            build: Some(seed.build),
            return_address: Some(seed.return_address),
            keyboard_byte: Some(seed.key_sum),
            process_id: Some(0),
            user_id: Some(seed.user_id),
            stack_byte: Some(seed.stack_byte),
            second: Some(seed.second),
            tick_after: Some(seed.tick_after),
        }
    }
}

/// A seed, in either form.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged)]
pub enum SeedInput {
    /// The short form, such as `retail-cfb7-03`.
    Short(Seed),
    /// Its parts.
    Fields(SeedFields),
}

impl SeedInput {
    pub(super) fn seed(&self) -> Result<Seed> {
        match self {
            Self::Short(seed) => seed.checked(),
            Self::Fields(fields) => fields.seed(),
        }
    }
}

// Written out because a derived untagged enum would lose the key and the cause of a fault.
impl<'de> Deserialize<'de> for SeedInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct EitherForm;

        impl<'de> Visitor<'de> for EitherForm {
            type Value = SeedInput;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a seed such as retail-cfb7-03, or its fields")
            }

            fn visit_str<E: de::Error>(self, typed: &str) -> Result<SeedInput, E> {
                typed.parse().map(SeedInput::Short).map_err(luckwright_core::Error::into_serde)
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<SeedInput, M::Error> {
                SeedFields::deserialize(MapAccessDeserializer::new(map)).map(SeedInput::Fields)
            }
        }

        deserializer.deserialize_any(EitherForm)
    }
}
