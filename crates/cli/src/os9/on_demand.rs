//! A hard disk's image, read a page at a time, as loading it would take longer than copying it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use luckwright_os9::Sectors;

const PAGE_BYTES: usize = 4096;
/// An OS-9 volume ends here at the latest; only a tail can follow.
const MAX_VOLUME_BYTES: u64 = 1 << 32;

#[derive(Debug)]
pub(super) struct OnDemand {
    file: Mutex<File>,
    size: usize,
    pages: Vec<OnceLock<Box<[u8]>>>,
    failure: OnceLock<io::Error>,
}

impl OnDemand {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let file = crate::files::open(path)?;
        let size = usize::try_from(file.metadata()?.len().min(MAX_VOLUME_BYTES));
        let size = size.map_err(io::Error::other)?;
        let pages = vec![OnceLock::new(); size.div_ceil(PAGE_BYTES)];
        Ok(Self { file: Mutex::new(file), size, pages, failure: OnceLock::new() })
    }

    /// The first read that failed. To the disk's reader it only looked like a missing sector.
    pub(super) fn failure(&self) -> Option<&io::Error> {
        self.failure.get()
    }

    fn read_page(&self, index: usize) -> io::Result<Box<[u8]>> {
        let start = index * PAGE_BYTES;
        let mut page = vec![0; PAGE_BYTES.min(self.size - start)];
        let mut file = self.file.lock().map_err(|cause| io::Error::other(cause.to_string()))?;
        file.seek(SeekFrom::Start(start as u64))?;
        file.read_exact(&mut page)?;
        Ok(page.into())
    }
}

impl Sectors for OnDemand {
    fn size(&self) -> usize {
        self.size
    }

    fn sector(&self, lsn: u32) -> Option<&[u8; 256]> {
        let offset = lsn as usize * 256;
        let index = offset / PAGE_BYTES;
        let page = self.pages.get(index)?.get_or_init(|| {
            self.read_page(index).unwrap_or_else(|cause| {
                self.failure.get_or_init(|| cause);
                Box::default()
            })
        });
        page.get(offset % PAGE_BYTES..)?.first_chunk()
    }
}
