//! Saves and states in every form that an emulator leaves them.

use luckwright_fixtures::wrappers::{self, WRAPPERS};
use luckwright_fixtures::{ff6_hack as hack, ff6_live as game};
use serde_json::{Value, json};

use crate::support::{ask, base64, shared};

fn walk(key: &str, file: &[u8]) -> Value {
    let legs = json!([{"kind": "field", "rate": 0, "pack": [1, 1, 1, 1], "steps": 0}]);
    ask("ff6.walk", &json!({key: base64(file), "legs": legs}))
}

fn save(file: &[u8]) -> Value {
    ask("ff6.save", &json!({"save_base64": base64(file)}))
}

#[track_caller]
fn assert_refused(reply: &Value, words: &str) {
    let message = reply["error"]["message"].as_str().unwrap_or_default();
    assert!(message.contains(words), "no {words:?} in {reply}");
}

#[test]
fn a_save_reads_the_same_in_every_wrapper() {
    for (name, wrap) in WRAPPERS {
        let read = save(&wrap(&hack::save()));
        assert_eq!(read["sram_seed"], 255, "{name}: {read}");
        assert_eq!(read["slots"][0]["saved_state"]["danger"], 448, "{name}");
    }
}

#[test]
fn a_changed_or_cut_wrapper_is_refused_or_gives_the_same_save() {
    let sound = save(&hack::save());
    // RZIP 2 is left out: the made-up frames have no checksum.
    for wrap in [wrappers::gzip, |file: &[u8]| wrappers::rzip(1, file), WRAPPERS[4].1] {
        let file = wrap(&hack::save());
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 0x21;
            for reply in [save(&changed), save(&file[..at])] {
                assert!(reply == sound || reply["error"].is_object(), "{at}: {reply}");
            }
        }
    }
}

#[test]
fn either_key_takes_a_state_or_a_dump() {
    let ram = game::ram().load(99, 1234).0.clone();
    let states = wrappers::states(&ram, &hack::save());
    let wrapped = WRAPPERS.map(|(name, wrap)| (name, wrap(&ram)));
    let packed = [("RZIP 2 state", wrappers::rzip(2, &states[1].1))];
    for (name, file) in states.iter().chain(&wrapped).chain(&packed) {
        for key in ["save_base64", "work_ram_base64"] {
            let state = &walk(key, file)["state"];
            assert_eq!(
                (&state["step_index"], &state["danger"]),
                (&json!(99), &json!(1234)),
                "{name}"
            );
        }
    }
    let resets = ask("ff6.resets", &json!({"save_base64": base64(&states[0].1), "to": [99 + 14]}));
    assert_eq!(resets["ways"][0]["resets"], 1);
    let live = ask("ff6.live", &json!({"work_ram_base64": base64(&states[3].1)}));
    assert_eq!(live["state"]["danger"], 1234);
}

#[test]
fn a_state_holds_its_cartridges_save() {
    for (name, state) in wrappers::states(&game::ram().0, &hack::save()) {
        assert_eq!(save(&state)["sram_seed"], 255, "{name}");
    }
    assert_refused(&save(&wrappers::snes9x(&game::ram().0, &[])), "its cartridge holds none");
}

#[test]
fn a_dump_is_not_mistaken_for_a_wrapper_or_a_padded_save_for_a_dump() {
    for magic in [&b"\x1F\x8B\x08"[..], b"RTN5", b"BST1", b"PK\x03\x04"] {
        assert_eq!(walk("save_base64", &game::ram().set(0, magic).0)["state"]["step_index"], 13);
    }
    let mut padded = hack::save();
    padded.resize(128 << 10, 0xFF);
    assert_eq!(walk("save_base64", &padded)["state"]["danger"], 448);
    assert_refused(&walk("work_ram_base64", &padded), "own save file");
}

#[test]
fn another_games_state_is_refused_by_every_question() {
    let mut lucky = vec![0; 128 << 10];
    lucky[0x021E] = 9;
    for ram in [vec![0; 128 << 10], vec![0x55; 128 << 10], vec![1; 128 << 10], lucky] {
        let state = base64(&wrappers::snes9x(&ram, &[]));
        let monsters = json!({"monsters": [{"slot": 0, "speed": 30}]});
        for (op, request) in [
            ("ff6.walk", json!({"legs": []})),
            ("ff6.plan", json!({"legs": [], "costs": {"step": 1, "battle": 9}})),
            ("ff6.battle", json!({"frame": 1, "formation": monsters})),
            ("ff6.resets", json!({"to": [1]})),
            ("ff6.lete", json!({})),
        ] {
            for key in ["save_base64", "work_ram_base64"] {
                let mut request = request.clone();
                request[key] = state.clone();
                assert_refused(&ask(op, &request), "not FF6 in play");
            }
        }
    }
}

