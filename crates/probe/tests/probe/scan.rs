//! Cartridges of our own, in which the generator must be found first and must run as it is.

use luckwright_fixtures::cartridges::*;
use luckwright_fixtures::machine_code::put;
use luckwright_probe::ops::{RunRequest, ScanRequest};
use serde_json::{Value, json};

use crate::ask;
use crate::routines::{ROGUE, hex};

fn scan(file: &[u8], keys: &Value) -> Value {
    let mut keys = keys.clone();
    keys["limit"] = 3.into();
    ask::<ScanRequest>(file, keys)
}

/// The first routine, which must be at `entry` and give the same period through `probe.run`.
fn first(file: &[u8], keys: Value, entry: usize) -> Value {
    let reply = scan(file, &keys);
    let routine = reply["routines"][0].clone();
    assert_eq!(routine["entry"], entry, "{reply}");
    let mut request = keys;
    request.as_object_mut().unwrap().extend(routine["run"].as_object().unwrap().clone());
    request["budget"] = 1_000_000.into();
    let run = ask::<RunRequest>(file, request);
    assert_eq!(run["family"]["formula"], routine["family"]["formula"], "{run}");
    assert!(run["period"].is_null() || run["period"] == routine["period"], "{run}");
    assert_ne!(run["outputs"].as_array().unwrap()[8..12], run["outputs"].as_array().unwrap()[12..]);
    routine
}

/// Random bytes, which hold false calls, with the program at `offset`.
fn rom(kib: usize, offset: usize, origin: u16, generator: Option<&str>) -> Vec<u8> {
    let mut rom = noise(offset as u64, kib << 10);
    rom[offset..][..PROGRAM_BYTES].copy_from_slice(&program(origin, generator));
    rom
}

#[test]
fn the_generator_is_first_with_every_mapper() {
    // The mapper, its KiB, the program's offset and address, and its bank.
    let boards = [
        (0, 16, 0x2000, 0xE000, 0, CONGRUENTIAL, json!(256)),
        (0, 32, 0x0000, 0x8000, 0, TABLE_WALK, json!(256)),
        (1, 128, 0x0_C000, 0x8000, 3, TABLE_WALK, json!(256)),
        (1, 512, 0x7_C000, 0xC000, 31, CONGRUENTIAL, json!(256)),
        (2, 128, 0x1_C000, 0xC000, 7, LFSR, json!(65_535)),
        (2, 128, 0x1_6000, 0xA000, 5, TABLE_WALK, json!(256)),
        (3, 32, 0x4000, 0xC000, 1, ADDITIVE, Value::Null),
        (4, 128, 0x1_2000, 0xA000, 9, TABLE_WALK, json!(256)),
        (4, 128, 0x0_A000, 0xC000, 5, TABLE_WALK, json!(256)),
        (7, 128, 0x1_6000, 0xE000, 2, TABLE_WALK, json!(256)),
    ];
    for (mapper, kib, offset, origin, bank, generator, period) in boards {
        let file = nes(mapper, &rom(kib, offset, origin, Some(generator)));
        let routine = first(&file, json!({}), usize::from(origin) + GENERATOR);
        assert_eq!((&routine["bank"], &routine["period"]), (&json!(bank), &period), "{mapper}");
        assert_eq!(routine["file_offset"], 16 + offset + GENERATOR);
        assert_eq!((&routine["callers"], &routine["result"]), (&json!(CALLERS), &json!("a")));
    }
}

#[test]
fn another_mapper_is_scanned_around_the_banks_that_are_named() {
    let file = nes(71, &rom(64, 0x8000, 0x8000, Some(TABLE_WALK)));
    let fixed = json!({"banks": [{"address": 0xC000, "bank": 3}]});
    assert_eq!(first(&file, fixed, 0x8000 + GENERATOR)["bank"], 2);
}

#[test]
fn the_generator_is_first_in_both_snes_layouts() {
    for (is_high, offset, entry) in [(false, 0x1_8000, 0x03_8000), (true, 0x2_8000, 0xC2_8000)] {
        let mut file = rom(256, offset, 0x8000, Some(CONGRUENTIAL));
        add_snes_header(&mut file, is_high);
        let routine = first(&file, json!({}), entry + GENERATOR);
        assert_eq!((&routine["bank"], &routine["period"]), (&json!(entry >> 16), &json!(256)));
        assert_eq!(routine["state_addresses"], json!([0x7E_0010]));
        assert_eq!(routine["family"]["kind"], "linear-congruential");
    }
}

