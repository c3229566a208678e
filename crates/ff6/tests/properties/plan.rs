use std::collections::HashMap;

use luckwright_core::{NoTrace, Silent};
use luckwright_ff6::plan::route::Planner;
use luckwright_ff6::rules::field::{Choice, Leg, Route};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

fn conditions() -> impl Strategy<Value = (Vec<u16>, Vec<u16>)> {
    let some = || prop_oneof![3 => Just(Vec::new()), 1 => prop::collection::vec(0..12u16, 1..5)];
    (some(), some())
}

fn walking_leg() -> impl Strategy<Value = Value> {
    let ground = (
        select(&["field", "world", "veldt"][..]),
        0..45u32,
        0..4u8,
        prop::array::uniform4(0..12u16),
    );
    let charms = prop_oneof![3 => Just(Vec::new()), 1 => subsequence(vec!["charm_bangle", "moogle_charm"], 1..=2)];
    let choices = (0..7u32, select(&[1u32, 2, 3, 11, 40][..]), prop::option::of(0..40u32), charms);
    (ground, choices, conditions(), prop::bool::weighted(0.2)).prop_map(
        |(
            (kind, steps, rate, pack),
            (paces, multiple, step_cost, may_wear),
            (avoid, want),
            variant,
        )| {
            let mut leg = json!({
                "kind": kind, "steps": steps, "rate": rate, "avoid": avoid, "want": want,
                "max_extra_steps": paces * multiple + multiple / 2, "extra_multiple": multiple,
                "step_cost": step_cost, "may_wear": may_wear,
            });
            if kind != "veldt" {
                (leg["pack"], leg["random_variant"]) = (json!(pack), json!(variant));
            }
            leg
        },
    )
}

pub(crate) fn leg() -> impl Strategy<Value = Value> {
    let event = (prop::array::uniform2(0..12u16), conditions());
    prop_oneof![
        12 => walking_leg(),
        2 => event.prop_map(|(pack, (avoid, want))| json!({"kind": "event", "pack": pack, "avoid": avoid, "want": want})),
        3 => (0..3, 0..3).prop_map(|(full, half)| json!({"kind": "save", "max_resets": full, "max_half_resets": half})),
        1 => any::<u8>().prop_map(|seed| json!({"kind": "load", "sram_seed": seed, "danger": 900})),
    ]
}

fn route() -> impl Strategy<Value = Value> {
    // Salt 239 is the last lap of the step cycle, and salt 233 of the pack cycle.
    let near_the_wrap = json!({"step_index": 240, "step_salt": 239, "pack_index": 254, "pack_salt": 233, "veldt_index": 200});
    let start = (
        any::<u8>(),
        select(&[0u16, 3000, 65_000, 65_535][..]),
        select(vec![Value::Null, near_the_wrap]),
    );
    let costs = (prop::array::uniform6(0..60u32), prop::collection::vec(0..2000u32, 10));
    (start, prop::collection::vec(leg(), 1..5), costs, 0..4).prop_map(|((seed, danger, state), legs, (cost, fares), min_battles)| {
        let formations: serde_json::Map<_, _> = fares.iter().enumerate().map(|(id, fare)| (id.to_string(), json!(fare))).collect();
        json!({
            "seed": seed, "danger": danger, "state": state, "legs": legs, "min_battles": min_battles,
            "veldt_formations": [1, 2, 7, 9, 11, 300],
            "costs": {
                "step": cost[0], "detour": cost[1], "battle": 20 * cost[2], "reset": 9 * cost[3],
                "half_reset": 5 * cost[4], "menu": 9 * cost[5], "formations": formations,
            },
        })
    })
}

