//! Which part of the game is in memory. It loads different code over the same addresses.

use crate::files::snapshot::Snapshot;
use crate::rules::{Attribute, Race};
use luckwright_core::words::list;
use luckwright_core::{Error, ErrorKind, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A part of the game with a generator of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// The menus and character creation.
    Creation,
    /// The game proper.
    Play,
}

/// Something that the published notes lead one to expect in memory.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Mark {
    /// What it is, and where.
    pub what: &'static str,
    /// Whether it is there.
    pub found: bool,
}

impl Phase {
    /// The phase with the greater share of its marks. A party alone can outlast play, so a tie
    /// goes to creation.
    pub(super) fn of(snapshot: &Snapshot) -> Result<Self> {
        let share = |phase: Self| {
            let marks = phase.marks(snapshot);
            100 * marks.iter().filter(|mark| mark.found).count() / marks.len()
        };
        match (share(Self::Creation), share(Self::Play)) {
            (0, 0) => Err(Error::new(
                "memory shows no sign of Deathlord, in character creation or in play",
            )
            .with_help(
                "the signs are unverified, so to go on anyway give the phase: creation or play",
            )),
            (creation, play) => Ok(if creation >= play { Self::Creation } else { Self::Play }),
        }
    }

    /// The generator's published entry.
    pub(super) fn generator(self) -> u32 {
        match self {
            Self::Creation => 0x6780,
            Self::Play => 0x4AE0,
        }
    }

    pub(super) fn marks(self, snapshot: &Snapshot) -> Vec<Mark> {
        let holds = |address: usize, bytes: &[u8]| snapshot.memory()[address..].starts_with(bytes);
        let ranges = |address: usize, end: fn(Race, Attribute) -> u8| {
            let mut rows = Race::ALL.into_iter().zip((address..).step_by(8));
            rows.all(|(race, row)| {
                holds(row, &Attribute::ALL.map(|attribute| end(race, attribute)))
            })
        };
        let marks = match self {
            Self::Creation => vec![
                (
                    "the racial minimums at $70A1",
                    ranges(0x70A1, |race, of| *race.range(of).start()),
                ),
                ("the racial maximums at $70E1", ranges(0x70E1, |race, of| *race.range(of).end())),
            ],
            Self::Play => vec![
                ("a party at $FD00", snapshot.party().is_ok()),
                ("JSR $6063 at $6038", holds(0x6038, &[0x20, 0x63, 0x60])),
                ("JMP $6188 at $5200", holds(0x5200, &[0x4C, 0x88, 0x61])),
                ("DEC at $621F", holds(0x621F, &[0xCE])),
            ],
        };
        marks.into_iter().map(|(what, found)| Mark { what, found }).collect()
    }
}

/// The warning for marks that were not found.
pub(super) fn missing(marks: &[Mark]) -> Option<String> {
    let missing: Vec<&str> =
        marks.iter().filter(|mark| !mark.found).map(|mark| mark.what).collect();
    (!missing.is_empty()).then(|| {
        format!(
            "the phase may be wrong, or this is another version of the game: the snapshot does not \
             hold what the published notes place in memory ({})",
            list(missing)
        )
    })
}

/// Adds to a failed call the likely reason.
pub(super) fn explain(error: Error, marks: &[Mark]) -> Error {
    if error.kind() != ErrorKind::Invalid || !error.path().is_empty() {
        return error;
    }
    let doubt =
        missing(marks).unwrap_or_else(|| "the published address has never been tried".to_owned());
    error.with_help(format!("{doubt}; try another snapshot, phase or entry"))
}
