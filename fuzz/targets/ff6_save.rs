//! FF6 saves and work RAM, and the questions that read them.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_ff6::files::save::SaveFile;
use luckwright_fuzz::files::{FF6_SAVE, FF6_TABLES, ff6_work_ram};
use luckwright_fuzz::{ask, base64, checked, edited};
use serde_json::json;

const SLOT_BYTES: usize = 0xA00;

/// Gives the first two slots a right checksum.
fn sealed(mut save: Vec<u8>) -> Vec<u8> {
    for slot in save.chunks_exact_mut(SLOT_BYTES).take(2) {
        let (bytes, stored) = slot.split_at_mut(SLOT_BYTES - 2);
        let sum = bytes.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
        stored.copy_from_slice(&sum.to_le_bytes());
    }
    save
}

fuzz_target!(|input: &[u8]| {
    checked(SaveFile::read(input));
    let Some((question, edits)) = input.split_first() else { return };
    let save = || base64(&sealed(edited(&FF6_SAVE, edits)));
    let ram = || base64(&edited(&ff6_work_ram(&FF6_SAVE), edits));
    let legs = json!([{"kind": "veldt", "steps": 99}, {"kind": "field", "map": 7, "steps": 99}]);
    let (op, mut request) = match question % 6 {
        0 => ("ff6.save", json!({"save_base64": save()})),
        1 => ("ff6.walk", json!({"save_base64": save(), "legs": legs})),
        2 => ("ff6.battle", json!({"save_base64": save(), "frame": 1, "formation": question / 42})),
        3 => (
            "ff6.battle",
            json!({"work_ram_base64": ram(), "frame": 1, "formation": 1, "veldt": true}),
        ),
        4 => ("ff6.lete", json!({"work_ram_base64": ram()})),
        _ => ("ff6.live", json!({"work_ram_base64": ram()})),
    };
    request["rom_base64"] = base64(&FF6_TABLES);
    ask(op, &request);
});
