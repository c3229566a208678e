//! The rules of play, against answers recorded from the game's own code.

use serde_json::{Value, json};

use crate::ask;
use crate::support::{assert_holds, cases, refusal, shared_vectors, vectors};

#[test]
fn every_vector() {
    for (line, case) in (1..).zip(cases(&vectors("rogue-play"))) {
        let reply = ask("rogue.play", &case["input"]);
        let Some(win) = case["expect"]["win"].as_f64() else {
            assert_holds(&reply, &case["expect"], format_args!("line {line}"));
            continue;
        };
        assert!((reply["win"].as_f64().unwrap() - win).abs() < 1e-8, "line {line}: {reply}, {win}");
    }
}

#[test]
#[ignore = "needs ../shared/vectors, whose saves hold game data"]
fn the_saves() {
    let all = cases(&shared_vectors("rogue-play"));
    let saves: Vec<&Value> = all.iter().filter(|case| case["input"]["op"] == "read_save").collect();
    assert!(!saves.is_empty());
    for (number, case) in saves.into_iter().enumerate() {
        assert_holds(&ask("rogue.play", &case["input"]), &case["expect"], number);
        let file = json!({"file_base64": case["input"]["file_base64"]});
        let fight = ask("rogue.fight", &file);
        assert_eq!(fight["no_answer"].is_string(), case["expect"]["damaged"], "{number}");
    }
}

#[test]
fn a_wrong_request_is_refused_at_its_key() {
    let fight = |player: Value, monster: Value| json!({"op": "fight", "player": player, "monster": monster});
    let troll = || json!({"letter": "T"});
    let state = "00".repeat(13);
    let cases = [
        (
            fight(json!({"hp": 1001, "max_hp": 1001}), troll()),
            "player.hp: 1001 hit points are over",
        ),
        (fight(json!({"hp": 13}), troll()), "player.hp: 13 is out of range"),
        (fight(json!({"rank": 0}), troll()), "player.rank: 0 is out"),
        (fight(json!({"weapon": {"kind": 10}}), troll()), "player.weapon.kind: 10 is out"),
        (fight(json!({}), json!({"letter": "T", "hp": 2001})), "monster.hp: 2001 hit points are"),
        (fight(json!({}), json!({"letter": "8"})), "monster.letter: no monster has"),
        (json!({"op": "search", "state": state, "cells": "DT"}), "cells: there are 2 cells"),
        (json!({"op": "gaze", "state": state, "cells": "DT"}), "cells: this op does not use it"),
        (json!({"op": "restore", "state": state, "file_name": ""}), "poll_count: `poll_count` is"),
    ];
    for (request, start) in cases {
        let message = refusal("rogue.play", &request);
        assert!(message.starts_with(start), "{message}");
    }
}
