//! The parts of an error that a front end acts on, so that none has to read its words.

use serde::Serialize;

/// What kind of mistake the input holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "cause", content = "missing_key")]
#[non_exhaustive]
pub enum Cause {
    /// None of the others; the message says it all.
    #[default]
    Other,
    /// This key is needed, and was left out.
    MissingKey(String),
    /// A key that the request or file does not have.
    UnknownKey,
    /// A name that is none of the choices.
    UnknownName,
    /// Text in place of a number, a list in place of keys, or the like.
    WrongType,
    /// A number outside its range.
    OutOfRange,
    /// More than a stated limit allows.
    PastLimit,
}

/// Where the user can act on an error's help. Each front end points there in its own way: to a flag
/// or a command, a key or an operation, a field or a tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cure {
    /// Give this key of the request, such as `rom_base64`.
    SetKey(&'static str),
    /// Ask this operation, such as `ff6.formations`.
    Ask(&'static str),
    /// Start from an example file.
    Example,
}
