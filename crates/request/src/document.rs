use luckwright_core::{Cure, Error, Key, Locate, Result, names, number, text};
use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::de::{DeTable, DeValue};
use toml_parser::{Source, lexer::TokenKind};

use crate::decode::{Author, decode};
use crate::value::{Exact, MAX_DEPTH};

/// The largest scenario, route or party file.
pub const MAX_DOCUMENT_BYTES: usize = 1 << 20;
/// The newest `version` of those files. A file without the key is version 1.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// A longer line is not repeated, mended, in an error.
const MAX_REWRITTEN_BYTES: usize = 80;

/// A TOML file that a person wrote: a scenario, a route or a party.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
}

impl Document {
    /// Takes a file's bytes, in any usual encoding.
    ///
    /// # Errors
    /// If it is too large or too deep, empty, or not text.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_DOCUMENT_BYTES {
            return Err(Error::limit("a TOML file may have at most 1 MiB")
                .with_help("check that this is the right file"));
        }
        let text = without_paste_marks(&text::decode(bytes)?);
        if text.trim().is_empty() {
            return Err(Error::new("the file is empty")
                .with_help("start from an example")
                .with_cure(Cure::Example));
        }
        check_brackets(&text)?;
        Ok(Self { text })
    }

    /// Reads it as a `T`. The `version` key is checked here, so `T` has none.
    ///
    /// # Errors
    /// If it is not TOML, is of a later version, or does not describe a `T`.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        let Exact(mut value) =
            toml::from_str(&self.text).map_err(|cause| self.syntax_error(&cause))?;
        if let Some(keys) = value.as_object_mut()
            && let Some(key) = keys.keys().find(|key| names::same(key, "version")).cloned()
        {
            keys.shift_remove(&key).map_or(Ok(()), check_version).at("version")?;
        }
        decode(value, Author::Person)
    }

    /// Decodes a file that travels inside a request, and converts it.
    ///
    /// # Errors
    /// A fault is told by its line, since its key is not one of the request's.
    pub fn convert<T: DeserializeOwned, U>(
        file: &[u8],
        convert: impl FnOnce(T) -> Result<U>,
    ) -> Result<U> {
        let document = Self::new(file)?;
        document.decode().and_then(convert).map_err(|error| {
            let line = document.line_of(error.path()).map(|(line, _)| format!("line {line}, key "));
            let key = error.key().map(|key| format!("{key}: "));
            let place = line.into_iter().chain(key).collect::<String>();
            let message = place + error.message();
            error.reworded(message)
        })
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
        Error::new(format!("line {number}, {quoted}, is not TOML: {problem}"))
            .with_help(syntax_help(line))
    }
}

/// What a line that is not TOML most likely meant.
fn syntax_help(line: &str) -> String {
    let code = line.split('#').next().unwrap_or_default().trim();
    let (key, value) =
        code.split_once('=').map_or(("", ""), |(key, value)| (key.trim(), value.trim()));
    let is_words = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
    };
    let table = code
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|name| is_words(name));
    let is_short = code.len() <= MAX_REWRITTEN_BYTES;
    if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\") in place of curly ones".to_owned()
    } else if line.contains('$') && !line.contains('"') {
        "write a hexadecimal number as 0x25, or in quotes as \"$25\"".to_owned()
    } else if let Some(name) = table.filter(|_| is_short) {
        format!("to start each item of a list, double the brackets: [[{name}]]")
    } else if is_short
        && is_words(key)
        && let Ok(number) = number::parse::<i64>(value)
        && number.to_string() != value
    {
        format!("write the number plainly: {key} = {number}")
    } else if is_short && is_words(key) && is_words(value) && !["true", "false"].contains(&value) {
        format!("put text in quotes: {key} = \"{value}\"")
    } else {
        "write each line as `key = value`, once for each key, with text in quotes".to_owned()
    }
}

/// Undoes what copying from a web page or a chat adds: a Markdown fence, and no-break or zero-width
/// spaces. Every line keeps its number.
fn without_paste_marks(pasted: &str) -> String {
    let plain = pasted.replace(['\u{A0}', '\u{202F}'], " ").replace(['\u{200B}', '\u{FEFF}'], "");
    let fenced = plain.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    match fenced.and_then(|inner| inner.split_once('\n')) {
        Some((_language, body)) => {
            let blank_lines = plain.split("```").next().unwrap_or_default();
            format!("{blank_lines}\n{body}")
        }
        None => plain,
    }
}

/// The parser allows 80 brackets with a key of 80 parts in each. Even dropping such a tree can
/// exhaust the stack that Windows gives, so it is never built.
fn check_brackets(text: &str) -> Result<()> {
    let mut depth = 0_usize;
    for token in Source::new(text).lex() {
        depth = match token.kind() {
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => depth + 1,
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => depth.saturating_sub(1),
            _ => continue,
        };
        if depth > MAX_DEPTH {
            let line = text[..token.span().end()].lines().count();
            return Err(Error::limit(format!(
                "by line {line}, over {MAX_DEPTH} brackets are open"
            ))
            .with_help("close each `[` and `{`"));
        }
    }
    Ok(())
}

fn check_version(version: Value) -> Result<()> {
    match decode(version, Author::Person)? {
        1..=FORMAT_VERSION => Ok(()),
        other => Err(Error::new(format!("this release does not know format version {other}"))
            .with_help(format!("use version {FORMAT_VERSION}, or a later Luckwright"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_of_syntax_is_told_its_cure() {
        for (file, cure) in [
            ("kind = field", "kind = \"field\""),
            ("[legs]\nsteps = 1\n[legs]\nsteps = 2", "[[legs]]"),
            ("reset = 1,500 # frames", "reset = 1500"),
            ("seed = 1\nseed = 2", "once for each key"),
            ("name = “Gau”", "straight quotes"),
        ] {
            let error = Document::new(file.as_bytes()).unwrap().decode::<Value>().unwrap_err();
            assert!(error.help().unwrap().contains(cure), "{error}");
        }
    }
}
