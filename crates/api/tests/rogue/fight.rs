//! `rogue.fight`: what it adds to the recorded odds of `rogue.play`.

use serde_json::{Value, json};

use crate::ask;
use crate::fixture::{in_play, put, slot};
use crate::support::{base64, refusal};

fn fight(request: Value) -> Value {
    ask("rogue.fight", &request)
}

fn with_save(save: &[u8], monster: &str) -> Value {
    fight(json!({"file_base64": base64(save), "monster": monster}))
}

fn column(rows: &Value, key: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_new_character_wins_as_often_as_a_separate_program_says() {
    let table = [
        (1, "nitros9", [99.7, 92.7, 95.3, 92.4, 67.2]),
        (1, "retail", [99.8, 94.1, 96.3, 94.5, 73.6]),
        (2, "nitros9", [97.0, 78.5, 83.1, 73.3, 45.0]),
        (2, "retail", [97.7, 81.4, 85.7, 78.3, 51.9]),
    ];
    for (depth, build, wins) in table {
        for (monster, win) in ["kestrel", "H", "orc", "Zombie", "rattlesnake"].iter().zip(wins) {
            let reply = fight(json!({"monster": monster, "depth": depth, "build": build}));
            let percent = 100.0 * reply["fight"]["win"].as_f64().unwrap();
            assert!((percent - win).abs() < 0.06, "{monster}: {percent}");
        }
    }
}

/// Each miss before the one blow that kills lets the emu peck once.
#[test]
fn the_cost_of_a_win_is_that_of_a_geometric_series() {
    let reply = fight(json!({"monster": "emu", "monster_hp": 1, "hp": 900, "explain": true}));
    // The player needs 20 - 1 - 7 - 1 = 11, and the emu 5 - 1 + 5 = 9. Its 1d2 is halved to 1.
    let (blow, peck) = (113.0 / 256.0, 139.0 / 256.0);
    let mean = reply["fight"]["cost"]["mean"].as_f64().unwrap();
    assert!((mean - (1.0 - blow) / blow * peck).abs() < 1e-7, "{mean}");
    assert_eq!(reply["rounds"][0]["won"], blow);
    assert!(
        reply["working"][0]["text"].as_str().unwrap().contains("- 7 (its armor) - 1 (weapon) = 11")
    );
}

#[test]
fn the_rounds_of_every_monster_lead_to_its_odds() {
    for monster in "ACDEFGHIJKMOQRTUVWXYZ".chars() {
        let reply = fight(json!({"monster": monster, "rank": 5, "hp": 20, "explain": true}));
        let last = reply["rounds"].as_array().unwrap().last().unwrap();
        let (won, lost) = (last["won"].as_f64().unwrap(), last["lost"].as_f64().unwrap());
        let win = reply["fight"]["win"].as_f64().unwrap();
        assert!(won + lost >= 0.999 && won <= win + 1e-8 && win <= 1.0 - lost + 1e-8, "{monster}");
    }
}

/// Any blow kills it, and only a bite of 6 kills the player. A lesser one may take strength 17's
/// point to hit.
#[test]
fn a_rattlesnakes_poison_shows_in_the_second_round() {
    let reply = fight(json!({
        "monster": "R", "monster_hp": 1, "depth": 2, "hp": 6, "strength": 17, "explain": true,
    }));
    let (blow, weak_blow, bite) = (74.0 / 256.0, 61.0 / 256.0, 152.0 / 256.0);
    let (dead, poisoned) = (bite / 6.0, bite * 5.0 / 6.0 * 13.0 / 20.0);
    let second = (1.0 - dead - poisoned) * blow + poisoned * weak_blow;
    let is_near = |value: &Value, to: f64| (value.as_f64().unwrap() - to).abs() < 1e-12;
    assert!(is_near(&reply["rounds"][0]["lost"], (1.0 - blow) * dead));
    assert!(is_near(&reply["rounds"][1]["won"], blow + (1.0 - blow) * second));
}

#[test]
fn a_monster_that_does_not_stand_and_fight_gets_single_blows_and_the_reason() {
    for (monster, why) in [
        ("B", "1 turn in 2"),
        ("P", "1 turn in 5"),
        ("S", "divides"),
        ("L", "leaves"),
        ("N", "leaves"),
        ("M", "gaze"),
    ] {
        let before_gaze = (monster == "M").then_some(true);
        let odds = &fight(json!({"monster": monster, "before_gaze": before_gaze}))["fight"];
        assert!(odds["win"].is_null() && odds["not_covered"].as_str().unwrap().contains(why));
        assert_eq!(odds["you_hit"]["of"], 256);
    }
    assert!(fight(json!({"monster": "M"}))["fight"]["effect"].as_str().unwrap().contains("gaze"));
}

#[test]
fn a_fight_that_cannot_end_is_not_followed() {
    let aquator = |more: Value| {
        let mut request = json!({"monster": "aquator"});
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        fight(request)["fight"].take()
    };
    assert_eq!(aquator(json!({}))["win"], 1.0);
    assert_eq!(aquator(json!({"weapon": "-9,+0 mace"}))["win"], 0.0);
    let feeble = aquator(json!({"weapon": "+9,+0 dart", "strength": 3}));
    assert!(feeble["verdict"].as_str().unwrap().contains("do it no damage"), "{feeble}");
}

#[test]
fn the_table_has_the_monsters_of_its_depth() {
    let letters = |depth: u8| {
        let mut letters = column(&fight(json!({"depth": depth}))["table"], "letter");
        letters.sort_by_key(Value::to_string);
        letters.iter().filter_map(Value::as_str).collect::<String>()
    };
    // Places depth - 5 to depth + 4 of K_BHISOR_LCA_NYTWFP_GMXVJD, and one more for a guard.
    assert_eq!([letters(1), letters(12), letters(40)], ["BHIKS", "ACLNORTWY", "DJMVX"]);
    let table = fight(json!({}))["table"].take();
    let shares: f64 = column(&table, "share").iter().filter_map(Value::as_f64).sum();
    assert!((shares - 1.0).abs() < 1e-12);
    assert_eq!(table[0]["name"], "hobgoblin");
    assert_eq!(fight(json!({"all": true}))["table"].as_array().unwrap().len(), 26);
}

#[test]
fn equipment_is_taken_as_the_screen_shows_it_and_as_the_reply_spells_it() {
    let typed = fight(json!({
        "monster": "troll", "rank": 6, "hp": 40,
        "weapon": "c) A –1,+2 Two–Handed Sword (weapon in hand)",
        "left_ring": "dexterity +2", "right_ring": "“A ring of stealth”",
    }));
    let character = &typed["character"];
    assert_eq!(character["weapon"], "-1,+2 two handed sword");
    assert_eq!(typed["fight"]["you_hit"]["count"], 256);
    let mut again = character.clone();
    again.as_object_mut().unwrap().retain(|key, _| !["title", "summary"].contains(&key.as_str()));
    again["monster"] = "T".into();
    assert_eq!(fight(again), typed);
}

#[test]
fn bad_figures_are_refused_at_their_keys() {
    let cases = [
        (json!({"hp": 4_000_000_000_u32}), "hp: 4000000000 hit points are over the limit of 1000"),
        (json!({"max_hp": 1001}), "max_hp: 1001 hit points are over"),
        (json!({"monster": "T", "monster_hp": 2001}), "monster_hp: 2001 hit points are over"),
        (json!({"hp": 20, "max_hp": 10}), "hp: 20 is out of range"),
        (json!({"depth": 5, "deepest": 4}), "deepest: 4 is out of range"),
        (json!({"weapon": "+1 mace"}), "weapon: a weapon has two bonuses"),
        (json!({"left_ring": "dexterity"}), "left_ring: a ring of dexterity has one bonus"),
        (json!({"left_ring": "+1 stealth"}), "left_ring: a ring of stealth has no bonus"),
        (json!({"monster_hp": 3}), "monster_hp: this has no use here"),
    ];
    for (request, start) in cases {
        let message = refusal("rogue.fight", &request);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_save_gives_the_character_the_monster_and_the_best_of_the_pack() {
    let reply = with_save(&in_play(), "centaur");
    let by_hand = |weapon: &str, armor: u8, left: &str, right: &str| {
        let request = json!({
            "monster": "C", "monster_hp": 17, "depth": 5, "rank": 3, "hp": 22, "max_hp": 25,
            "weapon": weapon, "armor": armor, "left_ring": left, "right_ring": right,
        });
        fight(request)["fight"]["win"].take()
    };
    assert_eq!(reply["fight"]["win"], by_hand("+1,+1 mace", 5, "none", "+1 dexterity"));
    assert!(reply["notes"][0].as_str().unwrap().contains("move it to the left"));
    let gear = &reply["gear"];
    let mut most: f64 = 0.0;
    for (weapon, armor) in
        ["+1,+1 mace", "long sword", "none"].into_iter().flat_map(|w| [(w, 5), (w, 7)])
    {
        for (left, right) in
            [("+1 dexterity", "stealth"), ("stealth", "+1 dexterity"), ("+1 dexterity", "none")]
        {
            most = most.max(by_hand(weapon, armor, left, right).as_f64().unwrap());
        }
    }
    assert_eq!(gear["best"]["win"], most);
    assert_eq!(gear["rings"][0]["name"], "left d) +1 ring of dexterity; right e) ring of stealth");
    assert_eq!(column(&gear["armor"], "in_use"), [false, true, false]);
    assert!(gear["armor"][0]["remark"].as_str().unwrap().contains("will not come off"));
}

#[test]
fn what_is_cursed_stays_on() {
    let mut save = in_play();
    put(&mut save, slot(3) + 19, &[1]);
    let gear = with_save(&save, "centaur")["gear"].take();
    assert!(gear["rings"][0]["remark"].as_str().unwrap().contains("curse must be removed"));
    assert!(!gear["advice"].as_str().unwrap().contains("left hand"), "{}", gear["advice"]);
}

#[test]
fn a_save_alone_gives_its_own_monsters_nearest_first() {
    let reply = fight(json!({"file_base64": base64(&in_play())}));
    assert_eq!(column(&reply["on_level"], "hp"), [9, 17]);
    assert_eq!(reply["on_level"][1]["win"], with_save(&in_play(), "C")["fight"]["win"]);
}
