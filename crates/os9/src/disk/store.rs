//! Where a disk's sectors come from.

use std::fmt::Debug;

use luckwright_core::Result;

use crate::SECTOR_BYTES;
use crate::container::{Layout, StoredSector, truncated};

/// A raw image that is fetched as it is needed, so that a hard disk need not be read whole.
pub trait Sectors: Debug + Sync {
    /// The image's length in bytes.
    fn size(&self) -> usize;

    /// The bytes at `256 * lsn`, or none if they cannot be had.
    fn sector(&self, lsn: u32) -> Option<&[u8; SECTOR_BYTES]>;
}

#[derive(Clone, Debug)]
pub(super) enum Store<'a> {
    Memory(&'a [u8], Layout),
    OnDemand(&'a dyn Sectors),
}

impl<'a> Store<'a> {
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Memory(image, _) => image.len(),
            Self::OnDemand(sectors) => sectors.size(),
        }
    }

    /// Checks that a sector is in the image, without fetching it.
    pub(super) fn require(&self, lsn: u32) -> Result<()> {
        match self {
            Self::Memory(..) => self.locate(lsn).map(drop),
            Self::OnDemand(_) if (lsn as usize) < self.size() / SECTOR_BYTES => Ok(()),
            Self::OnDemand(_) => Err(truncated(lsn)),
        }
    }

    pub(super) fn locate(&self, lsn: u32) -> Result<StoredSector<'a>> {
        match *self {
            Self::Memory(image, ref layout) => layout.locate(image, lsn),
            Self::OnDemand(sectors) => {
                let bytes = sectors.sector(lsn).ok_or_else(|| truncated(lsn))?;
                Ok(StoredSector::plain(lsn as usize * SECTOR_BYTES, bytes))
            }
        }
    }
}
