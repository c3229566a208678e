//! What every format gives for a sector: where it lies, or why it cannot be had.

use luckwright_core::Error;

/// Where one sector's 256 bytes lie in an image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredSector<'a> {
    pub(crate) offset: usize,
    pub(crate) bytes: &'a [u8],
    /// The data mark before them and the CRC after them, if the image records those.
    pub(crate) mark_and_crc: Option<(u8, [u8; 2])>,
    /// False if a disk controller would report a CRC error.
    pub(crate) is_sound: bool,
}

impl<'a> StoredSector<'a> {
    pub(crate) fn plain(offset: usize, bytes: &'a [u8]) -> Self {
        Self { offset, bytes, mark_and_crc: None, is_sound: true }
    }
}

pub(crate) fn truncated(lsn: u32) -> Error {
    Error::new(format!("the image is truncated: it ends before sector {lsn}"))
        .with_help("copy or download it again")
}

pub(super) fn unsupported(what: &str) -> Error {
    Error::new(what).with_help("convert it to a raw image of 256-byte sectors")
}
