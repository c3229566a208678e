//! The ROM reader on the original game's tables, against what the game's own code made of them.

use luckwright_ff6::files::rom::Rom;
pub(crate) use luckwright_fixtures::ff6_play::test_image as image;
use serde_json::{Value, json};

use crate::support::{ask, assert_holds, base64, cases, shared, vectors};

fn data(name: &str) -> Vec<u8> {
    std::fs::read(shared("data/ff6").join(name)).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn rom() -> Rom {
    Rom::read(&image()).unwrap()
}

/// The vectors have no names, and list only the immunities that matter.
fn as_in_vectors(mut entity: Value) -> Value {
    let sorted = |names: Vec<&Value>| {
        let mut names: Vec<String> = names.iter().map(ToString::to_string).collect();
        names.sort();
        json!(names)
    };
    let status = list(&entity["status"]).to_vec();
    entity["immune"] =
        sorted(list(&entity["immune"]).iter().filter(|own| status.contains(own)).collect());
    entity["status"] = sorted(status.iter().collect());
    entity["name"] = Value::Null;
    entity
}

fn assert_same_entities(read: &Value, expected: &Value) {
    let tidy =
        |entities: &Value| list(entities).iter().cloned().map(as_in_vectors).collect::<Vec<_>>();
    assert_eq!(tidy(read), tidy(expected));
}

#[test]
#[ignore = "needs ../shared"]
fn the_image_gives_the_formations_of_the_vectors() {
    let (rom, mut checked) = (rom(), 0);
    for case in cases(&vectors("ff6-battle-start")) {
        let input = &case["input"];
        for expected in list(&input["variants"]).iter().chain([&input["formation"]]) {
            let Some(id) = expected["id"].as_u64().filter(|&id| id != 575) else { continue };
            let read = serde_json::to_value(rom.formation(id as u16).unwrap()).unwrap();
            assert_same_entities(&read["monsters"], &expected["monsters"]);
            let all = json!(["front", "back", "pincer", "side"]);
            assert_eq!(&read["types"], expected.get("types").unwrap_or(&all), "formation {id}");
            assert_eq!(read["hide_start_messages"], expected["hide_start_messages"]);
            checked += 1;
        }
    }
    assert!(checked > 500);
}

#[test]
#[ignore = "needs ../shared"]
fn the_image_gives_the_places_of_the_vectors() {
    let (tables, mut checked) = (base64(&rom().extract()), 0);
    for mut case in cases(&vectors("ff6-encounters")) {
        let mut looked_up = 0;
        for leg in case["input"]["legs"].as_array_mut().unwrap() {
            let leg = leg.as_object_mut().unwrap();
            if ["map", "x", "event_pack"].iter().any(|&key| leg.contains_key(key)) {
                leg.retain(|key, _| {
                    !["pack", "rate", "veldt", "random_variant"].contains(&key.as_str())
                });
                looked_up += 1;
            }
        }
        if looked_up > 0 {
            case["input"]["rom_base64"] = tables.clone();
            assert_holds(&ask("ff6.walk", &case["input"]), &case["expect"], &case["input"]["legs"]);
            checked += looked_up;
        }
    }
    assert!(checked > 250);
}

#[test]
#[ignore = "needs ../shared"]
fn the_sample_save_gives_its_parties_and_battles() {
    let expected: Value = serde_json::from_slice(&data("sample-srm.json")).unwrap();
    let files =
        json!({"rom_base64": base64(&rom().extract()), "save_base64": base64(&data("sample.srm"))});
    let read = ask("ff6.save", &files);
    for key in ["last_saved_slot", "sram_seed", "invalid_slots"] {
        assert_eq!(read[key], expected[key]);
    }
    assert_eq!(list(&read["slots"]).len(), 2);
    for (slot, expected) in list(&read["slots"]).iter().zip(list(&expected["slots"])) {
        for key in ["slot", "checksum", "map", "steps", "saved_state", "veldt_formations"] {
            assert_eq!(slot[key], expected[key], "{key}");
        }
        let battle = &expected["battle"];
        assert_same_entities(&slot["party"], &battle["input"]["party"]);
        let mut request = files.clone();
        request["save_slot"] = slot["slot"].clone();
        request["frame"] = battle["input"]["frame"].clone();
        request["formation"] = battle["input"]["formation"]["id"].clone();
        assert_holds(&ask("ff6.battle", &request), &battle["expect"], &slot["slot"]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn what_a_save_gives_a_fight_can_be_spelt_out() {
    let tables = base64(&rom().extract());
    let save = base64(&std::fs::read(shared("data/cases/page/swap.srm")).unwrap());
    // A swap, a guest who replaces the party, and Gau waiting on the Veldt.
    for (formation, veldt) in [(452, false), (485, false), (14, true)] {
        let mut request = json!({"formation": formation, "veldt": veldt, "want": ["front"]});
        request["rom_base64"] = tables.clone();
        request["save_base64"] = save.clone();
        let with_save = ask("ff6.frames", &request);
        let mut spelt = with_save["without_save"].clone();
        spelt["rom_base64"] = tables.clone();
        let without = ask("ff6.frames", &spelt);
        for part in ["/frames", "/odds", "/wanted", "/evidence", "/notes", "/lineups/0/names"] {
            assert_eq!(without.pointer(part).unwrap(), with_save.pointer(part).unwrap(), "{part}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_fights_of_narshe_are_preemptive_when_the_game_has_them_so() {
    let party =
        json!([{"slot": 0, "speed": 33}, {"slot": 1, "speed": 35}, {"slot": 2, "speed": 36}]);
    let tables = base64(&rom().extract());
    let frames = |formation: u16| {
        let request = json!({"rom_base64": tables, "party": party, "formation": formation, "want": ["preemptive"]});
        ask("ff6.frames", &request)["wanted"]["frames"].clone()
    };
    assert_eq!(frames(2), json!([17, 28, 36, 40, 52, 60]));
    assert_eq!(frames(84), json!([16, 27, 35, 39, 51, 59]));
    assert_eq!([frames(41), frames(432)], [json!([]), json!([])]);
}
