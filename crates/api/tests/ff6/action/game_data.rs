//! The ROM reader on the original game's tables, against what the game's own code made of them.

use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::rules::action::ActionScenario;
use serde_json::{Value, json};

use super::list;
use crate::support::{assert_holds, cases, shared, vectors};

fn rom() -> Rom {
    let mut image = crate::game_data::image();
    let data = |name: &str| std::fs::read(shared("data/ff6-actions").join(name)).unwrap();
    let layout: Value = serde_json::from_slice(&data("layout.json")).unwrap();
    for file in list(&layout["files"]) {
        let bytes = data(file["file"].as_str().unwrap());
        image[file["offset"].as_u64().unwrap() as usize..][..bytes.len()].copy_from_slice(&bytes);
    }
    Rom::read(&image).unwrap()
}

fn only(keys: &Value, kept: &[&str]) -> Value {
    let is_kept = |(key, _): &(&String, &Value)| kept.contains(&key.as_str());
    let entries = keys.as_object().unwrap().iter().filter(is_kept);
    Value::Object(entries.map(|(key, value)| (key.clone(), value.clone())).collect())
}

/// The input with only what no table holds, or `None` if it names nothing in the tables.
fn by_number(input: &Value) -> Option<Value> {
    let mut short = input.clone();
    for role in ["attacker", "target"] {
        let fighter = &input[role];
        if fighter["id"].is_u64() {
            short[role] = only(fighter, &["id", "hp", "vigor"]);
        } else if fighter["actor"].is_u64() {
            let own = ["actor", "base", "items", "level", "hp", "max_hp", "back_row", "defending"];
            short[role] = only(fighter, &own);
            if list(&fighter["status"]).contains(&json!("near_fatal")) {
                short[role]["status"] = fighter["status"].clone();
                short[role]["desperation_used"] = fighter["desperation_used"].clone();
            }
        }
    }
    if input["spell"]["id"].is_u64() {
        short["spell"] = input["spell"]["id"].clone();
    }
    if input["id"].is_u64() {
        short["moves"] = json!([]);
    }
    if input["action"] == "battle"
        && input["attacker"]["id"].is_u64()
        && input["special"].is_object()
    {
        short["action"] = json!("special");
        short["special"] = Value::Null;
    }
    for (position, monster) in list(&input["monsters"]).iter().enumerate() {
        if monster["id"].is_u64() {
            short["monsters"][position] = only(monster, &["slot", "gone"]);
            short["monsters"][position]["who"] = monster["id"].clone();
        }
    }
    (short != *input).then_some(short)
}

fn scenario(mut input: Value) -> ActionScenario {
    input.as_object_mut().unwrap().remove("index");
    serde_json::from_value(input).unwrap()
}

#[test]
#[ignore = "needs the game's tables in ../shared"]
fn cases_from_the_tables_come_out_the_same_from_a_rom() {
    let rom = rom();
    let mut checked = 0;
    for (case, line) in cases(&vectors("ff6-actions")).into_iter().zip(1..) {
        let Some(short) = by_number(&case["input"]) else { continue };
        let from_rom = scenario(short).action(Some(&rom), None, None);
        let from_rom = from_rom.unwrap_or_else(|error| panic!("line {line}: {error}"));
        let index = case["input"]["index"].as_u64().unwrap() as u8;
        assert_holds(
            &json!(from_rom.at(index)),
            &only_outcome(&case["expect"]),
            format_args!("line {line}"),
        );

        // One index may not show a wrong stat, so compare them all with the recorded stats'.
        let outcomes = |action: &luckwright_ff6::rules::action::Action| {
            json!(action.outcomes().collect::<Vec<_>>())
        };
        let recorded = scenario(case["input"].clone()).action(None, None, None).unwrap();
        assert!(outcomes(&from_rom) == outcomes(&recorded), "line {line}");
        checked += 1;
    }
    assert!(checked > 400, "{checked}");
}

fn only_outcome(expect: &Value) -> Value {
    let mut outcome = expect.clone();
    outcome.as_object_mut().unwrap().remove("trace");
    outcome
}
