use std::cell::Cell;
use std::fmt;

use crate::{Cause, Cure};

/// The result of anything that can refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why work was refused. A valid question with no answer is not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong.
    Invalid,
    /// The input is past a stated limit.
    Limit,
    /// A [`Progress`](crate::Progress) asked for the work to stop.
    Cancelled,
}

/// One step of the path to a value in a request or file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// A named key.
    Name(String),
    /// A position in a list, from 0.
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// What is wrong, at which key, and what would be right.
///
/// ```
/// use luckwright_core::Error;
///
/// let error = Error::new("slot 1 is taken").with_help("use slot 2").at("slot").at(3).at("party");
/// assert_eq!(error.to_string(), "party[3].slot: slot 1 is taken; use slot 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    path: Vec<Key>,
    // Boxed, so that a `Result` stays small.
    details: Box<Details>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    cause: Cause,
    suggestions: Vec<String>,
    cure: Option<Cure>,
}

thread_local! {
    /// The error on its way through serde, whose own errors can carry only text.
    static IN_SERDE: Cell<Option<Error>> = const { Cell::new(None) };
}

impl Error {
    /// Bad input. The message starts in lower case and has no full stop.
    pub fn new(message: impl Into<String>) -> Self {
        let (message, details) = (message.into(), Box::default());
        Self { kind: ErrorKind::Invalid, message, help: None, path: Vec::new(), details }
    }

    /// A key that is needed and was left out.
    pub fn missing(key: &str) -> Self {
        Self::new(format!("the key `{key}` is missing")).with_cause(Cause::MissingKey(key.into()))
    }

    /// Input past a stated limit.
    pub fn limit(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, ..Self::new(message).with_cause(Cause::PastLimit) }
    }

    /// Work that was stopped on request.
    pub fn cancelled() -> Self {
        Self { kind: ErrorKind::Cancelled, ..Self::new("cancelled") }
    }

    /// Says what to change.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Says what kind of mistake it is.
    #[must_use]
    pub fn with_cause(mut self, cause: Cause) -> Self {
        self.details.cause = cause;
        self
    }

    /// Offers values to type in place of the one at fault, and asks "did you mean" as its help.
    #[must_use]
    pub fn with_suggestions(mut self, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.details.suggestions = values.into_iter().map(Into::into).collect();
        if self.details.suggestions.is_empty() {
            return self;
        }
        let help = format!("did you mean `{}`?", self.details.suggestions.join("` or `"));
        self.with_help(help)
    }

    /// Says where the user can act on the help, which itself names no flag and no command.
    #[must_use]
    pub fn with_cure(mut self, cure: Cure) -> Self {
        self.details.cure = Some(cure);
        self
    }

    /// The same error in other words, and under no key.
    #[must_use]
    pub fn reworded(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), path: Vec::new(), ..self }
    }

    /// For a `Deserialize` impl to return. [`Self::from_serde`] gets it back whole.
    pub fn into_serde<E: serde::de::Error>(self) -> E {
        let text = self.to_string();
        IN_SERDE.set(Some(self));
        E::custom(text)
    }

    /// The error behind the text that serde passed to a deserializer.
    pub fn from_serde(text: String) -> Self {
        IN_SERDE.take().filter(|error| error.to_string() == text).unwrap_or_else(|| Self::new(text))
    }

    /// Places the error under `key`. Call it on the way out, innermost key first.
    #[must_use]
    pub fn at(mut self, key: impl Into<Key>) -> Self {
        self.path.insert(0, key.into());
        self
    }

    /// Why the work was refused.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong, without the key or the help.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What would be right.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// What kind of mistake it is.
    pub fn cause(&self) -> &Cause {
        &self.details.cause
    }

    /// Values to type in place of the one at fault, likeliest first.
    pub fn suggestions(&self) -> &[String] {
        &self.details.suggestions
    }

    /// Where the user can act on the help.
    pub fn cure(&self) -> Option<Cure> {
        self.details.cure
    }

    /// The path to the value at fault, outermost first; empty if no one value is.
    pub fn path(&self) -> &[Key] {
        &self.path
    }

    /// The path as text, such as `party[3].slot`.
    pub fn key(&self) -> Option<String> {
        let text: String = (self.path.iter().enumerate())
            .map(|(depth, key)| match key {
                Key::Name(name) if depth == 0 => name.clone(),
                Key::Name(name) => format!(".{name}"),
                Key::Index(index) => format!("[{index}]"),
            })
            .collect();
        (!self.path.is_empty()).then_some(text)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(key) = self.key() {
            write!(f, "{key}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

/// [`Error::at`] for results.
pub trait Locate {
    /// Places an error under `key`.
    #[must_use]
    fn at(self, key: impl Into<Key>) -> Self;
}

impl<T> Locate for Result<T> {
    fn at(self, key: impl Into<Key>) -> Self {
        self.map_err(|error| error.at(key))
    }
}
