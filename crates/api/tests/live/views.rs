//! The expected values are those recorded from the game's code for its opening.

use luckwright_ff6::live::Watcher;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::game::{self, Memory, TOWN, WORLD};
use crate::support::{ask, base64, refusal, seeded};

/// Only the tables, which is quicker to send than the ROM.
pub(crate) fn tables(rom: &Memory) -> Value {
    base64(&luckwright_ff6::files::rom::Rom::read(&rom.0).unwrap().extract())
}

fn look(ram: &Memory, mut request: Value) -> Value {
    request["work_ram_base64"] = base64(&ram.0[..0x4000]);
    request["rom_base64"] = tables(&game::rom());
    ask("ff6.live", &request)
}

#[test]
fn without_a_rom_it_gives_the_counters_and_says_what_a_rom_would_add() {
    let mut ram = game::ram();
    ram.set(0x021E, &[37]).set(0x1FA1, &[1, 2, 3, 4, 5]).words(0x1F6E, &[600]);
    let view = ask("ff6.live", &json!({ "work_ram_base64": base64(&ram.0) }));
    assert_eq!(view["frame"], 37);
    assert_eq!(
        view["state"],
        json!({ "step_index": 1, "pack_index": 2, "pack_salt": 3, "step_salt": 4,
                "veldt_index": 5, "danger": 600 })
    );
    assert!(view["notes"][0].as_str().unwrap().starts_with("a ROM would add"));
}

#[test]
fn a_new_game_meets_formation_44_on_step_22_of_the_mine() {
    let view = look(&game::ram(), json!({}));
    let first =
        json!({ "step": 22, "formation": 44, "random_variant": false, "title": "Mole, Miner" });
    assert_eq!(view["battles"][0], first);
    assert_eq!(view["evidence"], "original-code");
}

#[test]
fn a_field_map_offers_only_the_15_frames_in_reach() {
    // With four characters and two monsters, frames 25, 31, 43 and 59 give a preemptive front.
    let mut ram = game::ram();
    ram.set(0x1600 + 37 * 3, &[3]).set(0x1853, &[1 | 3 << 3]).set(0x021E, &[50]);
    let wanted = |ram: &Memory, mut request: Value| {
        request["want"] = json!(["front, preemptive"]);
        let next = look(ram, request)["next"].take();
        let presses = next["presses"].as_array().unwrap();
        assert_eq!((presses.len(), &next["steps"]), (15, &json!(22)));
        let wanted = presses.iter().filter(|press| press["wanted"] == true);
        let wanted = wanted.map(|one| json!([one["counter"], one["last_counter"], one["frame"]]));
        (wanted.collect::<Value>(), next["menu_delay"].clone())
    };
    // At phase 0, 22 steps take 4 + 21 * 16 + 57 frames to the sampling, which is 37 mod 60.
    assert_eq!(wanted(&ram, json!({})).0, json!([[54, 57, 31], [6, 9, 43], [22, 25, 59]]));
    assert_eq!(wanted(&ram, json!({ "offset": 59 })).0, json!([[46, 49, 25]]));
    // At phase 1 the frames are 26, 30 and so on, and one more frame reaches 31.
    assert_eq!(wanted(ram.set(0x47, &[5]), json!({})), (json!([]), json!(1)));
    // With Sprint Shoes it is 4 + 21 * 8 + 49, which is 41 mod 60, unless they are switched off.
    ram.set(0x47, &[0]).set(0x11DF, &[0x20]);
    assert_eq!(wanted(&ram, json!({})).0[0], json!([50, 53, 31]));
    assert_eq!(wanted(ram.set(0x1EB8, &[2]), json!({})).0[0], json!([54, 57, 31]));
}

#[test]
fn nothing_is_predicted_at_the_title_or_in_the_menu() {
    type Change = fn(&mut Memory) -> &mut Memory;
    let changes: [(Change, &str); 5] = [
        (|ram| ram.enter(3).set(0x1503, &[0x7E]), "title"),
        (|ram| ram.set(0x021E, &[0]).words(0x1501, &[0x0182]), "title"),
        (|ram| ram.set(0x1503, &[0xC3]).set(0x0200, &[2]), "load"),
        (|ram| ram.set(0x1503, &[0xC3]), "menu"),
        (|ram| ram.words(0x1F64, &[0]), "loading"),
    ];
    for (change, screen) in changes {
        let view = look(change(&mut game::ram()), json!({}));
        assert_eq!((&view["screen"], &view["warnings"]), (&json!(screen), &json!([])));
        assert_eq!((&view["battles"], &view["next"]), (&json!([]), &Value::Null));
    }
}

#[test]
fn the_save_screens_slots_are_not_the_game_and_only_a_long_stop_is_a_pause() {
    let (mut watcher, mut ram) = (Watcher::new(None, Vec::new(), None).unwrap(), game::ram());
    let played = watcher.see(&ram.0).unwrap();
    ram.load(99, 500).enter(TOWN).set(0x1503, &[0xC3]);
    let mut stand = |ram: &Memory, readings: u32| {
        let views: Vec<_> = (0..readings).map(|_| watcher.see(&ram.0).unwrap()).collect();
        (views[0].clone(), watcher.seems_paused())
    };
    let (saving, is_paused) = stand(&ram, 100);
    assert_eq!((saving.state, saving.map, is_paused), (played.state, played.map, false));
    assert!(stand(&ram, 10).1);
    assert!(!stand(ram.enter(3).set(0x1503, &[0x7E]), 500).1);
}

