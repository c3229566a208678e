//! Scripts for OS-9's `modpatch`.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::files::OS9_MODULE;
use luckwright_fuzz::{ask, base64};
use serde_json::json;

fuzz_target!(|script: &str| {
    let emit = ["image", "modpatch", "bps"][script.len() % 3];
    ask("os9.poke", &json!({"image_base64": base64(OS9_MODULE), "script": script, "emit": emit}));
});
