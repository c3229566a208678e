//! DMK and SDF, which record whole tracks as the disk controller sees them.

use std::sync::OnceLock;

use crc::{CRC_16_IBM_3740, Crc};
use luckwright_core::{Error, Result};

use super::flat::Geometry;
use super::sector::{StoredSector, truncated, unsupported};
use crate::SECTOR_BYTES;

const DMK_HEADER_BYTES: usize = 16;
const DMK_TABLE_BYTES: usize = 128;
const SDF_HEADER_BYTES: usize = 512;
const SDF_TRACK_BYTES: usize = 6656;
const SDF_MAX_SECTORS: usize = 31;
const MAX_CYLINDERS: usize = 256;
const OFFSET_BITS: u16 = 0x3FFF;
const SYNC: [u8; 3] = [0xA1; 3];
const ID_MARK: u8 = 0xFE;
/// The ID mark, cylinder, side, sector, size code and CRC.
const ID_BYTES: usize = 7;
const MAX_GAP_BYTES: usize = 60;
static CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_3740);

/// The CRC that follows a field, given its mark and its bytes.
pub(crate) fn sector_crc(marked_field: &[u8]) -> [u8; 2] {
    let mut digest = CRC.digest();
    digest.update(&SYNC);
    digest.update(marked_field);
    digest.finalize().to_be_bytes()
}

/// Whether a field, from its mark to its CRC, is whole and right.
fn crc_holds(field: &[u8]) -> bool {
    field.split_last_chunk().is_some_and(|(marked, stored)| sector_crc(marked) == *stored)
}

/// A sector as a track's table describes it.
#[derive(Clone, Debug)]
struct Sector {
    cylinder: u8,
    id: u8,
    size_code: u8,
    is_double_density: bool,
    /// The offset in the track of its first data byte.
    data: Option<usize>,
    /// Whether one of its CRCs is wrong, or the table says so.
    is_flagged: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Tracks {
    read_table: fn(&[u8]) -> Vec<Sector>,
    /// Each track's sectors, read when first needed.
    tables: Vec<OnceLock<Vec<Sector>>>,
    header_bytes: usize,
    track_bytes: usize,
    sides_stored: usize,
    first_id: u8,
    sectors_per_track: usize,
    sides_in_use: usize,
    /// How many sectors track 0 has fewer than the others.
    track_0_lacks: usize,
}

impl Tracks {
    pub(super) fn dmk(image: &[u8]) -> Option<Result<Self>> {
        let (header, body) = image.split_first_chunk::<DMK_HEADER_BYTES>()?;
        let track_bytes = usize::from(u16::from_le_bytes([header[2], header[3]]));
        // DMK has no signature, so the first table entry must point at an ID mark too.
        let first_mark = u16::from_le_bytes(*body.first_chunk()?) & OFFSET_BITS;
        let fits = matches!(header[0], 0x00 | 0xFF)
            && header[12..] == [0; 4]
            && track_bytes > DMK_TABLE_BYTES
            && body.get(usize::from(first_mark)) == Some(&ID_MARK);
        let sides = if header[4] & 0x10 == 0 { 2 } else { 1 };
        fits.then(|| Self::new(image, dmk_table, DMK_HEADER_BYTES, track_bytes, sides))
    }

    pub(super) fn sdf(image: &[u8]) -> Option<Result<Self>> {
        let &[b'S', b'D', b'F', b'1', _, sides @ (1 | 2), ..] = image else { return None };
        Some(Self::new(image, sdf_table, SDF_HEADER_BYTES, SDF_TRACK_BYTES, sides.into()))
    }

    fn new(
        image: &[u8],
        read_table: fn(&[u8]) -> Vec<Sector>,
        header_bytes: usize,
        track_bytes: usize,
        sides_stored: usize,
    ) -> Result<Self> {
        let first_track = image.get(header_bytes..header_bytes + track_bytes);
        let sectors = read_table(first_track.ok_or_else(|| truncated(0))?);
        let mut tracks = Self {
            read_table,
            tables: vec![OnceLock::new(); MAX_CYLINDERS * sides_stored],
            header_bytes,
            track_bytes,
            sides_stored,
            first_id: sectors.iter().map(|sector| sector.id).min().unwrap_or(1),
            sectors_per_track: 1,
            sides_in_use: 1,
            track_0_lacks: 0,
        };
        // The volume says how much of the disk it uses: it may be one side of a two-sided image.
        let volume = Geometry::read(tracks.locate(image, 0)?.bytes);
        tracks.sectors_per_track = match volume.sectors_per_track {
            0 => sectors.len(),
            count => count,
        };
        tracks.sides_in_use = volume.sides;
        if volume.short_track_0 == Some(sectors.len()) {
            tracks.track_0_lacks = tracks.sectors_per_track - sectors.len();
        }
        Ok(tracks)
    }

