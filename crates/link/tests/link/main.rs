//! The sources against stand-in servers, and the reader of save states.

mod retroarch;
mod sni;
mod states;

use luckwright_core::Error;
use luckwright_fixtures::stand_ins;
use luckwright_link::{Snapshot, Source, Wanted};

/// On a busy machine a stand-in can be late, which is not what these tests are about.
const TRIES: usize = 20;

/// A long span that holds the witness, and a short one.
fn wanted() -> Wanted {
    Wanted::new(&[0x1000..0x2100, 0x80..0x220], 0x1F60..0x1FA6).unwrap()
}

/// Work RAM in which no two nearby bytes are alike.
fn pattern(salt: u8) -> Vec<u8> {
    (0..luckwright_link::WORK_RAM_BYTES).map(|address| (address % 251) as u8 ^ salt).collect()
}

#[track_caller]
fn reading(source: &mut dyn Source) -> Snapshot {
    (0..TRIES).find_map(|_| source.read(&wanted()).ok()).expect("no reading")
}

/// The error that has this phrase. There must be no reading on the way to it.
#[track_caller]
fn failure(source: &mut dyn Source, phrase: &str) -> Error {
    let mut errors = (0..TRIES).map(|_| source.read(&wanted()).map(drop).unwrap_err());
    errors.find(|error| error.to_string().contains(phrase)).expect(phrase)
}

fn reads_as(reading: &Snapshot, ram: &[u8]) -> bool {
    [0x1000..0x2100, 0x80..0x220].into_iter().all(|span| reading.ram[span.clone()] == ram[span])
}

#[track_caller]
fn assert_reads_as(reading: &Snapshot, ram: &[u8]) {
    assert!(reads_as(reading, ram));
}

#[test]
fn only_work_ram_can_be_wanted() {
    assert!(Wanted::new(&[], 0x1FFFF..0x20000).is_ok());
    assert!(Wanted::new(&[], 0x1FFFF..0x20001).is_err());
    assert!(Wanted::new(&[0..1, 5..5], 0..1).is_err());
}
