//! The boot track: modules that the computer's ROM loads, and that belong to no file.

use super::{Disk, Entry, Segment};
use crate::SECTOR_BYTES;

/// What stands for it where a path would. No file has such a name.
pub const BOOT_TRACK_PATH: &str = "(boot track)";

const MARK: &[u8] = b"OS";
const COCO_TRACK: usize = 34;
const COCO_SECTORS: u32 = 18;
/// A hard disk has it where a one-sided floppy would, whatever its own geometry.
const HARD_DISK: Segment = Segment { lsn: 612, sectors: COCO_SECTORS };
/// The Dragon boots from the rest of track 0.
const DRAGON: Segment = Segment { lsn: 2, sectors: 16 };

impl Disk<'_> {
    /// The boot track as if it were a file, as far as the image holds it.
    pub(crate) fn boot_track(&self) -> Option<Entry> {
        let geometry = self.volume.geometry;
        let lsn = (COCO_TRACK * geometry.sectors_per_track * geometry.sides) as u32;
        let places = [Segment { lsn, sectors: COCO_SECTORS }, HARD_DISK, DRAGON];
        let is_marked = |lsn| self.sector(lsn).is_ok_and(|sector| sector.starts_with(MARK));
        let found = places.into_iter().find(|run| is_marked(run.lsn) && !self.is_owned(run.lsn))?;
        let sectors = found.range().take_while(|&lsn| self.sector(lsn).is_ok()).count();
        Some(Entry {
            path: BOOT_TRACK_PATH.to_owned(),
            size: sectors * SECTOR_BYTES,
            segments: vec![Segment { sectors: sectors as u32, ..found }],
            ..Entry::default()
        })
    }

    fn is_owned(&self, lsn: u32) -> bool {
        let mut runs = self.entries().unwrap_or_default().iter().flat_map(|file| &file.segments);
        runs.any(|run| run.range().contains(&lsn))
    }
}
