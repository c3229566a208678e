//! Answers recorded from the game's own code; for recovery, from a plain exhaustive search.

use serde_json::json;

use crate::ask;
use crate::support::{assert_holds, cases, refusal, shared_vectors, vectors};

const NAMES: [&str; 4] = ["rng", "new-game", "level", "recover"];

fn check(name: &str, jsonl: &str) {
    for (number, case) in (1..).zip(cases(jsonl)) {
        let reply = ask(&format!("rogue.{name}"), &case["input"]);
        assert_holds(&reply, &case["expect"], format_args!("{name}, line {number}"));
        if let Some(seed) = case["input"].get("seed") {
            let key = &case["input"]["key_during_build"];
            let from_seed = ask("rogue.level", &json!({"seed": seed, "key_during_build": key}));
            assert_eq!(from_seed, reply, "{name}, line {number}, from the seed alone");
        }
        if name == "level" {
            assert_ne!(reply["overrun"]["risk"], "overrun", "no recorded level overruns");
        }
        if case["input"]["op"] == "read_save" {
            assert_eq!(
                ask("rogue.new-game", &json!({"seed": reply["seed"]}))["sticks"],
                reply["sticks"]
            );
        }
    }
}

#[test]
fn every_vector() {
    NAMES.into_iter().for_each(|name| check(name, &vectors(&format!("rogue-{name}"))));
}

#[test]
#[ignore = "needs ../shared/vectors, whose saves hold game data"]
fn the_saves() {
    let all = shared_vectors("rogue-rng");
    let saves: Vec<&str> = all.lines().filter(|line| line.contains("read_save")).collect();
    check("rng", &saves.join("\n"));
}

#[test]
fn a_wrong_request_is_refused_at_its_key() {
    let zeros = "00".repeat(13);
    let cases = [
        (
            "level",
            json!({"seed": "retail-cfb7-03", "depth": 2}),
            "depth: a seed fixes only level 1",
        ),
        ("level", json!({"seed": {"secnd": 1}}), "seed.secnd: unknown"),
        ("level", json!({"seed": "retail-cfb7-03", "build": "nitros9"}), "build: the seed is of"),
        ("level", json!({"state": zeros, "depth": 0}), "depth: 0 is out of range"),
        ("level", json!({"state": zeros, "depth": 1, "pool_used": 41}), "pool_used: 41 is out"),
        ("new-game", json!({"seed": "retail-cfb7-60"}), "seed: `retail-cfb7-60` is not a seed"),
        (
            "new-game",
            json!({"keyboard_byte": 1, "stack_byte": 2, "second": 60}),
            "second: 60 is out",
        ),
        (
            "new-game",
            json!({"keyboard_byte": 1, "second": 6}),
            "stack_byte: `stack_byte` is missing",
        ),
        ("rng", json!({"op": "rnd", "state": zeros, "ranges": [1, 256]}), "ranges[1]: 256 is out"),
        (
            "rng",
            json!({"op": "step", "state": zeros, "count": 1, "dice": 2}),
            "dice: this op does not",
        ),
        (
            "recover",
            json!({"potions": {"ambre": "healing"}}),
            "potions: unknown colour `ambre`; did",
        ),
        ("recover", json!({"titles": ["ji lu"], "limit": 10_001}), "limit: 10001 is out of range"),
        ("search", json!({"no_monsters": ["bat", "bta"]}), "no_monsters[1]: unknown monster"),
    ];
    for (op, request, start) in cases {
        let message = refusal(&format!("rogue.{op}"), &request);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn create_takes_every_name_that_is_offered_or_suggested() {
    let offered = ask("rogue.items", &json!({}))["creatable"].take();
    let offered: Vec<&str> =
        offered.as_array().unwrap().iter().filter_map(|n| n.as_str()).collect();
    let mut suggested = 0;
    for name in offered.into_iter().chain(["500 gold"]) {
        assert!(
            name.contains(ask("rogue.create", &json!({"thing": name}))["thing"].as_str().unwrap())
        );
        let short = name.rsplit(" of ").next().unwrap().trim_start_matches("500 ");
        for typed in
            [format!("{name}q"), short.to_owned(), format!("{short}q"), format!("cursed {short}q")]
        {
            let error =
                crate::support::ask("rogue.create", &json!({"thing": typed}))["error"].take();
            for suggestion in error["suggestions"].as_array().into_iter().flatten() {
                ask("rogue.create", &json!({"thing": suggestion}));
                suggested += 1;
            }
        }
    }
    assert!(suggested > 200, "{suggested}");
}
