//! Reading ROMs and saves, on a made-up hack whose contents `hack.rs` states.

use std::io::Write;

use luckwright_ff6::files::rom::Rom;
use serde_json::{Value, json};

use crate::hack;
use crate::support::{ask, base64, refusal};

/// The hack's tables, which travel faster than the whole image.
fn tables() -> Value {
    base64(&Rom::read(&hack::rom()).unwrap().extract())
}

fn request(mut keys: Value) -> Value {
    keys["rom_base64"] = tables();
    keys["frame"] = 1.into();
    keys
}

fn lineup(keys: Value) -> Value {
    let reply = ask("ff6.battle", &request(keys));
    assert!(reply["error"].is_null(), "{reply}");
    reply["lineup"].clone()
}

fn pair() -> Value {
    json!([{"name": "Locke", "slot": 0, "speed": 40, "status": ["dead"]}, {"name": "Celes", "slot": 2, "speed": 34}])
}

#[test]
fn a_header_or_a_zip_changes_nothing() {
    let headered = [vec![0xEE; 512], hack::rom()].concat();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in [("notes.sfc", b"not a ROM".as_slice()), ("game.txt", &headered)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    let plain = Rom::read(&hack::rom()).unwrap();
    assert!(plain.note().unwrap().contains("no known release"));
    for file in [headered, zip.finish().unwrap().into_inner()] {
        assert_eq!(Rom::read(&file).unwrap().extract(), plain.extract());
    }
}

#[test]
fn a_hacks_own_table_and_weights_are_used() {
    let mut image = hack::rom();
    image[0xFD00..0xFE00].iter_mut().zip(0..=255).for_each(|(byte, index)| *byte = index);
    image[0x02_5279..][..4].copy_from_slice(&[0, 200, 0, 0]);
    let keys = json!({"rom_base64": base64(&Rom::read(&image).unwrap().extract()), "frame": 1, "party": pair(), "formation": 1});
    let reply = ask("ff6.battle", &keys);
    assert_eq!(reply["timers"], json!([14, 13, 12, 11, 10, 9, 8, 7, 6, 5]));
    assert_eq!(reply["battle_type"], "pincer");
}

#[test]
fn other_files_are_refused_by_cause() {
    let refused = |change: fn(&mut Vec<u8>)| {
        let mut image = hack::rom();
        change(&mut image);
        Rom::read(&image).unwrap_err().to_string()
    };
    assert!(refused(|image| image.truncate(1 << 20)).contains("the game has 3 MiB"));
    assert!(refused(|image| image[0xFD00] = 0).contains("the random table is not at"));
    assert!(
        refused(|image| image[0xFFC0..][..15].copy_from_slice(b"FINAL FANTASY 6"))
            .contains("Japanese")
    );
}

#[test]
fn formations_go_by_name() {
    assert_eq!(lineup(json!({"party": pair(), "formation": "toad, NEWT"}))["formation"]["id"], 2);
    assert_eq!(lineup(json!({"party": pair(), "formation": "Newt x2"}))["formation"]["id"], 1);
    let refused =
        |name: &str| refusal("ff6.battle", &request(json!({"party": pair(), "formation": name})));
    assert!(refused("Newt").contains("did you mean 1 (Newt x2: any type) or 2"));
    assert!(refused("Tode, Orge").contains("unknown monster"));
    let found = ask("ff6.formations", &json!({"rom_base64": tables(), "text": "toa"}));
    assert!(
        found["formations"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| &found["formation"]["id"])
            .eq(&[2, 4, 5])
    );
}

#[test]
fn a_save_gives_the_party_and_its_guests() {
    let reply =
        ask("ff6.battle", &request(json!({"save_base64": base64(&hack::save()), "formation": 4})));
    assert_eq!(reply["battle_speed"], 5);
    let [sabin, ann] = &reply["lineup"]["party"].as_array().unwrap()[..] else { panic!("{reply}") };
    assert_eq!(
        (&sabin["slot"], &sabin["speed"], &sabin["enemy"]),
        (&json!(0), &json!(44), &json!(true))
    );
    assert!(sabin["status"].is_null(), "a guest is cured");
    assert_eq!(
        (&ann["name"], &ann["speed"], &ann["gale_hairpin"]),
        (&json!("Ann"), &json!(33), &json!(true))
    );
    assert_eq!(ann["status"], json!(["haste"]), "a weapon gives no status");
}

#[test]
fn a_guest_is_never_guessed() {
    let message = refusal("ff6.battle", &request(json!({"party": pair(), "formation": 4})));
    assert!(message.contains("brings in Sabin as a guest, whose speed is not known"), "{message}");
    let given = lineup(
        json!({"party": pair(), "formation": 4, "guests": [{"actor": "sabin", "speed": 9}]}),
    );
    assert_eq!(given["names"][1], "Sabin");
}

#[test]
fn gau_waits_on_the_veldt_until_he_joins() {
    let party = |joined: bool| {
        let guests = json!([{"actor": "Gau", "speed": 38}]);
        let keys = json!({"party": pair(), "formation": 1, "veldt": true, "gau_joined": joined, "guests": guests});
        lineup(keys)["party"].clone()
    };
    assert_eq!(
        party(false)[1],
        json!({"slot": 1, "speed": 38, "enemy": true, "hidden": true, "actor": 11})
    );
    assert_eq!(party(true).as_array().unwrap().len(), 2);
    let unknown = request(json!({"party": pair(), "formation": 1, "veldt": true}));
    assert_eq!(ask("ff6.battle", &unknown)["evidence"], "assumed");
}

#[test]
fn swaps_variants_and_the_colosseum() {
    let id = |swaps: u8| {
        lineup(json!({"party": pair(), "formation": 5, "swaps": swaps}))["formation"]["id"].clone()
    };
    assert_eq!([id(1), id(2)], [3, 5]);
    // The first byte of frame 1 is 91, which leaves 3.
    assert_eq!(
        lineup(json!({"party": pair(), "formation": 0, "random_variant": true}))["formation"]["id"],
        3
    );

    let duel =
        lineup(json!({"party": pair(), "formation": 575, "fighter": "locke", "opponent": "ogre"}));
    assert_eq!(duel["party"], json!([{"name": "Locke", "slot": 0, "speed": 40, "actor": 1}]));
    assert_eq!(duel["formation"]["monsters"][0]["first_strike"], true);
    let message = refusal("ff6.battle", &request(json!({"party": pair(), "formation": 575})));
    assert!(message.contains("name the monster as `opponent`"), "{message}");
}

#[test]
fn a_bad_checksum_is_named() {
    let mut save = hack::save();
    save[100] ^= 1;
    let message =
        refusal("ff6.battle", &request(json!({"save_base64": base64(&save), "formation": 1})));
    assert!(message.starts_with("save_base64: save slot 1 has a bad checksum"), "{message}");
}

#[test]
fn the_census_counts_each_formation() {
    let party = (0..4).map(|slot| json!({"slot": slot, "speed": 30})).collect::<Vec<_>>();
    let census = ask("ff6.census", &json!({"rom_base64": tables(), "party": party}));
    // Four against two, as recorded from the game; the Ogre allows only front, and strikes first.
    assert_eq!(census["formations"][1]["frames"], json!([47, 4, 2, 4, 2, 1]));
    assert_eq!(census["formations"][3]["frames"], json!([60, null, null, null, null, null]));
    assert_eq!(census["formations"].as_array().unwrap().len(), 576);
}

#[test]
fn places_lead_to_legs_and_a_save_to_a_start() {
    let found = ask("ff6.places", &json!({"rom_base64": tables(), "text": "newt, toad"}));
    let legs: Vec<&Value> =
        found["places"].as_array().unwrap().iter().map(|place| &place["leg"]).collect();
    let forest =
        json!({"kind": "world", "world": "balance", "x": 32, "y": 64, "terrain": "forest"});
    assert_eq!(legs, [&json!({"kind": "field", "map": 7}), &forest]);

    let walk = |legs: Value| {
        let reply = ask(
            "ff6.walk",
            &json!({"rom_base64": tables(), "save_base64": base64(&hack::save()), "legs": legs}),
        );
        assert_eq!(
            (&reply["start"]["seed"], &reply["start"]["state"]["danger"]),
            (&json!(13), &json!(448))
        );
        reply["encounters"].clone()
    };
    let by_place = walk(json!([
        {"kind": "field", "map": 7, "steps": 90},
        {"kind": "field", "map": 8, "steps": 500},
        {"kind": "world", "x": 63, "y": 95, "terrain": "Forest", "steps": 90},
        {"kind": "scripted", "event_pack": 6},
    ]));
    let spelt_out = walk(json!([
        {"kind": "field", "rate": 1, "pack": [1, 2, 1, 2], "steps": 90},
        {"kind": "save"},
        {"kind": "world", "rate": 1, "pack": ["Newt x2", "Newt, Toad", 1, 2], "steps": 90},
        {"kind": "event", "pack": ["Ogre", 3]},
    ]));
    assert!(by_place.as_array().unwrap().len() > 3);
    assert_eq!(by_place, spelt_out);
}

#[test]
fn an_extract_of_the_first_release_still_opens() {
    // Its mark, the CRC32 and the twenty tables up to the maps.
    const RELEASED_BYTES: usize = 24 + 4 + 53_747;
    let mut image = hack::rom();
    image[0x12_B301] = 0x80;
    let whole = Rom::read(&image).unwrap().extract();
    assert!(Rom::read(&whole).unwrap().has_action_tables());
    let released = Rom::read(&whole[..RELEASED_BYTES]).unwrap();
    assert!(!released.has_action_tables());
    assert_eq!(released.formation(2).unwrap().title(), "Newt, Toad");
    assert_eq!(released.extract(), whole[..RELEASED_BYTES]);
    for cut in [RELEASED_BYTES - 1, RELEASED_BYTES + 1] {
        assert!(Rom::read(&whole[..cut]).unwrap_err().to_string().contains("damaged extract"));
    }
}
