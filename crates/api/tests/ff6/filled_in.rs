//! What a route may leave to the ROM, and the warnings about what it says.

use serde_json::{Value, json};

use crate::hack;
use crate::support::{ask, assert_holds, base64, cases, refusal, vectors};
use luckwright_ff6::files::rom::Rom;

/// The made-up hack, where a Newt gives 10 experience and a Toad 7, and formation 2 cannot join
/// the Veldt list. The zone at 64, 64 is the Veldt.
pub(super) fn rom() -> Value {
    let mut image = hack::rom();
    (image[0x0F_0000 + 12], image[0x0F_0000 + 32 + 12]) = (10, 7);
    image[0x0F_5900 + 4 * 2 + 3] = 2;
    image[0x0F_5400 + 4 * 18..][..4].fill(255);
    base64(&Rom::read(&image).unwrap().extract())
}

fn notes(reply: &Value) -> String {
    assert!(reply["error"].is_null(), "{reply}");
    reply["notes"].to_string()
}

#[test]
fn the_walks_of_whole_routes() {
    let cases = cases(&vectors("ff6-routes"));
    let walks: Vec<&Value> = cases.iter().filter(|case| case["op"] == "ff6.walk").collect();
    assert_eq!(walks.len(), 42);
    for (number, case) in walks.into_iter().enumerate() {
        assert_holds(&ask("ff6.walk", &case["input"]), &case["expect"], number);
    }
}

#[test]
fn a_pack_may_be_given_by_its_number() {
    let rom = rom();
    let walk = |legs: Value| ask("ff6.walk", &json!({"seed": 3, "rom_base64": rom, "legs": legs}));
    let spelt_out = walk(json!([
        {"kind": "field", "steps": 200, "rate": 1, "pack": [1, 2, 1, 2]},
        {"kind": "event", "pack": [3, 3]},
        {"kind": "field", "steps": 50, "rate": 3, "pack": [1, 2, 1, 2]},
    ]));
    let numbered = walk(json!([
        {"kind": "field", "steps": 200, "pack": 9},
        {"kind": "event", "pack": 6},
        {"kind": "field", "steps": 50, "rate": 3, "pack": "$09"},
    ]));
    assert!(spelt_out["encounters"].as_array().unwrap().len() > 4);
    assert_eq!(numbered["encounters"], spelt_out["encounters"]);

    let leg = |pack: u16| json!({"legs": [{"kind": "event", "pack": pack}]});
    assert!(refusal("ff6.walk", &leg(6)).starts_with("legs[0].pack: a ROM is needed"));
    assert!(refusal("ff6.walk", &leg(435)).contains("there is no pack 435"));
}

#[test]
fn a_rom_fills_in_zones_only_when_asked() {
    let rom = rom();
    let forest = |x: u8, steps: u32| json!({"kind": "world", "x": x, "y": 64, "terrain": "forest", "steps": steps});
    let placed = json!([forest(32, 2), forest(0, 60), forest(64, 60)]);
    let held = json!({"rate": 1, "pack": [1, 2, 1, 2]});
    let empty = json!({"rate": 0, "pack": [0, 0, 0, 0]});
    let spelt_out = json!([
        {"kind": "world", "steps": 2, "zone": 17, "rate": 1, "pack": [1, 2, 1, 2]},
        {"kind": "world", "steps": 60, "zone": 16, "pack": [0, 0, 0, 0], "stale": {"17": held}},
        {"kind": "veldt", "steps": 60, "zone": 18, "stale": {"17": held, "16": empty}},
    ]);
    let mut differing = 0;
    for seed in (0..256).step_by(16) {
        let walk = |legs: &Value, latch: bool| {
            let route = json!({"seed": seed, "rom_base64": rom, "veldt_formations": [5], "zones_latch": latch, "legs": legs});
            ask("ff6.walk", &route)
        };
        let (latched, unlatched) = (walk(&placed, true), walk(&placed, false));
        assert_eq!(latched["encounters"], walk(&spelt_out, false)["encounters"]);
        assert!(notes(&unlatched).contains("`zones_latch`") && !notes(&latched).contains("zones"));
        let first = unlatched["encounters"].as_array().unwrap().iter().find(|met| met["leg"] == 1);
        assert!(first.is_none_or(|battle| battle["formation"] == 0));
        differing += usize::from(latched["encounters"] != unlatched["encounters"]);
    }
    assert!(differing > 8, "{differing}");

    let mut menu = forest(0, 1);
    menu["open_menu"] = true.into();
    let reply = ask("ff6.walk", &json!({"rom_base64": rom, "legs": [forest(32, 0), menu]}));
    assert_eq!(reply["end"]["latched_zone"], 16);
    assert_eq!(reply["legs"][1]["instruction"], "walk 1; open the menu");

    // The save is on the World of Balance, with its corner latched.
    let mut route = json!({"rom_base64": rom, "save_base64": base64(&hack::save()), "zones_latch": true, "legs": [forest(32, 1)]});
    assert!(notes(&ask("ff6.walk", &route)).contains("set `latched_zone` to 0"));
    route["latched_zone"] = 0.into();
    assert!(!notes(&ask("ff6.walk", &route)).contains("zone"));
    route["legs"] = json!([forest(32, 1), {"kind": "world", "steps": 1, "pack": 9}]);
    assert!(notes(&ask("ff6.walk", &route)).contains("leg 1 (walk) has no position"));
}

