use std::fmt;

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
}

impl Error {
    /// Bad input. The message starts in lower case and has no full stop.
    pub fn new(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Invalid, message: message.into(), help: None, path: Vec::new() }
    }

    /// Input past a stated limit.
    pub fn limit(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, ..Self::new(message) }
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
