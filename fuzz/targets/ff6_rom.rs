//! FF6 ROMs, and the questions that read their tables.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_ff6::files::rom::Rom;
use luckwright_fuzz::files::{FF6_ROM, FF6_SAVE, FF6_TABLES};
use luckwright_fuzz::{ask, base64, checked, edited};
use serde_json::json;

fuzz_target!(|input: &[u8]| {
    let Some((&[question, low, high], edits)) = input.split_first_chunk() else { return };
    let number = u16::from_le_bytes([low, high]);
    let id = number % 600;
    let legs = json!([
        {"kind": "field", "map": id % 420, "steps": 60, "max_extra_steps": 4},
        {"kind": "world", "x": low, "y": high, "terrain": id % 8, "world": id % 2, "steps": 60},
        {"kind": "event", "event_pack": low},
    ]);
    let (op, mut request) = match question {
        0 => {
            let image = edited(&FF6_ROM, edits);
            checked(Rom::read(&image[..image.len() - usize::from(number & 0x201)]));
            checked(Rom::read(&[&[0; 512], &image[..]].concat()));
            return;
        }
        1 => ("ff6.places", json!({"text": id.to_string()})),
        2 => ("ff6.formations", json!({"text": "t"})),
        3..32 => ("ff6.lete", json!({"seed": low, "drift": high})),
        32..64 => ("ff6.walk", json!({"seed": low, "legs": legs, "veldt_formations": [1]})),
        64..96 => {
            ("ff6.plan", json!({"seed": low, "legs": legs, "costs": {"step": 1, "battle": 9}}))
        }
        _ => {
            let [random_variant, veldt] = [1, 2].map(|bit| question & bit != 0);
            let fight = json!({
                "frame": 1 + question % 60, "trace": true, "save_base64": base64(&FF6_SAVE),
                "formation": id, "random_variant": random_variant, "veldt": veldt, "swaps": high,
            });
            ("ff6.battle", fight)
        }
    };
    request["rom_base64"] = base64(&edited(&FF6_TABLES, edits));
    ask(op, &request);
});
