//! Running away on each frame. The attempts expected are those of `ff6.action`, which vectors from
//! the game's code hold, given inputs that are worked out here by hand.

use luckwright_fixtures::{ff6_live, ff6_play};
use serde_json::{Value, json};

use crate::battle::{four_against_two, with};
use crate::support::{ask, base64, refusal};

fn runners(more: Value) -> Value {
    let mut request = four_against_two(with(json!({"run_away": true}), more));
    for (member, run) in request["party"].as_array_mut().unwrap().iter_mut().zip([5, 4, 3, 5]) {
        member["run"] = run.into();
    }
    request
}

fn escapes(request: &Value) -> Vec<Value> {
    let reply = ask("ff6.frames", request);
    reply["escapes"]["frames"].as_array().unwrap_or_else(|| panic!("{reply}")).clone()
}

#[test]
fn each_frame_is_the_attempt_that_its_start_up_leaves() {
    for (message_speed, is_hard, monster_speed) in [(3, false, 30), (1, true, 30), (6, false, 1)] {
        let mut request = runners(json!({"message_speed": message_speed}));
        request["formation"]["monsters"] = json!([
            {"slot": 0, "speed": monster_speed, "hard_to_run": is_hard},
            {"slot": 1, "speed": monster_speed},
        ]);
        request["party"][1]["status"] = json!(["haste"]);
        let starts = ask("ff6.frames", &request)["frames"].take();
        for (start, escape) in starts.as_array().unwrap().iter().zip(escapes(&request)) {
            if start["battle_type"] == "pincer" {
                assert_eq!(escape["stop"], "impossible");
                continue;
            }
            let is_free = start["preemptive"] == true || start["battle_type"] == "side";
            let has_message = is_free || start["battle_type"] == "back";
            let lead = 38 + 4 * 2 + if has_message { 36 + 16 * message_speed } else { 0 };
            let member = |slot: usize| {
                let (run, full_tick) = (&request["party"][slot]["run"], &start["full_tick"][slot]);
                json!({"slot": slot, "run": run, "full_tick": full_tick, "haste": slot == 1})
            };
            let flee = |lead: u32| {
                let ticks = [4, 5].map(|entity| start["full_tick"][entity].as_u64().unwrap());
                let mut flee = json!({"action": "flee", "index": start["rng_index"], "lead": lead});
                flee["difficulty"] = json!(if is_free {
                    0
                } else if is_hard {
                    8
                } else {
                    4
                });
                flee["monster_tick"] = json!(ticks.iter().min());
                flee["party"] = (0..4).map(member).collect();
                let reply = ask("ff6.action", &flee);
                json!([reply["stop"], reply["tick"], reply.get("leave").unwrap_or(&json!([]))])
            };
            let brief = |one: &Value| json!([one["stop"], one["tick"], one["leave"]]);
            assert_eq!(brief(&escape), flee(lead), "frame {}", start["frame"]);
            let one_less = Some(&escape["one_less"]).filter(|other| !other.is_null());
            assert_eq!(brief(one_less.unwrap_or(&escape)), flee(lead - 1));
        }
    }
}

#[test]
fn a_want_picks_the_frames_on_which_they_get_away() {
    let wanted = |want: &str| {
        ask("ff6.frames", &runners(json!({"want": [want]})))["wanted"]["frames"].take()
    };
    // A preemptive or side battle needs no luck. Its lead is 38 + 8 + 36 + 48, so it ends on tick 66.
    assert_eq!(wanted("party escapes by 66"), json!([17, 25, 28, 31, 36, 40, 43, 52, 59, 60]));
    assert_eq!(wanted("preemptive, escape by tick 65"), json!([]));
    let all = escapes(&runners(json!({})));
    let frames = |test: fn(&[Value]) -> bool| -> Value {
        let fitting = all.iter().filter(|escape| test(escape["leave"].as_array().unwrap()));
        fitting.map(|escape| escape["frame"].clone()).collect()
    };
    assert_eq!(wanted("slot 0 escapes"), frames(|leave| leave.contains(&json!(0))));
    assert_eq!(wanted("anyone gets away"), frames(|leave| !leave.is_empty()));
    assert_ne!(wanted("anyone escapes"), wanted("party escapes"));
    assert!(
        refusal("ff6.frames", &runners(json!({"want": ["monsters escape"]}))).contains("party")
    );
}

