//! Finds, in one pass, the pieces of a target that its source or its own start already hold.

use luckwright_core::{Progress, Result};

use crate::{common_prefix, from};

/// The shortest match at the same offset that is worth ending a literal for.
const MIN_ALIGNED_BYTES: usize = 3;
/// A match at the same offset this long is taken without looking further.
const GOOD_ALIGNED_BYTES: usize = 32;
/// The shortest match elsewhere, and the length of what is hashed.
const KEY_BYTES: usize = 8;
/// Caps an index at 16 MiB; a larger source is sampled.
const MAX_INDEX_BITS: u32 = 22;
/// A patch of a few bytes is not worth indexing a large source for.
const MISSES_BEFORE_INDEXING: usize = 64;
const MISSES_PER_REPORT: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Source,
    Target,
}

/// The `length` bytes at `position` in the target are those at `start` in `origin`.
#[derive(Clone, Copy)]
pub(crate) struct Match {
    pub(crate) position: usize,
    pub(crate) origin: Origin,
    pub(crate) start: usize,
    pub(crate) length: usize,
}

/// One place for each hash of [`KEY_BYTES`] bytes. It may be wrong, so matches are compared.
struct Index(Vec<u32>);

impl Index {
    fn with_room(length: usize) -> Self {
        Self(vec![u32::MAX; length.next_power_of_two().clamp(2, 1 << MAX_INDEX_BITS)])
    }

    fn of(bytes: &[u8]) -> Self {
        let mut index = Self::with_room(bytes.len());
        let stride = bytes.len().div_ceil(index.0.len()).max(1);
        // Backwards, so that the first and longest of a run of equal keys stays.
        (0..bytes.len()).step_by(stride).rev().for_each(|at| index.insert(bytes, at));
        index
    }

    fn slot(&self, bytes: &[u8], at: usize) -> Option<usize> {
        let key = u64::from_le_bytes(*bytes[at..].first_chunk::<KEY_BYTES>()?);
        Some((key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - self.0.len().ilog2())) as usize)
    }

    fn insert(&mut self, bytes: &[u8], at: usize) {
        if let Some(slot) = self.slot(bytes, at) {
            self.0[slot] = at as u32;
        }
    }

    fn get(&self, bytes: &[u8], at: usize) -> Option<usize> {
        Some(self.0[self.slot(bytes, at)?] as usize)
    }
}

/// Gives matches that do not overlap, in rising order of position.
pub(crate) struct Matcher<'a> {
    source: &'a [u8],
    target: &'a [u8],
    /// The end of the last match.
    covered: usize,
    misses: usize,
    /// Of the source, and of the target's unmatched bytes so far.
    indexes: Option<(Index, Index)>,
}

impl<'a> Matcher<'a> {
    pub(crate) fn new(source: &'a [u8], target: &'a [u8]) -> Self {
        Self { source, target, covered: 0, misses: 0, indexes: None }
    }

    fn bytes(&self, origin: Origin) -> &'a [u8] {
        match origin {
            Origin::Source => self.source,
            Origin::Target => self.target,
        }
    }

    fn measure(&self, position: usize, origin: Origin, start: usize) -> Match {
        let length = common_prefix(from(self.bytes(origin), start), &self.target[position..]);
        Match { position, origin, start, length }
    }

    fn best_at(&self, position: usize) -> Option<Match> {
        let aligned = self.measure(position, Origin::Source, position);
        let mut best = Some(aligned).filter(|found| found.length >= MIN_ALIGNED_BYTES);
        let indexes = self.indexes.as_ref().filter(|_| aligned.length < GOOD_ALIGNED_BYTES);
        let Some((in_source, in_target)) = indexes else { return best };
        for (origin, index) in [(Origin::Source, in_source), (Origin::Target, in_target)] {
            let Some(start) = index.get(self.target, position) else { break };
            let found = self.measure(position, origin, start);
            if found.length >= KEY_BYTES + best.map_or(0, |best| best.length) {
                best = Some(found);
            }
        }
        best
    }

    /// A sampled index finds a match late, so it may reach back over unmatched bytes.
    fn widened(&self, found: Match) -> Match {
        let Match { position, origin, start, length } = found;
        let unmatched = self.target[self.covered..position].iter().rev();
        let before = self.bytes(origin)[..start].iter().rev();
        let extra = unmatched.zip(before).take_while(|(a, b)| a == b).count();
        Match { position: position - extra, origin, start: start - extra, length: length + extra }
    }

    fn miss(&mut self, position: usize) {
        self.misses += 1;
        if self.misses == MISSES_BEFORE_INDEXING {
            self.indexes = Some((Index::of(self.source), Index::with_room(self.target.len())));
        }
        if let Some((_, in_target)) = &mut self.indexes {
            in_target.insert(self.target, position);
        }
    }

    pub(crate) fn next_match(&mut self, progress: &dyn Progress) -> Result<Option<Match>> {
        for position in self.covered..self.target.len() {
            if let Some(found) = self.best_at(position) {
                let found = self.widened(found);
                self.covered = found.position + found.length;
                return Ok(Some(found));
            }
            self.miss(position);
            if self.misses.is_multiple_of(MISSES_PER_REPORT) {
                progress.report(position as u64, self.target.len() as u64)?;
            }
        }
        Ok(None)
    }
}