#[test]
fn a_snes_routine_gets_the_widths_and_data_bank_that_it_needs() {
    let mut file = rom(128, 0x1_8000, 0x8000, Some(TABLE_WALK));
    add_snes_header(&mut file, false);
    assert_eq!(
        first(&file, json!({}), 0x03_8000 + GENERATOR)["run"]["registers"],
        json!({"db": 3})
    );

    // 5 * x + 1 on $7E3000, which also runs in 8 bits; the callers make the accumulator wide.
    let mut file = vec![0; 0x1_0000];
    put(&mut file, 0x100, "AD0030 0A 0A 38 6D0030 8D0030 6B");
    put(&mut file, 0x200, "C220 22008180 8520 22008180 60");
    add_snes_header(&mut file, false);
    let routine = first(&file, json!({}), 0x80_8100);
    assert_eq!(routine["run"]["registers"], json!({"db": 0x7E, "p": 0x10}));
    assert_eq!(routine["period"], 65_536);
}

#[test]
fn a_file_with_no_generator_says_so_but_lists_its_table() {
    let mut snes = rom(256, 0x2_8000, 0x8000, None);
    add_snes_header(&mut snes, true);
    let files = [(nes(2, &rom(128, 0x1_C000, 0xC000, None)), 0xC000), (snes, 0xC2_8000)];
    for (file, origin) in files {
        let reply = scan(&file, &json!({}));
        assert_eq!(reply["routines"], json!([]));
        assert!(reply["no_answer"].as_str().unwrap().starts_with("No routine"));
        assert_eq!(reply["tables"].as_array().unwrap().len(), 1);
        assert_eq!(reply["tables"][0]["address"], origin + SHUFFLED);
    }
}

#[test]
fn data_that_stirs_a_byte_is_no_generator() {
    // 5 * x + 1, but among instructions such as random bytes give.
    let file = |code: &str| dos_binary(0x800, &hex(&format!("200408 60 {code} {CONGRUENTIAL}")));
    first(&file("0520"), json!({}), 0x804);
    assert_eq!(scan(&file("0520 41C3 B8 1277"), &json!({}))["routines"], json!([]));
}

#[test]
fn users_follow_their_generator_and_a_table_names_its_reader() {
    let mut code = program(0x4000, Some(TABLE_WALK));
    // The table now fits one byte earlier too; and a ramp is no shuffle.
    code[SHUFFLED - 1] = code[SHUFFLED + 255];
    code[0x1D00..0x1E00].copy_from_slice(&Vec::from_iter(0..=255));
    let reply = scan(&apple_single(0x4000, &code), &json!({}));
    let routines = reply["routines"].as_array().unwrap();
    let leaders: Value = routines.iter().map(|routine| routine["belongs_to"].clone()).collect();
    assert_eq!(leaders, json!([null, 0x4000 + GENERATOR, 0x4000 + GENERATOR]), "{reply}");
    let table = json!({"address": 0x5100, "bank": null, "file_offset": 58 + SHUFFLED, "read_by": reply["tables"][0]["read_by"]});
    assert_eq!(reply["tables"], json!([table]));
    assert_eq!(table["read_by"][0], 0x4000 + GENERATOR);
}

#[test]
fn states_dumps_and_modules_are_scanned() {
    let code = program(0x4000, Some(LFSR));
    let dump = [vec![0; 0x4000], code.clone(), vec![0; 0x6000]].concat();
    first(&dump, json!({"kind": "apple"}), 0x4000 + GENERATOR);
    let raw = first(&code, json!({"cpu": "6502", "load": 0x4000}), 0x4000 + GENERATOR);
    assert_eq!(raw["run"]["zeroed"], true);

    // A module named Hi: BSR, LBSR and RTS at $10, a counter at $20, and Rogue's draw at $30.
    let mut module = vec![0; 0x80];
    put(&mut module, 0, "87CD 0080 000D 1181 A8 0010 0100 48E901 8D1E 17001B 8D09 39");
    put(&mut module, 0x20, "0C40 9640 39");
    put(&mut module, 0x30, ROGUE);
    assert_eq!(first(&module, json!({}), 0x30)["period"], 104_832);
}

