//! The files that `probe` takes, and the code in them, on every processor.
#![no_main]

use libfuzzer_sys::fuzz_target;
use luckwright_fuzz::{ask_of, checked, one_in};
use luckwright_probe::ops::DESCRIPTOR;
use luckwright_probe::{Cpu, Memory, Routine};
use serde_json::json;

const CPUS: [&str; 4] = ["6502", "65c02", "65816", "6809"];
const LOAD: u32 = 0x300;
const MAX_CALL_INSTRUCTIONS: u32 = 500;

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

/// Whether three calls all return.
fn calls_return(code: &[u8], cpu: Cpu) -> bool {
    let mut memory = Memory::unmapped(cpu);
    let loaded = memory.load(0, &[0; LOAD as usize]).and_then(|()| memory.load(LOAD, code));
    checked(loaded.and_then(|()| Routine::new(memory, LOAD))).is_some_and(|routine| {
        let mut routine = routine.with_call_limit(MAX_CALL_INSTRUCTIONS);
        (0..3).all(|_| checked(routine.call()).is_some())
    })
}

/// Asks a whole question, which may spend its budget of a million instructions.
fn analyze(code: &[u8], machine: u8, question: u8) {
    let (file, mut request) = match usize::from(machine % 8) {
        cpu @ 0..4 => {
            (code.to_vec(), json!({"cpu": CPUS[cpu], "load": LOAD, "entry": LOAD, "zeroed": true}))
        }
        4 => (cartridge(code), json!({"kind": "lorom", "entry": 0x8000})),
        5 => (cartridge(code), json!({"kind": "hirom", "entry": 0xC0_0000})),
        6 => (cartridge(code), json!({"entry": 0xC0_0000})),
        _ => (code.to_vec(), json!({"entry": 0x10})),
    };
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
    ask_of(&DESCRIPTOR, op, &request, &[("file_base64", file.into())]);
}

fuzz_target!(|input: &[u8]| {
    let Some((code, &[machine, question])) = input.split_last_chunk() else { return };
    let returns = calls_return(code, CPUS[usize::from(machine % 4)].parse().unwrap());
    if one_in(if returns { 256 } else { 2048 }, input) {
        analyze(code, machine, question);
    }
});
