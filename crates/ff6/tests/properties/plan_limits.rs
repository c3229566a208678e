//! What the planner does at its limits: refusing, its best effort, progress and cancelling.

use std::sync::atomic::{AtomicU64, Ordering};

use luckwright_core::{Cure, Error, ErrorKind, Progress, Result, Silent};
use luckwright_ff6::plan::route::{Options, Plan, Planner};
use luckwright_ff6::rules::field::Route;
use serde_json::{Map, json};

/// A save point every so many legs; with `veldt`, every eleventh leg is on the Veldt.
fn long_route(legs: u32, seed: u8, veldt: bool) -> Route {
    let leg = |n: u32| {
        let (steps, extra) = (5 + n * 37 % 60, n % 3 * 6);
        if n % 30 == 9 {
            json!({"kind": "save", "max_resets": 2, "max_half_resets": 1})
        } else if veldt && n % 11 == 5 {
            json!({"kind": "veldt", "steps": steps, "max_extra_steps": extra})
        } else {
            let pack = [n % 7, n % 5 + 7, n % 3 + 12, 15];
            json!({"kind": "field", "steps": steps, "pack": pack, "max_extra_steps": extra})
        }
    };
    let formations: Map<_, _> =
        (0..40).map(|id| (id.to_string(), json!(500 + id * 331 % 1300))).collect();
    let route = json!({
        "seed": seed, "legs": (0..legs).map(leg).collect::<Vec<_>>(),
        "veldt_formations": [1, 4, 11, 13, 17, 26, 30, 39],
        "costs": {"step": 16, "detour": 30, "battle": 900, "reset": 1500, "half_reset": 600, "formations": formations},
    });
    serde_json::from_value(route).unwrap()
}

fn solve(route: &Route, options: (bool, Option<u32>), progress: &dyn Progress) -> Result<Plan> {
    let mut chosen = Options::default();
    (chosen.best_effort, chosen.memory_mib) = options;
    let course = route.course(None, None).unwrap();
    let planner = Planner::new(&course, route.costs.as_ref().unwrap(), 0).unwrap();
    Ok(planner.solve(route.start(None).unwrap(), &chosen, progress)?.unwrap())
}

#[test]
fn past_the_limits_a_plan_is_refused_or_comes_with_a_true_bound() {
    let mut unproved = 0;
    for (legs, veldt) in [(230, false), (150, true)] {
        let route = long_route(legs, 200, veldt);
        let least = solve(&route, (false, None), &Silent).unwrap();
        assert!(least.proved);
        assert_eq!(solve(&route, (true, None), &Silent).unwrap(), least);

        let refusal = solve(&route, (false, Some(2)), &Silent).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Limit);
        assert_eq!(refusal.cure(), Some(Cure::SetKey("best_effort")));
        assert!(refusal.help().unwrap().contains("`memory_mib`"));

        let plan = solve(&route, (true, Some(2)), &Silent).unwrap();
        assert!(plan.unmet.is_none() && plan.cost < least.cost + least.cost / 10);
        assert!(least.cost / 8 < plan.lower_bound && plan.lower_bound <= least.cost);
        assert_eq!(plan.proved, plan.lower_bound == plan.cost);
        unproved += u32::from(!plan.proved);
    }
    assert!(unproved > 0);
}

#[test]
fn a_search_reports_progress_and_stops_when_it_is_told() {
    let route = long_route(130, 13, true);
    for best_effort in [false, true] {
        let reports = AtomicU64::new(0);
        let cancel = |done: u64, total: u64| {
            assert!(done < total);
            match reports.fetch_add(1, Ordering::Relaxed) {
                0..3 => Ok(()),
                _ => Err(Error::cancelled()),
            }
        };
        let error = solve(&route, (best_effort, None), &cancel).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    }
}

#[test]
fn the_plan_does_not_depend_on_the_number_of_threads() {
    let route = long_route(60, 48, true);
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&route, (false, None), &Silent).unwrap())
    };
    assert_eq!(on(1), on(4));
}

#[test]
fn floors_that_cannot_all_be_counted_at_once_are_refused() {
    let names = ["a", "b", "c"];
    let floors: Map<_, _> =
        names.iter().map(|name| (name.to_string(), json!({"at_least": 1 << 30}))).collect();
    let leg = |names: &[&str]| json!({"kind": "event", "pack": [1, 2], "counts_for": names});
    let planned = |legs: serde_json::Value| {
        let route =
            json!({"seed": 1, "legs": legs, "floors": floors, "costs": {"step": 1, "battle": 1}});
        let route: Route = serde_json::from_value(route).unwrap();
        let course = route.course(None, None).unwrap();
        Planner::new(&course, route.costs.as_ref().unwrap(), 0).map(drop)
    };
    assert_eq!(planned(json!([leg(&names)])).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(planned(json!([leg(&names[..2]), leg(&names[1..])])), Ok(()));
}
