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
