//! Answers recorded from the game's own routines, and plans found by exhaustive search.

use serde_json::Value;

use crate::support::{ask, assert_holds, cases, check_vectors, vectors};

#[test]
fn start_ups() {
    check_vectors("ff6.battle", &vectors("ff6-battle-start"));
}

#[test]
fn walks() {
    check_vectors("ff6.walk", &vectors("ff6-encounters"));
}

#[test]
fn plans() {
    check_plans(&vectors("ff6-plans"));
}

#[test]
fn large_plans() {
    check_plans(&vectors("ff6-plans-large"));
}

fn check_plans(jsonl: &str) {
    for (case, line) in cases(jsonl).into_iter().zip(1..) {
        let reply = ask("ff6.plan", &case["input"]);
        assert_holds(&reply, &case["expect"], format_args!("line {line}"));
        if reply["cost"].is_null() {
            assert!(reply["no_answer"].is_string(), "line {line}: {reply}");
        } else {
            assert_eq!(replay(&case["input"], &reply), reply["cost"], "line {line}");
        }
    }
}

/// Turns a plan's choices into a plain walk, and adds up what that costs.
fn replay(problem: &Value, plan: &Value) -> u64 {
    let number = |value: &Value| value.as_u64().unwrap_or(0);
    let (costs, mut seed, mut total) = (&problem["costs"], number(&problem["seed"]), 0);
    let mut state =
        ask("ff6.walk", &serde_json::json!({"seed": seed, "danger": problem["danger"]}));
    let (mut met, mut random) = (Vec::new(), 0);
    let choices = plan["choices"].as_array().unwrap();
    for (leg, choice) in problem["legs"].as_array().unwrap().iter().zip(choices) {
        let [extra, resets, halves] =
            ["extra_steps", "resets", "half_resets"].map(|key| number(&choice[key]));
        assert!(extra <= number(&leg["max_extra_steps"]));
        assert_eq!(extra % leg["extra_multiple"].as_u64().unwrap_or(2), 0);
        assert!(resets <= number(&leg["max_resets"]) && halves <= number(&leg["max_half_resets"]));
        assert!(resets > 0 || halves == 0);
        total += extra * number(&costs["step"]) + u64::from(extra > 0) * number(&costs["detour"]);
        total += resets * number(&costs["reset"]) + halves * number(&costs["half_reset"]);

        let mut walked = leg.clone();
        if resets > 0 {
            let stored = (seed + 14 * (resets - 1) + halves) % 256;
            walked = serde_json::json!({"kind": "load", "sram_seed": stored, "danger": state["state"]["danger"]});
            seed = (stored + 14) % 256;
        } else if extra > 0 {
            walked["steps"] = (number(&leg["steps"]) + extra).into();
        }
        state = ask("ff6.walk", &serde_json::json!({"state": state["state"], "legs": [walked]}));
        let battles = state["encounters"].as_array().unwrap();
        let has = |key: &str| {
            leg[key]
                .as_array()
                .map(|ids| battles.iter().any(|battle| ids.contains(&battle["formation"])))
        };
        assert!(has("avoid") != Some(true) && has("want") != Some(false));
        for battle in battles {
            let listed = costs["formations"][battle["formation"].to_string()].as_u64();
            total += listed.unwrap_or(number(&costs["battle"]));
            random += u64::from(battle["step"].is_u64());
            met.push(battle["formation"].clone());
        }
    }
    let planned = plan["encounters"].as_array().unwrap().iter().map(|battle| &battle["formation"]);
    assert!(planned.eq(&met) && random >= number(&problem["min_battles"]));
    total
}
