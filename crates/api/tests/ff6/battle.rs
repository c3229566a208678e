//! Odds, waits and recovery. The frames expected were recorded from the game's routines for the
//! two fights below, and are listed in `docs/ff6/rules.md`.

use serde_json::{Value, json};

use crate::support::{ask, refusal};

pub(crate) fn with(mut request: Value, more: Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

pub(crate) fn four_against_two(more: Value) -> Value {
    let party = [40, 34, 30, 37]
        .into_iter()
        .zip(0..)
        .map(|(speed, slot)| json!({"slot": slot, "speed": speed}));
    let monsters = json!([{"slot": 0, "speed": 30}, {"slot": 1, "speed": 30}]);
    with(json!({"party": party.collect::<Vec<_>>(), "formation": {"monsters": monsters}}), more)
}

fn first_fight(more: Value) -> Value {
    let party = json!([
        {"name": "Terra", "slot": 0, "speed": 33},
        {"name": "Wedge", "slot": 1, "speed": 35},
        {"name": "Vicks", "slot": 2, "speed": 36},
    ]);
    let guards = json!([{"name": "Guard", "slot": 2, "speed": 30}, {"name": "Guard", "slot": 3, "speed": 30}]);
    with(json!({"party": party, "formation": {"monsters": guards, "types": ["front"]}}), more)
}

fn wanted_frames(want: &str) -> Value {
    ask("ff6.frames", &four_against_two(json!({"want": [want]})))["wanted"]["frames"].clone()
}

#[test]
fn conditions_combine() {
    assert_eq!(wanted_frames("front, preemptive"), json!([25, 31, 43, 59]));
    assert_eq!(wanted_frames("SIDE and not pre-emptive"), json!([17, 60]));
    assert_eq!(wanted_frames("back or pincer"), json!([9, 30, 39]));
    assert_eq!(wanted_frames("pincer or side and preemptive"), json!([9, 28, 36, 40, 52]));
    assert_eq!(wanted_frames("(pincer or side) and preemptive"), json!([28, 36, 40, 52]));
    assert_eq!(
        wanted_frames("party gauge >= 255"),
        json!([17, 25, 28, 31, 36, 40, 43, 52, 59, 60])
    );
}

#[test]
fn conditions_on_who_is_ready() {
    // On frame 1 the gauges are 210, 158, 155 and fill on ticks 37, 76, 77; the Guards' on 85, 73.
    let holds = |want: &str| {
        ask("ff6.battle", &first_fight(json!({"frame": 1, "want": [want]})))["wanted"] == true
    };
    for want in ["terra-first", "Terra before monsters", "Wedge before Guard 2", "slot 0 gauge 210"]
    {
        assert!(holds(want), "{want}");
    }
    assert!(holds("Terra then Guard then Wedge then Vicks then Guard"));
    for want in ["Wedge first", "party before monsters", "Guard before Wedge", "Terra gauge 211"] {
        assert!(!holds(want), "{want}");
    }
}

#[test]
fn odds_stand_beside_the_nominal_chance() {
    let odds = &ask("ff6.frames", &four_against_two(json!({})))["odds"][1];
    assert_eq!(odds["outcome"], "front, preemptive");
    assert_eq!(odds["odds"], json!({"count": 4, "of": 60}));
    // 208/255 x 1/8.
    assert_eq!(odds["nominal"], json!({"count": 26, "of": 255}));
    let by_phase = odds["by_frame_mod_4"].as_array().unwrap().iter().map(|odds| &odds["count"]);
    assert!(by_phase.eq(&[0, 1, 0, 3]));
}

#[test]
fn an_allowed_outcome_that_never_happens_is_flagged() {
    let mut flagged = 0;
    for monsters in 0..=6 {
        let monsters: Vec<Value> =
            (0..monsters).map(|slot| json!({"slot": slot, "speed": 30})).collect();
        let reply =
            ask("ff6.frames", &four_against_two(json!({"formation": {"monsters": monsters}})));
        let openings =
            reply["odds"].as_array().unwrap().iter().filter(|odds| odds.get("nominal").is_some());
        assert_eq!(openings.clone().count(), 6);
        for odds in openings {
            assert_eq!(odds["never"], odds["odds"]["count"] == 0);
            flagged += usize::from(odds["never"] == true);
        }
    }
    assert!(flagged > 0);
}

#[test]
fn waits_follow_the_offset_and_the_fourth_frame_rule() {
    let plan =
        |more: Value| ask("ff6.frames", &first_fight(with(json!({"want": ["preemptive"]}), more)));
    // Preemptive on 17, 28, 36, 40, 52 and 60.
    let unknown_offset = plan(json!({"now": 18}));
    assert_eq!(unknown_offset["plan"]["wait"], 10);
    assert_eq!(unknown_offset["plan"]["evidence"], "assumed");
    assert_eq!(plan(json!({"now": 58, "offset": 5}))["plan"]["wait"], 14);
    assert_eq!(plan(json!({"now": 1, "offset": -1}))["plan"]["wait"], 0);

    let indoors = plan(json!({"now": 32, "offset": 0, "every_fourth": true}));
    assert_eq!(
        indoors["plan"]["windows"][0],
        json!({"wait": 4, "counter": 36, "width": 8, "frames": [36, 40]})
    );
    assert_eq!(indoors["plan"]["evidence"], "original-code");
    let out_of_phase = plan(json!({"now": 2, "every_fourth": true}));
    assert!(out_of_phase["plan"]["wait"].is_null());
    assert!(out_of_phase["no_answer"].as_str().unwrap().contains("none of the 15 frames"));
}

#[test]
fn trials_give_the_offset_or_the_odd_one_out() {
    let recover = |trials: &[(u8, &str)]| {
        let trials: Vec<Value> = trials
            .iter()
            .map(|(counter, seen)| json!({"counter": counter, "seen": [seen]}))
            .collect();
        ask("ff6.battle-recover", &four_against_two(json!({"trials": trials})))
    };
    assert_eq!(recover(&[(10, "back")])["offsets"], json!([20, 29]));
    assert_eq!(recover(&[(10, "back"), (40, "pincer")])["offsets"], json!([29]));
    let clash = recover(&[(10, "back"), (41, "pincer"), (40, "pincer")]);
    assert_eq!(clash["suspects"], json!([{"trial": 1, "offsets": [29]}]));

    let seen =
        ask("ff6.battle-recover", &four_against_two(json!({"seen": ["side, not preemptive"]})));
    assert!(seen["frames"].as_array().unwrap().iter().map(|start| &start["frame"]).eq(&[17, 60]));
}

#[test]
fn each_wait_of_a_chain_moves_the_later_fights() {
    let fight =
        |frames: u32, want: &str| four_against_two(json!({"frames": frames, "want": [want]}));
    // Back is on 30 and 39, and pincer on 9: 39 is dearer at first, but then needs no second wait.
    let mut chain = json!({"now": 20, "fights": [fight(60, "back"), fight(30, "pincer")]});
    chain["fights"][1]["max_wait"] = 5.into();
    let reply = ask("ff6.chain", &chain);
    assert_eq!((&reply["cost"], &reply["moves"][0]["wait"]), (&json!(19), &json!(19)));
    chain["fights"][0]["every_fourth"] = true.into();
    assert!(ask("ff6.chain", &chain)["no_answer"].as_str().unwrap().starts_with("fight 0"));
    chain["fights"][0]["shifts"] = json!([{"frames": 3, "cost": 100}]);
    assert_eq!(ask("ff6.chain", &chain)["cost"], 116);
}

#[test]
fn an_untested_mixture_of_statuses_is_labelled() {
    let party = json!([{"slot": 0, "speed": 30, "status": ["dead", "sleep"]}]);
    assert_eq!(
        ask("ff6.battle", &first_fight(json!({"frame": 1, "party": party})))["evidence"],
        "assumed"
    );
}

#[test]
fn bad_fights_say_what_to_change() {
    let twice = json!([{"slot": 1, "speed": 30}, {"slot": 1, "speed": 31}]);
    for (change, expected) in [
        (json!({"frame": 61}), "frame: there is no frame 61; the frame counter runs from 1 to 60"),
        (json!({"party": twice}), "party[1].slot: two members are in slot 1; give each"),
        (json!({"battle_sped": 1}), "unknown key `battle_sped`; did you mean `battle_speed`?"),
        (json!({"battle_speed": 7}), "battle_speed: 7 is out of range; use 1 to 6"),
        (json!({"formation": {"types": []}}), "formation.types: the formation allows no type"),
        (
            json!({"formation": {"monster": []}}),
            "formation.monster: unknown key `monster`; did you",
        ),
        (json!({"formation": 2}), "formation: a ROM is needed"),
        (json!({"formation": null, "variants": [{}]}), "variants: a random variant is one of 4"),
        (json!({"veldt": true}), "veldt: `veldt` applies only to a formation taken from a ROM"),
        (json!({"want": ["Tera first"]}), "want[0]: unknown name `tera`; did you mean `Terra`?"),
        (json!({"want": ["(front"]}), "want[0]: a bracket is not closed"),
        (json!({"want": ["not ".repeat(1000)]}), "want[0]: a condition may have at most 100 words"),
    ] {
        let message = refusal("ff6.battle", &first_fight(with(json!({"frame": 1}), change)));
        assert!(message.contains(expected), "{message}");
    }
}
