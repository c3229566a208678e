//! Turns a JSON or TOML value into a typed request. It is the one place that takes names and
//! numbers as people type them, refuses unknown keys, and records the path to a fault.

use std::fmt::{self, Display};

use luckwright_core::{Cause, Error, Key, Result, names, number, text};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer, StringDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};
use serde_json::{Map, Value};

/// A field renamed to this gets all the keys that its struct does not know. `#[serde(flatten)]`
/// would do the same, but loses the path to a fault and lets unknown keys through.
const REST: &str = "...";
/// Names are compared with many others and repeated in replies, so no text may be huge, unless its
/// field is [`unlimited`].
const MAX_TEXT_BYTES: usize = 4096;
const MAX_KEY_CHARS_SHOWN: usize = 60;

/// Who wrote the value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Author {
    /// Keys and types must be exact.
    Program,
    /// Keys may be in any case, numbers quoted, and a list of one written without brackets.
    Person,
}

pub(crate) fn decode<T: DeserializeOwned>(value: Value, author: Author) -> Result<T> {
    T::deserialize(Node::new(value, author)).map_err(|fault| fault.0)
}

/// Reads one typed word as a name or number would be read from a TOML file.
///
/// # Errors
/// If it is no `T`.
pub fn parse_value<T: DeserializeOwned>(typed: &str) -> Result<T> {
    decode(Value::String(typed.to_owned()), Author::Person)
}

/// For `deserialize_with`, on a text that is data and so may be of any length.
pub fn unlimited<'de, D: de::Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    /// [`Node`] knows it by its name.
    #[derive(Deserialize)]
    struct Unlimited<T>(T);

    Unlimited::deserialize(deserializer).map(|Unlimited(value)| value)
}

#[derive(Debug)]
struct Fault(Error);

impl Fault {
    fn unknown_key<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Self {
        Self(names::unknown("key", typed, known).with_cause(Cause::UnknownKey))
    }

    /// Places it under a key that the user chose.
    fn at_typed(self, key: &str) -> Self {
        let shown: String = key.chars().take(MAX_KEY_CHARS_SHOWN).collect();
        self.at(text::printable(&shown).as_str())
    }

    fn at(self, key: impl Into<Key>) -> Self {
        Self(self.0.at(key))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self(Error::from_serde(message.to_string()))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Str(typed) => format!("the text {}", text::quote(typed)),
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a set of keys".to_owned(),
            other => other.to_string(),
        };
        Self(
            Error::new(format!("expected {expected}, but found {found}"))
                .with_cause(Cause::WrongType),
        )
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::unknown_key(field, expected.iter().copied())
    }

    fn missing_field(field: &'static str) -> Self {
        Self(Error::missing(field))
    }
}

struct Node {
    value: Value,
    author: Author,
    /// Keys are always text, so a number in one is quoted whoever wrote it.
    is_key: bool,
    is_unlimited: bool,
    /// The keys of the structs that this one is the [`REST`] of, for "did you mean".
    outer_keys: Vec<&'static str>,
}

impl Node {
    fn new(value: Value, author: Author) -> Self {
        Self { value, author, is_key: false, is_unlimited: false, outer_keys: Vec::new() }
    }

    fn mismatch(&self, expected: &str) -> Fault {
        let found = match &self.value {
            Value::Null => Unexpected::Unit,
            Value::Bool(value) => Unexpected::Bool(*value),
            Value::Number(value) => (value.as_i64())
                .map_or(Unexpected::Float(value.as_f64().unwrap_or(f64::NAN)), Unexpected::Signed),
            Value::String(value) => Unexpected::Str(value),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, &expected)
    }

    fn whole<T: number::Whole>(&self) -> Result<T, Fault> {
        let hex = |typed: &str| typed.starts_with("0x") || typed.starts_with('$');
        match &self.value {
            Value::Number(value) => value.as_i128().map(number::narrow),
            Value::String(typed) if self.author == Author::Person || self.is_key || hex(typed) => {
                Some(number::parse(typed))
            }
            _ => None,
        }
        .ok_or_else(|| self.mismatch("a whole number"))?
        .map_err(Fault)
    }

