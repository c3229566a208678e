//! The image formats. Each comes down to where a logical sector lies in the file.

mod flat;
mod sector;
mod tracks;

use std::fmt;

use luckwright_core::{Error, Result, archive};
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use flat::{Flat, Geometry};
use sector::unsupported;
pub(crate) use sector::{StoredSector, truncated};
use tracks::Tracks;
pub(crate) use tracks::sector_crc;

use crate::SECTOR_BYTES;

const VDK_HEADER_BYTES: usize = 12;
const JVC_DEFINED_BYTES: usize = 5;
/// Images that are known but not read: their first bytes, and their name.
const UNREAD: [(&[u8], &str); 8] = [
    (b"IMD ", "an ImageDisk"),
    (b"TD\0", "a Teledisk"),
    (b"td\0", "a Teledisk"),
    (b"HXCPICFE", "an HxC"),
    (b"HXCHFEV3", "an HxC"),
    (b"SCP", "a SuperCard Pro"),
    (b"MAMEFLOPPYIMAGE", "a MAME floppy"),
    (b"MESSFLOPPYIMAGE", "a MAME floppy"),
];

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

/// One way to read an image.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Flat(Flat),
    Tracks(Tracks),
}

impl Layout {
    /// The layouts that the image's first bytes and size allow, in the order to try them.
    pub(crate) fn candidates(image: &[u8]) -> impl Iterator<Item = (Container, Result<Self>)> {
        let readings = [
            (Container::Sdf, Tracks::sdf(image).map(|tracks| tracks.map(Self::Tracks))),
            (Container::Vdk, vdk(image)),
            (Container::Dmk, Tracks::dmk(image).map(|tracks| tracks.map(Self::Tracks))),
            (Container::Jvc, jvc(image)),
            (Container::Raw, Some(Ok(Self::Flat(Flat::default())))),
        ];
        readings.into_iter().filter_map(|(container, layout)| Some((container, layout?)))
    }

    pub(crate) fn locate<'a>(&self, image: &'a [u8], lsn: u32) -> Result<StoredSector<'a>> {
        match self {
            Self::Tracks(tracks) => tracks.locate(image, lsn),
            Self::Flat(flat) => flat.locate(image, lsn),
        }
    }
}

/// The error for a file of a format that is known but not read.
pub(crate) fn unread(image: &[u8]) -> Option<Error> {
    if image.starts_with(b"MComprHD") {
        return Some(
            Error::new("this is a MAME hard-disk (CHD) image, which is not read")
                .with_help("convert it with MAME's `chdman extracthd -i IN -o OUT.vhd`"),
        );
    }
    let Some((_, name)) = UNREAD.iter().find(|(magic, _)| image.starts_with(magic)) else {
        return archive::unopened(image);
    };
    Some(
        Error::new(format!("this is {name} image, which is not read"))
            .with_help("convert it with MAME's `floptool flopconvert auto os9 IN OUT.dsk`"),
    )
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
        _ => Ok(Layout::Flat(Flat::after(header_bytes, header[9] == 2))),
    })
}

fn jvc(image: &[u8]) -> Option<Result<Layout>> {
    let header = &image[..image.len() % SECTOR_BYTES];
    let fault = match header {
        [] => return None,
        [_, _, size_code, ..] if *size_code != 1 => "this JVC image's sectors are not 256 bytes",
        [_, _, _, _, 1..=255, ..] => "this JVC image has a status byte before each sector",
        _ => return Some(Ok(Layout::Flat(Flat::after(header.len(), header.get(1) == Some(&2))))),
    };
    // Any file of an odd size gets this far, so blame the header only if it looks like one.
    let looks_like_one = matches!(header, [1..=255, 1 | 2, 0..=3, ..])
        && (header.len() <= JVC_DEFINED_BYTES || header[4] != 0);
    looks_like_one.then(|| Err(unsupported(fault)))
}
