//! SNES save states. The last byte may pad the state to a size at which it can hold work RAM.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_core::snes_state::{self, WORK_RAM_BYTES};
use luckwright_fixtures::wrappers;
use luckwright_fuzz::checked;

/// The accuracy core with no cartridge RAM, and the performance core with 8 KiB.
const BSNES_BYTES: [usize; 2] = [289_684, 320_941 + 0x2000];

fuzz_target!(|input: &[u8]| {
    let Some((&form, bytes)) = input.split_last() else { return };
    let padded = |size: usize| {
        let mut file = bytes.to_vec();
        file.resize(size, 0);
        file
    };
    let file = match form {
        0 => padded(bytes.len() + WORK_RAM_BYTES),
        1 => padded(WORK_RAM_BYTES),
        2 | 3 => padded(BSNES_BYTES[usize::from(form - 2)]),
        // Mesen's records are packed, and their checksum would stop the fuzzer.
        4 => wrappers::mesen(4, 0, true, &[(&String::from_utf8_lossy(bytes), bytes)]),
        _ => bytes.to_vec(),
    };
    assert!(checked(snes_state::work_ram(&file)).is_none_or(|ram| ram.len() == WORK_RAM_BYTES));
});
