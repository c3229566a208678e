//! What is asked of a source, and how a reading is kept from being torn.

use std::ops::Range;
use std::time::Instant;

use luckwright_core::{Error, Result};

use crate::WORK_RAM_BYTES;

/// How often a reading is begun again because the game changed under it.
const TORN_TRIES: usize = 4;
/// Every source fetches at least this much of a span's end in one go.
pub(crate) const TAIL_BYTES: usize = 2048;

/// Somewhere that a game's work RAM can be read. Only this crate implements it.
pub trait Source: Send + Sealed {
    /// What it is, for people: `RetroArch at 127.0.0.1:55355`.
    fn name(&self) -> String;

    /// Every byte is read during this call, and the witness holds still throughout.
    ///
    /// # Errors
    /// If there is no whole reading to be had just now. The next call starts afresh.
    fn read(&mut self, wanted: &Wanted) -> Result<Snapshot>;
}

/// Nobody else can name this, so `Source` is free to grow.
#[allow(unreachable_pub)]
pub trait Sealed {}

/// One reading.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// Work RAM from address 0 to the end of what is wanted. What is not wanted may be left 0.
    pub ram: Vec<u8>,
    /// The last span is no older than this. It is when that was asked for, since a reply does not
    /// say how long it was on its way.
    pub taken: Instant,
}

/// The parts of work RAM that make one reading.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub(crate) spans: Vec<Range<usize>>,
    witness: Range<usize>,
}

impl Wanted {
    /// Put last the span that ages fastest. Where `spans` cannot all be read in one instant,
    /// `witness` is read before and after them, and a change in it voids the reading.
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

    /// How much of work RAM a reading holds.
    pub(crate) fn end(&self) -> usize {
        self.spans.iter().fold(self.witness.end, |end, span| end.max(span.end))
    }

    /// The second look at the witness. A span that ends with it saves a request, and so a frame.
    fn closing(&self) -> &Range<usize> {
        let Range { start, end } = self.witness;
        let ends_with_it = |span: &&Range<usize>| {
            span.start <= start && end <= span.end && span.end - start <= TAIL_BYTES
        };
        self.spans.iter().find(ends_with_it).unwrap_or(&self.witness)
    }

    /// Makes a reading from separate fetches, each of which fills the slice that it is given.
    pub(crate) fn piecemeal(
        &self,
        mut fetch: impl FnMut(usize, &mut [u8]) -> Result<()>,
    ) -> Result<Snapshot> {
        let (mut before, mut ram) = (vec![0; self.witness.len()], vec![0; self.end()]);
        fetch(self.witness.start, &mut before)?;
        let closing = self.closing();
        for _ in 0..TORN_TRIES {
            let mut taken = Instant::now();
            for span in self.spans.iter().filter(|&span| span != closing) {
                taken = Instant::now();
                fetch(span.start, &mut ram[span.clone()])?;
            }
            fetch(closing.start, &mut ram[closing.clone()])?;
            let after = &ram[self.witness.clone()];
            if before == after {
                return Ok(Snapshot { ram, taken });
            }
            before.copy_from_slice(after);
        }
        Err(Error::new("the game changes faster than it can be read")
            .with_help("turn fast-forward off, or use a quicker link"))
    }
}
