use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How an answer is known. Weakest first, so an answer that rests on several facts has their `min`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// Rests on a stated assumption that nobody has checked.
    Assumed,
    /// Taken from published notes.
    Published,
    /// Read from the game's code, but not run.
    Disassembly,
    /// Comes from running the game's own routines, or agrees with results recorded from them.
    OriginalCode,
}

impl Evidence {
    /// What the label means, for someone who has not read the manual.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Assumed => "rests on an unchecked assumption",
            Self::Published => "from published notes, not checked against the game's code",
            Self::Disassembly => "read from the game's code, but not run",
            Self::OriginalCode => "known from running the game's own routines",
        }
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Assumed => "assumed",
            Self::Published => "published",
            Self::Disassembly => "disassembly",
            Self::OriginalCode => "original-code",
        })
    }
}