#[test]
fn what_is_not_known_or_not_allowed_is_said_and_never_guessed() {
    let first_frame = |change: fn(&mut Value)| {
        let mut request = runners(json!({}));
        change(&mut request);
        escapes(&request)[0]["text"].as_str().unwrap().to_owned()
    };
    type Change = fn(&mut Value);
    let cases: [(Change, &str); 7] = [
        (|keys| keys["party"][2]["run"] = Value::Null, "it needs the `run` value of slot 2"),
        (|keys| keys["party"][0]["status"] = json!(["dead"]), "with a fallen member"),
        (|keys| keys["party"][0]["status"] = json!(["sleep"]), "someone is asleep"),
        (|keys| keys["formation"]["entrance"] = 5.into(), "for entrance 5, the `lead`"),
        (|keys| keys["formation"]["cannot_run"] = true.into(), "nobody can run from this"),
        (|keys| keys["formation"]["monsters"][1]["cannot_run"] = true.into(), "nobody can run"),
        (|keys| keys["party"][3]["enemy"] = true.into(), "from an enemy character"),
    ];
    for (change, words) in cases {
        assert!(first_frame(change).contains(words), "{}", first_frame(change));
    }
    let mut measured = runners(json!({"lead": 46}));
    measured["formation"]["entrance"] = 5.into();
    assert_eq!(escapes(&measured), escapes(&runners(json!({}))));
    for keys in [json!({"message_speed": 7}), json!({"lead": 9999})] {
        assert!(refusal("ff6.frames", &runners(keys)).contains("out of range"));
    }
    measured["party"][0]["run"] = 6.into();
    assert!(refusal("ff6.frames", &measured).starts_with("party[0].run: 6 is out of range"));
}

#[test]
fn a_rom_and_a_state_give_the_traits_and_the_message_speed() {
    let (mut rom, mut ram) = (ff6_live::rom(), ff6_live::ram());
    // Item names mark the tables of actions as present. Miner is hard to run from.
    rom.set(0x12_B300, &[0xFF]).set(0x0F_0020 + 19, &[1]).set(0x0F_5900 + 4 * 44, &[3]);
    for (actor, byte) in [0, 1, 3].into_iter().enumerate() {
        rom.set(0x2D_7CA0 + 22 * actor + 21, &[byte]);
    }
    ram.set(0x1D4D, &[0x02]);
    let mut request = json!({"formation": 44, "run_away": true, "rom_base64": base64(&rom.0)});
    request["work_ram_base64"] = base64(&ram.0[..0x4000]);
    let member = |slot: u8, name: &str, speed: u8, run: u8| json!({"slot": slot, "name": name, "speed": speed, "run": run});
    let typed = json!({
        "run_away": true, "message_speed": 1,
        "party": [member(0, "Ann", 33, 5), member(1, "Bo", 35, 4), member(2, "Cy", 36, 2)],
        "formation": {"monsters": [{"slot": 0, "speed": 30}, {"slot": 1, "speed": 35, "hard_to_run": true}]},
    });
    assert_eq!(escapes(&request), escapes(&typed));
    assert_eq!(ask("ff6.frames", &request)["without_save"]["message_speed"], 1);
}

#[test]
#[ignore = "needs ../shared"]
fn nobody_runs_from_whelk() {
    let party = json!([{"slot": 0, "speed": 33, "run": 4}]);
    let mut request = json!({"party": party, "run_away": true, "formation": 432});
    request["rom_base64"] = base64(&ff6_play::test_image());
    assert!(escapes(&request).iter().all(|escape| escape["stop"] == "impossible"));
    request["formation"] = 45.into();
    assert!(escapes(&request).iter().any(|escape| escape["everyone"] == true));
}
