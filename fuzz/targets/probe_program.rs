//! The files that `probe` takes, and the code in them, on every processor.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::{ask, base64};
use serde_json::json;

/// A cartridge that starts with the code and has it for its header too.
fn cartridge(code: &[u8]) -> Vec<u8> {
    let mut rom = code.to_vec();
    for header in [0x7FC0, 0xFFC0] {
        rom.resize(header, 0);
        rom.extend(code.iter().rev().take(0x40));
    }
    rom.resize(0x1_0000 + code.len() % 2 * 512, 0);
    rom
}

fuzz_target!(|input: &[u8]| {
    let Some((code, &[machine, question])) = input.split_last_chunk() else { return };
    let cpus = ["6502", "65c02", "65816", "6809"];
    let (file, mut request) = match usize::from(machine % 8) {
        cpu @ 0..4 => (
            code.to_vec(),
            json!({"cpu": cpus[cpu], "load": 0x300, "entry": 0x300, "zeroed": true}),
        ),
        4 => (cartridge(code), json!({"kind": "lorom", "entry": 0x8000})),
        5 => (cartridge(code), json!({"kind": "hirom", "entry": 0xC0_0000})),
        6 => (cartridge(code), json!({"entry": 0xC0_0000})),
        _ => (code.to_vec(), json!({"entry": 0x10})),
    };
    request["file_base64"] = base64(&file);
    request["budget"] = 1_000_000.into();
    let entry = request["entry"].as_u64().unwrap();
    let op = match question % 4 {
        0 => "probe.run",
        1 => {
            request["generator"] = (entry + u64::from(question / 4)).into();
            "probe.check"
        }
        _ => {
            request["pattern"] = json!(["any", "&1=0"]);
            "probe.find"
        }
    };
    ask(op, &request);
});
