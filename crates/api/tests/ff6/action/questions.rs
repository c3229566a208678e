//! Wants, delays, recovery and refusals, on actions that need no files.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{answer, fight, list, steal, with};
use crate::support::{refusal, seeded};

fn two_weapons() -> Value {
    fight(json!([{"power": 120, "hit_rate": 150}, {"power": 70, "hit_rate": 90}]), 700)
}

fn wanted(action: &Value, want: &str) -> Value {
    answer("ff6.action-odds", &with(action, json!({"want": [want]})))["wanted"].take()
}

fn at(action: &Value, index: u8) -> Value {
    answer("ff6.action", &with(action, json!({"index": index})))
}

#[test]
fn a_want_is_taken_as_people_type_it() {
    let action = fight(json!([{"power": 250, "hit_rate": 255}]), 9999);
    for (understood, typed) in [
        (
            "at least 1000 damage",
            &["At Least 1,000 damage", "damage >= 1000", "1000+ dmg", "over 999 damage"][..],
        ),
        ("at least 1000", &["1000 or more", "≥1000", "at\u{A0}least $3E8"]),
        ("950 to 1000", &["950-1000", "950–1000"]),
        ("critical x2", &["2 criticals", "crit ×2", "at least 2 crits"]),
        ("not miss, kill", &["no misses; KILL", "not a miss, kill,"]),
        ("exactly 120, exactly 130", &["120,130"]),
        ("120 + 130", &["120+130", "120 then 130", "120 130"]),
    ] {
        for typed in typed {
            assert_eq!(wanted(&action, typed)["outcome"], understood, "{typed}");
        }
    }
    let refused = |want: &str| refusal("ff6.action-odds", &with(&action, json!({"want": [want]})));
    assert!(refused("critcal").contains("did you mean `critical`?"));
    assert!(refused("rare").contains("`rare` is no result of this action"));
    assert!(refused("rare drop").contains("key `drops`"));
    assert!(refused("at least 5 apples").contains("at least 500 damage"));
    assert!(refused(" , ").contains("is no result"));
    assert!(refused(&"hit,".repeat(65)).contains("at most 64"));
}

#[test]
fn the_delays_that_were_measured_in_the_game() {
    // Delays of 0 to 5 frames began at i, i - 1, i + 2, i + 1, i + 4 and i + 3.
    let always = json!({"action": "stumble", "home": true, "want": ["dance"], "now": 50});
    let plan = answer("ff6.action-odds", &always)["plan"].take();
    let indexes: Vec<&Value> =
        list(&plan["options"])[..6].iter().map(|option| &option["index"]).collect();
    assert_eq!(json!(indexes), json!([50, 49, 52, 51, 54, 53]));
    assert_eq!(plan["evidence"], "assumed");
    let calibrated =
        answer("ff6.action-odds", &with(&always, json!({"offset": 33, "odd_offset": 31})));
    assert_eq!(calibrated["plan"]["evidence"], "original-code");
    let idle = refusal("ff6.action-odds", &with(&steal(5, 5), json!({"now": 3})));
    assert!(idle.contains("nothing to delay for"));
}

#[test]
fn the_drops_follow_a_kill_by_the_passes_given() {
    let monsters = json!([{"rare": 1, "common": 2}, {"rare": 3}]);
    for (index, passes) in (0..=255).zip([1, 3].into_iter().cycle()) {
        let alone = at(&two_weapons(), index);
        let both =
            at(&with(&two_weapons(), json!({"monsters": monsters, "passes": passes})), index);
        let after = (alone["rng_index"].as_u64().unwrap() as u8).wrapping_add(passes);
        let victory = at(&json!({"action": "victory", "monsters": monsters}), after);
        let expected = if alone["hp"] == 0 { &victory["drops"] } else { &Value::Null };
        assert_eq!((&both["strikes"], &both["drops"]), (&alone["strikes"], expected));
    }
}

#[test]
fn an_empty_slot_is_seen_as_a_failure() {
    let target = json!({"level": 1, "steal": {"rare": 1}});
    let sure = json!({"action": "steal", "attacker": {"level": 99}, "target": target});
    let reply = answer("ff6.action-recover", &with(&sure, json!({"seen": ["failed"]})));
    assert_eq!(list(&reply["indexes"]).len(), 224);
    let trials = json!([{"delay": 0, "seen": ["rare"]}, {"delay": 256, "seen": ["failed"]}]);
    let reply = answer("ff6.action-recover", &with(&sure, json!({"trials": trials})));
    assert!(reply["no_answer"].as_str().unwrap().contains("delay of 256 contradicts"));
}

