//! FF6 ROMs, and the questions that read their tables.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::ops::DESCRIPTOR;
use luckwright_fuzz::files::{FF6_ROM, FF6_SAVE, FF6_TABLES};
use luckwright_fuzz::{ask_of, checked, edited, one_in};
use serde_json::json;

fuzz_target!(|input: &[u8]| {
    let Some((&[question, low, high], edits)) = input.split_first_chunk() else { return };
    let number = u16::from_le_bytes([low, high]);
    if one_in(256, input) {
        let image = edited(&FF6_ROM, edits);
        checked(Rom::read(&image[..image.len() - usize::from(number & 0x201)]));
        checked(Rom::read(&[&[0; 512], &image[..]].concat()));
    }
    let id = number % 600;
    let legs = || {
        json!([
            {"kind": "field", "map": id % 420, "steps": 30, "max_extra_steps": 4},
            {"kind": "world", "x": low, "y": high, "terrain": id % 8, "world": id % 2, "steps": 30},
            {"kind": "event", "event_pack": low},
        ])
    };
    let mut files = vec![("rom_base64", edited(&FF6_TABLES, edits).into())];
    let (op, request) = match (one_in(64, input), question) {
        (true, 0..32) => ("ff6.places", json!({"text": id.to_string()})),
        (true, 32..64) => ("ff6.formations", json!({"text": "t"})),
        (true, 64..128) => ("ff6.lete", json!({"seed": low, "drift": high})),
        (true, _) => {
            ("ff6.plan", json!({"seed": low, "legs": legs(), "costs": {"step": 1, "battle": 9}}))
        }
        (false, 0..64) => {
            ("ff6.walk", json!({"seed": low, "legs": legs(), "veldt_formations": [1]}))
        }
        (false, _) => {
            let [random_variant, veldt] = [1, 2].map(|bit| question & bit != 0);
            let fight = json!({
                "frame": 1 + question % 60, "trace": one_in(8, input), "formation": id,
                "random_variant": random_variant, "veldt": veldt, "swaps": high,
            });
            files.push(("save_base64", FF6_SAVE.clone().into()));
            ("ff6.battle", fight)
        }
    };
    ask_of(&DESCRIPTOR, op, &request, &files);
});
