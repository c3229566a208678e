//! No request makes an operation panic.

use luckwright_ff6::files::rom::Rom;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::hack;
use crate::support::{ask, base64, refusal, seeded};

fn requests(tables: &[u8], save: &[u8]) -> Vec<(&'static str, Value)> {
    let (rom, save) = (base64(tables), base64(save));
    let party = json!([{"slot": 0, "speed": 30, "status": ["haste"]}]);
    let legs = json!([
        {"kind": "field", "map": 7, "steps": 40, "max_extra_steps": 4, "extra_multiple": 2, "want": ["Toad"]},
        {"kind": "save", "max_resets": 1, "max_half_resets": 1},
        {"kind": "veldt", "x": 1, "y": 1, "terrain": 6, "world": 1, "steps": 30, "may_wear": ["moogle_charm"]},
        {"kind": "event", "pack": [1, 2], "random_variant": true},
        {"kind": "load", "sram_seed": 3, "danger": 9},
    ]);
    let costs =
        json!({"step": 1, "battle": 9, "reset": 5, "half_reset": 2, "menu": 1, "detour": 1});
    let seen = json!([{"leg": 0, "step": 20, "formation": 1}]);
    let fight = json!({"frames": 5, "max_wait": 9, "shifts": [{"frames": 1, "cost": 1}], "formation": 1, "want": ["side"]});
    vec![
        (
            "ff6.battle",
            json!({"rom_base64": rom, "save_base64": save, "save_slot": 1, "formation": 4, "frame": 3, "trace": true}),
        ),
        (
            "ff6.frames",
            json!({"rom_base64": rom, "party": party, "formation": 1, "battle_speed": 2, "want": ["back"], "now": 1, "offset": 1}),
        ),
        (
            "ff6.battle-recover",
            json!({"party": party, "formation": {}, "trials": [{"counter": 1, "seen": ["back"]}], "tolerance": 1}),
        ),
        (
            "ff6.plan",
            json!({"rom_base64": rom, "seed": 1, "danger": 1, "min_battles": 1, "legs": legs, "costs": costs, "veldt_formations": [1]}),
        ),
        (
            "ff6.recover",
            json!({"rom_base64": rom, "legs": legs, "veldt_formations": [1], "seen": seen, "tolerance": 1, "partial": true, "through": {"leg": 0, "step": 25}}),
        ),
        ("ff6.chain", json!({"rom_base64": rom, "party": party, "now": 1, "fights": [fight]})),
        (
            "ff6.lete",
            json!({"rom_base64": rom, "seed": 1, "drift": 1, "max_drift": 2, "loops": 1, "battles_before": 1, "reset_cost": 1}),
        ),
        ("ff6.places", json!({"rom_base64": rom, "text": "newt x2"})),
    ]
}

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Object(keys) => keys.values_mut().for_each(|item| leaves(item, found)),
        leaf => found.push(leaf),
    }
}

fn is_answer_or_error(reply: &Value) -> bool {
    reply["evidence"].is_string() != reply["error"]["message"].is_string()
}

#[test]
fn an_extreme_value_anywhere() {
    let tables = Rom::read(&hack::rom()).unwrap().extract();
    let extremes = json!([0, -1, 255, 65535, 2_147_483_647, 4_294_967_295u32, "", null]);
    for (op, request) in requests(&tables, &hack::save()) {
        assert!(ask(op, &request)["evidence"].is_string(), "{op}: {}", ask(op, &request));
        let mut count = Vec::new();
        let mut copy = request.clone();
        leaves(&mut copy, &mut count);
        for (leaf, extreme) in (0..count.len())
            .flat_map(|leaf| extremes.as_array().unwrap().iter().map(move |x| (leaf, x)))
        {
            let (mut changed, mut found) = (request.clone(), Vec::new());
            leaves(&mut changed, &mut found);
            *found[leaf] = extreme.clone();
            assert!(is_answer_or_error(&ask(op, &changed)), "{op}, value {leaf} as {extreme}");
        }
    }
}

#[test]
fn what_a_reply_repeats_must_be_short() {
    let long = "x".repeat(101);
    let chain = |key: &str, entry: Value| {
        let party = json!([{"slot": 0, "speed": 1, key: vec![entry; 17]}]);
        json!({"now": 1, "party": party, "fights": [{"frames": 1, "formation": {}}]})
    };
    for (op, request, key) in [
        ("ff6.walk", json!({"names": {"7": long}}), "names.7"),
        ("ff6.walk", json!({"legs": [{"kind": "save", "name": long}]}), "legs[0].name"),
        ("ff6.chain", chain("items", json!(1)), "party[0].items"),
        ("ff6.chain", chain("status", json!("haste")), "party[0].status"),
        ("ff6.chain", chain("immune", json!("slow")), "party[0].immune"),
    ] {
        let message = refusal(op, &request);
        assert!(message.starts_with(key) && message.contains("at most"), "{message}");
    }
}

#[test]
fn a_hack_cannot_fill_a_reply_with_battles() {
    let mut rom = hack::rom();
    rom[0xC2BF..][..2].fill(0xFF);
    let (rom, costs) =
        (base64(&Rom::read(&rom).unwrap().extract()), json!({"step": 1, "battle": 1}));
    let legs = json!([{"kind": "field", "steps": 110_000, "pack": [1, 1, 1, 1]}]);
    for op in ["ff6.walk", "ff6.plan"] {
        let request = json!({"rom_base64": rom, "seed": 1, "legs": legs, "costs": costs});
        assert!(refusal(op, &request).contains("over 100000 battles"));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn scrambled_tables(edits in prop::collection::vec((any::<Index>(), any::<u8>()), 1..20_000)) {
        let mut tables = Rom::read(&hack::rom()).unwrap().extract();
        // Past the random table, whose damage refuses the whole ROM.
        let rest = &mut tables[372..];
        edits.iter().for_each(|(at, byte)| *at.get_mut(rest) = *byte);
        prop_assert!(Rom::read(&tables).is_ok());
        for (op, request) in requests(&tables, &hack::save()) {
            prop_assert!(is_answer_or_error(&ask(op, &request)), "{}", op);
        }
    }
}
