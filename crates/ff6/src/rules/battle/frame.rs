use std::fmt;

use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A value of the frame counter (`$021E`), which runs 1, 2, ... 60, 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(try_from = "i64", into = "i64")]
pub struct Frame(u8);

impl Frame {
    /// How many values the counter has.
    pub const COUNT: u8 = 60;
    pub(crate) const FIRST: Self = Self(1);

    /// # Errors
    /// Unless `counter` is 1..=60.
    pub fn new(counter: i64) -> Result<Self> {
        match u8::try_from(counter) {
            Ok(counter @ 1..=Self::COUNT) => Ok(Self(counter)),
            _ => Err(Error::new(format!("there is no frame {counter}"))
                .with_help("the frame counter runs from 1 to 60")),
        }
    }

    /// 1 to 60.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=Self::COUNT).map(Self)
    }

    /// The counter's value.
    pub fn get(self) -> u8 {
        self.0
    }

    /// The counter so many frames later, or earlier if negative.
    #[must_use]
    pub fn after(self, frames: i64) -> Self {
        let count = i64::from(Self::COUNT);
        Self(((i64::from(self.0) - 1 + frames.rem_euclid(count)) % count) as u8 + 1)
    }

    /// The frames, 0..=59, until the counter next reads `later`.
    pub fn until(self, later: Self) -> u8 {
        (later.0 + Self::COUNT - self.0) % Self::COUNT
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(i64::deserialize(deserializer)?).map_err(Error::into_serde)
    }
}

impl TryFrom<i64> for Frame {
    type Error = Error;

    fn try_from(counter: i64) -> Result<Self> {
        Self::new(counter)
    }
}

impl From<Frame> for i64 {
    fn from(frame: Frame) -> Self {
        frame.0.into()
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
