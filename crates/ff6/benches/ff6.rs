//! `cargo bench -p luckwright-ff6`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use luckwright_core::Silent;
use luckwright_ff6::plan::route::Planner;
use luckwright_ff6::rules::Rules;
use luckwright_ff6::rules::battle::{Fight, Formation, Frame, Lineup, Member, Monster};
use luckwright_ff6::rules::field::Route;
use serde_json::json;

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
