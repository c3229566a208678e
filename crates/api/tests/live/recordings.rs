//! Two recordings of the whole game, against what its own routines did in them.

use luckwright_core::Silent;
use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::live::{Checked, Screen, Verdict, Watcher};
use luckwright_fixtures::ff6_play::{frames, in_play, test_image, truth};
use serde_json::{Value, json};

use crate::support::{ask, base64, shared};

const RECORDINGS: [&str; 2] = ["opening", "overworld"];

#[test]
#[ignore = "needs ../shared"]
fn each_event_shows_its_screen() {
    for name in RECORDINGS {
        let screens: Vec<Screen> = frames(name).map(|ram| Screen::of(&ram)).collect();
        assert!(!screens.contains(&Screen::Unknown));
        for event in truth(name)["events"].as_array().unwrap() {
            let expected: &[Screen] = match event["what"].as_str().unwrap() {
                "power_on" | "reset" | "half_reset" => &[Screen::Title],
                "load_screen" => &[Screen::Load],
                "load" | "new_game" => &[Screen::Loading],
                "menu" | "save" => &[Screen::Menu],
                "naming" => &[Screen::Naming],
                _ => &[Screen::Field, Screen::World],
            };
            let screen = screens[event["at"].as_u64().unwrap() as usize];
            assert!(expected.contains(&screen), "{name}: {screen:?} at {event}");
        }
        let leaves_title = |pair: &&[Screen]| pair[0] == Screen::Title && pair[1] != Screen::Title;
        assert!(screens.windows(2).filter(leaves_title).all(|pair| pair[1] == Screen::Load));
    }
}

fn watcher() -> Watcher {
    Watcher::new(Rom::read(&test_image()).ok(), Vec::new(), None).unwrap()
}

/// Shows a watcher one frame in so many, and gives the battles that it checked.
fn replay(name: &str, every: usize) -> Vec<Checked> {
    let (mut watcher, in_play, battles) = (watcher(), in_play(name), truth(name)["battles"].take());
    let steps: Vec<u8> = frames(name).map(|ram| ram[0x1866]).collect();
    // Each random battle's frame, from the press that began the unbroken walk into it.
    let approach = |battle: &Value| {
        let set_off = battle["set_off_at"].as_u64()? as usize;
        let in_stride = (0..).map(|back| set_off - 16 * back);
        let first = in_stride.take_while(|&at| steps[at] != steps[at - 1]).last()?;
        // The steps before the last three may be on another terrain, or not roll.
        Some((first.max(set_off - 32) - 1..set_off + 16, battle["frame"].clone()))
    };
    let approaches: Vec<_> = battles.as_array().unwrap().iter().filter_map(approach).collect();
    assert_eq!(approaches.len(), 3);
    let (mut checks, mut played): (Vec<Checked>, _) = (Vec::new(), None);
    for (at, ram) in frames(name).enumerate().step_by(every) {
        let view = watcher.see(&ram).unwrap();
        assert!(!watcher.seems_paused() && view.warnings.is_empty(), "{name} {at}");
        assert!(in_play[at] || (view.battles.is_empty() && view.next.is_none()), "{name} {at}");
        let game = (view.state, view.map, view.steps);
        if view.screen == Screen::Menu {
            assert_eq!(Some(game), played, "{name} {at}");
        }
        played = Some(game);
        if let Some((_, frame)) = approaches.iter().find(|(frames, _)| frames.contains(&at)) {
            assert_eq!(view.next.as_ref().unwrap().waits[0].frame.get(), *frame, "{name} {at}");
        }
        checks
            .extend(view.checks.first().filter(|new| new.number as usize > checks.len()).cloned());
    }
    checks
}

