//! Whole routes, whose answers a separate program computed from the rules.

use std::io::Write;
use std::process::{Command, Stdio};

use luckwright_core::Silent;
use luckwright_ff6::plan::route::{Options, Plan, Planner};
use luckwright_ff6::rules::field::{Choice, Route};
use serde_json::{Value, json};

fn cases(name: &str, op: &str) -> Vec<(Route, Value)> {
    let text = luckwright_fixtures::vectors(name);
    let all = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let of_op = all.filter(|case| case["op"].as_str().unwrap_or("ff6.plan") == op);
    of_op.map(|case| (serde_json::from_value(case["input"].clone()).unwrap(), case)).collect()
}

fn least(route: &Route) -> Option<Plan> {
    let course = route.course(None, None).unwrap();
    let planner = Planner::new(&course, route.costs.as_ref().unwrap(), route.min_battles).unwrap();
    planner.solve(route.start(None).unwrap(), &Options::default(), &Silent).unwrap().ok()
}

#[test]
fn every_walk() {
    let cases = cases("ff6-routes", "ff6.walk");
    assert_eq!(cases.len(), 42);
    for (route, case) in cases {
        let course = route.course(None, None).unwrap();
        let mut walk = course.walk(route.start(None).unwrap());
        assert_eq!(json!(walk.by_ref().collect::<Vec<_>>()), case["expect"]["encounters"]);
        let end = json!(walk.end_state());
        assert_eq!(end["state"], case["expect"]["state"]);
        assert_eq!(end["veldt_formations"], case["expect"]["veldt_formations"]);
        assert_eq!(serde_json::from_value::<Route>(json!(route)).unwrap(), route);
    }
}

#[test]
fn every_plan_has_the_least_cost() {
    for (name, count) in [("ff6-routes", 109), ("ff6-real-route", 13)] {
        let cases = cases(name, "ff6.plan");
        assert_eq!(cases.len(), count);
        for (line, (route, case)) in cases.into_iter().enumerate() {
            let plan = least(&route);
            assert!(plan.as_ref().is_none_or(|plan| plan.proved && plan.lower_bound == plan.cost));
            assert_eq!(json!(plan.map(|plan| plan.cost)), case["expect"]["cost"], "{name} {line}");
        }
    }
}

#[test]
fn the_known_plans_of_the_real_route_cost_what_they_should() {
    for (route, case) in cases("ff6-real-route", "ff6.plan") {
        let course = route.course(None, None).unwrap();
        let planner = Planner::new(&course, route.costs.as_ref().unwrap(), 0).unwrap();
        let choices: Vec<Choice> = serde_json::from_value(case["a_best_plan"].clone()).unwrap();
        let plan = planner.price(route.start(None).unwrap(), choices);
        assert_eq!((json!(plan.cost), plan.unmet), (case["expect"]["cost"].clone(), None));
    }
}

#[test]
#[ignore = "needs Python and ../shared/baselines"]
fn the_reference_prices_each_plan_at_its_cost() {
    const PRICE: &str = "import json, sys, route
print(json.dumps([route.price(*plan) for plan in json.load(sys.stdin)]))";
    let (mut plans, mut costs) = (Vec::new(), Vec::new());
    for name in ["ff6-routes", "ff6-real-route", "ff6-plans", "ff6-plans-large"] {
        for (route, case) in cases(name, "ff6.plan") {
            if let Some(plan) = least(&route) {
                plans.push(json!([case["input"], plan.choices]));
                costs.push(case["expect"]["cost"].clone());
            }
        }
    }
    assert!(plans.len() > 200);
    let mut python = Command::new("python3")
        .args(["-B", "-c", PRICE])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/baselines"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    python.stdin.take().unwrap().write_all(json!(plans).to_string().as_bytes()).unwrap();
    let priced = python.wait_with_output().unwrap().stdout;
    assert_eq!(serde_json::from_slice::<Vec<Value>>(&priced).unwrap(), costs);
}