#[test]
fn what_the_rules_leave_out_is_refused_by_name() {
    let hand = |more: Value| fight(json!([with(&json!({"power": 9, "hit_rate": 9}), more)]), 9);
    let changed = |role: &str, key: &str, value: Value| {
        let mut action = two_weapons();
        action[role][key] = value;
        action
    };
    let reflected = json!({"level": 5, "hp": 9, "status": ["reflect"]});
    for (action, named) in [
        (json!({"action": "gp_rain"}), "GP Rain is not modelled"),
        (
            hand(json!({"effect": "atma_weapon"})),
            "attacker.hands[0].effect: the Atma Weapon is not",
        ),
        (hand(json!({"spell": {"status": ["zombie"]}})), "gives the status zombie"),
        (changed("attacker", "status", json!(["imp"])), "an attacker with the status imp"),
        (changed("target", "status", json!(["hide"])), "a target with the status hide"),
        (changed("target", "monster", json!(false)), "fight between allies"),
        (with(&steal(5, 5), json!({"attacker": {"monster": true}})), "a monster's steal"),
        (json!({"action": "spell", "spell": {}, "target": reflected}), "the status reflect"),
        (with(&steal(5, 5), json!({"target": "all"})), "more than one target"),
        (with(&steal(5, 5), json!({"ticks": 9})), "`ticks` has no bearing"),
        (changed("attacker", "level", json!(100)), "attacker.level: 100 is out of range"),
        (changed("attacker", "levle", json!(1)), "did you mean `level`?"),
        (changed("attacker", "items", json!(["Dirk"])), "only for a character by name"),
        (changed("target", "max_hp", json!(5)), "target.hp: 700 is out of range"),
        (json!({"action": "flee", "lead": 40, "party": [0]}), "party[0].run: 0 is out of range"),
        (json!({"action": "victory", "monsters": vec![json!({}); 7]}), "at most 6 monsters"),
    ] {
        let message = refusal("ff6.action", &with(&action, json!({"index": 0})));
        assert!(message.contains(named), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_plan_is_the_first_delay_that_predicting_confirms(
        now: u8,
        offset in 20..40_u8,
        level in 1..=99_u8,
    ) {
        let action = with(&steal(level, 45), json!({"want": ["rare"]}));
        let timing = json!({"now": now, "offset": offset, "odd_offset": offset + 2});
        let plan = answer("ff6.action-odds", &with(&action, timing))["plan"].take();
        let begins = |delay: u8| now.wrapping_add(delay).wrapping_add(offset + 2 * (delay % 2));
        let first = (0..=255).find(|&delay| at(&action, begins(delay))["steal"] == "rare");
        prop_assert_eq!(&plan["delay"], &json!(first));
    }

    #[test]
    fn following_the_advice_finds_both_offsets(now: u8, offset in 20..40_u8) {
        let action = with(&two_weapons(), json!({"now": now}));
        let try_after = |delay: u8| {
            let index = now.wrapping_add(delay).wrapping_add(offset - 2 * (delay % 2));
            let reply = at(&action, index);
            let seen = |strike: &Value| strike["damage"].as_u64().map_or("miss".into(), |n| n.to_string());
            json!({"delay": delay, "seen": list(&reply["strikes"]).iter().map(seen).collect::<Vec<_>>()})
        };
        let mut trials = vec![try_after(0), try_after(1)];
        let calibration = loop {
            let mut reply = answer("ff6.action-recover", &with(&action, json!({"trials": trials})));
            match list(&reply["series"]).iter().find_map(|series| series["next_delay"].as_u64()) {
                Some(delay) if trials.len() < 8 => trials.push(try_after(delay as u8)),
                _ => break reply["calibration"].take(),
            }
        };
        prop_assert_eq!(calibration, json!({"now": now, "offset": offset, "odd_offset": offset - 2}));
    }

    #[test]
    fn a_way_to_a_prize_gives_it(slot_index: u8, prize in 0..6_usize) {
        let name = answer("ff6.slots", &json!({}))["prizes"][prize]["prize"].take();
        let plan = answer("ff6.slots", &json!({"slot_index": slot_index, "want": name}))["plan"].take();
        prop_assert!(!list(&plan["ways"]).is_empty());
        for way in list(&plan["ways"]) {
            let moved = [("echo_screens", 16), ("tonics", 12), ("spins", 1)]
                .map(|(key, step)| way[key].as_u64().unwrap() * step);
            let reached = (u64::from(slot_index) + moved.iter().sum::<u64>()) % 256;
            let stops = answer("ff6.slots", &json!({"slot_index": reached}))["prizes"][prize]["stops"].take();
            let stops: Vec<&Value> = list(&stops).iter().filter_map(|reel| list(reel).last()).collect();
            let spin = json!({"action": "slots", "slot_index": reached, "stops": stops});
            prop_assert_eq!(&answer("ff6.action", &spin)["result"], &name);
        }
    }
}
