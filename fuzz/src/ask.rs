//! Putting a question, and what must hold of any refusal.

use std::time::{Duration, Instant};

use luckwright_core::{Error, Progress, Result};
use luckwright_request::{Blob, Descriptor, Operation};
use serde_json::Value;

const TIME_ALLOWED: Duration = Duration::from_millis(5);
/// An error may repeat its input only cut short.
const MAX_ERROR_BYTES: usize = 4096;

/// Cancels work that is long.
pub fn impatient() -> impl Progress {
    let start = Instant::now();
    move |_, _| if start.elapsed() < TIME_ALLOWED { Ok(()) } else { Err(Error::cancelled()) }
}

/// True for one input in `count`. A costly question is gated by a hash, since the fuzzer would
/// learn to keep any byte that chose it.
pub fn one_in(count: u32, input: &[u8]) -> bool {
    crc32fast::hash(input).is_multiple_of(count)
}

/// The value, unless it was refused.
pub fn checked<T>(result: Result<T>) -> Option<T> {
    result.map_err(|error| assert!(error.to_string().len() <= MAX_ERROR_BYTES, "{error}")).ok()
}

/// Sends a request whose keys the target chose, so that a key which is renamed does not go unseen.
pub fn ask(op: &str, request: &Value) {
    answer(luckwright_api::operation(op).unwrap(), request, &[]);
}

/// As [`ask`], but quicker: the files skip base64, and the other games are not linked in.
pub fn ask_of(game: &Descriptor, op: &str, request: &Value, files: &[(&str, Blob)]) {
    let mut operations = game.operations.iter().copied().flatten();
    answer(operations.find(|operation| operation.name() == op).unwrap(), request, files);
}

fn answer(operation: &Operation, request: &Value, files: &[(&str, Blob)]) {
    let reply = operation.answer_with_files(&request.to_string(), files, &impatient());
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
