//! A ROM of our own that keeps FF6's calling conventions.

use luckwright_ff6::generator::Table;
use serde_json::{Value, json};

use crate::code::{add_ff6_routines, put};
use crate::support::{ask, base64};

fn rom() -> Vec<u8> {
    let mut rom = vec![0; 3 << 20];
    (0..=255).for_each(|index| rom[0xFD00 + usize::from(index)] = Table::ORIGINAL.at(index));
    add_ff6_routines(&mut rom);
    rom
}

fn verify(rom: &[u8]) -> Value {
    ask("ff6.verify", &json!({"rom_base64": base64(rom)}))
}

fn each(reply: &Value, key: &str) -> Value {
    reply["routines"].as_array().unwrap().iter().map(|routine| routine[key].clone()).collect()
}

#[test]
fn faithful_routines_agree_even_on_a_shuffled_table() {
    let mut rom = rom();
    rom.swap(0xFD00, 0xFD01);
    let reply = verify(&[vec![0; 512], rom].concat());
    assert_eq!(
        (&reply["agrees"], &reply["original_table"]),
        (&json!(true), &json!(false)),
        "{reply}"
    );
    assert_eq!(each(&reply, "calls"), json!([1024, 1024, 131_072, 69_888]));
}

#[test]
fn changed_routines_are_caught() {
    let mut rom = rom();
    // The coin takes bit 7, `below` reads a timer, and the bit pick never returns.
    put(&mut rom, 0x2_8004, "0A");
    put(&mut rom, 0x2_802F, "3C21");
    put(&mut rom, 0x2_8040, "80FE");
    let reply = verify(&rom);
    assert_eq!(
        (&reply["agrees"], each(&reply, "agrees")),
        (&json!(false), json!([false, true, false, false]))
    );
    // The table's second byte is $B6.
    let first = json!({"index": 0, "input": 0, "what": "result", "expected": 0, "found": 1});
    assert_eq!(reply["routines"][0]["first_difference"], first);
    assert!(reply["routines"][2]["failure"].as_str().unwrap().contains("reads I/O at $213C"));
    assert!(reply["routines"][3]["failure"].as_str().unwrap().contains("did not return"));
}

/// The four entries `by` bytes further on, behind `padding`.
fn with_entries_moved(by: isize, padding: u8) -> Vec<u8> {
    let mut rom = rom();
    let usual = rom.clone();
    rom[0x2_4000..0x2_6000].fill(padding);
    for entry in [0x2_4B53_usize, 0x2_4B5A, 0x2_4B65, 0x2_522A] {
        rom[entry.wrapping_add_signed(by)..][..3].copy_from_slice(&usual[entry..][..3]);
    }
    rom
}

#[test]
fn moved_routines_are_found_by_what_they_do() {
    // A shift of 7 puts the coin where `byte` was; NOPs lead from each old address to the coin.
    for (by, padding) in [(0x33, 0xEA), (7, 0x00), (-0x120, 0xFF)] {
        let reply = verify(&with_entries_moved(by, padding));
        let moved = [0xC2_4B53, 0xC2_4B5A, 0xC2_4B65, 0xC2_522A].map(|usual| usual + by);
        assert_eq!(
            (&reply["agrees"], each(&reply, "address")),
            (&json!(true), json!(moved)),
            "{reply}"
        );
        let said = format!("the routine `byte` moved from C2/4B5A to C2/{:04X}", 0x4B5A + by);
        assert!(reply["moved"].as_array().unwrap().contains(&json!(said)));
    }
}

#[test]
fn a_routine_that_moved_and_changed_is_compared_at_its_new_place() {
    let mut rom = with_entries_moved(0x33, 0x00);
    put(&mut rom, 0x2_8004, "0A");
    let coin = &verify(&rom)["routines"][0];
    assert_eq!(
        (&coin["address"], &coin["first_difference"]["what"]),
        (&json!(0xC2_4B86), &json!("result"))
    );
}

#[test]
fn a_replaced_routine_does_not_pass_for_a_moved_one() {
    // `byte` jumps to a new generator. The old one is still there, and the other routines call it.
    let mut rom = rom();
    put(&mut rom, 0x2_4B5A, "4C0090");
    put(&mut rom, 0x2_9000, "A5BE 0A 0A 38 65BE 85BE 60");
    let reply = verify(&rom);
    assert_eq!(
        (&reply["routines"][1]["address"], &reply["agrees"]),
        (&json!(0xC2_4B5A), &json!(false))
    );
}
