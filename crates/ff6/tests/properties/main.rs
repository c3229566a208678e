//! The searches against brute force over the plain rules, on small random cases.

mod action;
mod chain;
mod generator;
mod plan;
mod plan_limits;
mod recover;
mod route_vectors;
mod whole_routes;

use luckwright_ff6::rules::Rules;
use luckwright_ff6::rules::battle::{Fight, Formation, Frame, Lineup, Member, Monster};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1994), failure_persistence: None, ..Config::default() }
}

#[test]
fn a_start_up_allocates_only_to_trace() {
    let lineup = Lineup::new(vec![Member::new(0, 33)], Formation::new(vec![Monster::new(2, 30)]));
    let fight = Fight::new(&Rules::ORIGINAL, vec![lineup.unwrap(); 4], 3).unwrap();
    let allocations = |run: &dyn Fn(Frame) -> u8| {
        allocation_counter::measure(|| assert!(Frame::all().all(|frame| run(frame) > 20)))
            .count_total
    };
    assert_eq!(allocations(&|frame| fight.start(frame).rng_calls), 0);
    assert_ne!(allocations(&|frame| fight.start_traced(frame, &mut Vec::new()).rng_calls), 0);
}
