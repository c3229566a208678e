//! FF6 saves and work RAM, and the questions that read them.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use luckwright_ff6::files::save::SaveFile;
use luckwright_ff6::ops::DESCRIPTOR;
use luckwright_fuzz::files::{FF6_SAVE, FF6_TABLES, ff6_work_ram};
use luckwright_fuzz::{ask_of, checked, edited, one_in};
use luckwright_request::Blob;
use serde_json::json;

const SLOT_BYTES: usize = 0xA00;

/// Shared, so that it is parsed once.
static ROM: LazyLock<Blob> = LazyLock::new(|| FF6_TABLES.clone().into());

/// Gives the first slot a right checksum.
fn sealed(mut save: Vec<u8>) -> Vec<u8> {
    let (bytes, stored) = save[..SLOT_BYTES].split_at_mut(SLOT_BYTES - 2);
    let sum = bytes.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    stored.copy_from_slice(&sum.to_le_bytes());
    save
}

fuzz_target!(|input: &[u8]| {
    checked(SaveFile::read(input));
    let Some((question, edits)) = input.split_first() else { return };
    let save = || ("save_base64", sealed(edited(&FF6_SAVE, edits)).into());
    let ram = || ("work_ram_base64", edited(&ff6_work_ram(&FF6_SAVE), edits).into());
    let legs = || json!([{"kind": "veldt", "steps": 40}, {"kind": "field", "map": 7, "steps": 40}]);
    let (op, request, file) = match (one_in(32, input), question % 4) {
        (true, 0) => ("ff6.lete", json!({}), ram()),
        (true, _) => ("ff6.live", json!({}), ram()),
        (false, 0) => ("ff6.save", json!({}), save()),
        (false, 1) => ("ff6.walk", json!({"legs": legs()}), save()),
        (false, 2) => ("ff6.battle", json!({"frame": 1, "formation": question / 42}), save()),
        (false, _) => ("ff6.battle", json!({"frame": 1, "formation": 1, "veldt": true}), ram()),
    };
    ask_of(&DESCRIPTOR, op, &request, &[file, ("rom_base64", ROM.clone())]);
});