#[test]
fn a_rom_bars_formations_from_the_veldt_list() {
    let legs = [1, 2, 3, 6].map(|id| json!({"kind": "event", "pack": [id, id]}));
    let reply = ask(
        "ff6.walk",
        &json!({"rom_base64": rom(), "veldt_grows": true, "veldt_barred": [3], "legs": legs}),
    );
    // 2 has the flag, and 6 has no monster.
    assert_eq!(reply["veldt_formations"], json!([1]));
}

#[test]
fn a_fixed_veldt_list_after_other_battles_is_warned_of() {
    let (fight, veldt) =
        (json!({"kind": "event", "pack": [1, 1]}), json!({"kind": "veldt", "steps": 30}));
    for op in ["ff6.walk", "ff6.walk-odds", "ff6.plan", "ff6.plan-seeds", "ff6.recover"] {
        let warns = |legs: Value, grows: bool| {
            let costs = json!({"step": 1, "battle": 1});
            let route = json!({"seed": 1, "veldt_formations": [5], "veldt_grows": grows, "costs": costs, "legs": legs});
            notes(&ask(op, &route)).contains("`veldt_grows`")
        };
        assert!(warns(json!([fight, veldt]), false), "{op}");
        assert!(
            !warns(json!([veldt, fight]), false) && !warns(json!([fight, veldt]), true),
            "{op}"
        );
    }
}

