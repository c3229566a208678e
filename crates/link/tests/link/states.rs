//! The made-up states follow Snes9x's `snapshot.cpp` and RetroArch's state-saving source.

use std::io::{Read, Write};
use std::path::Path;

use flate2::write::{GzEncoder, ZlibEncoder};
use flate2::{Compression, read::GzDecoder};
use luckwright_core::ErrorKind;
use luckwright_link::state::{MAX_STATE_BYTES, work_ram};
use luckwright_link::{Source, StateFile};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{TRIES, assert_reads_as, pattern, reads_as, wanted};

fn snes9x(ram: &[u8]) -> Vec<u8> {
    // The name is a decoy for a reader that searches for the tag.
    let blocks = b"#!s9xsnp:0012\nNAM:000011:RAM:131072:VRA:--\0\0\0\x03:abcRAM:131072:";
    [blocks, ram, b"SRA:000001:x"].concat()
}

fn rastate(core: &[u8]) -> Vec<u8> {
    let length = (core.len() as u32).to_le_bytes();
    [b"RASTATE\x01RPLY\x03\0\0\0abc\0\0\0\0\0MEM ", &length[..], core].concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn rzip(bytes: &[u8]) -> Vec<u8> {
    let mut file = [&b"#RZIPv\x01#\0\0\x02\0"[..], &(bytes.len() as u64).to_le_bytes()].concat();
    for chunk in bytes.chunks(1 << 17) {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(chunk).unwrap();
        let packed = encoder.finish().unwrap();
        file.extend((packed.len() as u32).to_le_bytes().into_iter().chain(packed));
    }
    file
}

fn wrappings(ram: &[u8]) -> [Vec<u8>; 5] {
    let bare = snes9x(ram);
    [gzip(&bare), rzip(&bare), rastate(&bare), rzip(&rastate(&bare)), bare]
}

#[test]
fn every_wrapping_gives_the_same_work_ram() {
    for file in wrappings(&pattern(5)) {
        assert!(work_ram(&file).unwrap() == pattern(5));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn retroarchs_own_states_give_what_was_read_live() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/snes-states");
    for core in ["snes9x", "bsnes-performance", "bsnes-balanced"] {
        let read = |ending: &str| std::fs::read(folder.join(format!("{core}.{ending}"))).unwrap();
        let mut live = Vec::new();
        GzDecoder::new(&read("wram.gz")[..]).read_to_end(&mut live).unwrap();
        let ram = work_ram(&read("state")).unwrap();
        // The ROM was still running, and keeps two moving words at $10.
        assert!(ram[..0x10] == live[..0x10] && ram[0x14..] == live[0x14..], "{core}");
        assert_eq!(&ram[0x2000..0x2004], b"LUCK");
    }
}

#[test]
fn an_unknown_layout_is_refused_rather_than_guessed() {
    let bsnes = |version: u8| [&b"BST1"[..], &[version, 0, 0, 0], &[0; 400_000]].concat();
    assert!(work_ram(&bsnes(28)).unwrap_err().message().contains("version 28"));
    assert!(work_ram(&bsnes(27)).unwrap_err().message().contains("400008 bytes"));
    assert!(work_ram(b"MSS\x01").unwrap_err().message().contains("known kind"));
}

#[test]
fn unpacking_stops_at_the_limit() {
    let bomb = gzip(&vec![0; MAX_STATE_BYTES + 1]);
    assert_eq!(work_ram(&bomb).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_cut_state_is_refused_or_right_and_a_changed_one_does_not_panic() {
    let (ram, seed) = (pattern(6), RngSeed::Fixed(1994));
    let files = wrappings(&ram);
    let config =
        Config { cases: 200, rng_seed: seed, failure_persistence: None, ..Config::default() };
    proptest!(config, |(kind in 0..5usize, cut: prop::sample::Index, at in 0..70usize, byte: u8)| {
        let mut file = files[kind].clone();
        prop_assert!(work_ram(&file[..cut.index(file.len())]).ok().is_none_or(|read| read == ram));
        file[at] = byte;
        prop_assert!(work_ram(&file).ok().is_none_or(|read| read.len() == ram.len()));
    });
}

#[test]
fn a_file_is_read_again_when_it_is_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.state");
    let mut source = StateFile::new(&path);
    assert!(source.read(&wanted()).unwrap_err().message().contains("cannot read"));
    std::fs::write(&path, snes9x(&pattern(1))).unwrap();
    assert_reads_as(&source.read(&wanted()).unwrap(), &pattern(1));
    std::fs::write(&path, &snes9x(&pattern(2))[..9000]).unwrap();
    assert!(source.read(&wanted()).unwrap_err().message().contains("cut short"));
    std::fs::write(&path, gzip(&snes9x(&pattern(2)))).unwrap();
    assert_reads_as(&source.read(&wanted()).unwrap(), &pattern(2));
}

#[test]
fn a_second_save_with_the_same_time_and_size_is_not_missed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.state");
    let mut source = StateFile::new(&path);
    // Only a time that is close to now is doubted, so a try that was held up proves nothing.
    assert!((0..TRIES).any(|_| {
        let time = std::time::SystemTime::now();
        [1, 2].map(pattern).iter().all(|ram| {
            let mut file = std::fs::File::create(&path).unwrap();
            file.write_all(&snes9x(ram)).and_then(|()| file.set_modified(time)).unwrap();
            reads_as(&source.read(&wanted()).unwrap(), ram)
        })
    }));
}
