//! Deathlord's text files: AppleWin's YAML states and Relorded's exports.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_deathlord::files::snapshot::Snapshot;
use luckwright_fuzz::{ask, base64, checked};
use serde_json::json;

fuzz_target!(|file: &[u8]| {
    checked(Snapshot::read(file));
    ask("deathlord.party", &json!({"file_base64": base64(file)}));
});
