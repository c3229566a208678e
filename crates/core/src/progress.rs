use crate::Result;

/// Hears how far long work has come, and can stop it.
pub trait Progress: Sync {
    /// Says that `done` of `total` units are finished. Any thread may call it.
    ///
    /// # Errors
    /// [`Error::cancelled`](crate::Error::cancelled) stops the work, which passes the error on.
    fn report(&self, done: u64, total: u64) -> Result<()>;
}

/// Shows nothing and never cancels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Progress for Silent {
    fn report(&self, _done: u64, _total: u64) -> Result<()> {
        Ok(())
    }
}

impl<F: Fn(u64, u64) -> Result<()> + Sync> Progress for F {
    fn report(&self, done: u64, total: u64) -> Result<()> {
        self(done, total)
    }
}
