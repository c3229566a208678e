//! Rogue's saved games and `rogue.dat`.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::files::ROGUE_SAVE;
use luckwright_fuzz::{ask, base64, checked, edited};
use luckwright_rogue::files::save::Save;
use serde_json::json;

const SIGNATURE_BYTES: usize = 50;

fuzz_target!(|input: &[u8]| {
    checked(Save::read(input));
    let Some((question, edits)) = input.split_first() else { return };
    let file = edited(&ROGUE_SAVE, edits);
    match question {
        // This one searches for the game's seed, so it is asked seldom.
        0 => ask("rogue.save", &json!({"file_base64": base64(&file)})),
        1 => ask("rogue.set-debug", &json!({"file_base64": base64(&file)})),
        2 => ask("rogue.set-debug", &json!({"file_base64": base64(&file[SIGNATURE_BYTES..])})),
        _ => drop(checked(Save::read(&file)).map(|save| (save.view(), save.looks.identities()))),
    }
});
