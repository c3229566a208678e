//! Rogue's saved games and `rogue.dat`.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::files::ROGUE_SAVE;
use luckwright_fuzz::{ask_of, checked, edited, one_in};
use luckwright_rogue::files::save::Save;
use luckwright_rogue::ops::DESCRIPTOR;
use serde_json::json;

const SIGNATURE_BYTES: usize = 50;

fuzz_target!(|input: &[u8]| {
    checked(Save::read(input));
    let Some((question, edits)) = input.split_first() else { return };
    let file = edited(&ROGUE_SAVE, edits);
    let ask = |op, file: &[u8]| {
        ask_of(&DESCRIPTOR, op, &json!({}), &[("file_base64", file.to_vec().into())]);
    };
    if let Some(save) = checked(Save::read(&file)) {
        std::hint::black_box((save.view(), save.looks.identities()));
    }
    // Each question about a saved game searches for its seed.
    match (one_in(4096, input), question % 2) {
        (true, 0) => ask("rogue.save", &file),
        (true, _) => ask("rogue.set-debug", &file),
        _ if *question < 16 => ask("rogue.set-debug", &file[SIGNATURE_BYTES..]),
        _ => {}
    }
});
