//! Properties of the rules. The answers recorded from the game are tested through the API.

mod generator;
mod levels;
mod names;

use luckwright_rogue::generator::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1986),
        failure_persistence: None,
        ..Default::default()
    }
}

fn states() -> impl Strategy<Value = Rng> {
    any::<[u8; 13]>().prop_map(Rng::new)
}
