//! Saved games: bare, zipped and on disks.

use std::io::{Cursor, Write};

use luckwright_request::Blob;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixture::{in_play, put, save, slot};
use crate::support::{self, base64, refusal, seeded};
use crate::{ask, disk};

fn file(bytes: &[u8]) -> Value {
    json!({"file_base64": base64(bytes)})
}

fn with(mut request: Value, key: &str, value: impl Into<Value>) -> Value {
    request[key] = value.into();
    request
}

fn set_debug(request: &Value) -> Vec<u8> {
    let copy = ask("rogue.set-debug", request)["output_base64"].take();
    serde_json::from_value::<Blob>(copy).unwrap().into()
}

fn differences(a: &[u8], b: &[u8]) -> Vec<usize> {
    assert_eq!(a.len(), b.len());
    (0..a.len()).filter(|&at| a[at] != b[at]).collect()
}

fn flags(image: &[u8]) -> [Value; 2] {
    let reply = ask("rogue.save", &file(image));
    ["saves", "data_files"].map(|key| reply[key][0]["debug_flag"].clone())
}

#[test]
fn a_save_is_read_bare_padded_or_zipped() {
    let reply = ask("rogue.save", &file(&save()));
    let game = &reply["saves"][0];
    assert_eq!(
        json!([game["name"], game["depth"], game["gold"], game["seed"]]),
        json!(["Rodney", 3, 300, null])
    );
    assert_eq!(json!([game["potions"][13], game["potions"][0]]), json!(["amber", "pink"]));
    assert_eq!(
        json!([game["sticks"][13], game["sticks"][0]]),
        json!(["aluminum wand", "bamboo staff"])
    );
    assert_eq!(game["identified"]["potions"], json!([5]));
    assert_eq!(game["view"][1], "    |8?=/");

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("readme.txt", &b"hello"[..]), ("rogue.sav", &save())] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    assert_eq!(ask("rogue.save", &file(zip.finish().unwrap().get_ref())), reply);
    assert_eq!(ask("rogue.save", &file(&[save(), vec![0x1A; 4]].concat())), reply);
}

#[test]
fn a_cut_off_save_and_a_file_that_is_none_are_refused() {
    for op in ["rogue.save", "rogue.set-debug"] {
        for size in [20, 50, 24_138, 24_187] {
            assert!(
                refusal(op, &file(&save()[..size]))
                    .contains(&format!("cut off at {size} of 24188"))
            );
        }
        for bytes in [&b""[..], b"hello", &[0; 24_188]] {
            assert!(refusal(op, &file(bytes)).contains("not a saved game"));
        }
    }
}

#[test]
fn only_the_flag_changes_in_a_bare_file() {
    for (original, offset) in [(&save()[..], 0x26EE), (&save()[50..], 0x26BC)] {
        let unlocked = set_debug(&file(original));
        assert_eq!((differences(original, &unlocked), unlocked[offset]), (vec![offset], 1));
        assert_eq!(set_debug(&with(file(&unlocked), "clear", true)), original);
    }
}

#[test]
fn the_flag_is_set_on_a_disk_in_the_save_or_in_the_data() {
    let raw = disk::fragmented(&[("ROGUE/rogue.dat", &save()[50..]), ("mygame", &save())], 7);
    assert_eq!(differences(&raw, &set_debug(&file(&raw))).len(), 1);
    // A DMK image is read only if the sector's CRC was renewed too.
    for image in [disk::dmk(&disk::padded(&raw)), disk::vdk(&disk::padded(&raw)), raw] {
        assert_eq!(flags(&set_debug(&file(&image))), [1, 0]);
        let unlocked = set_debug(&with(file(&image), "path", "ROGUE.DAT"));
        assert_eq!(flags(&unlocked), [0, 1]);
        assert_eq!(
            set_debug(&with(with(file(&unlocked), "path", "rogue/rogue.dat"), "clear", true)),
            image
        );
    }
}

#[test]
fn a_disk_with_several_saves_lists_them_and_changes_none_unasked() {
    let image = disk::raw(&[("one", &save()), ("two", &save()), ("cut", &save()[..999])]);
    let reply = ask("rogue.save", &file(&image));
    assert_eq!(
        json!([reply["saves"][0]["path"], reply["saves"][1]["path"]]),
        json!(["one", "two"])
    );
    assert!(reply["notes"][0].as_str().unwrap().starts_with("`cut`: the saved game is cut off"));
    assert!(refusal("rogue.set-debug", &file(&image)).contains("give the path"));
    let two = disk::raw(&[("one", &save()), ("two", &save())]);
    assert!(refusal("rogue.set-debug", &file(&two)).ends_with("give the path of one: one, two"));
    let none = disk::raw(&[("startup", b"echo")]);
    assert_eq!(ask("rogue.save", &file(&none))["saves"], json!([]));
    assert!(refusal("rogue.set-debug", &file(&none)).contains("no saved game"));
}

