use luckwright_ff6::live::Verdict;
use serde_json::json;

use crate::game::{BATTLE, ISLAND, MINE, Memory, NEST};
use crate::player::Player;
use crate::support::ask;

#[test]
fn a_few_battles_teach_the_offset() {
    for (map, stride) in [(NEST, 1), (MINE, 1), (ISLAND, 1), (NEST, 3)] {
        let mut player = Player::new(map, 13);
        player.stride = stride;
        for number in 1..=6 {
            player.wait(number);
            let battle = player.walk_into_battle();
            let frame = player.fight(battle);
            let check = &player.view().checks[0];
            assert_eq!((check.number, check.result.verdict), (number, Verdict::Fits), "{check:?}");
            assert!(check.result.frames.contains(&frame) && check.offsets.contains(&37));
        }
        let view = player.view();
        assert_eq!(view.calibrations[0].offsets, [37], "map {map}");
        assert_eq!(view.next.unwrap().offset, 37);
    }
}

#[test]
fn when_the_delay_changes_the_newest_battles_count() {
    let mut player = Player::new(NEST, 13);
    let mut offsets = Vec::new();
    for delay in [33, 33, 40, 40] {
        player.delay = delay;
        let battle = player.walk_into_battle();
        player.fight(battle);
        offsets.push(player.view().next.unwrap().offset);
    }
    assert_eq!(offsets, [57, 37, 57, 44]);
    assert_eq!(player.view().calibrations[0].set_aside, 2);
}

#[test]
fn a_mismatch_is_a_request_that_repeats_it_without_a_rom() {
    type Tamper = fn(&mut Memory);
    let tampers: [(Tamper, &str); 4] = [
        (|ram| _ = ram.set(0x3B34, &[99]), "vigor [99"),
        (|ram| _ = ram.set(0x201F, &[1]).set(0xB0, &[0x40]), "this opening: back, preemptive"),
        (|ram| _ = ram.words(0x2001, &[7]), "these monsters"),
        (|ram| _ = ram.words(0x11E0, &[14]), "was to give formation 44, not formation 14"),
    ];
    for (tamper, reason) in tampers {
        let mut player = Player::new(MINE, 13);
        let battle = player.walk_into_battle();
        player.fight_with(battle, tamper);
        let view = player.view();
        assert_eq!((view.mismatches, view.calibrations.len()), (1, 0));
        let reply = ask("ff6.live-check", view.checks[0].request.as_ref().unwrap());
        assert_eq!(reply["verdict"], "mismatch", "{reply}");
        assert_eq!(reply["reasons"], serde_json::json!(view.checks[0].result.reasons));
        assert!(reply["reasons"][0].as_str().unwrap().contains(reason), "{reply}");
    }
}

#[test]
fn a_scripted_battle_or_a_gap_in_the_readings_teaches_no_offset() {
    let mut player = Player::new(NEST, 13);
    player.step();
    player.wait(1);
    let battle = player.roll(serde_json::json!({ "kind": "event", "pack": [14, 14] }));
    player.fight(battle.unwrap());
    let battle = player.walk_into_battle();
    player.watcher.interrupt();
    player.fight(battle);
    let view = player.view();
    assert_eq!((view.checks.len(), view.mismatches, view.calibrations.len()), (2, 0, 0));
}

#[test]
fn a_state_loaded_into_a_battle_is_not_blamed_on_the_step_before() {
    let mut other = Player::new(NEST, 200);
    let (battle, saved) = (other.walk_into_battle(), std::cell::OnceCell::new());
    other.fight_with(battle, |ram| drop(saved.set(ram.clone())));

    let mut player = Player::new(MINE, 13);
    player.walk_into_battle();
    player.wait(3);
    player.ram = saved.into_inner().unwrap();
    assert_eq!(player.ram.0[0x1503], BATTLE);
    player.wait(100);
    let view = player.view();
    assert_eq!((view.checks.len(), view.checks[0].result.verdict), (1, Verdict::Fits));
    assert!(view.calibrations.is_empty());
}

#[test]
fn a_battle_met_under_way_is_known_for_a_variant_by_its_map() {
    let mut player = Player::new(ISLAND, 13);
    let battle = player.walk_into_battle();
    player.watcher.interrupt();
    let frame = player.fight(battle);
    let result = &player.view().checks[0].result;
    assert!(result.verdict == Verdict::Fits && result.frames.contains(&frame), "{result:?}");
}

#[test]
fn a_frame_or_a_gauge_that_differs_is_a_mismatch() {
    // The first fight on frame 1, as recorded from the game's code.
    let party = [33, 35, 36]
        .into_iter()
        .zip(0..)
        .map(|(speed, slot)| json!({"slot": slot, "speed": speed}));
    let monsters = json!([{"slot": 2, "speed": 30}, {"slot": 3, "speed": 30}]);
    let mut request = json!({"formation": {"monsters": monsters, "types": ["front"]}, "frame": 1});
    request["party"] = party.collect();
    let vigor = ask("ff6.battle", &request)["vigor"].take();
    request.as_object_mut().unwrap().remove("frame");
    let mut check = |frame: u8, terra: u8| {
        request["seen"] = json!({
            "formation": 2, "monsters": [null, null, 0, 0, null, null], "battle_type": "front",
            "preemptive": false, "vigor": vigor, "frame": frame,
            "atb": [terra, 158, 155, 89, 81, 105, 176, 187, 145, 137],
        });
        ask("ff6.live-check", &request)["reasons"].to_string()
    };
    assert_eq!(check(1, 210), "[]");
    assert!(check(1, 211).contains("no frame gives gauges [211, 158"));
    assert!(check(2, 210).contains("it began on frame 2, but is as on frame 1"));
}
