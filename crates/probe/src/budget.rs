//! How long a search may run. It is counted in instructions, so an answer never depends on the
//! speed of the machine.

use luckwright_core::{Error, Progress, Result, number};

use crate::Routine;

const REPORT_EVERY: u64 = 1 << 22;
/// What a call costs beyond its instructions: the caller's share, and ours.
pub(crate) const CALL_COST: u64 = 4;

/// The most instructions that a search may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(u64);

impl Budget {
    /// A budget of that many instructions.
    ///
    /// # Errors
    /// If it is not from 1,000,000 to 10^13.
    pub fn new(instructions: u64) -> Result<Self> {
        number::within(instructions, 1_000_000..=10_u64.pow(13)).map(Self)
    }

    pub(crate) fn instructions(self) -> u64 {
        self.0
    }
}

/// 1,000,000,000 instructions.
impl Default for Budget {
    fn default() -> Self {
        Self(1_000_000_000)
    }
}

/// Counts work against a [`Budget`] and reports progress.
pub(crate) struct Meter<'a> {
    limit: u64,
    used: u64,
    next_report: u64,
    progress: &'a dyn Progress,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: Budget, progress: &'a dyn Progress) -> Self {
        Self { limit: budget.0, used: 0, next_report: REPORT_EVERY, progress }
    }

    /// Another meter with the whole of the same budget.
    pub(crate) fn afresh(&self) -> Self {
        Self::new(Budget(self.limit), self.progress)
    }

    #[inline]
    pub(crate) fn call(&mut self, routine: &mut Routine) -> Result<u16> {
        let output = routine.call()?;
        self.charge_call(routine)?;
        Ok(output)
    }

    /// Counts the call that `routine` has just made.
    #[inline]
    pub(crate) fn charge_call(&mut self, routine: &Routine) -> Result<()> {
        self.used += routine.instructions() + CALL_COST;
        if self.used >= self.next_report {
            self.next_report = self.used + REPORT_EVERY;
            self.progress.report(self.used.min(self.limit), self.limit)?;
        }
        Ok(())
    }

    /// Counts other work, such as comparing states.
    #[inline]
    pub(crate) fn charge(&mut self, work: usize) {
        self.used += work as u64;
    }

    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    #[inline]
    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.used)
    }

    /// The refusal of `work` that cannot be done in part.
    pub(crate) fn too_much(&self, work: &str) -> Error {
        Error::limit(format!("{work} would take more than {} instructions", self.limit))
            .with_help("ask for less, or raise the budget")
    }
}
