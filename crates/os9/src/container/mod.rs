//! The image formats. Each comes down to where a logical sector lies in the file.

mod tracks;

use std::fmt;

use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use tracks::Tracks;
pub(crate) use tracks::sector_crc;

use crate::SECTOR_BYTES;

const VDK_HEADER_BYTES: usize = 12;
const JVC_DEFINED_BYTES: usize = 5;

/// A format of disk image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Container {
    /// Sectors and nothing else: most `.dsk` and `.os9` files, and every `.vhd`.
    Raw,
    /// Sectors after a header of under 256 bytes.
    Jvc,
    /// Sectors after a header that starts with `dk`.
    Vdk,
    /// Whole tracks, with a CRC for each sector.
    Dmk,
    /// The CoCo SDC's whole tracks, with a CRC for each sector.
    Sdf,
}

impl fmt::Display for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Raw => "raw",
            Self::Jvc => "JVC",
            Self::Vdk => "VDK",
            Self::Dmk => "DMK",
            Self::Sdf => "SDF",
        })
    }
}

/// Where one sector's 256 bytes lie in an image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'a> {
    pub(crate) offset: usize,
    pub(crate) bytes: &'a [u8],
    /// The data mark before them and the CRC after them, if the image records those.
    pub(crate) mark_and_crc: Option<(u8, [u8; 2])>,
    /// False if a disk controller would report a CRC error.
    pub(crate) is_sound: bool,
}

impl<'a> Place<'a> {
    pub(crate) fn plain(offset: usize, bytes: &'a [u8]) -> Self {
        Self { offset, bytes, mark_and_crc: None, is_sound: true }
    }
}

/// One way to read an image.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Flat { header_bytes: usize },
    Tracks(Tracks),
}

impl Layout {
    /// The readings that the image's first bytes and size allow, in the order to try them.
    pub(crate) fn candidates(image: &[u8]) -> impl Iterator<Item = (Container, Result<Self>)> {
        let readings = [
            (Container::Sdf, Tracks::sdf(image).map(|tracks| tracks.map(Self::Tracks))),
            (Container::Vdk, vdk(image)),
            (Container::Dmk, Tracks::dmk(image).map(|tracks| tracks.map(Self::Tracks))),
            (Container::Jvc, jvc(image)),
            (Container::Raw, Some(Ok(Self::Flat { header_bytes: 0 }))),
        ];
        readings.into_iter().filter_map(|(container, layout)| Some((container, layout?)))
    }

    pub(crate) fn locate<'a>(&self, image: &'a [u8], lsn: u32) -> Result<Place<'a>> {
        match self {
            Self::Tracks(tracks) => tracks.locate(image, lsn),
            Self::Flat { header_bytes } => {
                let sectors = image.len().saturating_sub(*header_bytes) / SECTOR_BYTES;
                if lsn as usize >= sectors {
                    return Err(truncated(lsn));
                }
                let offset = header_bytes + lsn as usize * SECTOR_BYTES;
                Ok(Place::plain(offset, &image[offset..][..SECTOR_BYTES]))
            }
        }
    }
}

pub(crate) fn truncated(lsn: u32) -> Error {
    Error::new(format!("the image is truncated: it ends before sector {lsn}"))
        .with_help("copy or download it again")
}

fn vdk(image: &[u8]) -> Option<Result<Layout>> {
    let header = image.first_chunk::<VDK_HEADER_BYTES>()?;
    let header_bytes = usize::from(u16::from_le_bytes([header[2], header[3]]));
    if !header.starts_with(b"dk") || header_bytes < VDK_HEADER_BYTES {
        return None;
    }
    Some(match (header[5], header[11] & 0x07) {
        (0x11.., _) => Err(unsupported("this VDK image needs a reader newer than version 1.0")),
        (_, 1..) => Err(unsupported("this VDK image is compressed")),
        _ => Ok(Layout::Flat { header_bytes }),
    })
}

fn jvc(image: &[u8]) -> Option<Result<Layout>> {
    let header = &image[..image.len() % SECTOR_BYTES];
    let fault = match header {
        [] => return None,
        [_, _, size_code, ..] if *size_code != 1 => "this JVC image's sectors are not 256 bytes",
        [_, _, _, _, 1..=255, ..] => "this JVC image has a status byte before each sector",
        _ => return Some(Ok(Layout::Flat { header_bytes: header.len() })),
    };
    // Any file of an odd size gets this far, so blame the header only if it looks like one.
    let looks_like_one = matches!(header, [1..=255, 1 | 2, 0..=3, ..])
        && (header.len() <= JVC_DEFINED_BYTES || header[4] != 0);
    looks_like_one.then(|| Err(unsupported(fault)))
}

fn unsupported(what: &str) -> Error {
    Error::new(what).with_help("convert it to a raw image of 256-byte sectors")
}
