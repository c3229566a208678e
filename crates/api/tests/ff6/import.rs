//! Importing encrouter's files.

use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::rules::field::Route;
use luckwright_request::Document;
use serde_json::{Value, json};

use crate::filled_in::rom;
use crate::game_data;
use crate::support::{ask, base64, cases, shared, vectors};

fn import(rom: &Value, file: impl AsRef<[u8]>) -> Value {
    ask("ff6.import", &json!({"file_base64": base64(file.as_ref()), "rom_base64": rom}))
}

/// The route of the reply's TOML, without what the importer adds for people.
fn bare(reply: &Value) -> Value {
    let file = reply["toml"].as_str().unwrap_or_else(|| panic!("{reply}"));
    let mut route = json!(Document::new(file.as_bytes()).unwrap().decode::<Route>().unwrap());
    assert_eq!(route, reply["route"]);
    route
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["title", "names", "costs"].contains(&key.as_str()));
    for leg in route["legs"].as_array_mut().unwrap() {
        leg.as_object_mut().unwrap().remove("name");
    }
    route
}

const FILE: &str = "# Pond\nev 0 2\nrd 0 106\n9 60 12-2\nre xp 30\nwt 0 0.1\n# 9 60 5\n9 C0 3\n9 60! 1\nfc 0 0\n\
                    # River\nlete 0 0\nwt 0 1\nvl 1 5\nreset 0 0\nvl no 6\nvl 1 7\n0 0 0\n";

