//! Images whose sectors are not simply the volume's in a row, and the boot track.

use luckwright_os9::{BOOT_TRACK_PATH, Disk, Image};
use proptest::prelude::*;

use crate::build::{self, module, noise};
use crate::reading::descriptor;
use crate::{assert_refused, changed, config};

const TRACK_BYTES: usize = 18 * 256;

/// As ToolShed's `format -sz` makes it: the drive's options name the short track, which is padded.
fn with_padded_track_0(raw: &[u8], sectors: usize, is_declared: bool) -> Vec<u8> {
    let mut image = raw.to_vec();
    image[0x4B] = if is_declared { sectors as u8 } else { 0 };
    let end = image.len().min(256 * sectors);
    image.splice(end..end, vec![0xE5; TRACK_BYTES - 256 * sectors]);
    image
}

/// Each track is followed by one of the other side.
fn on_two_sides(raw: &[u8], other_side: &[u8]) -> Vec<u8> {
    let tracks = build::padded(raw);
    tracks.chunks(TRACK_BYTES).flat_map(|track| [track, other_side].concat()).collect()
}

fn assert_holds(image: &[u8], files: &[(&str, &[u8])]) {
    let disk = Disk::open(image).unwrap();
    for (path, bytes) in files {
        let file = disk.find(path).unwrap();
        assert!(disk.read(&file).unwrap() == *bytes, "{path}");
        if let Some(&last) = bytes.last() {
            let changes = disk.overwrite(&file, [(bytes.len() - 1, !last)]).unwrap();
            assert_eq!(image[changes[0].offset], last);
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_arrangement_gives_the_files_that_went_in(
        sizes in prop::collection::vec(0..9000_usize, 1..5),
        run in 1..40_usize,
    ) {
        let contents: Vec<_> = sizes.iter().zip(1..).map(|(&size, seed)| noise(size, seed)).collect();
        let names = ["first", "DIR/second", "DIR/third", "last"];
        let files: Vec<_> = names.into_iter().zip(contents.iter().map(Vec::as_slice)).collect();
        let raw = build::fragmented(&files, run);
        let blank_side = on_two_sides(&raw, &[0xE5; TRACK_BYTES]);
        let used_side = on_two_sides(&raw, &noise(TRACK_BYTES, 9));
        let mut short_but_not_padded = raw.clone();
        short_but_not_padded[0x4B] = 10;
        for image in [
            with_padded_track_0(&raw, 10, true),
            with_padded_track_0(&raw, 16, true),
            with_padded_track_0(&raw, 10, false),
            short_but_not_padded,
            [&[18, 2], &used_side[..]].concat(),
            [b"dk\x0C\0\x10\x10\0\0\x23\x02\0\0", &used_side[..]].concat(),
            blank_side,
            // The header is wrong: the image holds one side.
            [&[18, 2], &build::padded(&raw)[..]].concat(),
        ] {
            assert_holds(&image, &files);
        }
    }
}

#[test]
fn a_file_that_runs_off_track_0_is_read_whole_though_no_descriptor_does() {
    let data = noise(9000, 1);
    let mut raw = build::raw(&[("pad", b"x"), ("long", &data)]);
    // The root directory moves into the first file's sector, so that only data lies past track 0.
    let root = raw.split_off(raw.len() - 256);
    raw[4 * 256..][..256].copy_from_slice(&root);
    raw[2 * 256 + 0x12] = 4;
    raw[4 * 256 + 64] = 0;
    let two_sides = on_two_sides(&raw, &[0xE5; TRACK_BYTES]);
    let padded = with_padded_track_0(&raw, 10, true);
    for image in [[&[18, 2], &two_sides[..]].concat(), two_sides, padded, raw] {
        assert_holds(&image, &[("long", &data)]);
    }
}

#[test]
fn descriptors_that_make_no_sense_are_never_listed_as_files() {
    let files = ["a", "b", "c", "d"].map(|name| (name, &b"some text"[..]));
    let raw = build::raw(&files);
    for filler in
        [vec![0; 256], vec![0xE5; 256], noise(256, 3), [&b"end\r"[..], &[0; 252]].concat()]
    {
        let mut image = raw.clone();
        image[descriptor(&raw, "a")..][..256].copy_from_slice(&filler);
        let disk = Disk::open(&image).unwrap();
        let damaged = disk.entries().unwrap().iter().map(|file| file.damage.is_some());
        assert_eq!(damaged.collect::<Vec<_>>(), [true, false, false, false]);
        assert!(disk.read(&disk.find("a").unwrap()).is_err());

        image[descriptor(&raw, "b")..][..256].copy_from_slice(&filler);
        assert_refused(Disk::open(&image), "2 of the disk's 4 file descriptors make no sense");
    }
}

#[test]
fn an_image_of_another_format_is_named_with_its_converter() {
    for (start, name) in [("IMD 1.18: ", "ImageDisk"), ("TD\0", "Teledisk"), ("HXCPICFE", "HxC")] {
        let image = [start.as_bytes(), &noise(3000, 1)].concat();
        assert_refused(Disk::open(&image), name);
        assert_refused(Disk::open(&image), "floptool flopconvert");
    }
}

/// Track 34 of side 0 holds `OS`, four bytes, and three modules, the last after some padding.
fn bootable(sides: usize, edit: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let [rel, boot, kernel] = ["REL", "Boot", "Krn"].map(|name| module(name, 400, &[]));
    let mut track = [&b"OS\x20\x10\x12\x05"[..], &rel, &boot, &[0x39; 7], &kernel].concat();
    edit(&mut track);
    let mut image = build::raw(&[("OS9Boot", &module("Init", 40, &[]))]);
    image[1..3].copy_from_slice(&(630 * sides as u16).to_be_bytes());
    image[0x10] |= sides as u8 - 1;
    image.resize(35 * sides * TRACK_BYTES, 0xE5);
    image[34 * sides * TRACK_BYTES..][..track.len()].copy_from_slice(&track);
    image
}

#[test]
fn the_boot_track_is_checked_and_can_be_repaired() {
    for sides in [1, 2] {
        let survey =
            |image: &[u8]| Image::open(image).unwrap().survey_with_boot_track(None).unwrap();
        let good = survey(&bootable(sides, |_| {}));
        let names: Vec<_> = good.modules().map(|(_, module)| module.name.as_str()).collect();
        assert_eq!((names, good.is_good()), (vec!["REL", "Boot", "Krn", "Init"], true));
        // In `Boot`: its sync bytes, its length, its parity and its code.
        for offset in [406, 409, 414, 600] {
            assert!(!survey(&bootable(sides, |track| track[offset] ^= 1)).is_good(), "{offset}");
        }
        let image = bootable(sides, |track| track[600] ^= 1);
        let bad = survey(&image);
        let (file, module) = bad.modules().find(|(_, module)| !module.is_good()).unwrap();
        assert_eq!((file.path.as_deref(), &*module.name), (Some(BOOT_TRACK_PATH), "Boot"));
        let plan = Image::open(&image).unwrap().repair(&bad).unwrap();
        let repaired = changed(&image, &plan.changes);
        plan.confirm(&Image::open(&repaired).unwrap()).unwrap();
        assert!(survey(&repaired).is_good());
    }
}