#[test]
fn a_state_from_before_the_load_is_refused_and_one_from_the_menu_is_doubted() {
    // The menu's bank, and which menu it is.
    let in_menu = |kind| game::ram().set(0x1503, &[0xC3]).set(0x0200, &[kind]).0.clone();
    assert_refused(&walk("save_base64", &in_menu(2)), "title or the load screen");
    assert!(walk("work_ram_base64", &in_menu(0))["notes"].to_string().contains("save screen"));
}

#[test]
fn a_fight_needs_somebody_in_the_states_party() {
    let ram = base64(&game::ram().set(0x1850, &[0; 16]).0);
    let rom = base64(&game::rom().0);
    let fight = json!({"work_ram_base64": ram, "rom_base64": rom, "frame": 1, "formation": 14});
    assert_refused(&ask("ff6.battle", &fight), "nobody is in the party");
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let bizhawk = [("BizState 1.0", &b"3"[..]), ("Core.bin.zst", &game::ram().0)];
    let bsnes = [&b"BST1"[..], &290_000_u32.to_le_bytes(), b"115.1", &[0; 500]].concat();
    for (file, words) in [
        (wrappers::zip(&bizhawk), "choose the WRAM domain"),
        (bsnes, "bsnes 115.1"),
        (b"ZSNES Save State File V143\x1A".to_vec(), "ZSNES"),
        (b"MAMESAVE\x02".to_vec(), "MAME"),
        (wrappers::gzip(b"MDFNSVST"), "Mednafen"),
        (wrappers::mesen(4, 2, true, &[]), "for NES, not the SNES"),
        (wrappers::mesen(8, 0, true, &[]), "Mesen-S"),
        (wrappers::retroarch(b"NST\x1A"), "from a core"),
        (wrappers::rzip(3, b"later"), "version 3"),
        (b"Rar!\x1A\x07\x01\x00".to_vec(), "RAR archive"),
    ] {
        for key in ["save_base64", "work_ram_base64"] {
            let reply = walk(key, &file);
            assert_refused(&reply, words);
            assert!(!reply.to_string().contains("damaged"), "{reply}");
        }
    }
    let mut expanded = hack::save();
    expanded.splice(0x1FF0..0x1FF0, [0; 0x6000]);
    assert_refused(&save(&expanded), "expanded layout");
}

#[test]
fn a_zip_of_several_offers_them_and_a_request_names_one() {
    let mut other = hack::save();
    other[0x1FF1] = 7;
    let zip = wrappers::zip(&[("a.srm", &hack::save()), ("note", b"hi"), ("old/b.srm", &other)]);
    let error = &save(&zip)["error"];
    assert_eq!(error["suggestions"], json!(["a.srm", "old/b.srm"]));
    assert_eq!(error["cure"], json!({"set_key": "zip_member"}));
    let named = |name| ask("ff6.save", &json!({"save_base64": base64(&zip), "zip_member": name}));
    assert_eq!(named(json!("old/b.srm"))["sram_seed"], 7);
    assert_eq!(named(json!(["A.SRM"]))["sram_seed"], 255);
    assert_eq!(named(json!("c.srm"))["error"]["key"], "zip_member");
    let plain = json!({"save_base64": base64(&other), "zip_member": "a.srm"});
    assert_refused(&ask("ff6.save", &plain), "no file of the request is a zip");
}

#[test]
#[ignore = "needs ../shared"]
fn files_from_real_programs_are_read() {
    let case = |name: &str| std::fs::read(shared("data/cases").join(name)).unwrap();
    for name in ["retroarch-compressed-save/a.srm", "retron5-save/a.sav"] {
        assert_eq!(save(&case(name))["sram_seed"], 77, "{name}");
    }
    for name in ["rzip-version-1.state", "rzip-version-2.state", "bsnes-mercury-accuracy.zip"] {
        let ram = luckwright_core::snes_state::work_ram(&case(&format!("other-states/{name}")));
        assert_eq!(&ram.unwrap()[0x2000..0x2004], b"LUCK", "{name}");
    }
}
