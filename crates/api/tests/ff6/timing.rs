//! When to press. The vectors are battles of the whole game, each begun by one press.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::battle::{four_against_two, with};
use crate::support::{ask, cases, check_vectors, refusal, seeded, vectors};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn counter_after(counter: u64, frames: u64) -> u64 {
    (counter - 1 + frames) % 60 + 1
}

#[test]
fn each_press_gives_the_battle_that_the_game_had() {
    check_vectors("ff6.timing", &vectors("ff6-timing"));
}

#[test]
fn the_frames_in_reach_start_with_the_one_that_the_game_had() {
    for case in cases(&vectors("ff6-timing")) {
        let mut request = case["input"].clone();
        let keys = request.as_object_mut().unwrap();
        keys.remove("map");
        request["now"] = keys.remove("press").unwrap();
        let presses = &ask("ff6.frames", &request)["plan"]["phases"][0]["presses"];
        assert_eq!(list(presses).len(), if request["place"] == "field" { 15 } else { 60 });
        let (first, expected) = (&presses[0], &case["expect"]);
        assert_eq!(
            (&first["set_off"], &first["frame"]),
            (&expected["set_off"], &expected["frame"])
        );
    }
}

#[test]
fn every_press_of_a_window_gives_what_is_wanted_and_no_other_does() {
    let place = prop::sample::select(&["field", "world"][..]);
    let want = prop::sample::select(&["preemptive or side", "back", "front", "pincer"][..]);
    let inputs = (place, want, 1..=60u64, 0..4u64, 1..30u32, any::<bool>());
    proptest!(seeded(24), |((place, want, now, phase, steps, shoes) in inputs)| {
        let walk = four_against_two(
            json!({"place": place, "want": [want], "steps": steps, "sprint_shoes": shoes}),
        );
        // What a press gives after the menu was closed `late` frames late, and a wait.
        let gives = |late: u64, wait: u64| {
            let press = json!({"press": counter_after(now, late + wait), "phase": (phase + wait) % 4});
            ask("ff6.timing", &with(walk.clone(), press))["wanted"] == true
        };
        let reply = ask("ff6.frames", &with(walk.clone(), json!({"now": now, "phase": phase})));
        let plan = &reply["plan"]["phases"][0];
        let span = |window: &Value| {
            number(&window["wait"])..number(&window["wait"]) + number(&window["width"])
        };
        for wait in 0..60 {
            let is_offered = list(&plan["windows"]).iter().any(|one| span(one).contains(&wait));
            prop_assert_eq!(is_offered, gives(0, wait), "wait {}", wait);
        }
        if list(&plan["windows"]).is_empty() {
            let cost = |late: u64| Some((late + (0..60).find(|&wait| gives(late, wait))?, late));
            let cheapest = (1..4).filter_map(cost).min().map(|(_, late)| late);
            prop_assert_eq!(plan["menu_delay"].as_u64(), cheapest);
        }
    });
}

#[test]
fn the_advice_names_the_presses_and_the_change_of_phase() {
    let advice = |more: Value| {
        let request = with(json!({"place": "field", "now": 10}), more);
        let reply = ask("ff6.frames", &four_against_two(request));
        let line = |one: &Value| format!("{}: {}", one["label"], one["text"]).replace('"', "");
        list(&reply["plan"]["advice"]).iter().map(line).collect::<Vec<_>>()
    };
    // From counter 10 at phase 0 a step sets off on 14 and gives frame 11. Front and preemptive is
    // on 25, 31, 43 and 59, and pincer on 9.
    assert_eq!(
        advice(json!({"phase": 0, "want": ["front, preemptive"]}))[0],
        "Shortest wait: 20 frames: press at counter 30 to 33, for frame 31; open for 4 frames (67 ms)"
    );
    assert!(
        advice(json!({"phase": 0, "want": ["pincer"]}))[0]
            .contains("close the menu 2 frames late, then press at counter 8 to 11, for frame 9")
    );
    let rows = advice(json!({"want": ["pincer"]}));
    assert!(
        (0..4).all(|phase| rows[1 + phase].starts_with(&format!("Phase {phase}: "))),
        "{rows:?}"
    );
    // Frames 59 and 60 are next to each other, and a press on the world map gives the frame 51 on.
    assert_eq!(
        advice(json!({"place": "world", "want": ["preemptive or side"]}))[1],
        "Widest window: 58 frames: press at counter 8 to 9, for frame 59 or 60; open for 2 frames (33 ms)"
    );
}

