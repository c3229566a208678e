use luckwright_core::{Error, Key, Locate, Result, names, text};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use crate::decode::{Author, decode};

/// The largest scenario, route or party file.
pub const MAX_DOCUMENT_BYTES: usize = 1 << 20;
/// The newest `version` of those files. A file without the key is version 1.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// A TOML file that a person wrote: a scenario, a route or a party.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
}

impl Document {
    /// Takes a file's bytes, in any usual encoding.
    ///
    /// # Errors
    /// If it is too large, or not text.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_DOCUMENT_BYTES {
            return Err(Error::limit("a TOML file may have at most 1 MiB")
                .with_help("check that this is the right file"));
        }
        Ok(Self { text: text::decode(bytes)? })
    }

    /// Reads it as a `T`. The `version` key is checked here, so `T` has none.
    ///
    /// # Errors
    /// If it is not TOML, is of a later version, or does not describe a `T`.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        let mut keys: Map<String, Value> =
            toml::from_str(&self.text).map_err(|cause| self.syntax_error(&cause))?;
        let version_key = keys.keys().find(|key| names::same(key, "version")).cloned();
        if let Some(version) = version_key.and_then(|key| keys.shift_remove(&key)) {
            check_version(version).at("version")?;
        }
        decode(Value::Object(keys), Author::Person)
    }

    /// The number (from 1) and text of the line that holds the value at `path`, or as much of the
    /// path as the file has. `None` if it lacks even the first key.
    pub fn line_of(&self, path: &[Key]) -> Option<(usize, &str)> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let (mut value, mut offset) = (&root, None);
        for key in path {
            let child = match (key, value) {
                (Key::Name(name), DeValue::Table(table)) => (table.iter())
                    .find(|(key, _)| names::same(key.get_ref(), name))
                    .map(|(key, child)| (key.span().start, child)),
                (Key::Index(index), DeValue::Array(items)) => {
                    items.get(*index).map(|child| (child.span().start, child))
                }
                // A list of one, written without brackets.
                (Key::Index(_), _) => continue,
                _ => None,
            };
            let Some((start, child)) = child else { break };
            (value, offset) = (child.get_ref(), Some(start));
        }
        offset.map(|offset| self.line_at(offset))
    }

    fn line_at(&self, offset: usize) -> (usize, &str) {
        let index = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        (index + 1, self.text.lines().nth(index).unwrap_or_default())
    }

    fn syntax_error(&self, cause: &toml::de::Error) -> Error {
        let (number, line) = self.line_at(cause.span().map_or(0, |span| span.start));
        let (problem, quoted) = (text::printable(cause.message()), text::quote(line.trim()));
        let help = if line.contains(['“', '”', '‘', '’']) {
            "use straight quotes (\") in place of curly ones"
        } else if line.contains('\u{A0}') {
            "retype the spaces on that line: one is a no-break space"
        } else if line.contains('$') && !line.contains('"') {
            "write a hexadecimal number as 0x25, or in quotes as \"$25\""
        } else {
            "write each line as `key = value`, with text in quotes; `luckwright example` has models"
        };
        Error::new(format!("line {number}, {quoted}, is not TOML: {problem}")).with_help(help)
    }
}

fn check_version(version: Value) -> Result<()> {
    match decode(version, Author::Person)? {
        1..=FORMAT_VERSION => Ok(()),
        other => Err(Error::new(format!("this release does not know format version {other}"))
            .with_help(format!("use version {FORMAT_VERSION}, or a later Luckwright"))),
    }
}
