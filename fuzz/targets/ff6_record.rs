//! Recordings of play. The input is the text itself, or else pairs of bytes that each change one
//! of the addresses that matter, in a game on a field map.
#![no_main]

use std::fmt::Write;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use luckwright_ff6::record::RecordRequest;
use luckwright_ff6::rules::field::Route;
use luckwright_fuzz::files::FF6_TABLES;
use luckwright_fuzz::{checked, impatient};
use luckwright_request::{Blob, Document, Request};

/// The map, the frame counter, the field's bank, the party's number and the saved map.
const FIRST_FRAME: &str = r#"{"0082":"07","021E":"01","1503":"C0","1A6D":"01","1F64":"07"}"#;
#[rustfmt::skip]
const ADDRESSES: [u16; 32] = [
    0x0082, 0x00B0, 0x0200, 0x021B, 0x021E, 0x11DF, 0x11E0, 0x11E1, 0x11E4, 0x11F9, 0x1501, 0x1502,
    0x1503, 0x1866, 0x1867, 0x1868, 0x1EB9, 0x1F60, 0x1F61, 0x1F64, 0x1F65, 0x1F6D, 0x1F6E, 0x1F6F,
    0x1FA1, 0x1FA2, 0x1FA3, 0x1FA4, 0x1FA5, 0x2001, 0x201F, 0x3B34,
];

static ROM: LazyLock<Blob> = LazyLock::new(|| FF6_TABLES.clone().into());

/// A pair whose first byte has bit 7 set ends a frame.
fn played(pairs: &[u8]) -> Vec<u8> {
    let mut text = format!("{FIRST_FRAME}\n{{");
    for &[choice, value] in pairs.as_chunks().0 {
        let address = ADDRESSES[usize::from(choice) % ADDRESSES.len()];
        let ending = if choice & 0x80 == 0 { "," } else { "}\n{" };
        write!(text, r#""{address:04X}":"{value:02X}"{ending}"#).unwrap();
    }
    format!("{}}}\n", text.trim_end_matches(',')).into()
}

fuzz_target!(|input: &[u8]| {
    let Some((&form, bytes)) = input.split_last() else { return };
    let recording = if form & 1 == 0 { bytes.to_vec() } else { played(bytes) };
    let rom_base64 = (form & 2 != 0).then(|| ROM.clone());
    let request = RecordRequest { recording_base64: recording.into(), rom_base64 };
    let Some(reply) = checked(request.answer(&impatient())) else { return };
    Document::new(reply.toml.as_bytes()).unwrap().decode::<Route>().unwrap();
});
