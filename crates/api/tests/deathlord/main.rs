//! The Deathlord operations, spoken in JSON. The vectors are computed from the published formulas
//! by another program; other expected figures are worked by hand beside each test.

use luckwright_fixtures::requests as support;
use serde_json::{Value, json};

const THIEF: &str = "version = 1\n[[members]]\nname = 'Ai'\nrace = 'Dark Elf'\nclass = 'thief'\n\
                     level = 30\nstr = 9\nsiz = 5\ndex = 18\nac = 10\nhas_lock_pick = true\n";

fn ask(name: &str, request: Value) -> Value {
    support::ask(&format!("deathlord.{name}"), &request)
}

fn file(bytes: impl AsRef<[u8]>) -> Value {
    json!({ "file_base64": support::base64(bytes.as_ref()) })
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(support::shared("data/deathlord").join(name)).unwrap()
}

/// The value at `pointer` in each item of a list.
fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn checks_give_all_the_vectors() {
    support::check_vectors("deathlord.check", &support::vectors("deathlord-checks"));
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_sample_container_gives_the_expected_party() {
    let expected: Value = serde_json::from_slice(&sample("sample-party.expected.json")).unwrap();
    for kind in ["-iie.aws.yaml", "-iiplus.aws.yaml", ".dlrl-party.json", ".nib", ".woz"] {
        let reply = ask("party", file(sample(&format!("sample-party{kind}"))));
        let on_disk = matches!(kind, ".nib" | ".woz");
        for key in ["members", "party_size", "party_name", "leader"] {
            let absent = on_disk && matches!(key, "party_name" | "leader");
            assert_eq!(
                &reply[key],
                if absent { &Value::Null } else { &expected[key] },
                "{key} of {kind}"
            );
        }
        // The monk picks best but has no pick, and the Kobito searches best but is dead.
        let jobs = ["lockpick", "lockpick_if_equipped", "smash", "search"];
        assert_eq!(jobs.map(|job| reply["jobs"][0][job]["member"].clone()), [2, 3, 0, 5]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_states_of_another_program_hold_no_party() {
    for name in ["applewin-audit-iie.aws.yaml", "applewin-audit-iiplus-lc.aws.yaml"] {
        let reply = ask("party", file(sample(name)));
        assert_eq!((&reply["container"], &reply["members"]), (&json!("applewin"), &json!([])));
        assert!(reply["no_answer"].as_str().unwrap().contains("holds no party"));
    }
}

#[test]
fn both_sources_are_shown_only_where_they_differ() {
    let readings = |level: u8, dex_factor: Option<u8>, cap: Option<&str>| {
        let request = json!({
            "check": "lockpick", "class": "ninja", "level": level, "dex": 18,
            "dex_factor": dex_factor, "cap": cap,
        });
        let reply = ask("check", request);
        json!([each(&reply["readings"], "/source"), each(&reply["readings"], "/odds/count")])
    };
    assert_eq!(readings(32, None, None), json!([["wiki", "walkthrough"], [242, 14]]));
    assert_eq!(readings(32, Some(2), Some("none")), json!([["walkthrough", "wiki"], [14, 242]]));
    assert_eq!(readings(33, None, None), json!([["wiki"], [242]]));
    // 96 + 18 = 114, and 285 mod 256 = 29.
    let mixed = json!([["custom", "wiki", "walkthrough"], [29, 242, 14]]);
    assert_eq!(readings(32, None, Some("none")), mixed);
}

#[test]
fn an_attack_beyond_the_notes_is_unknown_until_the_user_assumes() {
    let mut request = json!({ "check": "monster-hit", "to_hit": 20, "ac": 7, "roll": 99 });
    let reply = ask("check", request.clone());
    let keys =
        |reply: &Value| json!(["score", "successes", "success", "evidence"].map(|key| &reply[key]));
    assert_eq!(keys(&reply), json!([110, null, null, "assumed"]));
    assert_eq!(each(&reply["readings"], "/odds/count"), json!([250, 19]));
    request["overflow"] = json!("wrap");
    assert_eq!(keys(&ask("check", request)), json!([110, 19, false, "assumed"]));
}

#[test]
fn smashing_has_a_cost_and_relorded_searches_always_succeed() {
    // A score of 26 gives 65/256: 8, 11 and 16 tries, all but the last of them misses.
    let smash = ask("check", json!({ "check": "smash", "str": 13, "siz": 13, "trace": true }));
    assert_eq!(smash["readings"][0]["hp"], json!([14, 20, 30]));
    assert_eq!(each(&smash["trace"], "/value"), json!([26, 65, 65]));
    let search =
        ask("check", json!({ "check": "search", "race": "orc", "relorded": true, "roll": 255 }));
    assert_eq!((&search["successes"], &search["success"]), (&json!(256), &json!(true)));
}

#[test]
fn a_wrong_request_is_refused_at_its_key() {
    let cases = [
        ("check", json!({ "check": "percent", "score": 128 }), "score"),
        ("check", json!({ "check": "percent", "score": 1, "dex_factor": 4 }), "dex_factor"),
        ("check", json!({ "check": "percent", "score": 1, "cary": true }), "cary"),
        ("check", json!({ "check": "search", "race": "elf", "class": "thief" }), "class"),
        ("check", json!({ "check": "lockpick", "class": "thief", "dex": 9 }), "level"),
        (
            "check",
            json!({ "check": "lockpick", "class": "thief", "dex": 9, "level": 100 }),
            "level",
        ),
        ("check", json!({ "check": "monster_hit", "to_hit": 1, "ac": 1, "armor": 9 }), "ac"),
        ("table", json!({ "table": "smash", "class": "thief" }), "class"),
        ("search", json!({ "failed": 501 }), "failed"),
        ("search", json!({ "failed": 1, "prior": 50 }), "prior"),
        ("party", file(vec![0; 0xC000]), "file_base64"),
    ];
    for (name, request, key) in cases {
        assert_eq!(ask(name, request)["error"]["key"], key);
    }
    assert!(support::refusal("deathlord.reroll", &json!({ "race": "elf" })).contains("nothing"));
    assert!(support::refusal("deathlord.party", &json!({})).contains("no members"));
}

#[test]
fn a_typed_party_may_come_as_a_file_or_as_a_replys_members() {
    let reply = ask("party", file(THIEF));
    // The wiki caps 116 at 97; the walkthrough's 110 wraps to 19, below smashing's 35.
    assert_eq!(each(&reply["chances"][0]["lockpick"], "/odds/count"), json!([242, 19]));
    assert_eq!(each(&reply["jobs"], "/quicker"), json!(["pick", "smash"]));
    assert_eq!(ask("party", json!({ "members": reply["members"] })), reply);

    let error = support::refusal("deathlord.party", &file(THIEF.replace("30", "300")));
    assert!(error.contains("line 6, key members[0].level: 300"), "{error}");
}

#[test]
fn a_request_overrides_the_options_of_its_file() {
    let mut request = file(format!("to_hit = 31\nrelorded = true\n{THIEF}"));
    let odds = &ask("party", request.clone())["chances"][0];
    assert_eq!((&odds["monster_hit"], &odds["search"]["count"]), (&Value::Null, &json!(256)));
    request["to_hit"] = json!(0);
    assert_eq!(ask("party", request)["chances"][0]["monster_hit"]["count"], 62);
}

#[test]
fn tables_have_the_published_corners() {
    let ninja = ask("table", json!({ "table": "lockpick", "class": "ninja" }));
    assert_eq!(ninja["grids"][0]["columns"][6], "18");
    assert_eq!(each(&ninja["grids"], "/rows/31/successes/6"), json!([242, 14]));
    assert_eq!(each(&ninja["grids"], "/rows/32/label"), json!(["33+", "33+"]));
    let fighter = ask("table", json!({ "table": "lockpick", "class": "fighter" }));
    assert_eq!(each(&fighter["grids"], "/rows/0/successes/6"), json!([55, 40]));
    assert_eq!(
        ask("table", json!({ "table": "smash" }))["grids"][0]["rows"][18]["successes"][18],
        105
    );
    let search = ask("table", json!({ "table": "search" }));
    assert_eq!(
        each(&search["searchers"], "/threshold"),
        json!([88, 150, 128, 175, 175, 100, 75, 75])
    );
}

#[test]
fn rolls_are_assumed_and_disputed_minimums_are_shown() {
    let reply = ask("reroll", json!({ "race": "human", "class": "samurai" }));
    // STR 11, CON 11 and DEX 13 of 3-18: 8 x 8 x 6 of 16^3. The script adds INT 11.
    assert_eq!(
        (&reply["odds"], &reply["evidence"]),
        (&json!({ "count": 384, "of": 4096 }), &json!("assumed"))
    );
    assert_eq!(each(&reply["rolls"], "/tries"), json!([8, 24, 47]));
    assert_eq!(reply["alternatives"][2]["odds"], json!({ "count": 3072, "of": 65_536 }));

    let level = ask("level-up", json!({ "class": "wizard", "con": 8 }));
    assert_eq!(
        (each(&level["gains"], "/hp"), &level["evidence"]),
        (json!([null, 1, 2, 3]), &json!("assumed"))
    );
}

#[test]
fn requests_take_every_name_of_the_catalog() {
    let catalog = ask("catalog", json!({}));
    for (list, key, other) in [("races", "race", "class"), ("classes", "class", "race")] {
        for entry in catalog[list].as_array().unwrap() {
            let reply = |name: &str| {
                let fixed = if other == "race" { "human" } else { "senshi" };
                ask("reroll", json!({ key: entry[name], other: fixed }))
            };
            assert!(reply("id")["possible"].is_boolean());
            assert_eq!(reply("name"), reply("id"));
            assert_eq!(reply("western_name"), reply("id"));
        }
    }
    assert_eq!(each(&catalog["classes"], "/id").as_array().unwrap().len(), 16);
}
