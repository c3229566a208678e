//! The probe, run on routines whose behaviour is known from elsewhere.

mod cycles;
mod families;
mod files;
mod machines;
mod more_families;
mod questions;
mod scan;
mod warnings;

use luckwright_core::Silent;
use luckwright_fixtures::routines;
use luckwright_probe::{Analysis, Budget, Routine, analyze};
use luckwright_request::{Blob, Operation, Request, error_reply};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

fn small_budget() -> Budget {
    Budget::new(4_000_000).unwrap()
}

fn study(routine: Routine) -> Analysis {
    analyze(routine, 8, small_budget(), &Silent).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The reply or the error, as JSON. An empty `file` is none.
fn ask<R: Request>(file: &[u8], mut keys: Value) -> Value {
    if !file.is_empty() {
        keys["file_base64"] = json!(Blob::from(file.to_vec()));
    }
    let reply = Operation::of::<R>().answer(&keys.to_string(), &Silent);
    serde_json::from_str(&reply.unwrap_or_else(|error| error_reply(&error))).unwrap()
}
