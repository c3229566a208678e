//! The sources against stand-in servers, and the reader of save states.

mod retroarch;
mod sni;
mod stand_ins;
mod states;

use luckwright_link::{Snapshot, Wanted};

/// A long span that holds the witness, and a short one.
fn wanted() -> Wanted {
    Wanted::new(&[0x1000..0x2100, 0x80..0x220], 0x1F60..0x1FA6).unwrap()
}

/// Work RAM in which no two nearby bytes are alike.
fn pattern(salt: u8) -> Vec<u8> {
    (0..luckwright_link::WORK_RAM_BYTES).map(|address| (address % 251) as u8 ^ salt).collect()
}

#[track_caller]
fn assert_reads_as(reading: &Snapshot, ram: &[u8]) {
    for span in [0x1000..0x2100, 0x80..0x220] {
        assert!(reading.ram[span.clone()] == ram[span]);
    }
}

#[test]
fn only_work_ram_can_be_wanted() {
    assert!(Wanted::new(&[], 0x1FFFF..0x20000).is_ok());
    assert!(Wanted::new(&[], 0x1FFFF..0x20001).is_err());
    assert!(Wanted::new(&[0..1, 5..5], 0..1).is_err());
}
