//! `cargo bench -p luckwright-ff6`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use luckwright_core::Silent;
use luckwright_ff6::plan::route::{Options, Planner};
use luckwright_ff6::rules::Rules;
use luckwright_ff6::rules::battle::{Fight, Formation, Frame, Lineup, Member, Monster};
use luckwright_ff6::rules::field::{Route, Start};
use serde_json::{Value, json};

fn main() {
    divan::main();
}

/// Four characters against six monsters, which makes the most draws.
#[divan::bench]
fn start_ups(bencher: Bencher) {
    let party = (0..4).map(|slot| Member::new(slot, 30 + slot)).collect();
    let formation = Formation::new((0..6).map(|slot| Monster::new(slot, 40 - slot)).collect());
    let fight =
        Fight::new(&Rules::ORIGINAL, vec![Lineup::new(party, formation).unwrap()], 3).unwrap();
    bencher.counter(ItemsCount::new(Frame::COUNT)).bench(|| {
        for frame in Frame::all() {
            black_box(black_box(&fight).start(frame));
        }
    });
}

/// Every leg may be lengthened by 32 steps.
#[divan::bench(sample_count = 5)]
fn all_seeds_of_40_legs(bencher: Bencher) {
    let leg = |n: u32| {
        let pack = [n % 7, n % 5 + 7, n % 3 + 12, 15];
        json!({"kind": "field", "steps": 10 + n * 37 % 80, "rate": n % 3, "pack": pack, "max_extra_steps": 32})
    };
    let formations: serde_json::Map<_, _> =
        (0..16).map(|id| (id.to_string(), json!(300 + id * 97))).collect();
    let costs = json!({"step": 8, "battle": 600, "formations": formations});
    let route = json!({"legs": (0..40).map(leg).collect::<Vec<_>>(), "costs": costs});
    let route: Route = serde_json::from_value(route).unwrap();
    let course = route.course(None, None).unwrap();
    let planner = Planner::new(&course, route.costs.as_ref().unwrap(), 0).unwrap();
    bencher.bench(|| planner.plan_all_seeds(0, &Silent, |_, plan| plan).unwrap());
}

/// Narshe to Gau, with a Veldt list that grows.
fn with_real_route(run: impl FnOnce(&Planner<'_>)) {
    let vectors = luckwright_fixtures::vectors("ff6-real-route");
    let case: Value = serde_json::from_str(vectors.lines().next().unwrap()).unwrap();
    let route: Route = serde_json::from_value(case["input"].clone()).unwrap();
    let course = route.course(None, None).unwrap();
    run(&Planner::new(&course, route.costs.as_ref().unwrap(), 0).unwrap());
}

/// Seed 181 is an easy one, and seed 86 takes the longest to find.
#[divan::bench(args = [181, 86], sample_count = 5)]
fn real_route(bencher: Bencher, seed: u8) {
    with_real_route(|planner| {
        bencher.bench(|| planner.plan(Start::seeded(seed, 0), &Silent).unwrap().unwrap());
    });
}

#[divan::bench(sample_count = 1)]
fn all_seeds_of_the_real_route(bencher: Bencher) {
    with_real_route(|planner| {
        bencher.bench(|| planner.plan_all_seeds(0, &Silent, |_, plan| plan.is_ok()).unwrap());
    });
}

/// Twelve save points, and a Veldt leg now and then. The longer is past a proof by a whole sweep.
#[divan::bench(args = [150, 400], sample_count = 1)]
fn long_route(bencher: Bencher, legs: u32) {
    let leg = |n: u32| {
        let (steps, extra) = (5 + n * 37 % 86, if n.is_multiple_of(3) { 0 } else { 20 });
        if (n + 1).is_multiple_of(legs / 12) {
            json!({"kind": "save", "max_resets": 3, "max_half_resets": 1})
        } else if n % 40 == 17 {
            json!({"kind": "veldt", "steps": steps, "max_extra_steps": extra})
        } else {
            let pack = [0, 1, 2, 3].map(|slot| (n / 3 * 31 + slot * 67) % 300);
            json!({"kind": "field", "steps": steps, "pack": pack, "max_extra_steps": extra})
        }
    };
    let formations: serde_json::Map<_, _> =
        (0..300).map(|id| (id.to_string(), json!(500 + id * 331 % 1300))).collect();
    let route = json!({
        "legs": (0..legs).map(leg).collect::<Vec<_>>(),
        "veldt_formations": (0..300).step_by(7).collect::<Vec<_>>(),
        "costs": {"step": 16, "detour": 30, "battle": 900, "reset": 1500, "half_reset": 600, "formations": formations},
    });
    let route: Route = serde_json::from_value(route).unwrap();
    let course = route.course(None, None).unwrap();
    let planner = Planner::new(&course, route.costs.as_ref().unwrap(), 0).unwrap();
    let mut options = Options::default();
    options.best_effort = true;
    bencher.bench(|| {
        let plan = planner.solve(Start::seeded(13, 0), &options, &Silent).unwrap().unwrap();
        assert!(plan.cost <= plan.lower_bound + plan.lower_bound / 50);
    });
}
