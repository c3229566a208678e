//! The opening in Narshe and the Lete River, against results recorded from the game's routines.

use luckwright_request::Document;
use serde_json::{Value, json};

use crate::support::{ask, refusal};

pub(super) fn narshe(more: Value) -> Value {
    let file = include_bytes!("../../../cli/scenarios/ff6-narshe.toml");
    let mut route: Value = Document::new(file).unwrap().decode().unwrap();
    // The recorded results start with no danger, as bsnes does.
    route["danger"] = 0.into();
    route.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    route
}

fn random_battles(route: &Value) -> Value {
    let reply = ask("ff6.walk", route);
    let random =
        reply["encounters"].as_array().unwrap().iter().filter(|battle| battle["step"].is_u64());
    random.map(|battle| json!([battle["leg"], battle["step"], battle["formation"]])).collect()
}

#[test]
fn the_opening() {
    assert_eq!(random_battles(&narshe(json!({}))), json!([[3, 22, 44], [8, 5, 26], [8, 61, 45]]));
    let end = json!({"step_index": 134, "step_salt": 13, "pack_index": 23, "pack_salt": 13, "veldt_index": 13, "danger": 1568});
    assert_eq!(ask("ff6.walk", &narshe(json!({})))["state"], end);
    let carried_over = narshe(json!({"seed": 110, "danger": 8256}));
    assert_eq!(random_battles(&carried_over), json!([[3, 4, 14], [8, 25, 71], [8, 61, 71]]));
    let mut lengthened = narshe(json!({"seed": 231}));
    lengthened["legs"][6]["steps"] = 30.into();
    assert_eq!(random_battles(&lengthened), json!([[6, 29, 26], [8, 22, 45], [8, 63, 26]]));
}

#[test]
fn slack_is_the_steps_before_another_battle() {
    // From seed 231, leg 6 has 16 steps and would have a battle on its 29th.
    assert_eq!(ask("ff6.walk", &narshe(json!({"seed": 231})))["legs"][6]["slack"], 12);
}

#[test]
fn the_trace_has_a_roll_for_each_step_and_battle() {
    let reply = ask("ff6.walk", &narshe(json!({"trace": true})));
    let at = |site: &'static str| {
        reply["trace"].as_array().unwrap().iter().filter(move |roll| roll["site"] == site)
    };
    assert_eq!((at("C0/C479").count(), at("C0/C496").count()), (134 - 13, 23 - 13));
    assert_eq!(
        at("C0/C479").filter(|roll| roll["roll"].as_u64() < roll["threshold"].as_u64()).count(),
        3
    );
}

#[test]
fn odds_count_every_seed_once() {
    let reply = ask("ff6.walk-odds", &narshe(json!({})));
    let rows = reply["battles"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| row["odds"]["count"].as_u64().unwrap()).sum::<u64>(), 256);
    let three = rows.iter().find(|row| row["battles"] == 3).unwrap();
    assert!(three["seeds"].as_array().unwrap().contains(&13.into()));
    assert_eq!(reply["formations"][0]["odds"], json!({"count": 256, "of": 256}));
}

#[test]
fn recovery_names_the_odd_one_out() {
    let recover = |steps: [u32; 3], tolerance: u32| {
        let seen = [(3, 44), (8, 26), (8, 45)].into_iter().zip(steps);
        let seen = seen.map(
            |((leg, formation), step)| json!({"leg": leg, "step": step, "formation": formation}),
        );
        let seen: Vec<Value> = seen.collect();
        ask("ff6.recover", &narshe(json!({"seen": seen, "partial": true, "tolerance": tolerance})))
    };
    assert_eq!(recover([22, 5, 61], 0)["seeds"], json!([13]));
    assert_eq!(recover([22, 7, 61], 2)["seeds"], json!([13]));
    let miscounted = recover([22, 7, 61], 1);
    assert_eq!(miscounted["seeds"], json!([]));
    assert_eq!(miscounted["suspects"], json!([{"seen": 1, "fault": "wrong", "seeds": [13]}]));
}

