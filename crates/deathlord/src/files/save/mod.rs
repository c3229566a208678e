//! Finding the party in any file that a player may bring. Files are known by content, not by name.

mod disk;
mod nibble;
mod relorded;
mod woz;

use std::fmt;

use luckwright_core::{Error, Result, archive, text};
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::snapshot::{Format, MAX_FILE_BYTES, Snapshot};
use crate::rules::party::Party;
use luckwright_probe::apple;

/// Where a party came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Container {
    /// AppleWin's `.aws.yaml`.
    Applewin,
    /// The binary `.aws` of old AppleWin and of LinApple.
    ApplewinBinary,
    /// A raw dump of memory.
    Dump,
    /// Deathlord Relorded's `.dlrl-party.json`.
    Relorded,
    /// A sector image in DOS 3.3 order: `.dsk` or `.do`.
    DosOrder,
    /// A sector image in ProDOS order: `.po`.
    ProdosOrder,
    /// A `.nib` image.
    Nib,
    /// A `.woz` image.
    Woz,
    /// Typed by the player.
    Typed,
}

impl fmt::Display for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Applewin => "AppleWin state",
            Self::ApplewinBinary => "binary AppleWin state",
            Self::Dump => "memory dump",
            Self::Relorded => "Relorded export",
            Self::DosOrder => "disk image in DOS order",
            Self::ProdosOrder => "disk image in ProDOS order",
            Self::Nib => "nibble disk image",
            Self::Woz => "WOZ disk image",
            Self::Typed => "typed party",
        })
    }
}

/// A file that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save {
    /// What kind of file it is.
    pub container: Container,
    /// The party, or why a sound snapshot has none: it was not taken during a game of Deathlord.
    pub party: Result<Party>,
    /// Reasons to doubt what was read.
    pub warnings: Vec<String>,
}

impl Save {
    /// Reads a state, dump, Relorded export or scenario disk, zipped, gzipped or not.
    ///
    /// # Errors
    /// If the file is none of these, is damaged, cannot hold a party, or is over
    /// [`MAX_FILE_BYTES`].
    pub fn read(bytes: &[u8]) -> Result<Self> {
        apple::check_size(bytes)?;
        archive::open(bytes, MAX_FILE_BYTES, |bytes| Self::read_plain(&bytes))
    }

    fn read_plain(bytes: &[u8]) -> Result<Self> {
        if woz::is_woz(bytes) {
            return woz::read(bytes);
        }
        if relorded::is_json(bytes) {
            return relorded::read(bytes).map(|party| Self::of(Container::Relorded, party));
        }
        match Format::of(bytes) {
            Some(format) => Self::in_snapshot(&Snapshot(apple::Snapshot::read_as(format, bytes)?)),
            None => disk::read(bytes).unwrap_or_else(|| Err(unknown(bytes))),
        }
    }

    fn in_snapshot(snapshot: &Snapshot) -> Result<Self> {
        let container = match snapshot.format() {
            Format::AppleWinBinary => Container::ApplewinBinary,
            Format::Dump => Container::Dump,
            _ => Container::Applewin,
        };
        match snapshot.party() {
            Err(error) if !snapshot.0.has_language_card() => Err(error),
            party => Ok(Self { container, party, warnings: Vec::new() }),
        }
    }

    /// A party that needs no more reading.
    pub fn of(container: Container, party: Party) -> Self {
        Self { container, party: Ok(party), warnings: Vec::new() }
    }
}

/// Whether a file is text that no program wrote, and so should be read as a party in TOML.
pub fn is_typed(bytes: &[u8]) -> bool {
    is_text(bytes) && !relorded::is_json(bytes) && Format::of(bytes) != Some(Format::AppleWin)
}

/// Text in a Windows code page counts, so that its reader can say what is wrong with it.
fn is_text(bytes: &[u8]) -> bool {
    let control = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
    match text::decode(bytes) {
        Ok(text) => !text.is_empty() && !text.contains(control),
        // Disk nibbles have no control characters either, but none of them is ASCII.
        Err(_) => bytes.contains(&b'=') && !bytes.iter().any(|&byte| control(byte.into())),
    }
}

fn unknown(bytes: &[u8]) -> Error {
    // The first block of a ProDOS volume's directory has no block before it, and storage type $F.
    let is_volume = matches!(bytes.get(0x400..0x405), Some([0, 0, _, _, 0xF0..=0xFF]));
    if is_volume && bytes.len() > disk::MAX_IMAGE_BYTES {
        return Error::new("this is a hard-disk image, where the party's place is not published")
            .with_help("export the party from Relorded, or give an AppleWin state");
    }
    if bytes.starts_with(b"A2R") {
        return Error::new("this is an Applesauce flux capture (A2R), which is not read")
            .with_help("convert it to WOZ with Applesauce");
    }
    let what = match bytes.len() {
        0 => "the file is empty".to_owned(),
        length => format!("the file ({length} bytes) is no Deathlord save of a known kind"),
    };
    Error::new(what).with_help(
        "give an AppleWin state, a memory dump (65536 bytes), a Relorded export, a party in TOML, \
         or the Scenario A disk as .dsk, .do, .po, .2mg, .nib or .woz, with 35 to 40 tracks",
    )
}