pub(crate) fn options(leg: &Leg) -> Vec<Choice> {
    let mut options = Vec::new();
    let extras =
        (0..=leg.max_extra_steps.unwrap_or(0)).step_by(leg.extra_multiple.unwrap_or(2) as usize);
    for extra_steps in extras {
        for charm in [None].into_iter().chain(leg.may_wear.iter().copied().map(Some)) {
            for resets in 0..=leg.max_resets.unwrap_or(0) {
                for half_resets in 0..=leg.max_half_resets.filter(|_| resets > 0).unwrap_or(0) {
                    let mut choice = Choice::default();
                    (choice.extra_steps, choice.charm) = (extra_steps, charm);
                    (choice.resets, choice.half_resets) = (resets, half_resets);
                    options.push(choice);
                }
            }
        }
    }
    options
}

/// Routes too large for brute force, where the search dives and is split between threads, against
/// a plain search that keeps every state.
#[test]
fn a_long_route_costs_what_the_plain_search_finds() {
    let walk = |n: u32| {
        let pack = [n % 5, n % 3 + 5, 8, 9];
        json!({"kind": "field", "steps": 5 + n * 37 % 50, "rate": n % 3, "pack": pack, "max_extra_steps": 14 + n % 4 * 6, "extra_multiple": 1 + n % 2})
    };
    let mut legs: Vec<Value> = (0..8).map(walk).collect();
    legs.insert(1, json!({"kind": "save", "max_resets": 6, "max_half_resets": 4}));
    let formations: serde_json::Map<_, _> =
        (0..10).map(|id| (id.to_string(), json!(300 + id * 331 % 1500))).collect();
    let costs = json!({"step": 4, "detour": 9, "battle": 1, "reset": 20, "half_reset": 7, "formations": formations});
    let route: Route =
        serde_json::from_value(json!({"seed": 77, "legs": legs, "costs": costs})).unwrap();
    let (start, costs) = (route.start(None).unwrap(), route.costs.as_ref().unwrap());

    let mut states = vec![(start, 0)];
    for leg in &route.legs {
        let mut alone = route.clone();
        alone.legs = vec![leg.clone()];
        let course = alone.course(None, None).unwrap();
        let (planner, mut next) = (Planner::new(&course, costs, 0).unwrap(), HashMap::new());
        for ((start, spent), choice) in states
            .iter()
            .flat_map(|state| options(leg).into_iter().map(move |choice| (state, [choice])))
        {
            let mut walk = course.walk_traced(*start, &choice, NoTrace);
            walk.finish_leg();
            let cost = spent + planner.price(*start, choice.into()).cost;
            let known = next.entry(walk.now()).or_insert(cost);
            *known = cost.min(*known);
        }
        states = next.into_iter().collect();
    }
    assert!(states.len() > 5000);
    let course = route.course(None, None).unwrap();
    let plan = Planner::new(&course, costs, 0).unwrap().plan(start, &Silent).unwrap().unwrap();
    assert_eq!(Some(plan.cost), states.iter().map(|&(_, cost)| cost).min());
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn no_choices_beat_the_plan(route in route()) {
        let route: Route = serde_json::from_value(route).unwrap();
        let (course, start) = (route.course(None, None).unwrap(), route.start(None).unwrap());
        let planner = Planner::new(&course, route.costs.as_ref().unwrap(), route.min_battles).unwrap();
        let options: Vec<Vec<Choice>> = route.legs.iter().map(options).collect();
        let every = options.iter().fold(vec![Vec::new()], |ways, options| {
            ways.iter().flat_map(|way| options.iter().map(move |&choice| [&way[..], &[choice]].concat())).collect()
        });
        let priced = every.into_iter().map(|choices| planner.price(start, choices));
        let least = priced.filter(|plan| plan.breaks.is_none()).map(|plan| plan.cost).min();

        let plan = planner.plan(start, &Silent).unwrap().ok();
        prop_assert_eq!(plan.as_ref().map(|plan| plan.cost), least);
        for (choice, options) in plan.iter().flat_map(|plan| &plan.choices).zip(&options) {
            prop_assert!(options.contains(choice));
        }
    }
}
