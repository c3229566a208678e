//! Raw, JVC and VDK images: sectors in a row, perhaps with some between that are not the volume's.

use luckwright_core::Result;

use super::sector::{StoredSector, truncated};
use crate::{SECTOR_BYTES, big_endian};

/// Single density, and the one short double-density track 0 in use.
const USUAL_TRACK_0_SECTORS: [usize; 2] = [10, 16];

/// What a volume's first sector says of its tracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub(crate) sectors_per_track: usize,
    pub(crate) sides: usize,
    /// From the copy of the drive's options, which may be blank. Only if it is fewer.
    pub(crate) short_track_0: Option<usize>,
    total_sectors: usize,
}

impl Geometry {
    pub(crate) fn read(lsn0: &[u8]) -> Self {
        let sectors_per_track = usize::from(lsn0[0x03]);
        let track_0 = big_endian(&lsn0[0x4A..0x4C]) as usize;
        Self {
            sectors_per_track,
            sides: 1 + usize::from(lsn0[0x10] & 1),
            short_track_0: (1..sectors_per_track).contains(&track_0).then_some(track_0),
            total_sectors: big_endian(&lsn0[0x00..0x03]) as usize,
        }
    }
}

/// Where the sectors lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flat {
    header_bytes: usize,
    header_has_two_sides: bool,
    sectors_per_track: usize,
    /// Sectors that fill a short track 0 up to the others' length.
    padding_sectors: usize,
    /// Whether each track is followed by one of a side that the volume does not use.
    skips_second_side: bool,
}

/// A way in which the sectors may lie.
pub(crate) struct Arrangement {
    pub(crate) flat: Flat,
    /// Whether nothing in the image points to it, so that only a faultless volume can prove it.
    pub(crate) is_guess: bool,
}

impl Flat {
    pub(crate) fn after(header_bytes: usize, header_has_two_sides: bool) -> Self {
        Self { header_bytes, header_has_two_sides, ..Self::default() }
    }

    pub(super) fn locate<'a>(&self, image: &'a [u8], lsn: u32) -> Result<StoredSector<'a>> {
        let index = self.index(lsn as usize);
        if index >= self.stored_sectors(image) {
            return Err(truncated(lsn));
        }
        let offset = self.header_bytes + index * SECTOR_BYTES;
        Ok(StoredSector::plain(offset, &image[offset..][..SECTOR_BYTES]))
    }

    /// How it differs from a plain row of sectors, for the user.
    pub(crate) fn notes(&self) -> Vec<String> {
        let padding = self.padding_sectors;
        let padded = (padding > 0)
            .then(|| format!("track 0 is short, and the image pads it with {padding} sectors"));
        let one_sided = (self.skips_second_side)
            .then(|| "the image has two sides, and the volume uses only the first".to_owned());
        padded.into_iter().chain(one_sided).collect()
    }

    /// Every way in which this volume's sectors may lie, the likeliest first.
    pub(crate) fn arrangements(self, image: &[u8], volume: Geometry) -> Vec<Arrangement> {
        let plain = Self { sectors_per_track: volume.sectors_per_track, ..self };
        let track = volume.sectors_per_track;
        let stored = self.stored_sectors(image);
        let is_whole_and_plain = stored == volume.total_sectors;

        let mut paddings = vec![(0, false)];
        if let Some(short) = volume.short_track_0 {
            let padding = track - short;
            let is_likely = stored == volume.total_sectors + padding
                || (!is_whole_and_plain && self.is_filler(image, short, padding));
            paddings.insert(usize::from(!is_likely), (padding, false));
        } else {
            let shorter = USUAL_TRACK_0_SECTORS.into_iter().filter(|&short| short < track);
            paddings.extend(shorter.map(|short| (track - short, true)));
        }

        let mut sides = vec![(false, false)];
        if volume.sides == 1 && track > 0 {
            let is_double = stored == 2 * volume.total_sectors;
            let is_likely = !is_whole_and_plain
                && (self.header_has_two_sides
                    || (is_double && self.is_filler(image, track, track)));
            let is_guess = !self.header_has_two_sides && !is_double;
            sides.insert(usize::from(!is_likely), (true, is_guess));
        }

        let mut all = Vec::new();
        for (skips_second_side, side_is_guess) in sides {
            all.extend(paddings.iter().map(|&(padding_sectors, padding_is_guess)| Arrangement {
                flat: Self { padding_sectors, skips_second_side, ..plain },
                is_guess: side_is_guess || padding_is_guess,
            }));
        }
        all
    }

    fn index(&self, lsn: usize) -> usize {
        let is_past_track_0 = lsn + self.padding_sectors >= self.sectors_per_track;
        let on_side = if is_past_track_0 { lsn + self.padding_sectors } else { lsn };
        match self.skips_second_side {
            true => on_side + on_side / self.sectors_per_track * self.sectors_per_track,
            false => on_side,
        }
    }

    fn stored_sectors(&self, image: &[u8]) -> usize {
        image.len().saturating_sub(self.header_bytes) / SECTOR_BYTES
    }

    /// Whether these stored sectors are all alike, as ones that were never written are.
    fn is_filler(&self, image: &[u8], first: usize, count: usize) -> bool {
        let start = self.header_bytes + first * SECTOR_BYTES;
        image.get(start..start + count * SECTOR_BYTES).is_some_and(|run| {
            run.chunks(SECTOR_BYTES).all(|sector| *sector == run[..SECTOR_BYTES])
        })
    }
}
