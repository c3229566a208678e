use std::ops::Range;
use std::time::Instant;

use luckwright_core::{Error, Result};

use crate::WORK_RAM_BYTES;

/// How often a reading is begun again because the game changed under it.
const TORN_TRIES: usize = 4;

/// Somewhere that a game's work RAM can be read.
pub trait Source: Send {
    /// What it is, for people: `RetroArch at 127.0.0.1:55355`.
    fn name(&self) -> String;

    /// Every byte is read during this call, and the witness holds still throughout.
    ///
    /// # Errors
    /// If there is no whole reading to be had just now. The next call starts afresh.
    fn read(&mut self, wanted: &Wanted) -> Result<Snapshot>;
}

/// One reading.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// Work RAM from address 0 to the end of what is wanted. What is not wanted may be left 0.
    pub ram: Vec<u8>,
    /// When the last span arrived. On a slow link, that is well before the call returns.
    pub taken: Instant,
}

impl Snapshot {
    pub(crate) fn now(ram: Vec<u8>) -> Self {
        Self { ram, taken: Instant::now() }
    }
}

/// The parts of work RAM that make one reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub(crate) spans: Vec<Range<usize>>,
    witness: Range<usize>,
}

impl Wanted {
    /// `spans` are read in order, so put last what ages fastest. Where they cannot all be read in
    /// one instant, `witness` is read before and after them, and a change in it voids the reading.
    ///
    /// # Errors
    /// If a range is empty or runs past work RAM.
    pub fn new(spans: &[Range<usize>], witness: Range<usize>) -> Result<Self> {
        let outside = |span: &&Range<usize>| span.is_empty() || span.end > WORK_RAM_BYTES;
        match spans.iter().chain(Some(&witness)).find(outside) {
            Some(span) => Err(Error::new(format!("{span:X?} is not a part of work RAM"))),
            None => Ok(Self { spans: spans.to_vec(), witness }),
        }
    }

    /// Room for a reading.
    pub(crate) fn blank(&self) -> Vec<u8> {
        vec![0; self.spans.iter().map(|span| span.end).max().unwrap_or(0)]
    }

    /// Makes a reading from separate fetches, each of which fills the slice that it is given.
    pub(crate) fn piecemeal(
        &self,
        mut fetch: impl FnMut(usize, &mut [u8]) -> Result<()>,
    ) -> Result<Snapshot> {
        let mut before = vec![0; self.witness.len()];
        let mut after = before.clone();
        let mut ram = self.blank();
        fetch(self.witness.start, &mut before)?;
        for _ in 0..TORN_TRIES {
            for span in &self.spans {
                fetch(span.start, &mut ram[span.clone()])?;
            }
            let taken = Instant::now();
            fetch(self.witness.start, &mut after)?;
            if before == after {
                return Ok(Snapshot { ram, taken });
            }
            before.copy_from_slice(&after);
        }
        Err(Error::new("the game changes faster than it can be read")
            .with_help("turn fast-forward off"))
    }
}
