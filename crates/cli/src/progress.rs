//! A progress bar on standard error, for work that turns out to be long.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use luckwright_core::{Progress, Result};

const QUIET_TIME: Duration = Duration::from_millis(500);

/// Appears after half a second, and only on a terminal. Ctrl-C ends the process as usual.
pub(crate) struct Bar {
    start: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Bar {
    pub(crate) fn new() -> Self {
        Self { start: Instant::now(), bar: OnceLock::new() }
    }
}

impl Progress for Bar {
    fn report(&self, done: u64, total: u64) -> Result<()> {
        if self.start.elapsed() >= QUIET_TIME {
            let bar = self.bar.get_or_init(|| {
                let style = ProgressStyle::with_template("{bar:40} {percent}%  (Ctrl-C stops)");
                ProgressBar::new(total).with_style(style.expect("the template is valid"))
            });
            bar.set_length(total);
            bar.set_position(done);
        }
        Ok(())
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
