//! NES cartridges and Apple II programs. The banks at power-on are those that Nestopia and Mesen map.

use luckwright_fixtures::cartridges::{CONGRUENTIAL, apple_single, dos_binary, nes};
use luckwright_fixtures::machine_code::put;
use luckwright_probe::ops::{RunRequest, ScanRequest};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::routines::hex;
use crate::{ask, seeded};

/// PRG ROM in which each 8 KiB page starts with its own number.
fn numbered(pages: u8) -> Vec<u8> {
    (0..pages).flat_map(|page| [page; 0x2000]).collect()
}

fn run(file: &[u8], mut keys: Value) -> Value {
    (keys["count"], keys["budget"]) = (2.into(), 1_000_000.into());
    ask::<RunRequest>(file, keys)
}

/// The page in each window, after `code` has run in RAM.
fn pages_after(file: &[u8], code: &str, keys: &Value) -> Vec<u64> {
    let page = |window: &str| {
        let mut keys = keys.clone();
        keys["entry"] = 0x300.into();
        keys["memory"] = json!([{"address": 0x300, "hex": format!("{code} AD00{window} 60")}]);
        let reply = run(file, keys);
        assert_eq!(reply["outputs"][0], reply["outputs"][1], "{reply}");
        reply["outputs"][0].as_u64().unwrap_or_else(|| panic!("{reply}"))
    };
    ["80", "A0", "C0", "E0"].map(page).into()
}

#[test]
fn each_mapper_starts_with_its_banks_of_power_on() {
    let boards: [(u16, u8, [u64; 4]); 8] = [
        (0, 2, [0, 1, 0, 1]),
        (0, 4, [0, 1, 2, 3]),
        (1, 16, [0, 1, 14, 15]),
        (1, 64, [0, 1, 30, 31]),
        (2, 16, [0, 1, 14, 15]),
        (3, 4, [0, 1, 2, 3]),
        (4, 16, [0, 1, 14, 15]),
        (7, 16, [0, 1, 2, 3]),
    ];
    for (mapper, pages, expected) in boards {
        assert_eq!(
            pages_after(&nes(mapper, &numbered(pages)), "", &json!({})),
            expected,
            "{mapper}"
        );
    }
}

#[test]
fn a_routine_switches_banks_and_the_next_call_starts_afresh() {
    // MMC1 takes five bits, lowest first.
    let mmc1 = |register: &str, value: u8| {
        format!("A9{value:02X}") + &format!("8D00{register} 4A").repeat(5)
    };
    let switches = [
        (2, 16, "A903 8D0080".to_owned(), [6, 7, 14, 15]),
        (7, 16, "A912 8D0080".to_owned(), [8, 9, 10, 11]),
        (3, 4, "A901 8D0080".to_owned(), [0, 1, 2, 3]),
        (4, 16, "A906 8D0080 A909 8D0180 A907 8D0080 A904 8D0180".to_owned(), [9, 4, 14, 15]),
        (4, 16, "A946 8D0080 A909 8D0180".to_owned(), [14, 1, 9, 15]),
        (1, 16, mmc1("E0", 5), [10, 11, 14, 15]),
        (1, 16, mmc1("80", 0x08) + &mmc1("E0", 5), [0, 1, 10, 11]),
        (1, 16, mmc1("80", 0x00) + &mmc1("E0", 5), [8, 9, 10, 11]),
        (1, 64, mmc1("A0", 0x10), [32, 33, 62, 63]),
    ];
    for (mapper, pages, code, expected) in switches {
        assert_eq!(
            pages_after(&nes(mapper, &numbered(pages)), &code, &json!({})),
            expected,
            "{code}"
        );
    }
    // LDX $8000 before the switch, TXA after it.
    let memory = json!([{"address": 0x300, "hex": "AE0080 A903 8D0080 8A 60"}]);
    let reply = run(&nes(2, &numbered(16)), json!({"entry": 0x300, "memory": memory}));
    assert_eq!(reply["outputs"], json!([0, 0]));
}

#[test]
fn banks_can_be_named_and_another_mapper_needs_them() {
    let bank = |address: u32, bank: u8| json!({"address": address, "bank": bank});
    let prg = numbered(16);
    let named = json!({"banks": [bank(0xA000, 9)]});
    assert_eq!(pages_after(&nes(4, &prg), "", &named), [0, 9, 14, 15]);
    let both = json!({"banks": [bank(0x8000, 2), bank(0xC000, 7)]});
    assert_eq!(pages_after(&nes(0x123, &prg), "", &both), [4, 5, 14, 15]);
    let whole = json!({"banks": [bank(0x8000, 1)], "bank_size": 32});
    assert_eq!(pages_after(&nes(66, &prg), "", &whole), [4, 5, 6, 7]);

    let refusals = [
        (0x123, json!([]), "the banks of mapper 291 are not known"),
        (2, json!([bank(0x8000, 8)]), "banks 0 to 7 of 16 KiB"),
        (2, json!([bank(0xA000, 1)]), "use $8000, $C000"),
        (2, json!([bank(0x8000, 1), bank(0x8000, 2)]), "two banks"),
    ];
    for (mapper, banks, expected) in refusals {
        let reply = run(&nes(mapper, &prg), json!({"entry": 0x8000, "banks": banks}));
        assert!(reply["error"].to_string().contains(expected), "{reply}");
    }
}

