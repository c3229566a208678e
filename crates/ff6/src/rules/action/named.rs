//! Values that may be given by name.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use arrayvec::ArrayString;
use luckwright_core::{Error, Result, names, number, text};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::Pick;
use crate::rules::pick::PickVisitor;

/// Room for the longest name in a ROM: 12 letters of up to 3 bytes.
const MAX_NAME_BYTES: usize = 36;

/// An item or a move: its number, its name, or both. With no ROM a name is only a label. It is held
/// inline, so that an outcome can carry it without allocating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named {
    pub(crate) number: Option<u8>,
    name: ArrayString<MAX_NAME_BYTES>,
}

impl Named {
    /// Labels for the two slots of a monster whose items do not matter.
    pub(crate) const ANY_RARE: &str = "rare item";
    pub(crate) const ANY_COMMON: &str = "common item";

    pub(crate) fn called(name: &str) -> Self {
        Self { number: None, name: ArrayString::from(name).unwrap_or_default() }
    }

    /// Labels such as `first move`, for choices that are not named.
    pub(crate) fn ordinals<const N: usize>(noun: &str) -> [Self; N] {
        let ordinal = |position: usize| ["first", "second", "third", "fourth"][position];
        std::array::from_fn(|position| Self::called(&format!("{} {noun}", ordinal(position))))
    }

    pub(crate) fn numbered(number: u8, name: Option<&str>) -> Self {
        let name = name.and_then(|name| ArrayString::from(name).ok()).unwrap_or_default();
        Self { number: Some(number), name }
    }

    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The same without its number, if it has a name.
    pub(crate) fn only_name(&self) -> Option<Self> {
        self.name().map(|_| Self { number: None, ..*self })
    }

    pub(crate) fn is_placeholder(&self) -> bool {
        [Self::ANY_RARE, Self::ANY_COMMON].contains(&self.name.as_str())
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self.number, other.number) {
            (Some(own), Some(other)) => own == other,
            _ => names::same(&self.name, &other.name),
        }
    }

    pub(crate) fn pick(&self) -> Pick {
        match self.number {
            Some(number) => Pick::Number(number.into()),
            None => Pick::Name(self.name.to_string()),
        }
    }

    /// Its name, or else `noun` and its number.
    pub(crate) fn label(&self, noun: &str) -> String {
        match (self.name(), self.number) {
            (None, Some(number)) => format!("{noun} {number}"),
            _ => self.name.to_string(),
        }
    }
}

impl TryFrom<Pick> for Named {
    type Error = Error;

    fn try_from(pick: Pick) -> Result<Self> {
        let typed = match pick {
            Pick::Number(number) => {
                return Ok(Self::numbered(number::narrow(number.into())?, None));
            }
            Pick::Name(typed) => typed,
        };
        match ArrayString::from(typed.trim()) {
            Ok(name) if !name.is_empty() => Ok(Self { number: None, name }),
            _ => Err(Error::new(format!("{} is no name of an item or move", text::quote(&typed)))
                .with_help(format!("a name has 1 to {MAX_NAME_BYTES} bytes"))),
        }
    }
}

impl Serialize for Named {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.number {
            Some(number) => serializer.serialize_u8(number),
            None => serializer.serialize_str(&self.name),
        }
    }
}

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Pick::deserialize(deserializer)?.try_into().map_err(Error::into_serde)
    }
}

impl JsonSchema for Named {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Named".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<Pick>()
    }
}

/// A set of keys that has a short form: one name or number.
pub trait ShortForm: Sized {
    /// # Errors
    /// If that name or number can stand for no such value.
    fn from_short(pick: Pick) -> Result<Self>;

    /// The short form, if it says all that the keys do.
    fn to_short(&self) -> Option<Pick>;
}

/// A `T` that is read and written in its [`ShortForm`] where that will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OrName<T>(pub T);

impl<T> Deref for OrName<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for OrName<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: ShortForm + Serialize> Serialize for OrName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_short() {
            Some(pick) => pick.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

struct OrNameVisitor<T>(PhantomData<T>);

impl<'de, T: ShortForm + Deserialize<'de>> de::Visitor<'de> for OrNameVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, a number or a set of keys")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<T, E> {
        T::from_short(PickVisitor.visit_i64(value)?).map_err(Error::into_serde)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<T, E> {
        T::from_short(PickVisitor.visit_u64(value)?).map_err(Error::into_serde)
    }

    fn visit_str<E: de::Error>(self, typed: &str) -> Result<T, E> {
        T::from_short(typed.into()).map_err(Error::into_serde)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, keys: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(keys))
    }
}

impl<'de, T: ShortForm + Deserialize<'de>> Deserialize<'de> for OrName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OrNameVisitor(PhantomData)).map(Self)
    }
}

impl<T: JsonSchema> JsonSchema for OrName<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}OrName", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<Pick>(), generator.subschema_for::<T>()] })
    }
}
