use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::SystemTime;

use luckwright_core::{Error, Result, text};

use crate::state::{self, MAX_STATE_BYTES};
use crate::{Snapshot, Source, Wanted};

/// A save state on disk, read again whenever the emulator saves over it.
#[derive(Debug)]
pub struct StateFile {
    path: PathBuf,
    last: Option<(Stamp, Result<Vec<u8>>)>,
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
        let last = match self.last.take().filter(|(seen, _)| *seen == stamp) {
            Some(unchanged) => unchanged,
            None => {
                let mut file = Vec::new();
                File::open(&self.path)?.take(MAX_STATE_BYTES as u64 + 1).read_to_end(&mut file)?;
                (stamp, state::work_ram(&file))
            }
        };
        Ok(&self.last.insert(last).1)
    }
}

impl Source for StateFile {
    fn name(&self) -> String {
        format!("save state {}", text::printable(&self.path.display().to_string()))
    }

    fn read(&mut self, wanted: &Wanted) -> Result<Snapshot> {
        let name = self.name();
        let loaded = self.load().map_err(|cause| {
            Error::new(format!("cannot read {name}: {cause}")).with_help("check the file's path")
        })?;
        let ram = loaded.as_ref().map_err(Error::clone)?;
        Ok(Snapshot::now(ram[..wanted.blank().len()].to_vec()))
    }
}
