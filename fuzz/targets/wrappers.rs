//! gzip, both versions of RZIP, and RetroN. A file that is put in one must come out the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_core::archive;
use luckwright_fixtures::wrappers::WRAPPERS;
use luckwright_fuzz::{checked, one_in};

const LIMIT_BYTES: usize = 1 << 16;

fuzz_target!(|file: &[u8]| {
    if let Some(inner) = checked(archive::unpack(file, LIMIT_BYTES)) {
        assert!(inner.len() <= LIMIT_BYTES.max(file.len()));
    }
    if one_in(64, file) && !archive::is_wrapped(file) && file.len() <= LIMIT_BYTES {
        for (_, wrap) in WRAPPERS.iter().filter(|(name, _)| !name.starts_with("zip")) {
            assert_eq!(archive::unpack(&wrap(file), LIMIT_BYTES).unwrap(), file);
        }
    }
});