#[test]
fn a_want_that_does_not_suit_this_battle_is_only_a_note() {
    let view = look(&game::ram(), json!({ "want": ["Dragon first"] }));
    assert_eq!(view["next"]["waits"].as_array().unwrap().len(), 60);
    assert!(view["notes"].to_string().to_lowercase().contains("dragon"), "{}", view["notes"]);
}

#[test]
fn says_why_there_are_no_battles() {
    type Change = fn(&mut Memory) -> &mut Memory;
    let changes: [(Change, &str); 5] = [
        (|ram| ram.enter(TOWN), "steps here start none"),
        (|ram| ram.set(0x11DF, &[2]), "steps here start none"),
        (|ram| ram.set(0x1EB9, &[0x20]), "an event has turned them off"),
        (|ram| ram.enter(2).set(0x1503, &[WORLD]), "the party is on a ride"),
        (|ram| ram.enter(500), "there is no map 500"),
    ];
    for (change, reason) in changes {
        assert_eq!(look(change(&mut game::ram()), json!({}))["no_battles"], reason);
    }
}

#[test]
fn another_game_gets_a_warning_and_no_prediction() {
    for (address, byte) in [(0x021E, 0), (0x021E, 61), (0x1D4D, 6), (0x1A6D, 0x55)] {
        let view = look(game::ram().set(address, &[byte]), json!({}));
        assert!(view["warnings"][0].as_str().unwrap().contains("does not look like FF6"));
        assert_eq!((&view["battles"], &view["next"]), (&json!([]), &Value::Null));
    }
    assert!(refusal("ff6.live", &json!({ "work_ram_base64": "AAAA" })).contains("only 3 bytes"));
}

#[test]
fn no_memory_makes_it_fail() {
    let route = json!({ "costs": { "step": 8, "battle": 900, "reset": 700 }, "legs": [
        { "kind": "field", "steps": 9, "pack": [6, 6, 6, 6], "max_extra_steps": 4, "want": [6] },
        { "kind": "save", "max_resets": 1 },
        { "kind": "veldt", "steps": 20 },
    ]});
    let rom = luckwright_ff6::files::rom::Rom::read(&game::rom().0).unwrap();
    let reading = (any::<u64>(), 1..=60u8, prop::sample::select(&[0xC0, 0xC1, 0xEE][..]), 0..64u16);
    proptest!(seeded(40), |(readings in prop::collection::vec(reading, 1..5))| {
        let mut watcher = Watcher::new(Some(rom.clone()), vec![], None).unwrap();
        watcher.set_route(serde_json::from_value(route.clone()).unwrap()).unwrap();
        for (noise, frame, bank, map) in readings {
            let byte = |address: u64| (noise.wrapping_mul(address * address + 1) >> 40) as u8;
            let mut ram = Memory((0..0x4000).map(byte).collect());
            ram.enter(map).set(0x1503, &[bank]).set(0x021E, &[frame]).words(0x11E0, &[map]);
            ram.set(0x1D4D, &[2]).set(0x1A6D, &[1]);
            let view = watcher.glance(&ram.0, &luckwright_core::Silent).unwrap();
            prop_assert!(view.route.unwrap().plan.is_some());
        }
    });
}

/// A steal at equal levels, with the indexes that give its rare item.
pub(crate) fn rare_steal() -> (Value, Vec<u8>) {
    let target = json!({"level": 5, "steal": {"rare": "rare item", "common": "common item"}});
    let action = json!({"action": "steal", "attacker": {"level": 5}, "target": target});
    let is_rare = |&index: &u8| {
        let mut request = action.clone();
        request["index"] = index.into();
        ask("ff6.action", &request)["steal"] == "rare"
    };
    let indexes: Vec<u8> = (0..=255).filter(is_rare).collect();
    assert_eq!(indexes.len(), 14);
    let mut action = action;
    action["want"] = json!(["rare"]);
    (action, indexes)
}

#[test]
fn in_a_battle_it_gives_the_index_and_the_delay_to_a_wanted_one() {
    let (mut action, rare) = rare_steal();
    let mut ram = game::ram();
    let timed = |ram: &Memory, action: &Value| {
        ask("ff6.live", &json!({"work_ram_base64": base64(&ram.0[..0x4000]), "action": action}))
    };
    assert!(timed(&ram, &action)["action"].is_null());
    ram.set(0x1503, &[game::BATTLE]);
    for (offset, odd_offset) in [(0, 0), (33, 31)] {
        if offset > 0 {
            action["offset"] = offset.into();
        }
        for now in [0_u8, 77, 254] {
            let view = timed(ram.set(0xBE, &[now]), &action);
            let begins = |delay: u8| {
                let confirmed = now.wrapping_add(delay);
                confirmed.wrapping_add(if confirmed % 2 == 0 { offset } else { odd_offset })
            };
            let delay = (0..=255).find(|&delay| rare.contains(&begins(delay))).unwrap();
            assert_eq!(
                (&view["battle_index"], &view["action"]["delay"]),
                (&json!(now), &json!(delay))
            );
            assert_eq!(view["action"]["index"], begins(delay));
            assert_eq!(view["evidence"] == "assumed", offset == 0);
        }
    }
    action["want"] = json!(["crit"]);
    assert!(timed(&ram, &action)["action"]["no_answer"].as_str().unwrap().starts_with("want"));
    let slots = timed(&ram, &json!({"action": "slots"}));
    assert!(slots["error"]["message"].as_str().unwrap().contains("no delay changes it"));
}