#[test]
#[ignore = "needs ../shared"]
fn the_watcher_never_pauses_nor_predicts_outside_play_and_reads_each_battle() {
    for (name, every) in [("opening", 3), ("overworld", 1)] {
        let (checks, battles) = (replay(name, every), truth(name)["battles"].take());
        assert_eq!(checks.len(), battles.as_array().unwrap().len());
        for (check, battle) in checks.iter().zip(battles.as_array().unwrap()) {
            assert_eq!(check.result.verdict, Verdict::Fits, "{check:?}");
            assert_eq!(json!(check.result.frames), json!([battle["frame"]]));
            for key in ["formation", "frame", "battle_type", "preemptive", "atb", "vigor"] {
                assert_eq!(json!(check.seen)[key], battle[key], "{key} of {battle}");
            }
            let offset = if name == "opening" { vec![57] } else { vec![50] };
            assert_eq!(check.offsets, if battle["step"].is_null() { Vec::new() } else { offset });
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn one_reading_from_any_part_of_a_battle_is_no_mismatch() {
    for name in RECORDINGS {
        let (mut watcher, mut last) = (watcher(), Vec::new());
        for (at, ram) in frames(name).enumerate().filter(|(_, ram)| ram[0x1503] == 0xC1) {
            // The gauges count only until the first tick.
            let gauges = if ram[0x3A3E..0x3A40] == [0, 0] { &ram[0x3218..0x322C] } else { &[] };
            let compared = [&ram[0xB0..0xB1], &ram[0x1600..0x2020], &ram[0x3B34..0x3B40], gauges];
            if std::mem::replace(&mut last, compared.concat()) != last {
                let view = watcher.glance(&ram, &Silent).unwrap();
                assert_eq!(view.mismatches, 0, "{name} {at}: {:?}", view.checks[0].text);
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_saves_that_the_game_wrote_are_read() {
    let read = |name: &str| std::fs::read(shared("data/ff6-play").join(name)).unwrap();
    let saves: Value = serde_json::from_slice(&read("saves.json")).unwrap();
    let tables = base64(&Rom::read(&test_image()).unwrap().extract());
    for (name, expected) in saves.as_object().unwrap() {
        let save =
            ask("ff6.save", &json!({"save_base64": base64(&read(name)), "rom_base64": tables}));
        let keys = [
            ("sram_seed", "sram_seed"),
            ("next_seed", "seed_after_load"),
            ("last_saved_slot", "last_slot"),
        ];
        for (ours, theirs) in keys {
            assert_eq!(save[ours], expected[theirs], "{name}: {ours}");
        }
        let mut slots = save["slots"].as_array().unwrap().iter();
        for expected in expected["slots"].as_array().unwrap().iter().filter(|slot| !slot.is_null())
        {
            let slot = slots.next().unwrap();
            for key in ["map", "x", "y", "steps", "battle_speed"] {
                assert_eq!(slot[key], expected[key], "{name}: {key}");
            }
            assert_eq!(slot["saved_state"], expected["state"]);
            let party = |slot: &Value| -> Vec<[Value; 4]> {
                let keys =
                    |one: &Value| ["slot", "actor", "name", "speed"].map(|key| one[key].clone());
                slot["party"].as_array().unwrap().iter().map(keys).collect()
            };
            assert_eq!(party(slot), party(expected));
        }
        assert!(slots.next().is_none());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn scripted_battles_are_matched_to_legs_by_their_formations() {
    // The opening as it was played, less the two street fights that a runner walks round.
    let mut legs = truth("opening")["legs"].take().as_array().unwrap().clone();
    legs.drain(2..4);
    let mut watcher = watcher();
    watcher.set_route(serde_json::from_value(json!({ "legs": legs })).unwrap()).unwrap();
    let (mut last, mut legs_at_battles) = (Vec::new(), Vec::new());
    for ram in frames("opening") {
        let key = [&ram[0x82..0x83], &ram[0x1503..0x1504], &ram[0x1F64..0x1FA6]].concat();
        let begins_battle = ram[0x1503] == 0xC1 && last.get(1) != Some(&0xC1);
        if std::mem::replace(&mut last, key) != last {
            let route = watcher.see(&ram).unwrap().route;
            legs_at_battles
                .extend(route.filter(|_| begins_battle).map(|route| (route.leg, route.step)));
        }
    }
    let expected =
        [(2, 0), (2, 0), (2, 0), (3, 0), (4, 0), (4, 5), (8, 0), (9, 12), (11, 0), (13, 18)];
    assert_eq!(legs_at_battles, expected.map(|(leg, step)| (Some(leg), step)));
}
