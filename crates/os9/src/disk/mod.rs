//! The RBF file system.

mod arrangement;
mod boot_track;
mod directory;
mod entry;
mod overwrite;
mod store;

use std::ops::Range;
use std::sync::OnceLock;

use luckwright_core::{Error, Result, text};
use schemars::JsonSchema;
use serde::Serialize;

pub use boot_track::BOOT_TRACK_PATH;
pub use directory::MAX_DEPTH;
pub use entry::{Entry, Segment};
pub use store::Sectors;
use store::Store;

use crate::container::{self, Container, Geometry, Layout, StoredSector};
use crate::{SECTOR_BYTES, big_endian, name};

/// The longest file that is read from a disk.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// What a disk's first sector says of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Volume {
    /// The volume's name.
    pub name: String,
    /// Its size in 256-byte sectors. The image may stop after the last one in use.
    pub total_sectors: u32,
    /// How many sectors are allocated at a time.
    pub sectors_per_cluster: u32,
    /// When it was formatted, as `1987-03-29 07:06`.
    pub created: String,
    #[serde(skip)]
    map_bytes: u32,
    #[serde(skip)]
    root_lsn: u32,
    #[serde(skip)]
    geometry: Geometry,
}

impl Volume {
    fn read(lsn0: &[u8]) -> Option<Self> {
        let volume = Self {
            name: name::text(&lsn0[0x1F..0x3F]),
            total_sectors: big_endian(&lsn0[0x00..0x03]),
            sectors_per_cluster: big_endian(&lsn0[0x06..0x08]),
            created: entry::date(&lsn0[0x1A..0x1F]),
            map_bytes: big_endian(&lsn0[0x04..0x06]),
            root_lsn: big_endian(&lsn0[0x08..0x0B]),
            geometry: Geometry::read(lsn0),
        };
        let has_root = (1..volume.total_sectors).contains(&volume.root_lsn);
        (has_root && volume.sectors_per_cluster.is_power_of_two()).then_some(volume)
    }
}

/// An OS-9 volume inside the bytes of a disk image.
#[derive(Clone, Debug)]
pub struct Disk<'a> {
    store: Store<'a>,
    container: Container,
    volume: Volume,
    entries: OnceLock<Result<Vec<Entry>>>,
    contested: OnceLock<Vec<Range<u32>>>,
}

