//! Holds Ctrl-C back while temporary files exist, so that none is left behind.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Default)]
struct Signals {
    /// Whether a signal ends the process at once, as it usually does.
    are_fatal: Arc<AtomicBool>,
    /// The last that arrived, or 0.
    pending: Arc<AtomicUsize>,
    holds: AtomicUsize,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals::default();
    // If a handler cannot be set, the signal does what it always does.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_usize(signal, signals.pending.clone(), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, signals.are_fatal.clone()));
    }
    signals
});

/// While one exists, a signal only makes [`check`] fail. It takes effect when the last is dropped.
pub(super) struct Hold(());

impl Hold {
    pub(super) fn new() -> Self {
        SIGNALS.holds.fetch_add(1, SeqCst);
        SIGNALS.are_fatal.store(false, SeqCst);
        Self(())
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if SIGNALS.holds.fetch_sub(1, SeqCst) > 1 {
            return;
        }
        SIGNALS.are_fatal.store(true, SeqCst);
        if let signal @ 1.. = SIGNALS.pending.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// Fails once a signal is being held back.
pub(super) fn check() -> io::Result<()> {
    match SIGNALS.pending.load(SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("it was interrupted")),
    }
}
