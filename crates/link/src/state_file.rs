//! A save state on disk as a source.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use luckwright_core::{Error, Result, text};

use crate::source::Sealed;
use crate::state::{self, MAX_STATE_BYTES};
use crate::{Snapshot, Source, Wanted};

/// Two saves this close can have one time: FAT, as on a handheld's card, counts in two seconds.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

/// A save state on disk, read again whenever the emulator saves over it.
#[derive(Debug)]
pub struct StateFile {
    path: PathBuf,
    /// The stamp is kept only if another save would change it.
    last: Option<(Option<Stamp>, Result<Vec<u8>>)>,
}

/// A file's time and size.
type Stamp = (SystemTime, u64);

impl StateFile {
    /// The file is not opened until the first reading.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), last: None }
    }

    fn load(&mut self) -> io::Result<&Result<Vec<u8>>> {
        let metadata = fs::metadata(&self.path)?;
        // Opening a pipe would wait for a writer.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let stamp = (metadata.modified()?, metadata.len());
        let last = match self.last.take().filter(|(seen, _)| *seen == Some(stamp)) {
            Some(unchanged) => unchanged,
            None => {
                let age = stamp.0.elapsed().unwrap_or_else(|ahead| ahead.duration());
                let mut file = Vec::new();
                File::open(&self.path)?.take(MAX_STATE_BYTES as u64 + 1).read_to_end(&mut file)?;
                ((age > CLOCK_GRAIN).then_some(stamp), state::work_ram(&file))
            }
        };
        Ok(&self.last.insert(last).1)
    }
}

impl Sealed for StateFile {}

impl Source for StateFile {
    fn name(&self) -> String {
        format!("save state {}", text::printable(&self.path.display().to_string()))
    }

    fn read(&mut self, wanted: &Wanted) -> Result<Snapshot> {
        let (name, taken) = (self.name(), Instant::now());
        let loaded = self.load().map_err(|cause| {
            Error::new(format!("cannot read {name}: {cause}")).with_help("check the file's path")
        })?;
        let ram = loaded.as_ref().map_err(Error::clone)?;
        Ok(Snapshot { ram: ram[..wanted.end()].to_vec(), taken })
    }
}