#[test]
fn a_save_shows_its_character_pack_and_all_of_its_level() {
    let game = ask("rogue.save", &file(&in_play()))["saves"][0].take();
    assert_eq!(
        json!([game["seed"], game["damaged"], game["on_stairs"], game["warnings"]]),
        json!(["retail-cfb7-03", false, true, []])
    );
    assert_eq!(
        game["character"]["summary"],
        "rank 3 (Apprentice), 22 of 25 hit points, strength 16, armor 5, +1,+1 mace, \
         +1 ring of dexterity (right)"
    );
    let line =
        |at: usize| json!(["name", "appearance", "in_use"].map(|key| &game["pack"][at][key]));
    assert_eq!(line(1), json!(["2 potions of healing", "red potion", null]));
    assert_eq!(line(6), json!(["cursed -1 plate mail (armor 7)", null, null]));
    assert_eq!(line(7), json!(["+1,+1 mace", null, "wielded"]));
    assert_eq!(
        game["level"]["view"][2].as_str().unwrap().trim(),
        "|:::::::::\":|       |::::::::|"
    );
    assert_eq!(
        game["level"]["view"][3].as_str().unwrap().trim(),
        "|:::8:::::::/####R##\\::C::~::|"
    );
    assert!(
        game["level"]["things"].to_string().contains("17 hp, asleep, carries potion of poison")
    );
    assert_eq!(game["searching"]["searches_for_a_door"], json!([11, 14, 21]));
}

#[test]
fn nothing_is_predicted_from_a_damaged_save() {
    let to_first = (slot(0) as u16).to_be_bytes();
    let damage: [(usize, &[u8]); 5] = [
        (0x5E1C + 20, &[0x74]),
        (slot(8), &to_first),
        (0x10F9, &[0xFF, 0xFF]),
        (slot(10) + 15, &[15]),
        (slot(11) + 4, &[80]),
    ];
    for (address, bytes) in damage {
        let mut save = in_play();
        put(&mut save, address, bytes);
        let game = ask("rogue.save", &file(&save))["saves"][0].take();
        assert!(game["damaged"] == true && game["warnings"][0].to_string().contains("damaged"));
        let (fight, next) = (ask("rogue.fight", &file(&save)), ask("rogue.next", &file(&save)));
        assert!(fight["no_answer"].is_string() && fight["table"] == json!([]));
        assert!(next["no_answer"].is_string() && next["levels"] == json!([]));
    }
}

#[test]
fn a_build_that_cannot_restore_is_named_wherever_its_save_is_used() {
    // The first kind has the last colour in use, pink.
    let before_pink =
        "amber aquamarine black blue brown clear crimson cyan gold green grey magenta orange ";
    for (names, cannot) in [(0xF235, true), (0xF25F, true), (0xF267, false)] {
        let mut bytes = save();
        put(&mut bytes, 0x077D, &((names + before_pink.len()) as u16).to_be_bytes());
        let read_save = with(file(&bytes), "op", "read_save");
        let uses = ["save", "set-debug", "fight", "next"].map(|op| (op, file(&bytes)));
        for (op, request) in
            uses.into_iter().chain([("rng", read_save.clone()), ("play", read_save)])
        {
            let reply = ask(&format!("rogue.{op}"), &request).to_string();
            assert_eq!(reply.contains("cannot restore"), cannot, "{op}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_bytes_in_the_slots_or_the_character_stop_an_answer(
        edits in prop::collection::vec(
            (prop_oneof![slot(0)..slot(14), 0x10DE..0x10FBusize, 0x0D90..0x0DB9usize], any::<u8>()),
            1..4,
        ),
    ) {
        let mut bytes = in_play();
        edits.into_iter().for_each(|(address, byte)| put(&mut bytes, address, &[byte]));
        let damaged = ask("rogue.save", &file(&bytes))["saves"][0]["damaged"].take();
        let next = ask("rogue.next", &with(file(&bytes), "second", 0));
        prop_assert!(damaged == false || next["no_answer"].is_string());
        let fight = support::ask("rogue.fight", &with(file(&bytes), "monster", "bat"));
        prop_assert!(fight["verdict"].is_string() || fight["error"]["key"].is_string());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_mutated_save_is_read_whole_or_called_damaged(
        address in prop_oneof![0x05FE..0x07EDusize, 0x4A02..0x4A85usize, 0x10DC..0x10DEusize],
        byte: u8,
    ) {
        let mut bytes = save();
        bytes[50 + address] = byte;
        let reply = support::ask("rogue.save", &file(&bytes));
        match reply["error"]["message"].as_str() {
            None => prop_assert_eq!(reply["saves"][0]["identities"].as_array().unwrap().len(), 57),
            Some(message) => prop_assert!(message.contains("damaged"), "{message}"),
        }
    }
}
