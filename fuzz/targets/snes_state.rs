//! SNES save states. The last byte chooses a wrapper, whose checksum would stop the fuzzer, or
//! pads the state to a size at which it can hold work RAM.
#![no_main]

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::checked;
use luckwright_link::{WORK_RAM_BYTES, state};

const BSNES_BYTES: usize = 320_941;

fn packed(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}

fn rzip(bytes: &[u8]) -> Vec<u8> {
    let mut file = [&b"#RZIPv\x01#\0\0\x02\0"[..], &(bytes.len() as u64).to_le_bytes()].concat();
    let chunk = packed(ZlibEncoder::new(bytes, Compression::none()));
    file.extend((chunk.len() as u32).to_le_bytes());
    [file, chunk].concat()
}

fuzz_target!(|input: &[u8]| {
    let Some((form, bytes)) = input.split_last() else { return };
    let file = match form {
        0 => packed(GzEncoder::new(bytes, Compression::none())),
        1 => rzip(bytes),
        2 | 3 => {
            let mut file = vec![0; BSNES_BYTES + usize::from(form - 2) * 0x2000];
            file.iter_mut().zip(bytes).for_each(|(old, new)| *old = *new);
            file
        }
        _ => bytes.to_vec(),
    };
    assert!(checked(state::work_ram(&file)).is_none_or(|ram| ram.len() == WORK_RAM_BYTES));
});
