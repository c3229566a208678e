//! `ff6.record`, against a made-up game and against two recordings of the real one.

use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use luckwright_fixtures::ff6_recording::{BATTLE_FRAMES, Player, short_play};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ask, base64, refusal, seeded, shared};
use crate::{game_data, hack};

fn request(recording: impl AsRef<[u8]>) -> Value {
    json!({"recording_base64": base64(recording.as_ref())})
}

fn record(recording: impl AsRef<[u8]>) -> Value {
    ask("ff6.record", &request(recording))
}

/// Each item with only those keys, a missing one as null.
fn picked(items: &Value, keys: &[&str]) -> Vec<Vec<Value>> {
    let pick = |item: &Value| keys.iter().map(|key| item[key].clone()).collect();
    items.as_array().unwrap_or_else(|| panic!("not a list: {items}")).iter().map(pick).collect()
}

fn legs(reply: &Value) -> Value {
    json!(picked(&reply["legs"], &["kind", "steps"]))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_play_gives_its_legs_and_battles(
        seed: u8,
        moves in prop::collection::vec((1..120_u32, 0..3, any::<u8>()), 1..6),
        stride in 1..=5_usize,
    ) {
        let mut player = Player::new(seed);
        let mut played = vec![json!(["load", null])];
        for (steps, next, seed) in moves {
            player.walk(steps);
            match next {
                0 => player.save(),
                1 => player.scripted_battle(),
                _ => player.reset_and_load(seed),
            }
            played.push(json!(["field", steps]));
            played.push(json!([(["save", "event", "load"][next as usize]), null]));
        }
        let reply = record(player.recording(stride));
        prop_assert_eq!(legs(&reply), json!(played));
        let fought = player.battles.iter().map(|battle| json!([battle.formation, battle.frame]));
        let fought: Value = fought.collect();
        prop_assert_eq!(json!(picked(&reply["battles"], &["formation", "frame"])), fought);
        for battle in reply["battles"].as_array().unwrap() {
            let cost = battle["cost"].as_u64().unwrap();
            prop_assert!(cost.abs_diff(u64::from(BATTLE_FRAMES) + 94) <= 8, "{battle}");
        }
    }
}

#[test]
fn the_route_is_ready_to_plan_for_any_seed() {
    let mut request = request(short_play().recording(1));
    request["rom_base64"] = base64(&hack::rom());
    let reply = ask("ff6.record", &request);
    assert_eq!((&reply["walk_agrees"], &reply["guesses"]), (&json!(true), &json!([])));
    assert_eq!(reply["legs"][3], json!({"kind": "event", "event_pack": 6}));

    let document = luckwright_request::Document::new(reply["toml"].as_str().unwrap().as_bytes());
    let mut route: Value = document.unwrap().decode().unwrap();
    assert_eq!(route, reply["route"]);
    route["rom_base64"] = request["rom_base64"].take();
    let walk = |route: &Value| picked(&ask("ff6.walk", route)["encounters"], &["leg", "step"]);
    assert_eq!(walk(&route), picked(&reply["battles"], &["leg", "step"]));
    assert!(ask("ff6.plan", &route)["cost"].is_u64());
    route["seed"] = 99.into();
    assert_ne!(walk(&route), picked(&reply["battles"], &["leg", "step"]));
}

#[test]
fn a_plan_may_reset_only_after_the_last_load() {
    let mut player = short_play();
    player.reset_and_load(27);
    player.walk(2);
    player.save();
    let legs = picked(&record(player.recording(1))["route"]["legs"], &["kind", "max_resets"]);
    let saves: Vec<_> = legs.into_iter().filter(|leg| leg[0] == "save").collect();
    assert_eq!(json!(saves), json!([["save", null], ["save", null], ["save", 2]]));
}

#[test]
fn another_rom_is_noticed() {
    let mut rom = hack::rom();
    rom[0x0F_5880 + 1] = 3 << 6;
    let mut request = request(short_play().recording(1));
    request["rom_base64"] = base64(&rom);
    let reply = ask("ff6.record", &request);
    assert_eq!(reply["walk_agrees"], false);
    assert!(reply["toml"].as_str().unwrap().contains("From leg 1 a walk"), "{}", reply["toml"]);
}

#[test]
fn a_loaded_state_undoes_or_redoes_the_play() {
    let mut player = Player::new(13);
    player.walk(3);
    let early = player.state();
    player.walk(80);
    player.save();
    let late = player.state();
    player.load_state(&early);
    player.walk(2);
    let reply = record(player.recording(1));
    assert_eq!(legs(&reply), json!([["load", null], ["field", 5]]));
    assert_eq!(reply["battles"], json!([]));
    assert!(reply["toml"].as_str().unwrap().contains("# GUESSED: The game came back"));

    player.load_state(&late);
    player.walk(1);
    let redone = json!([["load", null], ["field", 83], ["save", null], ["field", 1]]);
    assert_eq!(legs(&record(player.recording(1))), redone);
}

#[test]
fn a_state_from_another_game_is_marked() {
    let mut other = Player::new(200);
    other.walk(9);
    let mut player = Player::new(13);
    player.walk(3);
    player.load_state(&other.state());
    player.walk(2);
    let reply = record(player.recording(1));
    assert!(reply["guesses"][0]["text"].as_str().unwrap().contains("outside the recording"));
    assert_eq!(reply["evidence"], "assumed");
}

