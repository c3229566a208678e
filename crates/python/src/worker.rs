//! Runs work on other threads. Python handles Ctrl-C only on its main thread, which must stay free.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use luckwright_core::{Error, Progress, Result};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Most answers take less than this, and waking a sleeping thread would cost as much again.
const POLLING_TIME: Duration = Duration::from_micros(100);
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The pool, with the process that made it: a forked child has none of its threads.
static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);

fn pool() -> PyResult<&'static ThreadPool> {
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    if let Some((_, pool)) = known.filter(|&(owner, _)| owner == process) {
        return Ok(pool);
    }
    let pool =
        ThreadPoolBuilder::new().build().map_err(|cause| PyOSError::new_err(cause.to_string()))?;
    Ok(known.insert((process, Box::leak(Box::new(pool)))).1)
}

/// Does `work` while other Python threads run. A signal's exception cancels it.
pub(crate) fn run(
    python: Python<'_>,
    work: impl FnOnce(&dyn Progress) -> Result<String> + Send + 'static,
) -> PyResult<Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let should_stop = is_cancelled.clone();
    pool()?.spawn(move || {
        let progress = |_done, _total| match should_stop.load(Ordering::Relaxed) {
            true => Err(Error::cancelled()),
            false => Ok(()),
        };
        // Nobody is listening after Ctrl-C.
        let _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(&progress))).ok());
    });
    let outcome = python.detach(move || wait(&receiver));
    is_cancelled.store(true, Ordering::Relaxed);
    outcome?.ok_or_else(|| PyRuntimeError::new_err("Luckwright failed; please report this request"))
}

fn wait<T>(receiver: &Receiver<T>) -> PyResult<T> {
    let started = Instant::now();
    while started.elapsed() < POLLING_TIME {
        if let Ok(outcome) = receiver.try_recv() {
            return Ok(outcome);
        }
        std::thread::yield_now();
    }
    loop {
        if let Ok(outcome) = receiver.recv_timeout(SIGNAL_INTERVAL) {
            return Ok(outcome);
        }
        Python::attach(|python| python.check_signals())?;
    }
}