#[test]
fn a_scene_must_be_measured_and_an_offset_replaces_the_games() {
    let scene = four_against_two(json!({"place": "scripted", "want": ["back"], "phase": 0}));
    let reply = ask("ff6.frames", &with(scene.clone(), json!({"now": 1})));
    assert!(reply["plan"].is_null() && reply["no_answer"].to_string().contains("must be measured"));
    assert!(ask("ff6.timing", &with(scene.clone(), json!({"press": 1})))["frame"].is_null());
    let measured = ask("ff6.timing", &with(scene, json!({"press": 1, "offset": 201})));
    assert_eq!((&measured["set_off"], &measured["frame"]), (&json!(5), &json!(26)));

    let unknown = ask("ff6.timing", &four_against_two(json!({"place": "field", "press": 1})));
    assert!(unknown["frame"].is_null());
    assert!(list(&unknown["phases"]).iter().map(|row| &row["frame"]).eq(&[2, 1, 60, 59]));
}

#[test]
fn a_chain_says_when_to_press_and_visits_the_menu_only_if_it_must() {
    let chain = |want: &str, more: Value| {
        let fight = four_against_two(json!({"place": "field", "want": [want]}));
        ask("ff6.chain", &with(json!({"now": 10, "fights": [fight]}), more))
    };
    let in_reach = chain("front, preemptive", json!({"phase": 0}));
    assert_eq!((&in_reach["cost"], &in_reach["moves"][0]["press"]), (&json!(20), &json!([30, 33])));
    assert_eq!(in_reach["evidence"], "original-code");

    // With no wait it starts on frame 11. The menu adds 39 and 3 more, and 16 reach frame 9.
    let by_menu = chain("pincer", json!({"phase": 0}));
    assert_eq!(by_menu["cost"], 97 + 3 + 16);
    assert_eq!(
        by_menu["moves"][0]["advice"],
        "open the menu and close it 3 frames late; wait 16 frames; press at counter 8 to 11 (the \
         phase is 0 at 8)"
    );
    let each = chain("pincer", json!({}));
    assert_eq!((list(&each["phases"]).len(), &each["phases"][0]["cost"]), (4, &by_menu["cost"]));
    assert_eq!(each["phases"][2]["cost"], 0);
}

#[test]
fn a_key_that_would_have_no_effect_is_refused() {
    for (keys, expected) in [
        (json!({"sprint_shoes": true}), "sprint_shoes: `sprint_shoes` needs the place"),
        (json!({"place": "field", "phase": 1}), "phase: `phase` needs the frame counter"),
        (json!({"place": "field", "now": 1, "phase": 4}), "phase: 4 is out of range; give $0047"),
        (json!({"place": "world", "steps": 0}), "steps: 0 is out of range; use 1 to 10000"),
        (json!({"place": "world", "every_fourth": true}), "a walk can begin on any frame"),
        (json!({"offset": 3}), "offset: `offset` needs the frame counter"),
    ] {
        let message = refusal("ff6.frames", &four_against_two(keys));
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal("ff6.timing", &four_against_two(json!({"press": 1}))).contains("`place`"));
    let chain = |keys: Value| json!({"now": 1, "fights": [four_against_two(keys)]});
    assert!(refusal("ff6.chain", &chain(json!({}))).contains("`frames` is missing"));
    assert!(refusal("ff6.chain", &chain(json!({"frames": 1, "now": 2}))).contains("whole chain"));
}
