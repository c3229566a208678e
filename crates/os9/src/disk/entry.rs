use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{SECTOR_BYTES, big_endian};

const DIRECTORY_BIT: u8 = 0x80;

/// A run of sectors that belongs to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Segment {
    /// Its first logical sector.
    pub lsn: u32,
    /// How many sectors it has.
    pub sectors: u32,
}

impl Segment {
    pub(super) fn range(self) -> Range<u32> {
        self.lsn..self.lsn + self.sectors
    }
}

/// A file or directory on a disk.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Entry {
    /// Its path from the root, in stored case. A control character, `/`, `\` or `%` inside a name
    /// is written as `%` and two hex digits. It is a stranger's text, unfit for a host path.
    pub path: String,
    /// Whether it is a directory.
    pub is_directory: bool,
    /// Its length in bytes.
    pub size: usize,
    /// From bit 7 down: directory, non-sharable, public execute, write, read, owner likewise.
    pub attributes: u8,
    /// Its owner's user number.
    pub owner: u16,
    /// When it was last changed, as `1987-03-29 07:06`.
    pub modified: String,
    /// The sector of its descriptor, which identifies it on the disk.
    pub descriptor_lsn: u32,
    /// Its sectors, in the file's order.
    pub segments: Vec<Segment>,
    /// What is wrong with it, as far as can be told without reading a file's data.
    pub damage: Option<String>,
}

impl Entry {
    pub(super) fn new(path: String, descriptor_lsn: u32, descriptor: &[u8]) -> Self {
        let slots = descriptor[0x10..].as_chunks::<5>().0.iter();
        let segments = slots
            .take_while(|&&slot| slot != [0; 5])
            .map(|slot| Segment { lsn: big_endian(&slot[..3]), sectors: big_endian(&slot[3..]) });
        Self {
            path,
            is_directory: descriptor[0] & DIRECTORY_BIT != 0,
            size: big_endian(&descriptor[0x09..0x0D]) as usize,
            attributes: descriptor[0],
            owner: big_endian(&descriptor[0x01..0x03]) as u16,
            modified: date(&descriptor[0x03..0x08]),
            descriptor_lsn,
            segments: segments.collect(),
            damage: None,
        }
    }

    /// The last step of its path.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Its attributes as OS-9's `dir e` shows them, such as `--e-rewr`.
    pub fn attribute_letters(&self) -> String {
        let letter = |(place, c)| if self.attributes & (0x80u8 >> place) == 0 { '-' } else { c };
        "dsewrewr".chars().enumerate().map(letter).collect()
    }

    /// The sectors that hold its bytes, without the spare ones after them.
    pub(super) fn sectors(&self) -> impl Iterator<Item = u32> {
        let all = self.segments.iter().flat_map(|segment| segment.range());
        all.take(self.size.div_ceil(SECTOR_BYTES))
    }

    /// The sector that holds the byte at `offset`.
    pub(super) fn sector_at(&self, offset: usize) -> Option<u32> {
        let mut index = (offset < self.size).then_some(offset / SECTOR_BYTES)? as u32;
        for segment in &self.segments {
            match index.checked_sub(segment.sectors) {
                Some(rest) => index = rest,
                None => return Some(segment.lsn + index),
            }
        }
        None
    }
}

/// Whether a descriptor's time of change is one that a clock could show.
pub(super) fn has_date(descriptor: &[u8]) -> bool {
    matches!(descriptor[0x04..0x08], [1..=12, 1..=31, 0..=23, 0..=59])
}

/// A sector of zeros, or a file's last few bytes, would otherwise pass for an empty file.
pub(super) fn is_blank(descriptor: &[u8]) -> bool {
    let links_size_and_first_segment = &descriptor[0x08..0x15];
    !has_date(descriptor) && links_size_and_first_segment.iter().all(|&byte| byte == 0)
}

/// Five bytes: the year from 1900, month, day, hour and minute.
pub(super) fn date(field: &[u8]) -> String {
    let year = 1900 + u32::from(field[0]);
    format!("{year}-{:02}-{:02} {:02}:{:02}", field[1], field[2], field[3], field[4])
}
