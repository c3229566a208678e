//! The planner against brute force, on routes with a growing Veldt list, zones, rides and floors.

use luckwright_core::Silent;
use luckwright_ff6::plan::route::{Options, Plan, Planner, Unmet};
use luckwright_ff6::rules::field::{Choice, Leg, Route};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Map, Value, json};

/// In four Veldt groups, with one that is barred and one that is too high to join.
const FORMATIONS: [u16; 12] = [0, 1, 2, 3, 6, 8, 9, 13, 17, 20, 300, 520];
const FLOORS: [&str; 2] = ["count", "level"];
const MAX_WAYS: usize = 3000;

fn formations(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<u16>> {
    prop::collection::vec(select(&FORMATIONS[..]), count)
}

/// The keys of all these objects, less those that are null.
fn joined(parts: &[Value]) -> Value {
    let keys = parts.iter().filter_map(Value::as_object).flatten();
    keys.filter(|(_, value)| !value.is_null())
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect()
}

fn conditions() -> impl Strategy<Value = Value> {
    let want = weighted(0.12, (formations(3..9), 0..2));
    let limits = (weighted(0.12, formations(1..3)), weighted(0.12, 0..5), weighted(0.3, 0..200));
    (want, limits, subsequence(&FLOORS[..], 0..=2)).prop_map(
        |(want, (avoid, max_battles, percent), floors)| {
            let (want, after) = want.unzip();
            json!({
                "want": want, "want_after": after, "avoid": avoid, "max_battles": max_battles,
                "battle_percent": percent, "counts_for": floors,
            })
        },
    )
}

fn zone() -> impl Strategy<Value = Value> {
    let gives = prop_oneof![
        Just(json!({})),
        Just(json!({"veldt": true})),
        formations(4..5).prop_map(|pack| json!({"pack": pack})),
    ];
    let stale = (weighted(0.7, 0..4), gives)
        .prop_map(|(rate, gives)| joined(&[json!({"rate": rate}), gives]));
    (1..4, prop::collection::btree_map(1..4, stale, 0..4), 0..5).prop_map(
        |(zone, mut stale, menu)| {
            stale.remove(&zone);
            json!({"zone": zone, "stale": stale, "open_menu": menu == 0, "may_open_menu": menu > 2})
        },
    )
}

fn walking_leg() -> impl Strategy<Value = Value> {
    let pack = || (formations(4..5), prop::bool::weighted(0.08));
    let place = prop_oneof![
        2 => pack().prop_map(|(pack, variant)| json!({"kind": "field", "pack": pack, "random_variant": variant})),
        3 => (pack(), zone()).prop_map(|((pack, _), zone)| joined(&[json!({"kind": "world", "pack": pack}), zone])),
        3 => weighted(0.4, zone()).prop_map(|zone| joined(&[json!({"kind": "world", "veldt": true}), json!(zone)])),
    ];
    let steps = prop_oneof![0..6u32, 0..60u32];
    let charms = weighted(0.2, subsequence(vec!["charm_bangle", "moogle_charm"], 1..=2));
    let extra = (0..5u32, select(&[1u32, 2, 7, 16][..]));
    (place, steps, 0..4, extra, charms, conditions()).prop_map(
        |(place, steps, rate, (paces, multiple), charms, conditions)| {
            let walk = json!({
                "steps": steps, "rate": rate, "max_extra_steps": paces * multiple,
                "extra_multiple": multiple, "may_wear": charms,
            });
            joined(&[place, walk, conditions])
        },
    )
}

fn ride() -> impl Strategy<Value = Value> {
    let fork = select(&["left", "right", "straight", "8 ?8 ?7", "?7"][..]);
    let forks = prop::collection::btree_map(fork, 0..900, 1..3);
    let drifts = prop::collection::btree_map(any::<u8>(), prop::collection::vec(0..4, 0..3), 0..90);
    (formations(4..5), forks, 0..2, 1..4, drifts, conditions()).prop_map(
        |(pack, forks, drift, max_drift, drifts, conditions)| {
            let ride = json!({
                "kind": "lete", "pack": pack, "forks": forks, "drift": drift,
                "max_drift": max_drift, "drifts": drifts,
            });
            joined(&[ride, conditions])
        },
    )
}

fn leg() -> impl Strategy<Value = Value> {
    let save = |(least, more, halves): (u32, u32, u32)| json!({"kind": "save", "min_resets": least, "max_resets": least + more, "max_half_resets": halves});
    prop_oneof![
        14 => walking_leg(),
        2 => (formations(2..3), conditions())
            .prop_map(|(pack, conditions)| joined(&[json!({"kind": "event", "pack": pack}), conditions])),
        2 => ride(),
        3 => (select(&[0, 0, 1, 2][..]), 0..3u32, 0..2u32).prop_map(save),
        1 => any::<u8>().prop_map(|seed| json!({"kind": "load", "sram_seed": seed, "danger": 900})),
    ]
}

fn by_formation(values: Vec<u32>) -> Map<String, Value> {
    FORMATIONS.iter().zip(values).map(|(id, value)| (id.to_string(), json!(value))).collect()
}

fn route() -> impl Strategy<Value = Route> {
    let start = (any::<u8>(), select(&[0u16, 3000, 65_000][..]), weighted(0.3, 1..4));
    let list = (prop::bool::weighted(0.8), subsequence(&FORMATIONS[..11], 0..3));
    let costs = (prop::array::uniform8(0..60u32), prop::collection::vec(0..2000u32, 10));
    let floors = (0..3, 0..70, prop::collection::vec(0..60u32, 10));
    let limits = (weighted(0.3, 0..3), weighted(0.2, 1..4));
    (start, list, costs, floors, limits, prop::collection::vec(leg(), 1..7)).prop_map(
        |((seed, danger, zone), (grows, list), (cost, battles), floors, (detours, fewest), legs)| {
            let (count, level, points) = floors;
            let mut floors = json!({
                "count": {"at_least": count},
                "level": {"at_least": level, "points": by_formation(points)},
            });
            let counts = |leg: &Value, name: &String| {
                leg["counts_for"].as_array().is_some_and(|names| names.contains(&json!(name)))
            };
            floors.as_object_mut().unwrap().retain(|name, _| legs.iter().any(|leg| counts(leg, name)));
            let route = json!({
                "seed": seed, "danger": danger, "latched_zone": zone, "legs": legs, "floors": floors,
                "veldt_grows": grows, "veldt_formations": list, "veldt_barred": [2],
                "max_detours": detours, "min_battles": fewest,
                "costs": {
                    "step": cost[0], "detour": cost[1], "battle": 20 * cost[2], "reset": 9 * cost[3],
                    "half_reset": 5 * cost[4], "menu": 9 * cost[5], "open_menu": 3 * cost[6],
                    "drift": cost[7], "formations": by_formation(battles),
                },
            });
            serde_json::from_value(joined(&[route])).unwrap()
        },
    )
}

/// Some of these break the leg's least resets or its drifts, which pricing finds out.
fn options(leg: &Leg) -> Vec<Choice> {
    let mut options = Vec::new();
    for mut choice in crate::plan::options(leg) {
        for &fork in leg.forks.keys() {
            for drift in 0..4 {
                (choice.fork, choice.drift) = (Some(fork), drift);
                options.push(choice);
            }
        }
        if leg.forks.is_empty() {
            options.push(choice);
        }
        if leg.may_open_menu {
            choice.open_menu = true;
            options.push(choice);
        }
    }
    options
}

fn every_way(planner: &Planner<'_>, route: &Route, options: &[Vec<Choice>]) -> Vec<Plan> {
    let mut ways = vec![Vec::new()];
    for options in options {
        let longer = |way: &Vec<Choice>| -> Vec<Vec<Choice>> {
            options.iter().map(|&choice| [&way[..], &[choice]].concat()).collect()
        };
        ways = ways.iter().flat_map(longer).collect();
    }
    let start = route.start(None).unwrap();
    ways.into_iter().map(|choices| planner.price(start, choices)).collect()
}

/// The leg on which a way finds out that it has broken that condition.
fn leg_of(unmet: &Unmet) -> Option<usize> {
    json!(unmet)["leg"].as_u64().map(|leg| leg as usize)
}

proptest! {
    #![proptest_config(luckwright_fixtures::seeded(1000))]

    #[test]
    fn no_choices_beat_the_plan(route in route()) {
        let options: Vec<Vec<Choice>> = route.legs.iter().map(options).collect();
        let course = route.course(None, None);
        prop_assume!(course.is_ok() && options.iter().map(Vec::len).product::<usize>() <= MAX_WAYS);
        let (course, start) = (course.unwrap(), route.start(None).unwrap());
        let planner = Planner::new(&course, route.costs.as_ref().unwrap(), route.min_battles).unwrap();
        let ways = every_way(&planner, &route, &options);
        let least = ways.iter().filter(|way| way.unmet.is_none()).map(|way| way.cost).min();

        match planner.solve(start, &Options::default(), &Silent).unwrap() {
            Ok(plan) => {
                prop_assert_eq!((Some(plan.cost), plan.lower_bound, plan.proved), (least, plan.cost, true));
                for (choice, options) in plan.choices.iter().zip(&options) {
                    prop_assert!(options.contains(choice));
                }
            }
            Err(unmet) => {
                prop_assert_eq!(least, None);
                // The leg that is blamed is the first that no way gets through.
                let failures = ways.iter().map(|way| way.unmet.as_ref().and_then(leg_of));
                let furthest = failures.map(|leg| leg.unwrap_or(usize::MAX)).max();
                if route.min_battles == 0 {
                    prop_assert_eq!(leg_of(&unmet), furthest, "{:?}", unmet);
                }
            }
        }
    }
}
