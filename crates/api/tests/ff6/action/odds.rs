//! True and independent odds. The figures are those that `docs/ff6/action-rules.md` lists, which
//! come from the game's own routines.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{answer, fight, list, steal, with};
use crate::support::seeded;

/// How many of 256 give `want`: truly, and if the draws were independent.
fn chance(action: &Value, want: &str) -> (u64, f64) {
    let wanted = &answer("ff6.action-odds", &with(action, json!({"want": [want]})))["wanted"];
    (wanted["odds"]["count"].as_u64().unwrap(), wanted["independent"].as_f64().unwrap())
}

/// The same with the second figure to two decimals.
fn rounded(action: &Value, want: &str) -> (u64, f64) {
    let (count, independent) = chance(action, want);
    (count, (independent * 100.0).round() / 100.0)
}

#[test]
fn steals() {
    assert_eq!(rounded(&steal(30, 30), "rare"), (14, 16.0));
    assert_eq!(rounded(&steal(30, 30), "common"), (114, 112.0));
    assert_eq!(rounded(&steal(8, 50), "rare"), (8, 2.56));
    assert!((9..=23).all(|lead| chance(&steal(30 + lead, 30), "rare").0 == 21));
    assert_eq!([9, 23].map(|lead| rounded(&steal(30 + lead, 30), "Elixir").1), [18.88, 23.36]);
}

#[test]
fn drops() {
    let victory = |count| json!({"action": "victory", "monsters": vec![json!({"rare": 1}); count]});
    let some = [2, 3, 6].map(|count| rounded(&victory(count), "rare drop"));
    assert_eq!(some, [(55, 60.0), (75, 84.5), (126, 141.11)]);
    let all = [2, 3, 4].map(|count| rounded(&victory(count), &format!("{count} rare drops")));
    assert_eq!(all, [(9, 4.0), (3, 0.5), (0, 0.06)]);
    assert_eq!(
        answer("ff6.action-odds", &victory(4))["never"],
        json!(["No index gives rare drop x4."])
    );
}

#[test]
fn two_critical_blows_never_happen() {
    let hand = json!({"power": 50, "hit_rate": 255});
    let two = fight(json!([hand, hand]), 9999);
    assert_eq!(rounded(&two, "critical x2"), (0, 0.25));
    let reply = answer("ff6.action-odds", &with(&two, json!({"want": ["hit, 2 criticals"]})));
    assert_eq!(reply["no_answer"], "no index gives critical x2");
    assert!(
        list(&reply["odds"])
            .iter()
            .any(|row| row["outcome"] == "critical x2" && row["never"] == true)
    );
}

#[test]
fn a_critical_blow_has_only_seven_variances() {
    let one = fight(json!([{"power": 200, "hit_rate": 255}]), 9999);
    let odds = answer("ff6.action-odds", &with(&one, json!({"want": ["critical"]})));
    let variance = |index: &Value| {
        let reply = answer("ff6.action", &with(&one, json!({"index": index, "trace": true})));
        224 + list(&reply["trace"]).last().unwrap()[2].as_u64().unwrap() % 32
    };
    let mut variances: Vec<u64> = list(&odds["wanted"]["indexes"]).iter().map(variance).collect();
    variances.sort_unstable();
    variances.dedup();
    assert_eq!(variances, [226, 234, 237, 244, 246, 252, 254]);
    let [least, most, best] = [224, 255, 254].map(|variance| blow(200, true, variance));
    assert_eq!(rounded(&one, &format!("{least} or {most}")), (0, 0.5));
    let never = format!("No index deals more than {best}, though the formula allows {most}.");
    assert_eq!(odds["never"], json!([never]));
}

