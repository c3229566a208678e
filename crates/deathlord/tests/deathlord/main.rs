//! Deathlord's rules against the figures that its guides publish, and its readers against images
//! built here from the formats' descriptions.

mod plans;
mod readers;
mod rules;

use luckwright_fixtures::deathlord_party as images;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1987), failure_persistence: None, ..Config::default() }
}
