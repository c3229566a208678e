//! The results of these patches were each confirmed by at least two other implementations.

use luckwright_core::{Error, ErrorKind};
use luckwright_patch::{Format, Outcome, Patch, create, create_with_progress};

use crate::{apply, noise, resealed};

const SOURCE: &[u8] = b"ABCDEFGH";
const IPS: &str = "50415443480000010002787900000a000000032e454f46";
const BPS: &str = "42505331888d80888578798f86868c868b1cb6dc68e2791cba0fe075c2";
const UPS: &str = "55505331888a8120008420696a001cb6dc682cad4826dd6d3d0c";

fn hex(digits: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

#[test]
fn known_patches_give_their_known_results() {
    assert_eq!(apply(&hex(IPS), SOURCE).unwrap(), b"AxyDEFGH\0\0...");
    assert_eq!(apply(&hex("504154434800000000017a454f46000005"), SOURCE).unwrap(), b"zBCDE");
    assert_eq!(apply(&hex(BPS), SOURCE).unwrap(), b"ABCxyxyxyGHDE");
    assert_eq!(apply(&hex(UPS), SOURCE).unwrap(), b"AbCDEFGhij");
    assert_eq!(create(Format::Ups, SOURCE, b"AbCDEFGhij").unwrap(), hex(UPS));
}

#[test]
fn info_counts_what_a_patch_holds() {
    let info = |patch| Patch::read(&hex(patch)).unwrap().info().clone();
    let (ips, bps) = (info(IPS), info(BPS));
    assert_eq!((ips.records, ips.new_bytes, ips.offsets, ips.source), (2, 5, Some([1, 12]), None));
    assert_eq!((bps.records, bps.new_bytes), (5, 2));
    assert_eq!(bps.source.unwrap().to_string(), "8 bytes, CRC-32 68DCB61C");
}

#[test]
fn a_target_is_told_from_a_source_and_from_a_stranger() {
    let run = |patch, input| {
        let applied = Patch::read(&hex(patch))?.apply(input, None);
        applied.map(|applied| (applied.outcome, applied.output))
    };
    assert_eq!(run(BPS, b"ABCxyxyxyGHDE"), Ok((Outcome::AlreadyPatched, b"ABCxyxyxyGHDE".into())));
    assert_eq!(run(UPS, b"AbCDEFGhij"), Ok((Outcome::Reversed, SOURCE.into())));
    for patch in [BPS, UPS] {
        assert!(run(patch, b"ABCDEFGX").unwrap_err().message().contains("for another file"));
    }
}

#[test]
fn no_ips_record_starts_at_the_offset_that_spells_eof() {
    const EOF: usize = 0x45_4F46;
    let with = |start: usize, bytes: &[u8]| {
        let mut file = vec![0; 0x45_4F50];
        file[start..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    let source = with(0, &[]);
    let patch = create(Format::Ips, &source, &with(EOF, &[7])).unwrap();
    assert_eq!(patch, hex("5041544348454f4500020007454f46"));
    let literal: Vec<u8> = (1..=255).cycle().take(0x1_0005).collect();
    let split = EOF - 0xFFFF;
    for target in [with(EOF, &[7; 9]), with(split, &[7; 0x1_0005]), with(split, &literal)] {
        assert!(apply(&create(Format::Ips, &source, &target).unwrap(), &source).unwrap() == target);
    }
}

#[test]
fn ips_reaches_16_mib_and_no_further() {
    let source = vec![0; (1 << 24) + 1];
    let changed_at = |offset: usize| {
        let mut target = source.clone();
        target[offset] = 1;
        create(Format::Ips, &source, &target)
    };
    assert_eq!(changed_at(0xFF_FFFF).unwrap(), b"PATCH\xFF\xFF\xFF\0\x01\x01EOF");
    assert_eq!(changed_at(1 << 24).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(create(Format::Ips, &source, &source[1..]).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn damage_is_named() {
    let bps = |body: &[u8]| resealed([b"BPS1", body, &hex("1cb6dc68"), &[0; 8]].concat());
    let cases = [
        (b"GIF89a".to_vec(), "not an IPS, BPS or UPS patch"),
        (b"PATCH\0\0\0\0\x02x".to_vec(), "cut short"),
        (b"PATCH\0\0\0\0\0\0\0xEOF".to_vec(), "length of 0"),
        (b"PATCHEOF\0\x01xEOF".to_vec(), "follow its `EOF`"),
        ([b"PATCH", &b"\0\0\0\0\0\xFF\xFFx".repeat(5000)[..], b"EOF"].concat(), "writes over"),
        (hex(&BPS.replace("7879", "7979")), "own CRC-32"),
        (bps(&[0x88, 0, 0, 0, 0, 0x80, 0x80]), "past the 256 MiB"),
        (bps(&[0x88, 0x81, 0x80, 0x84]), "writes more"),
        (bps(&[0x88, 0x82, 0x80, 0x80]), "writes less"),
        (bps(&[0x88, 0x89, 0x80, 0xA0]), "past the end of its source"),
        (bps(&[0x88, 0x81, 0x80, 0x82, 0x83]), "outside the file"),
        (bps(&[0x88, 0x81, 0x80, 0x83, 0x80]), "not yet written"),
        (bps(&[0x88, 0x81, 0x80, 0x80]), "that it promises"),
    ];
    for (patch, cause) in cases {
        let error = apply(&patch, SOURCE).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_bps_patch_holds_no_data_that_merely_moved() {
    let (a, b, new) = (noise(30_000, 1), noise(30_000, 2), noise(100, 3));
    let target = [&b[..], &new, &a, &[0xFF; 5000], &new].concat();
    let patch = create(Format::Bps, &[a, b].concat(), &target).unwrap();
    assert!(patch.len() < 160, "{} bytes", patch.len());
}

#[test]
fn a_long_search_can_be_cancelled() {
    let cancel = |_, _| Err(Error::cancelled());
    let created = create_with_progress(Format::Bps, SOURCE, &noise(70_000, 1), &cancel);
    assert_eq!(created.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn ebp_is_ips_followed_by_json() {
    let ebp = |json: &str| [b"PATCH\0\0\x04\0\x03oneEOF", json.as_bytes()].concat();
    for json in [r#"{"patcher": "EBPatcher", "title": "é"}"#, "{}\n"] {
        let bytes = ebp(json);
        let patch = Patch::read(&bytes).unwrap();
        assert_eq!(patch.apply(b"ABCDEFGH", None).unwrap().output, b"ABCDoneH");
        assert_eq!(
            (patch.info().metadata.as_deref(), patch.info().truncates_to),
            (Some(json), None)
        );
    }
    assert!(Patch::read(&ebp(r#"{"title": "cut"#)).unwrap_err().message().contains("follow its"));
}

#[test]
fn a_patch_of_another_format_is_named() {
    assert!(Patch::read(b"\xD6\xC3\xC4\0").unwrap_err().message().contains("xdelta"));
}