#[test]
fn ram_is_zeroed_and_mirrored_and_the_cpu_adds_in_binary() {
    let mut prg = vec![0; 0x4000];
    // SED; add 9 to $0810 and store it at $1810; keep a copy in cartridge RAM.
    put(&mut prg, 0, "F8 AD1008 18 6909 8D1018 8D0060 60");
    let reply = run(&nes(0, &prg), json!({"entry": 0xC000}));
    assert_eq!((&reply["outputs"], &reply["period"]), (&json!([9, 18]), &json!(256)));
    assert_eq!(reply["state_addresses"], json!([0x10, 0x6000]));
    put(&mut prg, 0, "ADFA3F 60");
    assert_eq!(run(&nes(0, &prg), json!({"entry": 0xC000}))["accesses"][0]["address"], 0x2002);
}

#[test]
fn every_kind_of_header_is_read() {
    let first_pages = |edit: &dyn Fn(&mut Vec<u8>)| {
        let mut file = nes(2, &numbered(6));
        edit(&mut file);
        pages_after(&file, "", &json!({}))
    };
    assert_eq!(first_pages(&|file| file[7..16].copy_from_slice(b"DiskDude!")), [0, 1, 4, 5]);
    // NES 2.0, with the size as 2^14 * 3.
    assert_eq!(first_pages(&|file| put(file, 4, "39 00 20 08 00 0F")), [0, 1, 4, 5]);
    let mut trained = nes(0, &[vec![0x77; 512], numbered(2)].concat());
    trained[6] |= 4;
    assert_eq!(pages_after(&trained, "", &json!({})), [0, 1, 0, 1]);
    let memory = json!([{"address": 0x300, "hex": "ADFF71 60"}]);
    assert_eq!(run(&trained, json!({"entry": 0x300, "memory": memory}))["outputs"][0], 0x77);
    let cut = run(&nes(2, &numbered(6))[..0x8000], json!({"entry": 0xC000}));
    assert!(cut["error"].to_string().contains("49152 bytes of PRG ROM, and the file holds 32752"));
}

#[test]
fn a_patch_outlasts_a_bank_switch() {
    let code = json!({"address": 0x300, "hex": "A901 8D0080 A900 8D0080 AD0080 60"});
    let memory = json!([{"address": 0x8000, "hex": "2A"}, code]);
    let reply = run(&nes(2, &numbered(8)), json!({"entry": 0x300, "memory": memory}));
    assert_eq!(reply["outputs"], json!([42, 42]));
}

#[test]
fn apple_programs_load_where_their_headers_say() {
    let code = hex(CONGRUENTIAL);
    for file in [apple_single(0x803, &code), dos_binary(0x803, &code)] {
        let reply = run(&file, json!({"entry": 0x803}));
        assert_eq!((&reply["outputs"], &reply["period"]), (&json!([1, 6]), &json!(256)), "{reply}");
    }
    // With the rest of its sector, a DOS binary cannot be told from any other file.
    let padded = [dos_binary(0x803, &code), vec![0; 99]].concat();
    assert!(run(&padded, json!({"entry": 0x803}))["error"].is_object());
    assert_eq!(run(&padded, json!({"entry": 0x803, "kind": "dos33"}))["period"], 256);
    let cut = run(&apple_single(0x803, &code)[..60], json!({"entry": 0x803}));
    assert!(cut["error"].to_string().contains("cut short"));
}

#[test]
fn inline_code_ends_at_its_stop_address() {
    // The generator without its RTS, and then a jump back to it.
    let file = dos_binary(0x800, &hex("A510 0A 0A 38 6510 8510 4C0008"));
    for stop in [0x809, 0x800] {
        let reply = run(&file, json!({"entry": 0x800, "stop": stop}));
        assert_eq!((&reply["outputs"], &reply["period"]), (&json!([1, 6]), &json!(256)), "{reply}");
        assert_eq!(reply["notes"], json!([]));
    }
    let missed =
        run(&dos_binary(0x800, &hex(CONGRUENTIAL)), json!({"entry": 0x800, "stop": 0x801}));
    assert!(missed["notes"][0].as_str().unwrap().contains("without reaching the stop at $0801"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_changed_header_gives_an_answer_or_an_error(
        kind in 0..3_usize,
        changes in prop::collection::vec((4..58_usize, any::<u8>()), 1..6),
        length in prop_oneof![0..80_usize, Just(usize::MAX)],
    ) {
        let code = hex("E610 60").repeat(30);
        let mut file = [nes(4, &numbered(4)), apple_single(0x803, &code), dos_binary(0x803, &code)][kind].clone();
        for (at, byte) in changes {
            file[[4 + at % 12, at, at % 4][kind]] = byte;
        }
        file.truncate(length);
        let kind = ["nes", "applesingle", "dos33"][kind];
        let reply = ask::<ScanRequest>(&file, json!({"kind": kind}));
        prop_assert!(reply["error"]["message"].is_string() || reply["routines"] == json!([]));
    }
}