#[test]
fn monsters_alone_find_a_seed() {
    let recover = |seen: Value| ask("ff6.recover", &narshe(json!({"seen": seen, "partial": true})));
    let walked = |seed: u8| random_battles(&narshe(json!({"seed": seed})));
    let expected: Value =
        (0..=255).filter(|&seed| walked(seed)[0][2] == 14 && walked(seed)[1][2] == 71).collect();
    assert!(expected[0].is_u64());
    for seen in [
        json!([{"formation": 14}, {"leg": "?", "formation": 71}]),
        json!([{"leg": "Were-Rat x3"}, {"leg": "2x vaporite"}]),
        json!([{"leg": "Guard"}, {"leg": "Guard"}, {"leg": "“3 Were–Rat”"}, {"leg": "Vaporite; Vaporite"}]),
    ] {
        assert_eq!(recover(seen.clone())["seeds"], expected, "{seen}");
    }
    for (name, expected) in [
        ("Vaporit", "did you mean `Vaporite`?"),
        ("Escap", "did you mean `Escape`?"),
        ("Zzz", "one battle at a time"),
        ("Tritoch, Guard", "no formation has `Tritoch, Guard`"),
    ] {
        let error = recover(json!([{"leg": name}]))["error"].to_string();
        assert!(
            error.contains("is no leg of the route, and no formation") && error.contains(expected),
            "{error}"
        );
    }
}

#[test]
fn recovery_points_out_what_no_seed_could_give() {
    for (seen, expected) in [
        (json!([{"leg": 8, "step": 5}, {"leg": "Mine"}]), "battle 2 is on an earlier leg"),
        (json!([{"leg": 3, "step": 31}]), "battle 1 is at step 31, but leg 3 has only 29"),
        (json!([{"leg": 3, "step": 30, "formation": 9}]), "every seed fails"),
    ] {
        let request = narshe(json!({"seen": seen, "partial": true, "tolerance": 1}));
        let reason = ask("ff6.recover", &request)["no_answer"].take();
        assert!(reason.as_str().unwrap().starts_with(expected), "{reason}");
    }
}

#[test]
fn a_plan_that_cannot_exist_names_its_leg_and_condition() {
    let reason = |change: &dyn Fn(&mut Value)| {
        let mut route = narshe(json!({}));
        change(&mut route);
        ask("ff6.plan", &route)["no_answer"].as_str().unwrap().to_owned()
    };
    assert!(
        reason(&|route| route["legs"][4]["avoid"] = json!(["Whelk"]))
            .contains("`avoid` of leg 4 (Whelk)")
    );
    assert!(
        reason(&|route| route["legs"][3]["want"] = json!(["Tritoch"]))
            .contains("`want` of leg 3 (Mine)")
    );
    assert!(
        reason(&|route| route["min_battles"] = 50.into()).contains("falls short of `min_battles`")
    );
}

#[test]
fn a_plan_needs_a_start_which_may_be_its_first_leg() {
    let mut route = narshe(json!({"seed": null}));
    assert_eq!(ask("ff6.plan", &route)["error"]["key"], "seed");
    // A load adds 14 to the stored byte.
    route["legs"].as_array_mut().unwrap().insert(0, json!({"kind": "load", "sram_seed": 34}));
    let from_seed = ask("ff6.plan", &narshe(json!({"seed": 48})));
    assert_eq!(ask("ff6.plan", &route)["cost"], from_seed["cost"].as_u64().unwrap());
}

#[test]
fn every_seed_is_ranked_with_its_own_plan() {
    let reply = ask("ff6.plan-seeds", &narshe(json!({})));
    let rows = reply["seeds"].as_array().unwrap();
    assert!(rows.len() == 256 && rows.is_sorted_by_key(|row| row["cost"].as_u64()));
    for row in rows.iter().step_by(51) {
        assert_eq!(ask("ff6.plan", &narshe(json!({"seed": row["seed"]})))["cost"], row["cost"]);
    }
}

