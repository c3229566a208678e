//! Changing a file's bytes where they lie, so that no date, map or length changes with them.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use luckwright_core::{Error, Result, text};

use super::{Disk, Entry, bad_sector, damaged, in_file};
use crate::container::sector_crc;
use crate::{Change, Purpose, SECTOR_BYTES};

/// What a run of sectors belongs to.
enum Owner<'a> {
    Header,
    Map,
    Root,
    Descriptor(&'a Entry),
    Data(&'a Entry),
}

impl Owner<'_> {
    fn describe(&self) -> String {
        match self {
            Self::Header => "the volume's header".to_owned(),
            Self::Map => "the allocation map".to_owned(),
            Self::Root => "the root directory".to_owned(),
            Self::Descriptor(entry) => format!("the descriptor of {}", text::quote(&entry.path)),
            Self::Data(entry) => text::quote(&entry.path),
        }
    }
}

impl Disk<'_> {
    /// Plans to set bytes of a file, each given as its offset in the file and its new value.
    ///
    /// The changes, in rising order of offset, include a new CRC for each DMK or SDF sector that is
    /// touched. Make them with [`apply`](crate::apply).
    ///
    /// # Errors
    /// If the file is damaged, an offset is past its end, or one of the sectors has a bad CRC or
    /// also belongs to something else.
    pub fn overwrite(
        &self,
        file: &Entry,
        bytes: impl IntoIterator<Item = (usize, u8)>,
    ) -> Result<Vec<Change>> {
        self.plan(file, bytes.into_iter().collect()).map_err(|error| in_file(file, error))
    }

    fn plan(&self, file: &Entry, bytes: BTreeMap<usize, u8>) -> Result<Vec<Change>> {
        if file.is_directory {
            return Err(Error::new("it is a directory"));
        }
        self.check_extent(file)?;
        let bytes: Vec<(usize, u8)> = bytes.into_iter().collect();
        let mut changes = Vec::new();
        for in_sector in bytes.chunk_by(|a, b| a.0 / SECTOR_BYTES == b.0 / SECTOR_BYTES) {
            let (last, _) = in_sector[in_sector.len() - 1];
            let lsn = file.sector_at(last).ok_or_else(|| {
                Error::new(format!("offset ${last:X} is past its {} bytes", file.size))
            })?;
            self.require_sole_owner(file, lsn)?;
            changes.extend(self.plan_sector(lsn, in_sector)?);
        }
        changes.sort_by_key(|change| change.offset);
        Ok(changes)
    }

    fn plan_sector(&self, lsn: u32, bytes: &[(usize, u8)]) -> Result<Vec<Change>> {
        let place = self.place(lsn)?;
        if !place.is_sound {
            return Err(bad_sector(lsn));
        }
        let change = |index: usize, old, new, purpose, file_offset| Change {
            offset: place.offset + index,
            old,
            new,
            purpose,
            sector: Some(lsn),
            file_offset,
        };
        let mut sector = place.bytes.to_vec();
        let mut changes = Vec::new();
        for &(at, new) in bytes {
            let old = std::mem::replace(&mut sector[at % SECTOR_BYTES], new);
            changes.push(change(at % SECTOR_BYTES, old, new, Purpose::Data, Some(at)));
        }
        if let Some((mark, old)) = place.mark_and_crc {
            let new = sector_crc(&[&[mark], &sector[..]].concat());
            let crc_byte = |n| change(SECTOR_BYTES + n, old[n], new[n], Purpose::SectorCrc, None);
            changes.extend([0, 1].map(crc_byte));
        }
        changes.retain(|change| change.old != change.new);
        Ok(changes)
    }

    fn require_sole_owner(&self, file: &Entry, lsn: u32) -> Result<()> {
        let entries = self.entries()?;
        let contested = self.contested.get_or_init(|| overlaps(&self.claims(entries)));
        let next = contested.get(contested.partition_point(|run| run.end <= lsn));
        if !next.is_some_and(|run| run.contains(&lsn)) {
            return Ok(());
        }
        let is_itself = |owner: &Owner| matches!(owner, Owner::Data(entry) if entry.descriptor_lsn == file.descriptor_lsn);
        let other = (self.claims(entries).into_iter())
            .find(|(run, owner)| run.contains(&lsn) && !is_itself(owner))
            .map_or("another part of this file".to_owned(), |(_, owner)| owner.describe());
        Err(damaged(format!("sector {lsn} is cross-linked: it also belongs to {other}")))
    }

    fn claims<'e>(&self, entries: &'e [Entry]) -> Vec<(Range<u32>, Owner<'e>)> {
        let root = self.root();
        let map_sectors = self.volume.map_bytes.div_ceil(SECTOR_BYTES as u32);
        let mut claims = vec![
            (0..1, Owner::Header),
            (1..1 + map_sectors, Owner::Map),
            (root.descriptor_lsn..root.descriptor_lsn + 1, Owner::Root),
        ];
        claims.extend(root.segments.iter().map(|segment| (segment.range(), Owner::Root)));
        // Two names for one descriptor are one file.
        let mut seen = HashSet::from([root.descriptor_lsn]);
        for entry in entries.iter().filter(|entry| seen.insert(entry.descriptor_lsn)) {
            claims.push((entry.descriptor_lsn..entry.descriptor_lsn + 1, Owner::Descriptor(entry)));
            claims.extend(entry.segments.iter().map(|run| (run.range(), Owner::Data(entry))));
        }
        claims
    }
}

/// The sectors that are claimed more than once, as disjoint runs in rising order.
fn overlaps(claims: &[(Range<u32>, Owner)]) -> Vec<Range<u32>> {
    let mut runs: Vec<Range<u32>> = claims.iter().map(|(run, _)| run.clone()).collect();
    runs.sort_unstable_by_key(|run| run.start);
    let mut contested: Vec<Range<u32>> = Vec::new();
    let mut claimed_to = 0;
    for run in runs {
        let listed_to = contested.last().map_or(0, |last| last.end);
        let overlap = run.start.max(listed_to)..run.end.min(claimed_to);
        if !overlap.is_empty() {
            contested.push(overlap);
        }
        claimed_to = claimed_to.max(run.end);
    }
    contested
}
