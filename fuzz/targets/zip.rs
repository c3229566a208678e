//! Zips, and text in any encoding.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_core::{archive, text};
use luckwright_fuzz::checked;

const LIMIT_BYTES: usize = 1 << 16;

fuzz_target!(|file: &[u8]| {
    if let Some(members) = checked(archive::members(file, LIMIT_BYTES)) {
        assert!(members.iter().map(|member| member.bytes.len()).sum::<usize>() <= LIMIT_BYTES);
    }
    checked(archive::member(file, "a", LIMIT_BYTES));
    checked(archive::open(file, LIMIT_BYTES, |member| text::decode(&member)));
});
