use serde_json::{Value, json};

use crate::code::put;
use crate::support::{ask, base64};

fn run(file: &[u8], mut request: Value) -> Value {
    request["file_base64"] = base64(file);
    request["count"] = 2.into();
    ask("probe.run", &request)
}

#[test]
fn memory_around_a_raw_file_is_unknown_until_it_is_given() {
    let file = [0xE6, 0x10, 0xA5, 0x10, 0x60];
    let mut request = json!({"cpu": "6502", "load": 0x800, "entry": 0x800});
    let unknown = run(&file, request.clone());
    assert_eq!(
        unknown["accesses"],
        json!([{"kind": "unmapped-read", "address": 0x10, "pc": 0x800}])
    );
    assert_eq!((&unknown["period"], &unknown["evidence"]), (&Value::Null, &json!("assumed")));
    request["zeroed"] = true.into();
    assert_eq!(run(&file, request)["period"], 256);
    let unplaced = run(&file, json!({"cpu": "6502", "entry": 0}));
    assert_eq!(unplaced["error"]["key"], "file_base64");
}

#[test]
fn an_applewin_state_brings_its_cpu_and_its_io_page() {
    let state = |code: &str| {
        format!(
            "File_hdr:\n  Tag: AppleWin Save State\n  Version: 2\nUnit:\n  Type: Apple2\n  Version: 9\n  State:\n    \
             Model: Apple//e\n    CPU:\n      Type: 6502\n    Main Memory:\n      0010: 41\n      0800: {code}\n"
        )
    };
    let counter = run(state("E610A51060").as_bytes(), json!({"entry": 0x800}));
    assert_eq!((&counter["cpu"], &counter["outputs"]), (&json!("6502"), &json!([0x42, 0x43])));
    let keyboard = run(state("AD00C060").as_bytes(), json!({"entry": 0x800}));
    assert_eq!(keyboard["accesses"][0]["kind"], "io-read");
}

fn counting_rom() -> Vec<u8> {
    let mut rom = vec![0; 0x8000];
    put(&mut rom, 0, "E610 A510 6B");
    put(&mut rom, 0x7FD5, "20");
    put(&mut rom, 0x7FFC, "0080");
    rom
}

#[test]
fn a_save_state_passes_for_neither_a_dump_nor_a_rom() {
    let state = b"#RZIPv\x01#packed, and so smaller than work RAM";
    let as_dump = run(&counting_rom(), json!({"entry": 0x8000, "work_ram_base64": base64(state)}));
    assert_eq!(as_dump["error"]["key"], "work_ram_base64");
    let as_rom = run(state, json!({"entry": 0x8000}));
    assert!(as_rom["error"]["message"].as_str().unwrap().contains("holds no ROM"), "{as_rom}");
}

#[test]
fn a_snes_rom_runs_on_a_dump_of_work_ram() {
    let rom = counting_rom();
    let reply = run(&rom, json!({"entry": 0x8000, "work_ram_base64": base64(&[9; 0x2_0000])}));
    assert_eq!(
        (&reply["outputs"], &reply["state_addresses"]),
        (&json!([10, 11]), &json!([0x7E_0010]))
    );
    assert_eq!(
        run(&rom, json!({"entry": 0x8000, "kind": "lorom", "cpu": "6809"}))["error"]["key"],
        "cpu"
    );
}

#[test]
fn an_os9_module_is_entered_by_offset_and_has_its_data_at_0() {
    // A program named Hi. At offset $10: INC 5,U; LDA <5; RTS.
    let mut module = vec![0; 24];
    put(&mut module, 0, "87CD 0018 000D 1181 30 0010 0100 48E901 6C45 9605 39");
    let reply = run(&module, json!({"entry": 0x10}));
    assert_eq!((&reply["outputs"], &reply["state_addresses"]), (&json!([1, 2]), &json!([5])));
    let merged = module.repeat(2);
    assert_eq!(run(&merged, json!({"entry": 0x10}))["error"]["key"], "module");
    assert_eq!(run(&merged, json!({"entry": 0x10, "module": "hi"}))["period"], 256);
}
