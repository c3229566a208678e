//! Whole routes, whose answers a separate program computed from the rules.

use luckwright_ff6::plan::route::Planner;
use luckwright_ff6::rules::field::{Choice, Route};
use serde_json::{Value, json};

fn cases(name: &str, op: &str) -> Vec<(Route, Value)> {
    let path = format!("{}/../../../shared/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let all = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let of_op = all.filter(|case| case["op"] == op);
    of_op.map(|case| (serde_json::from_value(case["input"].clone()).unwrap(), case)).collect()
}

#[test]
#[ignore = "needs ../shared/vectors"]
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
#[ignore = "needs ../shared/vectors"]
fn the_known_plans_of_the_real_route_cost_what_they_should() {
    for (route, case) in cases("ff6-real-route", "ff6.plan") {
        let course = route.course(None, None).unwrap();
        let planner = Planner::new(&course, route.costs.as_ref().unwrap(), 0).unwrap();
        let choices: Vec<Choice> = serde_json::from_value(case["a_best_plan"].clone()).unwrap();
        let plan = planner.price(route.start(None).unwrap(), choices);
        assert_eq!((json!(plan.cost), plan.unmet), (case["expect"]["cost"].clone(), None));
    }
    for (route, _) in cases("ff6-routes", "ff6.plan") {
        let course = route.course(None, None).unwrap();
        Planner::new(&course, route.costs.as_ref().unwrap(), 0).unwrap();
    }
}
