//! `POST /api/OP`. Each request works on threads of its own, and stops if its client goes away.
//!
//! A search takes memory as it runs, so only one job at a time may run long. Any other is stopped
//! after a second, which frees its memory, and starts again when its turn comes.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use http_body_util::channel::{Channel, Sender};
use hyper::body::{Bytes, Incoming};
use hyper::header::ACCEPT;
use hyper::{Request, StatusCode};
use luckwright_api::{Operation, error_reply};
use luckwright_core::{Error, Result, text};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::body::{BodyMemory, HeldBody};
use super::reply::{self, JSON, Reply};

/// More short jobs than this wait their turn.
const MAX_SHORT_JOBS: usize = 16;
const SHORT_JOB_TIME: Duration = Duration::from_secs(1);
/// A client that accepts this gets lines of progress, and then the reply or error as the last line.
const JSON_LINES: &str = "application/x-ndjson";
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct JobQueue {
    memory: BodyMemory,
    short_slots: Arc<Semaphore>,
    long_slot: Arc<Semaphore>,
}

impl JobQueue {
    pub(super) fn new() -> Self {
        Self {
            memory: BodyMemory::new(),
            short_slots: Arc::new(Semaphore::new(MAX_SHORT_JOBS)),
            long_slot: Arc::new(Semaphore::new(1)),
        }
    }

    pub(super) async fn answer(&self, name: &str, request: Request<Incoming>) -> Reply {
        let wants_progress = request.headers().get(ACCEPT).is_some_and(|kind| kind == JSON_LINES);
        let body = match self.memory.read(request.into_body()).await {
            Ok(body) => body,
            Err((status, error)) => return reply::refusal(status, &error),
        };
        let mut job = match luckwright_api::operation(name) {
            Ok(operation) => self.start(operation, body).await,
            Err(error) => return reply::refusal(StatusCode::BAD_REQUEST, &error),
        };
        if wants_progress {
            let (lines, body) = Channel::new(1);
            tokio::spawn(job.stream_progress(lines));
            return reply::streamed(JSON_LINES, body);
        }
        match job.finish().await {
            Ok(answer) => reply::whole(JSON, answer),
            Err(error) => reply::refusal(StatusCode::BAD_REQUEST, &error),
        }
    }

    async fn start(&self, operation: &'static Operation, body: HeldBody) -> Job {
        let short_slot =
            self.short_slots.clone().acquire_owned().await.expect("it is never closed");
        let (reporter, progress) = watch::channel((0, 0));
        let work = Work { operation, body, reporter, long_slot: self.long_slot.clone() };
        Job { progress, result: tokio::task::spawn_blocking(move || work.run(short_slot)) }
    }
}

/// A job, as its own thread sees it.
struct Work {
    operation: &'static Operation,
    body: HeldBody,
    reporter: watch::Sender<(u64, u64)>,
    long_slot: Arc<Semaphore>,
}

impl Work {
    fn run(self, short_slot: OwnedSemaphorePermit) -> Result<String> {
        let started = Instant::now();
        let long_slot = OnceLock::new();
        let may_go_on = || {
            started.elapsed() < SHORT_JOB_TIME
                || long_slot.get_or_init(|| self.long_slot.try_acquire().ok()).is_some()
        };
        let outcome = self.attempt(&may_go_on);
        let was_stopped = outcome.is_err() && matches!(long_slot.get(), Some(None));
        if !was_stopped {
            return outcome;
        }
        drop(short_slot);
        self.report(0, 0)?;
        let _long_slot = Handle::current().block_on(self.long_slot.acquire());
        self.report(0, 0)?;
        self.attempt(&|| true)
    }

    fn attempt(&self, may_go_on: &(dyn Fn() -> bool + Sync)) -> Result<String> {
        let request = text::decode(&self.body.bytes)?;
        let report = |done, total| {
            if may_go_on() { self.report(done, total) } else { Err(Error::cancelled()) }
        };
        // In a shared pool, a short search would queue behind a long one.
        let pool = rayon::ThreadPoolBuilder::new().build();
        let pool = pool.map_err(|cause| Error::limit(format!("cannot start work: {cause}")))?;
        pool.install(|| self.operation.answer(&request, &report))
    }

    /// Fails once the client has gone away.
    fn report(&self, done: u64, total: u64) -> Result<()> {
        self.reporter.send((done, total)).map_err(|_| Error::cancelled())
    }
}

/// Work under way. Dropping it cancels the work at its next report of progress.
struct Job {
    progress: watch::Receiver<(u64, u64)>,
    result: JoinHandle<Result<String>>,
}

impl Job {
    async fn finish(&mut self) -> Result<String> {
        let outcome = (&mut self.result).await;
        outcome.unwrap_or_else(|cause| Err(Error::new(format!("Luckwright failed: {cause}"))))
    }

    /// Sends `{"progress": [done, total]}` until it can send the reply, or nobody is listening.
    async fn stream_progress(mut self, mut lines: Sender<Bytes>) {
        loop {
            let outcome = timeout(PROGRESS_INTERVAL, self.finish()).await.ok();
            let is_last = outcome.is_some();
            let line = match outcome {
                Some(result) => result.unwrap_or_else(|error| error_reply(&error)),
                None => serde_json::json!({ "progress": *self.progress.borrow() }).to_string(),
            };
            if lines.send_data((line + "\n").into()).await.is_err() || is_last {
                return;
            }
        }
    }
}
