//! `POST /api/OP`. Each request works on threads of its own, and stops if its client goes away.

use std::sync::Arc;
use std::time::Duration;

use http_body_util::channel::{Channel, Sender};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::ACCEPT;
use hyper::{Request, StatusCode};
use luckwright_api::{MAX_REQUEST_BYTES, Operation, error_reply};
use luckwright_core::{Error, Result, text};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::PATIENCE;
use super::reply::{self, JSON, Reply};

/// More requests than this wait their turn, unread, which bounds the memory in use.
const MAX_JOBS: usize = 32;
/// A client that accepts this gets lines of progress, and then the reply or error as the last line.
const JSON_LINES: &str = "application/x-ndjson";
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Takes requests in.
pub(super) struct Desk {
    places: Arc<Semaphore>,
}

impl Desk {
    pub(super) fn new() -> Self {
        Self { places: Arc::new(Semaphore::new(MAX_JOBS)) }
    }

    pub(super) async fn answer(&self, name: &str, request: Request<Incoming>) -> Reply {
        let wants_progress = request.headers().get(ACCEPT).is_some_and(|kind| kind == JSON_LINES);
        let place = self.places.clone().acquire_owned().await.expect("it is never closed");
        let body = match read(request.into_body()).await {
            Ok(body) => body,
            Err((status, error)) => return reply::refusal(status, &error),
        };
        let mut job = match luckwright_api::operation(name) {
            Ok(operation) => Job::start(operation, body, place),
            Err(error) => return reply::refusal(StatusCode::BAD_REQUEST, &error),
        };
        if wants_progress {
            let (lines, body) = Channel::new(1);
            tokio::spawn(job.narrate(lines));
            return reply::streamed(JSON_LINES, body);
        }
        match job.finish().await {
            Ok(answer) => reply::whole(JSON, answer),
            Err(error) => reply::refusal(StatusCode::BAD_REQUEST, &error),
        }
    }
}

async fn read(body: Incoming) -> Result<Bytes, (StatusCode, Error)> {
    let too_large = || {
        let message = format!("the request is longer than {} MiB", MAX_REQUEST_BYTES >> 20);
        (StatusCode::PAYLOAD_TOO_LARGE, Error::limit(message))
    };
    if body.size_hint().lower() > MAX_REQUEST_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(PATIENCE, Limited::new(body, MAX_REQUEST_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(too_large()),
        _ => Err((StatusCode::BAD_REQUEST, Error::new("the request did not arrive whole"))),
    }
}

/// Work under way. Dropping it cancels the work at its next report of progress.
struct Job {
    progress: watch::Receiver<(u64, u64)>,
    result: JoinHandle<Result<String>>,
}

impl Job {
    fn start(operation: &'static Operation, body: Bytes, place: OwnedSemaphorePermit) -> Self {
        let (reporter, progress) = watch::channel((0, 0));
        let result = tokio::task::spawn_blocking(move || {
            let _held = place;
            let request = text::decode(&body)?;
            let report = |done, total| reporter.send((done, total)).map_err(|_| Error::cancelled());
            // In a shared pool, a short search would queue behind a long one.
            let pool = rayon::ThreadPoolBuilder::new().build();
            let pool = pool.map_err(|cause| Error::limit(format!("cannot start work: {cause}")))?;
            pool.install(|| operation.answer(&request, &report))
        });
        Self { progress, result }
    }

    async fn finish(&mut self) -> Result<String> {
        let outcome = (&mut self.result).await;
        outcome.unwrap_or_else(|cause| Err(Error::new(format!("Luckwright failed: {cause}"))))
    }

    /// Sends `{"progress": [done, total]}` until it can send the reply, or nobody is listening.
    async fn narrate(mut self, mut lines: Sender<Bytes>) {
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
