//! Reads the game on a thread of its own, so that a slow source never holds up what is shown.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use luckwright_core::{Error, Result, Silent};
use luckwright_ff6::live::{self, Replan, Replanned, Watcher};
use luckwright_link::{Snapshot, Source, Wanted};

use super::update::{Status, Update};
use crate::progress::Bar;

/// A little under a frame, so that none is missed.
const PERIOD: Duration = Duration::from_millis(15);
/// A view older than this is withdrawn.
const MAX_AGE: Duration = Duration::from_millis(100);
/// So many readings in a row that are too old when they arrive are more than a hitch.
const MAX_OVERDUE: u32 = 5;
/// With readings this far apart, what happened between them is not known.
const MAX_GAP: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_millis(200);
/// Waiting this long for a plan saves showing each step without one.
const QUICK_PLAN: Duration = Duration::from_millis(10);

/// A source, and what makes sense of it.
pub(super) struct Link {
    pub(super) source: Box<dyn Source>,
    pub(super) is_file: bool,
    pub(super) watcher: Watcher,
}

impl Link {
    pub(super) fn read(&mut self) -> Result<Snapshot> {
        self.source.read(&Wanted::new(&self.watcher.spans(), live::WITNESS)?)
    }

    /// One reading, with its plan made and its battle checked.
    pub(super) fn once(mut self) -> Result<Update> {
        // One fault may be no more than a closed socket.
        let ram = self.read().or_else(|_| self.read())?.ram;
        let view = self.watcher.glance(&ram, &Bar::new())?;
        let status = if self.is_file { Status::Saved } else { Status::Live };
        Ok(Update::new(&self.source.name(), status, Some(view)))
    }
}

/// The latest reading of a game. Clones share it, and reading stops when the last is dropped.
#[derive(Clone)]
pub(crate) struct Feed(Arc<Shared>);

struct Shared {
    latest: Mutex<(Update, Instant)>,
    replaced: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, (Update, Instant)> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Feed {
    pub(super) fn follow(link: Link) -> Self {
        let first = Update::new(&link.source.name(), Status::Connecting, None);
        let latest = Mutex::new((first, Instant::now()));
        let shared = Arc::new(Shared { latest, replaced: Condvar::new() });
        let weak = Arc::downgrade(&shared);
        thread::spawn(move || Poller::new(link).run(&weak));
        Self(shared)
    }

    /// The latest reading, as one line of JSON.
    pub(crate) fn json(&self) -> String {
        self.latest().to_json()
    }

    pub(super) fn latest(&self) -> Update {
        let (reading, made) = self.0.lock().clone();
        let is_current = made.elapsed() < MAX_AGE || reading.status == Status::Saved;
        match reading.view {
            Some(_) if !is_current => Update::new(&reading.source, Status::Late, None),
            _ => reading,
        }
    }

    /// Waits for the next reading, or for this one to grow old.
    pub(super) fn next(&self) -> Update {
        let latest = self.0.lock();
        let left = MAX_AGE.checked_sub(latest.1.elapsed()).unwrap_or(MAX_AGE);
        drop(self.0.replaced.wait_timeout(latest, left));
        self.latest()
    }
}

struct Poller {
    link: Link,
    planner: Planner,
    /// When the last reading was taken.
    taken: Instant,
    /// How many in a row came too late to be shown.
    overdue: u32,
}

impl Poller {
    fn new(link: Link) -> Self {
        Self { link, planner: Planner::start(), taken: Instant::now(), overdue: 0 }
    }

    fn run(mut self, shared: &Weak<Shared>) {
        let name = self.link.source.name();
        while let Some(shared) = shared.upgrade() {
            let began = Instant::now();
            let reading = self.poll(&name).unwrap_or_else(|error| Update::lost(&name, &error));
            let is_live = matches!(reading.status, Status::Live | Status::Paused);
            *shared.lock() = (reading, self.taken);
            shared.replaced.notify_all();
            thread::sleep(if is_live { PERIOD } else { RETRY }.saturating_sub(began.elapsed()));
        }
    }

    fn poll(&mut self, name: &str) -> Result<Update> {
        let Snapshot { ram, taken, .. } = self.link.read()?;
        let has_gap = std::mem::replace(&mut self.taken, taken).elapsed() > MAX_GAP;
        let watcher = &mut self.link.watcher;
        if self.link.is_file {
            return Ok(Update::new(name, Status::Saved, Some(watcher.glance(&ram, &Silent)?)));
        }
        if has_gap {
            watcher.interrupt();
        }
        let mut view = watcher.see(&ram)?;
        if self.planner.serve(watcher) {
            view = watcher.see(&ram)?;
        }
        self.overdue = if taken.elapsed() < MAX_AGE { 0 } else { self.overdue.saturating_add(1) };
        if self.overdue >= MAX_OVERDUE {
            return Err(Error::new(format!(
                "every reading is over {MAX_AGE:?} old when it arrives"
            ))
            .with_help("use a quicker link, such as a cable, or take one reading with --once"));
        }
        let status = if watcher.seems_paused() { Status::Paused } else { Status::Live };
        Ok(Update::new(name, status, Some(view)))
    }
}

/// Makes plans on another thread, one at a time, since a long route can take many frames.
struct Planner {
    questions: Sender<Replan>,
    answers: Receiver<Replanned>,
    is_busy: bool,
}

impl Planner {
    fn start() -> Self {
        let ((questions, asked), (answer, answers)) = (mpsc::channel::<Replan>(), mpsc::channel());
        thread::spawn(move || {
            asked.iter().try_for_each(|asked| answer.send(asked.run(&Silent)).ok())
        });
        Self { questions, answers, is_busy: false }
    }

    /// Sees that the watcher's plan is being made. True if it has been given one.
    fn serve(&mut self, watcher: &mut Watcher) -> bool {
        let was_ready = self.collect(watcher, Duration::ZERO);
        if !self.is_busy
            && let Some(question) = watcher.replan()
        {
            self.is_busy = self.questions.send(question).is_ok();
            return self.collect(watcher, QUICK_PLAN);
        }
        was_ready
    }

    fn collect(&mut self, watcher: &mut Watcher, timeout: Duration) -> bool {
        let Ok(answer) = self.answers.recv_timeout(timeout) else { return false };
        watcher.accept(answer);
        self.is_busy = false;
        true
    }
}
