//! Parsers for flag values, so that every command takes numbers and names alike.

use luckwright_core::{Result, number};
use serde::de::DeserializeOwned;

/// A whole number as `37`, `0x25` or `$25`: `#[arg(value_parser = args::number::<u8>)]`.
pub(crate) fn number<T: number::Whole>(typed: &str) -> Result<T> {
    number::parse(typed)
}

/// Anything that a TOML file could hold as one quoted word, such as a name from an enum or a
/// number with a range: `#[arg(value_parser = args::value::<Frame>)]`.
pub(crate) fn value<T: DeserializeOwned>(typed: &str) -> Result<T> {
    luckwright_request::parse_value(typed)
}