#[test]
fn interceptor() {
    let blow = |blocks: u8| {
        let attacker = json!({"level": 9, "vigor": 60, "power": 20, "hit_rate": 100});
        let target = json!({"hp": 999, "status": ["interceptor"], "blocks": blocks});
        json!({"action": "battle", "attacker": attacker, "target": target})
    };
    assert_eq!(
        [0, 1, 2].map(|n| rounded(&blow(n), "dog")),
        [(128, 128.0), (66, 64.0), (49, 42.67)]
    );
}

#[test]
fn metamorph_sketch_and_a_script() {
    let morph =
        json!({"action": "metamorph", "target": {"morph_level": 4, "morph_items": [0, 1, 2, 3]}});
    let items = [0, 1, 2, 3].map(|item| rounded(&morph, &format!("item {item}")));
    assert_eq!(items, [(5, 8.0), (5, 8.0), (11, 8.0), (11, 8.0)]);

    let sketch = json!({"action": "sketch", "attacker": {"level": 10}, "target": {"level": 40}});
    assert_eq!(
        [rounded(&sketch, "first move"), rounded(&sketch, "success")],
        [(22, 16.0), (64, 64.0)]
    );

    let script = json!({"action": "script", "choices": [238, 239, 239], "party": [0, 1, 2, 3]});
    let slots = [0, 3].map(|slot| rounded(&script, &format!("choice 0, slot {slot}")));
    assert_eq!(slots, [(25, 21.33), (15, 21.33)]);
}

#[test]
fn the_slots_are_no_matter_of_odds() {
    let fresh = answer("ff6.slots", &json!({}));
    let is_allowed = |prize: &&Value| prize["allowed"] == true;
    let allowed: Vec<&Value> =
        list(&fresh["prizes"]).iter().filter(is_allowed).map(|it| &it["prize"]).collect();
    assert_eq!(fresh["rig"], 7);
    assert_eq!(json!(allowed), json!(["chocobop", "seven_flush", "bad_joker_doom", "lagomorph"]));
    assert_eq!(fresh["plan"]["indexes"], json!([16, 46, 87, 102, 106, 141, 228, 250]));
    assert_eq!(
        fresh["plan"]["ways"],
        json!([{"echo_screens": 1, "tonics": 0, "spins": 0, "slot_index": 16}])
    );
    let ready = answer("ff6.slots", &json!({"slot_index": 16}));
    assert_eq!(ready["prizes"][0]["stops"], json!([[0], [0, 1, 2, 3, 4], [0, 1, 2, 3, 4]]));
    let barred = answer("ff6.slots", &json!({"no_joker_doom": true, "want": "joker_doom"}));
    assert_eq!(barred["no_answer"], "this formation forbids Joker Doom");
}

/// The damage of one blow of [`fight`], worked by the manual's formula.
fn blow(power: u32, is_critical: bool, variance: u32) -> u32 {
    let scaled = (power + 80) * 20 * 20 / 256;
    let plain = scaled + (2 * power + scaled) / 2;
    let boosted = if is_critical { plain + 2 * (plain / 2) } else { plain };
    (boosted * variance / 256 + 1) * 255 / 256 + 1
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_independent_chance_to_kill_is_the_sum_over_every_draw(
        powers in [20..200_u32, 20..200_u32],
        percent in 80..200_u32,
    ) {
        let hp = powers.map(|power| blow(power, false, 240)).iter().sum::<u32>() * percent / 100;
        // Of 32 draws for a critical, one gives it.
        let draws = |power| (0..32 * 32).map(move |draw| blow(power, draw < 32, 224 + draw % 32));
        let second: Vec<u32> = draws(powers[1]).collect();
        let kills_after = |first: u32| second.iter().filter(|&&second| first + second >= hp).count();
        let kills: usize = draws(powers[0]).map(kills_after).sum();
        let hands = powers.map(|power| json!({"power": power, "hit_rate": 255}));
        let (_, independent) = chance(&fight(json!(hands), hp as u16), "kill");
        prop_assert!((independent - kills as f64 / 4096.0).abs() < 1e-9);
    }
}
