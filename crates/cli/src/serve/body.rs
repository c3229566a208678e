//! Reads a request's body, within a cap on all the bodies that are held at once.

use std::sync::Arc;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::StatusCode;
use hyper::body::{Body, Incoming};
use luckwright_api::MAX_REQUEST_BYTES;
use luckwright_core::Error;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

const MAX_HELD_BYTES: usize = 256 << 20;
/// This much of each body is not counted, so that large ones never shut out a small one.
const FREE_BYTES: usize = 64 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

type Refusal = (StatusCode, Error);

/// The memory that bodies may take, a permit for each byte.
pub(super) struct BodyMemory(Arc<Semaphore>);

/// A whole body. Dropping it gives its memory back.
pub(super) struct HeldBody {
    pub(super) bytes: Vec<u8>,
    share: OwnedSemaphorePermit,
}

impl BodyMemory {
    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(MAX_HELD_BYTES)))
    }

    pub(super) async fn read(&self, body: Incoming) -> Result<HeldBody, Refusal> {
        if body.size_hint().lower() > MAX_REQUEST_BYTES as u64 {
            return Err(too_large());
        }
        timeout(BODY_TIMEOUT, self.collect(body)).await.map_err(|_| cut_short())?
    }

    async fn collect(&self, mut body: Incoming) -> Result<HeldBody, Refusal> {
        let mut held = HeldBody { bytes: Vec::new(), share: self.take(0)? };
        while let Some(frame) = body.frame().await {
            let Ok(data) = frame.map_err(|_| cut_short())?.into_data() else { continue };
            let length = held.bytes.len() + data.len();
            if length > MAX_REQUEST_BYTES {
                return Err(too_large());
            }
            let more = length.saturating_sub(FREE_BYTES) - held.share.num_permits();
            held.share.merge(self.take(more)?);
            held.bytes.extend_from_slice(&data);
        }
        Ok(held)
    }

    /// Never waits: bodies that each hold a part would wait on each other for ever.
    fn take(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Refusal> {
        self.0.clone().try_acquire_many_owned(bytes as u32).map_err(|_| {
            let error = Error::limit("too many large requests are waiting");
            (StatusCode::SERVICE_UNAVAILABLE, error.with_help("send it again in a moment"))
        })
    }
}

fn too_large() -> Refusal {
    let message = format!("the request is longer than {} MiB", MAX_REQUEST_BYTES >> 20);
    (StatusCode::PAYLOAD_TOO_LARGE, Error::limit(message))
}

fn cut_short() -> Refusal {
    (StatusCode::BAD_REQUEST, Error::new("the request did not arrive whole"))
}