impl<'a> Disk<'a> {
    /// Opens a raw, JVC, VDK, DMK or SDF image, known by content. [`unpack`](crate::unpack) a zip
    /// first.
    ///
    /// # Errors
    /// If the bytes hold no OS-9 volume, or one whose files' descriptors make no sense.
    pub fn open(image: &'a [u8]) -> Result<Self> {
        let mut refusal = None;
        for (container, layout) in Layout::candidates(image) {
            let mounted =
                layout.and_then(|layout| Self::mount(Store::Memory(image, layout), container));
            match mounted.map(|disk| disk.and_then(Self::best_arranged)) {
                Ok(Some(disk)) => return disk.require_sense().map(|()| disk),
                Ok(None) => {}
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        Err(container::unread(image).or(refusal).unwrap_or_else(not_os9))
    }

    /// Opens a raw image whose sectors are fetched as they are needed.
    ///
    /// # Errors
    /// If it does not start with an OS-9 volume.
    pub fn open_raw(sectors: &'a dyn Sectors) -> Result<Self> {
        Self::mount(Store::OnDemand(sectors), Container::Raw)?
            .filter(Self::has_root)
            .ok_or_else(not_os9)
    }

    /// Reads the first sector. RBF has no signature, so it is a volume only if it [`Self::has_root`].
    fn mount(store: Store<'a>, container: Container) -> Result<Option<Self>> {
        let Ok(StoredSector { bytes: lsn0, .. }) = store.locate(0) else { return Ok(None) };
        if lsn0[0x60..].starts_with(b"Cruz") {
            return Err(Error::new("this is an OS-9/68000 volume")
                .with_help("give a disk from OS-9 for the 6809"));
        }
        let Some(volume) = Volume::read(lsn0) else { return Ok(None) };
        let (entries, contested) = Default::default();
        Ok(Some(Self { store, container, volume, entries, contested }))
    }

    /// The format of the image.
    pub fn container(&self) -> Container {
        self.container
    }

    /// What the first sector says.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// A file's bytes.
    ///
    /// # Errors
    /// If it is a directory, or damaged: its sectors do not cover its length, lie outside the
    /// volume or the image, or are recorded with a bad CRC.
    pub fn read(&self, file: &Entry) -> Result<Vec<u8>> {
        match self.salvage(file)? {
            (bytes, None) => Ok(bytes),
            (_, Some(lsn)) => Err(in_file(file, bad_sector(lsn))),
        }
    }

    /// A file's bytes as recorded, and the first of its sectors with a bad CRC.
    pub(crate) fn salvage(&self, file: &Entry) -> Result<(Vec<u8>, Option<u32>)> {
        if file.is_directory {
            return Err(Error::new(format!("{} is a directory", text::quote(&file.path)))
                .with_help("name a file in it"));
        }
        self.check_extent(file).map_err(|error| in_file(file, error))?;
        let mut bytes = Vec::with_capacity(file.size.next_multiple_of(SECTOR_BYTES));
        for lsn in file.sectors() {
            bytes.extend_from_slice(self.sector(lsn).map_err(|error| in_file(file, error))?);
        }
        bytes.truncate(file.size);
        Ok((bytes, self.first_unsound(file)))
    }

    /// The first sector with a bad CRC, of a file's descriptor and those that hold its bytes.
    fn first_unsound(&self, file: &Entry) -> Option<u32> {
        let mut sectors = std::iter::once(file.descriptor_lsn).chain(file.sectors());
        sectors.find(|&lsn| self.place(lsn).is_ok_and(|place| !place.is_sound))
    }

    /// A file's first sector, to tell what it is without reading it all.
    pub(crate) fn head(&self, file: &Entry) -> Option<&'a [u8]> {
        let sector = self.sector(file.sectors().next()?).ok()?;
        Some(&sector[..file.size.min(SECTOR_BYTES)])
    }

    /// Checks what a descriptor claims, before anything is allocated on its word.
    fn check_extent(&self, file: &Entry) -> Result<()> {
        if entry::is_blank(self.sector(file.descriptor_lsn)?) {
            let lsn = file.descriptor_lsn;
            return Err(damaged(format!("sector {lsn} should be its descriptor, but is not one")));
        }
        let total = self.volume.total_sectors;
        if let Some(segment) = file.segments.iter().find(|segment| segment.range().end > total) {
            return Err(damaged(format!(
                "its segment at sector {} runs past the volume's {total} sectors",
                segment.lsn
            )));
        }
        let sectors: u64 = file.segments.iter().map(|segment| u64::from(segment.sectors)).sum();
        let (size, room) = (file.size, sectors * SECTOR_BYTES as u64);
        if size as u64 > room {
            return Err(damaged(format!("its size of {size} bytes exceeds its segments' {room}")));
        }
        let mut needed = size.div_ceil(SECTOR_BYTES) as u32;
        for segment in &file.segments {
            let used = needed.min(segment.sectors);
            if used > 0 {
                self.store.require(segment.lsn + used - 1)?;
            }
            needed -= used;
        }
        if size > self.store.size() {
            return Err(damaged(format!("its size of {size} bytes exceeds the image's")));
        }
        if size > MAX_FILE_BYTES {
            return Err(Error::limit(format!("it is longer than {} MiB", MAX_FILE_BYTES >> 20)));
        }
        Ok(())
    }

    /// Whether a damaged entry's descriptor is some other sector, and not one with a wrong number.
    fn is_senseless(&self, file: &Entry) -> bool {
        self.sector(file.descriptor_lsn).is_ok_and(|descriptor| {
            let has_impossible_claims =
                !entry::has_date(descriptor) && self.check_extent(file).is_err();
            has_impossible_claims || self.lacks_dots(file)
        })
    }

    fn place(&self, lsn: u32) -> Result<StoredSector<'a>> {
        if lsn >= self.volume.total_sectors {
            return Err(damaged(format!("sector {lsn} lies outside the volume")));
        }
        self.store.locate(lsn)
    }

    fn sector(&self, lsn: u32) -> Result<&'a [u8]> {
        self.place(lsn).map(|place| place.bytes)
    }

    /// How many bytes may be read before the files must be overlapping one another.
    pub(crate) fn reading_budget(&self) -> usize {
        self.store.size().saturating_mul(2)
    }
}

fn not_os9() -> Error {
    Error::new("this is not an OS-9 disk image")
        .with_help("give a raw, JVC, VDK, DMK, SDF or .vhd image of an OS-9 disk, not Disk BASIC")
}

fn damaged(message: String) -> Error {
    Error::new(message).with_help("the disk is damaged, so use another copy")
}

pub(crate) fn bad_sector(lsn: u32) -> Error {
    damaged(format!("sector {lsn} is recorded with a bad sector CRC"))
}

/// Says which file an error is about.
pub(crate) fn in_file(file: &Entry, error: Error) -> Error {
    let message = format!("{}: {}", text::quote(&file.path), error.message());
    let named = match error.kind() {
        luckwright_core::ErrorKind::Limit => Error::limit(message),
        _ => Error::new(message),
    };
    error.help().into_iter().fold(named, Error::with_help)
}