#[test]
fn a_state_that_registers_select_is_found_where_the_callers_put_it() {
    // Y bytes from X on shift right; the new bit is bit 1 of the first XOR bit 1 of the second.
    let shifter = "B500 5501 4A 4A 7600 E8 88 D0FA 60";
    let file = dos_binary(0x800, &hex(&format!("A217 A002 200808 60 {shifter}")));
    let routine = first(&file, json!({}), 0x808);
    assert_eq!(routine["run"]["registers"], json!({"x": 0x17, "y": 2}));
    assert_eq!(
        (&routine["state_addresses"], &routine["period"]),
        (&json!([0x17, 0x18]), &json!(32_767))
    );
}

#[test]
fn a_ring_is_seeded_without_its_indexes() {
    // An index runs down a ring of 55 at $0900, and adds the entry 24 above it.
    let ring = "A610 CA 1002 A236 8610 8A 18 6918 C937 9002 E937 A8 18 BD0009 790009 9D0009 60";
    let routine = first(&dos_binary(0x800, &hex(&format!("200408 60 {ring}"))), json!({}), 0x804);
    assert_eq!(routine["family"]["formula"][1], "x[n] = (x[n - 24] + x[n - 55]) mod 2^8");
}

#[test]
fn a_routine_that_combines_two_steps_leads_them() {
    let steps = "A510 0A 9002 491D 8510 60  A511 0A 0A 38 6511 8511 60";
    let file = dos_binary(0x800, &hex(&format!("{steps} 200008 200A08 4510 60 201408 60")));
    let routine = first(&file, json!({}), 0x814);
    assert_eq!(routine["family"]["kind"], "combined");
}

/// A cartridge whose program has this generator among its other routines.
fn found_among_others(generator: &str) -> Value {
    first(&nes(0, &rom(16, 0, 0xC000, Some(generator))), json!({}), 0xC000 + GENERATOR)
}

#[test]
fn a_generator_may_stir_in_a_frame_counter_and_the_joypad() {
    assert_eq!(found_among_others("A510 0A 0A 38 6510 451A 4530 8510 60")["period"], 256);
}

#[test]
fn a_congruential_generator_may_have_a_low_byte_that_only_counts() {
    let routine = found_among_others("18 A510 6511 8511 18 A510 6975 8510 A511 6963 8511 60");
    assert_eq!(routine["family"]["formula"][1], "x' = (257 * x + 25461) mod 2^16");
}

#[test]
fn a_short_table_behind_a_mask_is_a_table_walk() {
    let routine = found_among_others("E610 A510 293F AA BD<shuffled> 60");
    assert_eq!(routine["family"]["kind"], "table-walk");
    assert_eq!(routine["family"]["formula"][3], "output = T[i' & 63]");
}

#[test]
fn a_remainder_from_the_snes_divider_is_the_result() {
    // 5 * x + 1 in 16 bits, mod the 10 that the caller puts in A.
    let mut file = vec![0; 0x1_0000];
    put(&mut file, 0x100, "48 C220 A510 0A 0A 38 6510 8510 8D0442 E220 68 8D0642 AD1642 6B");
    put(&mut file, 0x200, "A90A 22008180 60");
    add_snes_header(&mut file, false);
    let routine = first(&file, json!({}), 0x80_8100);
    assert_eq!(
        (&routine["result"], &routine["run"]["registers"]),
        (&json!("a"), &json!({"a": 10}))
    );
}

#[test]
fn a_disk_is_named_with_the_way_to_its_code() {
    let files = [
        ([&b"FDS\x1A"[..], &[0; 65_512]].concat(), "Famicom Disk System"),
        (vec![0; 35 * 16 * 256], "Apple II disk"),
    ];
    for (file, name) in files {
        let reply = scan(&file, &json!({}));
        assert!(reply["error"]["message"].as_str().unwrap().contains(name), "{reply}");
    }
}

#[test]
fn a_falling_object_is_no_generator_at_any_width() {
    // $51 += $52, and $52 += 1. In 16 bits the two overlap, and $53 is then an acceleration.
    let mut file = vec![0; 0x1_0000];
    put(&mut file, 0x805C, "A551 18 6552 8551 E652 6B");
    put(&mut file, 0x200, "225C8081 60");
    add_snes_header(&mut file, false);
    assert_eq!(scan(&file, &json!({}))["routines"], json!([]));
}