#[test]
fn a_long_gap_keeps_the_steps_and_marks_the_battles() {
    let mut player = Player::new(13);
    player.walk(2);
    let lost = player.frames.len();
    player.walk(300);
    let found = player.frames.len();
    player.walk(2);
    let unseen = player.frames[lost..found].iter_mut().flat_map(std::mem::take).collect();
    player.frames[found - 1] = unseen;
    let reply = record(player.recording(1));
    assert_eq!(legs(&reply), json!([["load", null], ["field", 304]]));
    assert_eq!(reply["battles"].as_array().unwrap().len(), player.battles.len());
    assert_eq!(
        picked(&reply["battles"], &["step", "frame", "cost"])[0],
        [const { Value::Null }; 3]
    );
    assert!(reply["guesses"][0]["text"].as_str().unwrap().contains("was not seen"));
}

#[test]
fn a_recording_begun_in_play_starts_from_its_counters() {
    let mut player = Player::new(13);
    player.walk(4);
    let before = player.frames.drain(..).flatten().collect();
    player.frames.push(before);
    player.walk(3);
    let reply = record(player.recording(1));
    assert_eq!(legs(&reply), json!([["field", 3]]));
    assert_eq!(reply["route"]["state"]["step_index"], 17);
    assert_eq!(reply["route"]["state"]["danger"], 256);
}

#[test]
fn a_recording_cut_short_gives_what_it_holds() {
    let mut player = Player::new(13);
    player.walk(4);
    let text = player.recording(1);
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    let unwritten = [text.as_bytes(), &[0; 99]].concat();
    for cut in [&text.as_bytes()[..text.len() - 5], &gzip[..gzip.len() - 10], &unwritten] {
        let reply = record(cut);
        assert_eq!(legs(&reply), json!([["load", null], ["field", 4]]));
        assert!(reply["notes"].to_string().contains("cut short"));
    }
}

#[test]
fn a_damaged_recording_is_refused_with_its_line() {
    for line in
        ["{\"021E\":\"3\"}", "{\"+21E\":\"31\"}", "{\"1FFFF\":\"0000\"}", "{\"021E\":", "[]"]
    {
        let message = refusal("ff6.record", &request(format!("{{}}\n\n{line}\n{{}}\n")));
        assert!(message.contains("line 3"), "{message}");
    }
    assert!(refusal("ff6.record", &request("\n")).contains("empty"));
    assert!(record("{}\n")["no_answer"].as_str().unwrap().contains("never seen"));
}

/// Every `stride`th line from `first`, each with the changes of those left out.
fn thinned(recording: &str, first: usize, stride: usize) -> String {
    let mut changes = std::collections::BTreeMap::new();
    let mut lines = String::new();
    for (number, line) in recording.lines().enumerate() {
        for (address, hex) in serde_json::from_str::<serde_json::Map<_, _>>(line).unwrap() {
            let bytes = hex.as_str().unwrap().as_bytes().chunks(2);
            let addresses = usize::from_str_radix(&address, 16).unwrap()..;
            let text = |byte| String::from_utf8_lossy(byte).into_owned();
            changes.extend(addresses.zip(bytes).map(|(at, byte)| (format!("{at:X}"), text(byte))));
        }
        if number % stride == first {
            lines += &format!("{}\n", json!(std::mem::take(&mut changes)));
        }
    }
    lines
}

#[test]
#[ignore = "needs ../shared/data/ff6-play and ../shared/data/ff6"]
fn recordings_of_the_whole_game_give_what_it_ran() {
    const LEG: &[&str] = &["kind", "map", "steps", "sram_seed", "danger", "x", "y", "terrain"];
    const BATTLE: &[&str] = &["leg", "step", "formation", "frame", "battle_type", "map", "fled"];
    let rom = base64(&game_data::image());
    for name in ["opening", "overworld"] {
        let read = |ending| std::fs::read(shared(&format!("data/ff6-play/{name}.{ending}")));
        let truth: Value = serde_json::from_slice(&read("json").unwrap()).unwrap();
        let gzip = read("jsonl.gz").unwrap();
        let mut text = String::new();
        GzDecoder::new(&gzip[..]).read_to_string(&mut text).unwrap();
        let thin = (0..3).map(|first| thinned(&text, first, 3).into_bytes());
        for recording in thin.chain([gzip.clone()]) {
            let reply = record(recording);
            assert_eq!(picked(&reply["legs"], LEG), picked(&truth["legs"], LEG));
            assert_eq!(picked(&reply["battles"], BATTLE), picked(&truth["battles"], BATTLE));
            assert_eq!(reply["state"], truth["state"]);
            let battles = reply["battles"].as_array().unwrap().iter();
            for (battle, ran) in battles.zip(truth["battles"].as_array().unwrap()) {
                let Some(set_off) = ran["set_off_at"].as_u64() else { continue };
                let frames = ran["control_at"].as_u64().unwrap() - set_off - 16;
                assert!(battle["cost"].as_u64().unwrap().abs_diff(frames) <= 8, "{battle}");
            }
        }

        let mut with_rom = request(&gzip);
        with_rom["rom_base64"] = rom.clone();
        let reply = ask("ff6.record", &with_rom);
        assert_eq!(reply["walk_agrees"], true, "{}", reply["notes"]);
        let walk = ask("ff6.walk", &json!({"legs": record(&gzip)["legs"], "rom_base64": rom}));
        assert_eq!(
            picked(&walk["encounters"], &BATTLE[..3]),
            picked(&truth["battles"], &BATTLE[..3])
        );
        assert_eq!(walk["state"], truth["state"]);
    }
}