    /// Pairs each key with its field, and gathers the others under [`REST`] or refuses them.
    fn fields(self, fields: &'static [&'static str]) -> Result<Vec<(String, Node)>, Fault> {
        let Value::Object(keys) = self.value else { return Err(self.mismatch("a set of keys")) };
        let own = || fields.iter().copied().filter(|&field| field != REST);
        let known = || own().chain(self.outer_keys.iter().copied());
        let loose = self.author == Author::Person;
        let (mut entries, mut rest) = (Vec::new(), Map::new());
        for (key, value) in keys {
            match own().find(|&field| field == key || (loose && names::same(field, &key))) {
                Some(field) => entries.push((field.to_owned(), Node::new(value, self.author))),
                None if fields.contains(&REST) => drop(rest.insert(key, value)),
                None => return Err(Fault::unknown_key(&key, known()).at_typed(&key)),
            }
        }
        if fields.contains(&REST) {
            let (value, outer_keys) = (Value::Object(rest), known().collect());
            entries.push((REST.to_owned(), Node { outer_keys, ..Node::new(value, self.author) }));
        }
        Ok(entries)
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit(self.whole()?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Node {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let author = self.author;
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(value),
            Value::Number(value) => match (value.as_u64(), value.as_i64()) {
                (Some(value), _) => visitor.visit_u64(value),
                (_, Some(value)) => visitor.visit_i64(value),
                _ => visitor.visit_f64(value.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(value) if value.len() > MAX_TEXT_BYTES && !self.is_unlimited => {
                Err(Fault(Error::limit(format!("a text may have at most {MAX_TEXT_BYTES} bytes"))))
            }
            Value::String(value) => visitor.visit_string(value),
            Value::Array(items) => {
                let length = items.len();
                let mut items = Items { items: items.into_iter().enumerate(), author };
                let value = visitor.visit_seq(&mut items)?;
                match items.items.len() {
                    0 => Ok(value),
                    left => Err(Fault(Error::new(format!(
                        "expected a list of {}, but found {length}",
                        length - left
                    )))),
                }
            }
            Value::Object(keys) => {
                let entries = keys.into_iter().map(|(key, value)| (key, Node::new(value, author)));
                visitor.visit_map(Entries::new(entries.collect()))
            }
        }
    }

    whole_numbers! {
        deserialize_u8 visit_u8 deserialize_u16 visit_u16
        deserialize_u32 visit_u32 deserialize_u64 visit_u64
        deserialize_i8 visit_i8 deserialize_i16 visit_i16
        deserialize_i32 visit_i32 deserialize_i64 visit_i64
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(Self { is_unlimited: name == "Unlimited", ..self })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match (self.value.is_array(), self.author) {
            (true, _) => self.deserialize_any(visitor),
            (false, Author::Person) => {
                Node::new(Value::Array(vec![self.value]), self.author).deserialize_any(visitor)
            }
            (false, Author::Program) => Err(self.mismatch("a list")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_map(Entries::new(self.fields(fields)?))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let variant = |typed: &str| {
            names::lookup("choice", typed, variants.iter().map(|&name| (name, name))).map_err(Fault)
        };
        match self.value {
            Value::String(typed) => visitor.visit_enum(StrDeserializer::new(variant(&typed)?)),
            Value::Object(keys) if keys.len() == 1 => {
                let entries = keys.into_iter().map(|(key, value)| {
                    Ok((variant(&key)?.to_owned(), Node::new(value, self.author)))
                });
                let entries = Entries::new(entries.collect::<Result<_, Fault>>()?);
                visitor.visit_enum(MapAccessDeserializer::new(entries))
            }
            _ => Err(self.mismatch(&format!("one of {}", variants.join(", ")))),
        }
    }

    /// For a struct that is reached through `deserialize_any`, and so never names its fields here.
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match (&self.value, self.author) {
            (Value::String(key), Author::Person) => {
                visitor.visit_string(key.to_lowercase().replace([' ', '-'], "_"))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i128 u128 f32 f64 char str string bytes byte_buf unit unit_struct tuple tuple_struct
        map ignored_any
    }
}

struct Items {
    items: std::iter::Enumerate<std::vec::IntoIter<Value>>,
    author: Author,
}

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Fault> {
        let Some((index, value)) = self.items.next() else { return Ok(None) };
        seed.deserialize(Node::new(value, self.author)).map(Some).map_err(|fault| fault.at(index))
    }
}

struct Entries {
    entries: std::vec::IntoIter<(String, Node)>,
    current: Option<(String, Node)>,
}

impl Entries {
    fn new(entries: Vec<(String, Node)>) -> Self {
        Self { entries: entries.into_iter(), current: None }
    }
}

impl<'de> de::MapAccess<'de> for Entries {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        self.current = self.entries.next();
        let Some((key, value)) = &self.current else { return Ok(None) };
        if key == REST {
            return seed.deserialize(StringDeserializer::new(key.clone())).map(Some);
        }
        let node = Node { is_key: true, ..Node::new(Value::String(key.clone()), value.author) };
        seed.deserialize(node).map(Some).map_err(|fault| fault.at_typed(key))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (key, node) = self.current.take().expect("serde asks for a key before its value");
        let locate = |fault: Fault| if key == REST { fault } else { fault.at_typed(&key) };
        seed.deserialize(node).map_err(locate)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(rename_all = "kebab-case")]
    enum Kind {
        LongSword,
    }

    #[derive(Debug, Default, Deserialize, PartialEq)]
    #[serde(default)]
    struct Inner {
        kinds: Vec<Kind>,
        hit_points: Vec<u8>,
        pair: [u8; 2],
    }

    #[derive(Debug, Deserialize, PartialEq)]
    struct Outer {
        frame: u8,
        #[serde(rename = "...")]
        inner: Inner,
    }

    fn refusal(value: Value) -> String {
        decode::<Outer>(value, Author::Program).unwrap_err().to_string()
    }

    #[test]
    fn a_person_may_be_loose() {
        let typed = json!({"Frame": "37", "kinds": "Long Sword", "hit-points": ["$25", "0x25"]});
        let inner = Inner { kinds: vec![Kind::LongSword], hit_points: vec![37, 37], pair: [0, 0] };
        assert_eq!(decode(typed, Author::Person), Ok(Outer { frame: 37, inner }));
    }

    #[test]
    fn only_a_file_may_be_a_long_text() {
        let text = |bytes| json!("A".repeat(bytes));
        assert!(decode::<String>(text(4096), Author::Program).is_ok());
        assert_eq!(decode::<crate::Blob>(text(8000), Author::Program).unwrap().len(), 6000);
        let refusal = decode::<Value>(json!({"k".repeat(99): [text(4097)]}), Author::Program);
        assert_eq!(
            refusal.unwrap_err().to_string(),
            format!("{}[0]: a text may have at most 4096 bytes", "k".repeat(60))
        );
    }

    #[test]
    fn a_fault_has_its_path_and_its_cure() {
        assert_eq!(refusal(json!({"fram": 1})), "fram: unknown key `fram`; did you mean `frame`?");
        assert_eq!(refusal(json!({})), "the key `frame` is missing");
        assert_eq!(refusal(json!([1])), "expected a set of keys, but found a list");
        assert_eq!(
            refusal(json!({"frame": 1, "hit_points": [1, 256]})),
            "hit_points[1]: 256 is out of range; use 0 to 255"
        );
        assert_eq!(
            refusal(json!({"frame": "1"})),
            "frame: expected a whole number, but found the text `1`"
        );
        assert_eq!(
            refusal(json!({"frame": 1, "pair": [1, 2, 3]})),
            "pair: expected a list of 2, but found 3"
        );
        assert!(refusal(json!({"frame": 1, "...": {}})).contains("unknown key `...`"));
    }
}