#[test]
fn each_kind_of_line_becomes_its_legs() {
    let reply = import(&rom(), FILE);
    let pack = [1, 2, 1, 2];
    let stale = json!({"1": {"rate": 1}});
    let expected = json!({
        "veldt_grows": true,
        "veldt_barred": [0, 2],
        "floors": {
            "experience 1": {"at_least": 30, "points": {"1": 20, "2": 17, "3": 0}},
            "battles 2": {"at_least": 1},
            "battles 3": {"at_least": 2},
            "battles 4": {"at_least": 3},
        },
        "legs": [
            {"kind": "event", "pack": [2, 2]},
            {"kind": "event", "pack": [3, 3], "counts_for": ["experience 1"]},
            {"kind": "world", "pack": pack, "rate": 1, "zone": 1, "steps": 10, "max_extra_steps": 64, "counts_for": ["experience 1"]},
            {"kind": "world", "pack": pack, "rate": 0, "zone": 2, "stale": stale, "may_open_menu": true, "steps": 1, "battle_percent": 87},
            {"kind": "world", "pack": pack, "rate": 0, "zone": 2, "stale": stale, "may_open_menu": true, "steps": 2, "max_extra_steps": 64, "battle_percent": 87},
            {"kind": "world", "pack": pack, "rate": 1, "zone": 2, "steps": 1, "battle_percent": 87},
            {"kind": "world", "pack": pack, "rate": 1, "zone": 2, "steps": 0, "max_extra_steps": 256, "battle_percent": 87, "counts_for": ["battles 2"]},
            {"kind": "save", "min_resets": 1, "max_resets": 2, "max_half_resets": 2},
            {"kind": "lete", "pack": [0, 0, 0, 0], "fork": "left", "drift": 10, "max_drift": 255, "max_battles": 2, "battle_percent": 87},
            {"kind": "world", "veldt": true, "rate": 0, "steps": 5, "max_extra_steps": 64},
            {"kind": "save", "min_resets": 1, "max_resets": 5, "max_half_resets": 13},
            {"kind": "world", "veldt": true, "rate": 0, "steps": 6, "max_extra_steps": 256, "counts_for": ["battles 3"]},
            {"kind": "world", "veldt": true, "rate": 0, "steps": 7, "max_extra_steps": 256, "want": [4, 5], "want_after": 1, "counts_for": ["battles 4"]},
        ],
    });
    assert_eq!(bare(&reply), expected);
    let names = [0, 3, 7].map(|leg| reply["route"]["legs"][leg]["name"].as_str().unwrap());
    assert_eq!(names, ["Pond", "Pond #4", "River"]);
    assert!(reply["assumptions"].to_string().contains("any drift from 10 to 255"));
    assert_eq!(reply["route"]["names"]["2"], "Newt, Toad");
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same() {
    let rom = rom();
    let retyped = FILE
        .replace(' ', " \t")
        .replace('\n', " \r\n\r\n")
        .replace("lete", "LETE")
        .replace("12-2", "12–2");
    let utf16: Vec<u8> =
        format!("\u{FEFF}{retyped}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(bare(&import(&rom, utf16)), bare(&import(&rom, FILE)));
}

#[test]
fn a_bad_line_is_named_with_its_cure() {
    let rom = rom();
    for (line, expected) in [
        ("wt 0 -1", "`want`"),
        ("wt 0 nan", "is no weight"),
        ("re gold 5", "use `re xp` or `re num_encounters`"),
        ("re xp 5", "has battles that count"),
        ("39 41 5", "41 is no rate of a field map; use one of 70, 40, 160, 200"),
        ("39 40 5-6", "is no number of steps"),
        ("39 40", "three words, not 2"),
        ("100 40 1", "is no pack"),
        ("rd 0 2f", "from 100 to 1ff"),
        ("ev 0 240", "is no formation"),
        ("fc 0 0", "no ground to pace on"),
        ("version = 1", "begins no kind of line"),
    ] {
        let reply = import(&rom, format!("# a\n\nev 0 1\n{line}"));
        let message = reply["error"]["message"].as_str().unwrap_or_else(|| panic!("{line}"));
        assert!(
            message.starts_with("file_base64: line 4, ") && message.contains(expected),
            "{message}"
        );
    }
    let message = |file: String| import(&rom, file)["error"]["message"].to_string();
    assert!(message("# nothing\n39 41 0".into()).contains("no walk and no battle"));
    assert!(message("vl no 1\nvl 7 1".into()).contains("never met on the Veldt"));
    assert!(message("ev 0 1\n".repeat(2001)).contains("by line 2001"));
    assert!(message("9 60 0\n9 c0 0\n".repeat(99)).contains("over 128 times"));
}

/// The original's tables, with the monsters' experience.
fn original() -> Value {
    let mut image = game_data::image();
    let monsters = std::fs::read(shared("data/ff6-routes/monsters.bin")).unwrap();
    image[0x0F_0000..][..monsters.len()].copy_from_slice(&monsters);
    base64(&Rom::read(&image).unwrap().extract())
}

#[test]
#[ignore = "needs ../shared"]
fn the_sample_gives_its_route() {
    let file = |name: &str| std::fs::read(shared("data/encrouter").join(name)).unwrap();
    let expected: Value = serde_json::from_slice(&file("sample.expected.json")).unwrap();
    assert_eq!(bare(&import(&original(), file("sample.txt"))), expected);
}

#[test]
#[ignore = "needs ../shared"]
fn the_originals_tables_fill_in_what_the_game_gives() {
    let rom = original();
    let legs: Value = (0..576).map(|id| json!({"kind": "event", "pack": [id, id]})).collect();
    let walk = ask("ff6.walk", &json!({"rom_base64": rom, "veldt_grows": true, "legs": legs}));
    let joined = walk["veldt_formations"].as_array().unwrap();
    assert_eq!(joined.len(), 387);
    let real = &cases(&vectors("ff6-real-route"))[0]["input"];
    assert!(
        joined.contains(&404.into())
            && real["veldt_barred"].as_array().unwrap().iter().all(|id| !joined.contains(id))
    );

    for (id, experience) in [(26, 48), (44, 46), (51, 267), (404, 729), (409, 0)] {
        let legs = json!([{"kind": "event", "pack": [id, id]}]);
        let route = json!({"rom_base64": rom, "seed": 0, "costs": {"step": 1, "battle": 1}, "floors": {"a": {"experience": 0}}, "legs": legs});
        assert_eq!(ask("ff6.plan", &route)["floors"]["a"], experience);
    }

    // South from Narshe into zone 18, whose desert adds 96 to danger until the menu, and then 192.
    let step = |y: u8, terrain: &str, menu: bool| json!({"kind": "world", "x": 84, "y": y, "terrain": terrain, "steps": 1, "open_menu": menu});
    let legs = [step(63, "grass", false), step(64, "desert", true), step(65, "desert", false)];
    let walk =
        ask("ff6.walk", &json!({"rom_base64": rom, "seed": 13, "trace": true, "legs": legs}));
    let dangers: Value =
        walk["trace"].as_array().unwrap().iter().map(|roll| roll["danger"].clone()).collect();
    assert_eq!(dangers, json!([96, 192, 384]));
}
