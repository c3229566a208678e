//! IPS, BPS and UPS patches, which share a change without the file that it changes.
//!
//! ```
//! use luckwright_patch::{Format, Patch};
//!
//! let bytes = luckwright_patch::create(Format::Bps, b"ABCDEFGH", b"ABCxyxyxyGHDE")?;
//! let applied = Patch::read(&bytes)?.apply(b"ABCDEFGH", None)?;
//! assert_eq!(applied.output, b"ABCxyxyxyGHDE");
//! # Ok::<(), luckwright_core::Error>(())
//! ```

mod bps;
mod frame;
mod ips;
mod matcher;
mod patch;
pub mod snes;
mod ups;

// The typed requests gain a field with every new key, so programs outside this project speak JSON.
#[doc(hidden)]
pub mod ops;

use std::fmt;

use luckwright_core::{Error, Progress, Result, Silent};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use frame::Fingerprint;
pub use patch::{Applied, Info, Outcome, Patch};

/// The largest file that a patch may be made from or may produce.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// A format of patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// The oldest and most widely read. It cannot tell whether it is given the right file.
    Ips,
    /// Identifies its source and its target, and stays small when data moves.
    #[default]
    Bps,
    /// Identifies its source and its target, and also runs backwards.
    Ups,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Ips, Self::Bps, Self::Ups];

    /// The format that the bytes start as.
    pub fn of(patch: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|format| patch.starts_with(format.signature()))
    }

    fn signature(self) -> &'static [u8] {
        match self {
            Self::Ips => b"PATCH",
            Self::Bps => b"BPS1",
            Self::Ups => b"UPS1",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ips => "IPS",
            Self::Bps => "BPS",
            Self::Ups => "UPS",
        })
    }
}

/// Makes the patch that turns `source` into `target`, byte for byte. For ROMs that may have a
/// copier header, take them through [`snes::prepare`] first.
///
/// # Errors
/// If a file or the patch is over [`MAX_FILE_BYTES`], or an IPS patch would have to reach past 16 MiB.
pub fn create(format: Format, source: &[u8], target: &[u8]) -> Result<Vec<u8>> {
    create_with_progress(format, source, target, &Silent)
}

/// As [`create`]. The search for moved data in a large BPS patch reports its progress.
///
/// # Errors
/// As [`create`], or if `progress` cancels it.
pub fn create_with_progress(
    format: Format,
    source: &[u8],
    target: &[u8],
    progress: &dyn Progress,
) -> Result<Vec<u8>> {
    within_limit(source.len().max(target.len()) as u64)?;
    let patch = match format {
        Format::Ips => ips::create(source, target)?,
        Format::Bps => bps::create(source, target, progress)?,
        Format::Ups => ups::create(source, target),
    };
    if patch.len() > MAX_FILE_BYTES {
        return Err(Error::limit(format!("the patch would be over {} MiB", MAX_FILE_BYTES >> 20))
            .with_help("check that the two files are versions of one"));
    }
    Ok(patch)
}

fn within_limit(size: u64) -> Result<usize> {
    usize::try_from(size).ok().filter(|&size| size <= MAX_FILE_BYTES).ok_or_else(|| {
        let most = MAX_FILE_BYTES >> 20;
        Error::limit(format!(
            "a file of {size} bytes is past the {most} MiB that patches may cover"
        ))
    })
}

fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(format!("the patch is damaged: {cause}")).with_help("copy or download it again")
}

/// How many bytes at the start of both are equal.
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    const BLOCK_BYTES: usize = 64;
    let blocks = a.as_chunks::<BLOCK_BYTES>().0.iter().zip(b.as_chunks::<BLOCK_BYTES>().0);
    let start = BLOCK_BYTES * blocks.take_while(|(a, b)| a == b).count();
    start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count()
}

/// What a slice holds from `start` on, which is nothing if it ends sooner.
fn from(bytes: &[u8], start: usize) -> &[u8] {
    bytes.get(start..).unwrap_or_default()
}
