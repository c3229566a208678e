//! Disks and modules. Expected images come from `build`, which shares no code with the crate.

mod arrangements;
mod modules;
mod mutations;
mod reading;
mod rogue_patch;

use luckwright_core::Result;
use luckwright_fixtures::os9_disk as build;
use luckwright_os9::{Change, apply};
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

fn changed(image: &[u8], changes: &[Change]) -> Vec<u8> {
    let mut image = image.to_vec();
    apply(&mut image, changes).unwrap();
    image
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let error = result.err().expect("a refusal").to_string();
    assert!(error.contains(cause), "{error}");
}
