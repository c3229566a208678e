//! The limits of one search, its progress, and cancelling it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use luckwright_core::{Cure, Error, Progress, Result};

/// The rows that a search may handle for each MiB that it is allowed. So one setting moves both
/// limits, and what is refused does not depend on the machine's speed.
const WORK_PER_MIB: u64 = 400_000;
/// A [`Meter`] reports after this much work, or this much more memory.
const WORK_PER_REPORT: u64 = 50_000;
const BYTES_PER_REPORT: usize = 256 << 10;

pub(super) struct Budget<'a> {
    memory_mib: u32,
    max_work: u64,
    progress: &'a dyn Progress,
    bytes: AtomicUsize,
    work: AtomicU64,
    expected_work: AtomicU64,
}

impl<'a> Budget<'a> {
    pub(super) fn new(memory_mib: u32, progress: &'a dyn Progress) -> Self {
        let max_work = u64::from(memory_mib) * WORK_PER_MIB;
        let (bytes, work, expected_work) = Default::default();
        Self { memory_mib, max_work, progress, bytes, work, expected_work }
    }

    /// One for a further pass, which may do that part of the work again.
    pub(super) fn renewed(&self, part: u64) -> Self {
        Self { max_work: self.max_work / part, ..Self::new(self.memory_mib, self.progress) }
    }

    /// One for a further pass, which may do twice the work.
    pub(super) fn doubled(&self) -> Self {
        Self { max_work: 2 * self.max_work, ..self.renewed(1) }
    }

    pub(super) fn max_bytes(&self) -> usize {
        // A 32-bit target cannot count further, and cells are numbered in 32 bits.
        let bytes = (u64::from(self.memory_mib) << 20).min(16 << 30);
        usize::try_from(bytes).unwrap_or(usize::MAX).min(isize::MAX as usize)
    }

    pub(super) fn max_work(&self) -> u64 {
        self.max_work
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    pub(super) fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// Sets the total that progress is measured against.
    pub(super) fn expect(&self, work: u64) {
        self.expected_work.store(work, Relaxed);
    }

    pub(super) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, bytes: 0, work: 0 }
    }

    pub(super) fn report(&self) -> Result<()> {
        let done = self.work();
        let total = self.expected_work.load(Relaxed).max(done + done / 8 + 1);
        self.progress.report(done, total)
    }

    pub(super) fn out_of_time(&self) -> Error {
        refusal(format!("on work, which is in proportion to its {} MiB", self.memory_mib))
    }
}

fn refusal(limit: String) -> Error {
    Error::limit(format!("proving a plan the cheapest passes the search's limit {limit}"))
        .with_help(
            "set `best_effort` for the best plan that can be found, raise `memory_mib`, or reduce \
             `max_extra_steps`, `max_resets` and `max_half_resets`",
        )
        .with_cure(Cure::SetKey("best_effort"))
}

/// One holder's share of a [`Budget`]. Its memory is given back when it is dropped.
pub(super) struct Meter<'a> {
    budget: &'a Budget<'a>,
    bytes: usize,
    work: u64,
}

impl Meter<'_> {
    /// Adds some work, and says how much memory is held now.
    #[inline(always)]
    pub(super) fn tick(&mut self, work: u64, bytes: usize) -> Result<()> {
        self.work += work;
        if self.work < WORK_PER_REPORT && bytes < self.bytes + BYTES_PER_REPORT {
            return Ok(());
        }
        self.hold(bytes)?;
        self.budget.work.fetch_add(std::mem::take(&mut self.work), Relaxed);
        if self.budget.work() > self.budget.max_work() {
            return Err(self.budget.out_of_time());
        }
        self.budget.report()
    }

    /// Says how much memory is held now.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<()> {
        let budget = self.budget;
        budget.bytes.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        self.bytes = bytes;
        if budget.bytes() > budget.max_bytes() {
            return Err(refusal(format!("of {} MiB of memory", budget.memory_mib)));
        }
        Ok(())
    }

    pub(super) fn hold_more(&mut self, bytes: usize) -> Result<()> {
        self.hold(self.bytes + bytes)
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.budget.bytes.fetch_sub(bytes, Relaxed);
        self.bytes -= bytes;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.bytes.fetch_sub(self.bytes, Relaxed);
        self.budget.work.fetch_add(self.work, Relaxed);
    }
}

pub(super) fn bug(what: &str) -> Error {
    Error::new(format!("{what}, which is a bug in Luckwright"))
        .with_help("please report it with this route")
}
