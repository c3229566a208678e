//! Putting a question, and what must hold of any refusal.

use std::time::{Duration, Instant};

use luckwright_core::{Error, Progress, Result};
use luckwright_request::Blob;
use serde_json::Value;

const PATIENCE: Duration = Duration::from_millis(5);
/// An error may repeat its input only cut short.
const MAX_ERROR_BYTES: usize = 4096;

/// Cancels work that is long.
pub fn impatient() -> impl Progress {
    let start = Instant::now();
    move |_, _| if start.elapsed() < PATIENCE { Ok(()) } else { Err(Error::cancelled()) }
}

/// The value, unless it was refused.
pub fn checked<T>(result: Result<T>) -> Option<T> {
    result.map_err(|error| assert!(error.to_string().len() <= MAX_ERROR_BYTES, "{error}")).ok()
}

/// Sends a request whose keys the target chose, so that a key which is renamed does not go unseen.
pub fn ask(op: &str, request: &Value) {
    let operation = luckwright_api::operation(op).unwrap();
    let reply = operation.answer(&request.to_string(), &impatient());
    if let Err(error) = &reply {
        // The keys inside a file are the fuzzer's.
        let ours = !error.to_string().starts_with("file_base64.");
        let unknown = error.message().starts_with("unknown key");
        assert!(!(ours && unknown), "the target is out of date: {error}");
    }
    checked(reply);
}

/// Bytes as a request carries them.
pub fn base64(bytes: &[u8]) -> Value {
    serde_json::to_value(Blob::from(bytes.to_vec())).unwrap()
}
