use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

/// Why a byte changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Purpose {
    /// It is the change that was asked for.
    Data,
    /// It is a module's header parity.
    Parity,
    /// It is part of a module's CRC.
    ModuleCrc,
    /// It is part of the CRC that a DMK or SDF image records after a sector.
    SectorCrc,
}

impl Purpose {
    /// The purpose in words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Data => "data",
            Self::Parity => "header parity",
            Self::ModuleCrc => "module CRC",
            Self::SectorCrc => "sector CRC",
        }
    }
}

/// One byte of an image that an edit changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// Its offset in the image.
    pub offset: usize,
    /// Its value before.
    pub old: u8,
    /// Its value after.
    pub new: u8,
    /// Why it changes.
    pub purpose: Purpose,
    /// The logical sector (LSN) it belongs to; none in a bare module file.
    pub sector: Option<u32>,
    /// Its offset in the OS-9 file; none for a sector CRC.
    pub file_offset: Option<usize>,
}

/// Makes the changes, all or none.
///
/// # Errors
/// If `image` does not hold the old values, as when the changes were planned for another image.
pub fn apply(image: &mut [u8], changes: &[Change]) -> Result<()> {
    if let Some(stale) = changes.iter().find(|change| image.get(change.offset) != Some(&change.old))
    {
        let Change { offset, old, .. } = stale;
        return Err(Error::new(format!("the image does not hold ${old:02X} at ${offset:X}"))
            .with_help("apply changes to the image that they were planned for"));
    }
    for change in changes {
        image[change.offset] = change.new;
    }
    Ok(())
}