#[test]
fn experience_over_a_span_of_legs_is_enough() {
    let rom = rom();
    let plan = |floor: Value| {
        let legs = json!([
            {"kind": "event", "pack": [1, 1]},
            {"kind": "event", "pack": [2, 2], "name": "Pond"},
            {"kind": "save"},
            {"kind": "veldt", "steps": 90},
            {"kind": "event", "pack": [5, 5], "name": "Bog"},
            {"kind": "event", "pack": [1, 1]},
        ]);
        let costs = json!({"step": 1, "battle": 1});
        let route = json!({"seed": 1, "rom_base64": rom, "veldt_formations": [1], "costs": costs, "legs": legs, "floors": {"level": floor}});
        ask("ff6.plan", &route)
    };
    // A Newt and a Toad, and then two Toads. The Veldt's Newts give none.
    assert_eq!(plan(json!({"experience": 31, "from": "pond", "to": 4}))["floors"]["level"], 31);
    assert_eq!(plan(json!({"experience": 1}))["floors"]["level"], 71);
    assert_eq!(plan(json!({"at_least": 1, "from": "Bog"}))["floors"]["level"], 2);
    let short = plan(json!({"experience": 32, "from": "Pond", "to": "Bog"}));
    assert_eq!(short["unmet"], json!({"condition": "floor", "floor": "level", "leg": 4}));

    for (floor, expected) in [
        (
            json!({"experience": 1, "from": 4, "to": 1}),
            "floors.level.to: leg 1 (Pond) comes before",
        ),
        (json!({"experience": 1, "from": "Pnod"}), "did you mean `Pond`?"),
        (json!({"experience": 1, "from": 3, "to": 3}), "which gives no experience"),
        (json!({"experience": 1, "at_least": 1}), "stands in place of"),
        (json!({"from": 0}), "the key `at_least` is missing"),
    ] {
        let error = plan(floor)["error"].to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn holding_down_gives_each_seed_its_measured_drift() {
    let ride = |seed: u8, mut leg: Value| {
        leg["kind"] = "lete".into();
        ask("ff6.walk", &json!({"seed": seed, "legs": [leg]}))
    };
    // From the measurements on Snes9x.
    for (shoes, seed, drift) in [
        ("sprint_shoes", 242, 12),
        ("sprint_shoes", 29, 20),
        ("no_sprint_shoes", 6, 38),
        ("no_sprint_shoes", 255, 23),
    ] {
        let held = ride(seed, json!({"hold_down": shoes}));
        assert_eq!(held["encounters"], ride(seed, json!({"drift": drift}))["encounters"]);
        let river = ask("ff6.lete", &json!({"seed": seed, "hold_down": shoes}));
        assert_eq!(river["boarding"], seed.wrapping_add(drift));
        assert_eq!(river["rides"][1]["battles"], held["encounters"].as_array().unwrap().len());
    }
    // The seeds that board at 25, 26, 45, 46 or 47.
    let best = ask("ff6.lete", &json!({"hold_down": "sprint_shoes"}));
    assert_eq!(
        (&best["best_seeds"], &best["best_seed_battles"]),
        (&json!([12, 31, 32, 33, 34, 35, 37]), &json!(2))
    );

    let blocked = ride(167, json!({"hold_down": "sprint_shoes"}));
    assert!(blocked["error"]["message"].as_str().unwrap().contains("does not get the party out"));
    assert!(
        ask("ff6.lete", &json!({"seed": 27, "hold_down": "no_sprint_shoes"}))["no_answer"]
            .is_string()
    );
    assert_eq!(
        ride(1, json!({"hold_down": "sprint_shoes", "drift": 1}))["error"]["key"],
        "legs[0].hold_down"
    );

    let legs = json!([{"kind": "save"}, {"kind": "lete", "hold_down": "no_sprint_shoes"}]);
    let odds = ask("ff6.walk-odds", &json!({"legs": legs}));
    assert_eq!(
        (&odds["unfinished"], &odds["battles"][0]["odds"]["count"]),
        (&json!([27, 167]), &json!(254))
    );
    assert!(notes(&odds).contains("only straight after a load"));
}

#[test]
fn a_seed_that_hangs_the_game_fits_no_account() {
    let veldt = json!({"kind": "veldt", "steps": 20});
    let route = json!({"veldt_grows": true, "legs": [veldt]});
    let hanging = ask("ff6.walk-odds", &route)["unfinished"].as_array().unwrap().clone();
    let fitting = ask("ff6.recover", &route)["seeds"].as_array().unwrap().clone();
    assert!(!hanging.is_empty() && hanging.len() + fitting.len() == 256);
    assert!(fitting.iter().all(|seed| !hanging.contains(seed)));

    let always = json!({"veldt_grows": true, "legs": [{"kind": "veldt", "steps": 900}]});
    for op in ["ff6.walk-odds", "ff6.recover"] {
        assert!(refusal(op, &always).contains("the Veldt list is empty"), "{op}");
    }
}

#[test]
fn places_with_the_same_battles_are_one_group() {
    let mut image = hack::rom();
    for zone in 20..30 {
        (image[0x0F_5400 + 4 * zone + 1], image[0x0F_5800 + zone]) = (9, 1 << 4);
    }
    let rom = base64(&Rom::read(&image).unwrap().extract());
    let reply = ask("ff6.places", &json!({"rom_base64": rom, "text": "1x Toad;"}));
    let groups = reply["groups"].as_array().unwrap();
    let rows: Value =
        groups.iter().map(|group| json!([group["keys"], group["found_in"]])).collect();
    let expected = json!([
        [["map = 7"], "map 7"],
        [["pack = [1, 2, 1, 2]", "rate = 1"], "Balance: forest in 11 zones"]
    ]);
    assert_eq!(rows, expected);

    let walk = |leg: &Value| {
        let mut leg = leg.clone();
        leg["steps"] = 300.into();
        ask("ff6.walk", &json!({"rom_base64": rom, "seed": 9, "legs": [leg]}))["encounters"]
            .as_array()
            .unwrap()
            .clone()
    };
    for group in groups {
        for place in group["places"].as_array().unwrap() {
            assert_eq!(
                walk(&reply["places"][place.as_u64().unwrap() as usize]["leg"]),
                walk(&group["leg"])
            );
        }
    }
}
