//! The probe, run on routines whose behaviour is known from elsewhere.

mod cycles;
mod families;
mod machines;
mod questions;

use luckwright_core::Silent;
use luckwright_fixtures::routines;
use luckwright_probe::{Analysis, Budget, Routine, analyze};
use proptest::test_runner::{Config, RngSeed};

fn small_budget() -> Budget {
    Budget::new(4_000_000).unwrap()
}

fn study(routine: Routine) -> Analysis {
    analyze(routine, 8, small_budget(), &Silent).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