#[test]
fn a_plan_past_a_limit_is_refused_and_never_approximate() {
    let leg = json!({"kind": "field", "steps": 1, "pack": [1, 2, 3, 4], "max_extra_steps": 4096, "extra_multiple": 1});
    let save = json!({"kind": "save", "max_resets": 128, "max_half_resets": 1});
    let costs = json!({"step": 1, "battle": 1, "reset": 0, "half_reset": 0});
    let legs = json!([save, leg, leg, leg, leg]);
    let message = refusal(
        "ff6.plan",
        &json!({"seed": 1, "legs": legs, "costs": costs, "min_battles": 500, "memory_mib": 8}),
    );
    assert!(
        message.contains("passes the search's limit") && message.contains("reduce"),
        "{message}"
    );

    let dear =
        refusal("ff6.plan", &narshe(json!({"costs": {"step": 1, "battle": 4_000_000_000u32}})));
    assert!(dear.contains("use smaller costs"), "{dear}");
    assert!(refusal("ff6.walk", &json!({"legs": vec![save; 2001]})).contains("over 2000 legs"));
}

#[test]
fn bad_routes_say_what_to_change() {
    for (leg, expected) in [
        (json!({"kind": "feild"}), "legs[0].kind: unknown choice `feild`; did you mean `field`?"),
        (json!({"kind": "field", "pack": [1, 2, 3, 4]}), "legs[0]: the leg has no `steps`"),
        (json!({"kind": "field", "steps": 1, "pack": [1]}), "legs[0].pack: this pack needs 4"),
        (json!({"kind": "field", "steps": 1, "map": 41}), "legs[0].map: a ROM is needed"),
        (json!({"kind": "event", "steps": 1}), "`steps` does not apply to a leg of kind event"),
        (json!({"kind": "veldt", "steps": 1}), "legs[0]: the Veldt list is empty"),
        (json!({"kind": "save", "max_resets": 1}), "costs: leg 0 needs the cost `reset`"),
    ] {
        let route = json!({"seed": 0, "legs": [leg], "costs": {"step": 1, "battle": 1}});
        let message = refusal("ff6.plan", &route);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn resets_reach_the_other_parity_only_by_halves() {
    let way = |more: Value| {
        let mut request = json!({"seed": 250, "to": [9, 22]});
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        ask("ff6.resets", &request)["ways"][0].clone()
    };
    assert_eq!(
        way(json!({"reset_cost": 5})),
        json!({"seed": 9, "resets": 1, "half_resets": 1, "cost": 6})
    );
    assert_eq!(way(json!({"max_half_resets": 0}))["resets"], 2);
    assert!(way(json!({"to": [9], "max_half_resets": 0})).is_null());
    assert_eq!(way(json!({"to": [250]}))["cost"], 0);
}

#[test]
fn the_river() {
    let all = ask("ff6.lete", &json!({}));
    let counts = all["odds"].as_array().unwrap().iter().map(|row| json!([row[0], row[1]["count"]]));
    let expected = json!([[2, 5], [3, 17], [4, 45], [5, 73], [6, 50], [7, 33], [8, 26], [9, 7]]);
    assert_eq!(counts.collect::<Value>(), expected);
    assert_eq!(all["best_boarding"], json!([25, 26, 45, 46, 47]));

    let battles = |request: Value| -> Value {
        ask("ff6.lete", &request)["rides"]
            .as_array()
            .unwrap()
            .iter()
            .map(|ride| ride["battles"].clone())
            .collect()
    };
    assert_eq!(battles(json!({"seed": 242, "drift": 12})), json!([7, 6, 6]));
    assert_eq!(battles(json!({"seed": 29, "drift": 20})), json!([4, 3, 3]));
    assert_eq!(
        [&battles(json!({"boarding": 242}))[1], &battles(json!({"boarding": 29}))[1]],
        [5, 4]
    );
    // After a load in a cave the next chance reads the byte after the seed, here 241.
    let cave = ask("ff6.lete", &json!({"seed": 221, "from": "first_cave"}));
    assert_eq!(
        (&cave["rides"][0]["spots"][0]["roll"], &cave["rides"][0]["spots"][0]["fought"]),
        (&json!(241), &json!(false))
    );
    assert!(refusal("ff6.lete", &json!({"seed": 1})).starts_with("drift:"));
}
