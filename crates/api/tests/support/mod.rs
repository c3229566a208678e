//! Shared by the test binaries, as `#[path = "../support/mod.rs"] mod support;`.
#![allow(dead_code)] // Each binary uses its own part.

use std::path::{Path, PathBuf};

use luckwright_core::Silent;
use serde_json::Value;

/// A file of the full test data, which lies beside the repository.
pub(crate) fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

/// The reply to a request, or its `{"error": ...}`.
pub(crate) fn ask(op: &str, request: &Value) -> Value {
    let reply = luckwright_api::operation(op).unwrap().answer(&request.to_string(), &Silent);
    serde_json::from_str(&reply.unwrap_or_else(|error| luckwright_api::error_reply(&error)))
        .unwrap()
}

/// The message with which a request is refused.
pub(crate) fn refusal(op: &str, request: &Value) -> String {
    let reply = ask(op, request);
    reply["error"]["message"].as_str().unwrap_or_else(|| panic!("not refused: {reply}")).to_owned()
}

/// Bytes as a request carries them.
pub(crate) fn base64(bytes: &[u8]) -> Value {
    serde_json::to_value(luckwright_request::Blob::from(bytes.to_vec())).unwrap()
}

/// The cases of a vector file, of which there must be some.
pub(crate) fn cases(jsonl: &str) -> Vec<Value> {
    let cases: Vec<Value> = jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

/// The text of a full vector file, such as `ff6-encounters`.
pub(crate) fn shared_vectors(name: &str) -> String {
    std::fs::read_to_string(shared(&format!("vectors/{name}.jsonl"))).unwrap()
}

/// Checks that a reply holds every key of `expect`.
pub(crate) fn assert_holds(reply: &Value, expect: &Value, case: impl std::fmt::Display) {
    for (key, value) in expect.as_object().unwrap() {
        assert_eq!(&reply[key], value, "{case}: key `{key}`, error {}", reply["error"]);
    }
}

/// Checks that `op` gives every answer of a vector file.
pub(crate) fn check_vectors(op: &str, jsonl: &str) {
    for (case, line) in cases(jsonl).into_iter().zip(1..) {
        let mut request = case["input"].clone();
        if case["expect"].get("trace").is_some() {
            request["trace"] = true.into();
        }
        assert_holds(&ask(op, &request), &case["expect"], format_args!("line {line}"));
    }
}

/// A quick run of a property test that is the same every time.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1994);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