    pub(super) fn locate<'a>(&self, image: &'a [u8], lsn: u32) -> Result<StoredSector<'a>> {
        let missing = || Error::new(format!("sector {lsn} is missing from the image's tracks"));
        let padded = lsn as usize + self.track_0_lacks;
        let position = if padded < self.sectors_per_track { lsn as usize } else { padded };
        let track = position / self.sectors_per_track;
        let (cylinder, side) = (track / self.sides_in_use, track % self.sides_in_use);
        let id = usize::from(self.first_id) + position % self.sectors_per_track;
        if side >= self.sides_stored || cylinder >= MAX_CYLINDERS {
            return Err(missing());
        }
        let stored = cylinder * self.sides_stored + side;
        let start = self.header_bytes + stored * self.track_bytes;
        let bytes = image.get(start..start + self.track_bytes).ok_or_else(|| truncated(lsn))?;
        let sector = (self.tables[stored].get_or_init(|| self.sectors(bytes)).iter())
            .filter(|sector| (sector.cylinder.into(), sector.id.into()) == (cylinder, id))
            .min_by_key(|sector| sector.is_flagged)
            .ok_or_else(missing)?;
        if !sector.is_double_density {
            return Err(unsupported(&format!("sector {lsn} is single density")));
        }
        if sector.size_code != 1 {
            return Err(unsupported(&format!("sector {lsn} is not 256 bytes long")));
        }
        let offset = start + sector.data.ok_or_else(missing)?;
        let (bytes, after) = image[offset..].split_at(SECTOR_BYTES);
        let mark_and_crc = Some((image[offset - 1], [after[0], after[1]]));
        Ok(StoredSector { offset, bytes, mark_and_crc, is_sound: !sector.is_flagged })
    }

    /// A track's table, checked against the data fields that it points at.
    fn sectors(&self, track: &[u8]) -> Vec<Sector> {
        let field = |data: usize| track.get(data.checked_sub(1)?..data + SECTOR_BYTES + 2);
        let mut sectors = (self.read_table)(track);
        for sector in &mut sectors {
            sector.data = sector.data.filter(|&data| field(data).is_some());
            sector.is_flagged |= !sector.data.and_then(field).is_some_and(crc_holds);
        }
        sectors
    }
}

fn dmk_table(track: &[u8]) -> Vec<Sector> {
    let words = track[..DMK_TABLE_BYTES].as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    words.take_while(|&word| word != 0).filter_map(|word| dmk_sector(track, word)).collect()
}

fn dmk_sector(track: &[u8], word: u16) -> Option<Sector> {
    let mark = usize::from(word & OFFSET_BITS);
    let field = track.get(mark..mark + ID_BYTES).filter(|field| field[0] == ID_MARK)?;
    let is_double_density = word & 0x8000 != 0;
    // Single density stores each byte twice.
    let stride = if !is_double_density && field[1] == ID_MARK { 2 } else { 1 };
    let gap = mark + ID_BYTES;
    let is_data_mark = |bytes: &[u8]| bytes[..3] == SYNC && matches!(bytes[3], 0xFB | 0xF8);
    let sync = track[gap..].windows(4).take(MAX_GAP_BYTES + 1).position(is_data_mark);
    Some(Sector {
        cylinder: field[stride],
        id: field[3 * stride],
        size_code: field[4],
        is_double_density,
        data: sync.map(|sync| gap + sync + 4),
        is_flagged: !crc_holds(field),
    })
}

fn sdf_table(track: &[u8]) -> Vec<Sector> {
    let count = usize::from(track[0]).min(SDF_MAX_SECTORS);
    let sector = |entry: &[u8; 8]| {
        let id_word = u16::from_le_bytes([entry[0], entry[1]]);
        let data_word = u16::from_le_bytes([entry[2], entry[3]]);
        Sector {
            cylinder: entry[4],
            id: entry[6],
            size_code: entry[7],
            is_double_density: id_word & 0x4000 == 0,
            data: Some(usize::from(data_word & OFFSET_BITS)),
            is_flagged: (id_word | data_word) & 0x8000 != 0,
        }
    };
    track[8..].as_chunks().0.iter().take(count).map(sector).collect()
}
