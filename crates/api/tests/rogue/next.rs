//! `rogue.next`, against the restores of `rogue.play`, which are held to recorded ones.

use serde_json::{Value, json};

use crate::ask;
use crate::fixture::{in_play, put, slot};
use crate::support::{base64, cases, vectors};

fn next(save: &[u8], mut request: Value) -> Value {
    request["file_base64"] = base64(save);
    ask("rogue.next", &request)
}

fn levels(reply: &Value) -> &[Value] {
    reply["levels"].as_array().unwrap()
}

/// A save with the figures of a recorded restore. Its pack keeps only the first `pool_used` lines.
fn save_of(input: &Value) -> Vec<u8> {
    let byte = |key: &str| input[key].as_u64().unwrap() as u8;
    let state = input["state"].as_str().unwrap();
    let state: Vec<u8> =
        (0..13).map(|at| u8::from_str_radix(&state[2 * at..][..2], 16).unwrap()).collect();
    let mut save = in_play();
    put(&mut save, 0x2DE0, &state);
    put(&mut save, 0x2D73, &[byte("poll_count")]);
    put(&mut save, 0x0D90, &[byte("depth"); 2]);
    put(&mut save, 0x0D9C, &[byte("hunger_count")]);
    put(&mut save, slot(usize::from(byte("pool_used")) - 1), &[0, 0]);
    put(&mut save, 0x0DB1, &[0; 8]);
    save
}

#[test]
fn recorded_restores_are_listed_and_found_again_from_the_arrival() {
    let all = cases(&vectors("rogue-play"));
    let restores = all.iter().filter(|case| {
        let input = &case["input"];
        input["op"] == "restore"
            && input["tick_after"] == 0
            && input["pool_used"].as_u64() < Some(10)
    });
    let mut late = 0;
    for case in restores.take(16) {
        let (input, expect) = (&case["input"], &case["expect"]);
        let mut request = json!({});
        for key in ["build", "file_name", "process_id", "user_id"] {
            request[key] = input[key].clone();
        }
        let waits = input["waits"].as_u64().map(|waits| waits % 256);
        if waits.is_none() {
            let reply = next(&save_of(input), request.clone());
            let listed = levels(&reply).iter().find(|level| level["second"] == input["second"]);
            assert_eq!((levels(&reply).len(), &listed.unwrap()["stairs"]), (60, &expect["stairs"]));
        }
        late += usize::from(waits.is_some());
        request["arrived"] = expect["player"].clone();
        request["stairs"] = expect["stairs"].clone();
        let reply = next(&save_of(input), request);
        let is_it =
            |level: &Value| level["second"] == input["second"] && level["waits"] == json!(waits);
        assert!(levels(&reply).iter().any(is_it), "{input}");
        if reply["count"] == 1 {
            assert_eq!(reply["level"]["state"], expect["state_after"]);
        }
    }
    assert!((1..16).contains(&late));
}

#[test]
fn the_levels_that_meet_most_conditions_come_first_with_the_keys_to_type() {
    let reply = next(&in_play(), json!({"holds": ["ring"], "stairs_within": 25}));
    let missed = |level: &Value| level["missed"].as_array().unwrap().len();
    assert!(levels(&reply).is_sorted_by_key(missed));
    for level in levels(&reply) {
        let has_ring = level["items"].to_string().contains("ring of");
        let is_near = level["stairs_distance"].as_u64() <= Some(25);
        assert_eq!(missed(level), usize::from(!has_ring) + usize::from(!is_near));
    }
    let best = &levels(&reply)[0];
    assert_eq!((&reply["level"]["player"], &reply["level"]["depth"]), (&best["player"], &json!(6)));
    let steps = reply["steps"].to_string();
    let second = format!("seconds are {:02}", best["second"].as_u64().unwrap());
    assert!(steps.contains("`rogue rogue.sav`") && steps.contains(&second), "{steps}");
    assert_eq!(reply["evidence"], "assumed");

    let impossible = next(&in_play(), json!({"holds": ["amulet"]}));
    assert!(impossible["no_answer"].as_str().unwrap().contains("misses: holds amulet"));
}

#[test]
fn an_arrival_under_another_process_number_names_that_number() {
    let level = next(&in_play(), json!({"process_id": 5, "second": 9}))["levels"][0].take();
    let room = &level["room"];
    let seen = json!({
        "arrived": level["player"], "stairs": level["stairs"],
        "room_size": [room["w"], room["h"]], "room_corner": [room["x"], room["y"]],
    });
    let verdict = next(&in_play(), seen)["no_answer"].take();
    assert!(verdict.as_str().unwrap().ends_with("process number 5 (on second 9)."), "{verdict}");
}

#[test]
fn a_save_that_will_not_do_is_told_what_to_change() {
    let told = |address: usize, bytes: &[u8]| {
        let mut save = in_play();
        put(&mut save, address, bytes);
        let reply = next(&save, json!({}));
        assert_eq!(levels(&reply).is_empty(), reply["no_answer"].is_string());
        format!("{} {} {}", reply["to_change"], reply["no_answer"], reply["notes"])
    };
    assert!(told(0x10DC, &[15, 4]).contains("Walk to the stairs at column 14, row 4"));
    assert!(told(slot(11) + 4, &[15, 5]).contains("Kill or wake the centaur"));
    assert!(told(slot(12) + 4, &[15, 5]).starts_with("[] null"));
    assert!(told(0x5E1C + 39, &[2]).contains("damaged"));
    assert!(told(0x2D73, &[124]).contains("reads the clock once more"));
    assert!(!told(0x2D73, &[123]).contains("reads the clock once more"));
}
