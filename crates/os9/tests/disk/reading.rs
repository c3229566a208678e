use luckwright_os9::{Disk, MAX_DEPTH, apply};

use crate::build::{self, CONTAINERS, noise};
use crate::{assert_refused, changed};

/// The offset in a raw image of the descriptor of `path`.
pub(crate) fn descriptor(image: &[u8], path: &str) -> usize {
    Disk::open(image).unwrap().find(path).unwrap().descriptor_lsn as usize * 256
}

pub(crate) fn position(image: &[u8], bytes: &[u8]) -> usize {
    image.windows(bytes.len()).position(|window| window == bytes).unwrap()
}

fn read(image: &[u8], path: &str) -> luckwright_core::Result<Vec<u8>> {
    let disk = Disk::open(image)?;
    disk.read(&disk.find(path)?)
}

#[test]
fn every_container_gives_the_files_that_went_in() {
    let (long, exact) = (noise(48 * 256 - 1, 1), noise(256, 2));
    let files: [(&str, &[u8]); 3] = [("A/B/long", &long), ("A/empty", b""), ("exact", &exact)];
    for (name, wrap) in CONTAINERS {
        let image = wrap(&build::fragmented(&files, 1));
        let disk = Disk::open(&image).unwrap();
        assert_eq!((disk.container().to_string().as_str(), &*disk.volume().name), (name, "Test"));
        let paths: Vec<&str> = disk.entries().unwrap().iter().map(|file| &*file.path).collect();
        assert_eq!(paths, ["A", "A/B", "A/B/long", "A/empty", "exact"]);
        for (path, bytes) in files {
            assert_eq!(read(&image, &format!("/{}", path.to_uppercase())).unwrap(), bytes);
        }
        let file = disk.find("exact").unwrap();
        assert_eq!((&*file.attribute_letters(), &*file.modified), ("--e-rewr", "1987-03-29 07:06"));
    }
}

#[test]
fn an_overwrite_equals_a_disk_built_with_the_new_bytes() {
    let before = noise(1000, 3);
    let mut after = before.clone();
    let edits = [0, 255, 256, 999].map(|offset| (offset, !before[offset]));
    edits.iter().for_each(|&(offset, new)| after[offset] = new);
    for (_, wrap) in CONTAINERS {
        let image = wrap(&build::fragmented(&[("data", &before)], 1));
        let disk = Disk::open(&image).unwrap();
        let file = disk.find("data").unwrap();
        let changes = disk.overwrite(&file, edits).unwrap();
        let mut result = changed(&image, &changes);
        assert_eq!(result, wrap(&build::fragmented(&[("data", &after)], 1)));
        assert_refused(apply(&mut result, &changes), "does not hold");
        assert_refused(disk.overwrite(&file, [(1000, 0)]), "past its 1000 bytes");
    }
}

#[test]
fn a_sector_that_is_not_the_files_alone_is_never_written() {
    let image = build::fragmented(&[("a", &noise(512, 1)), ("b", &noise(256, 2))], 1);
    let (a, b) = (descriptor(&image, "a"), descriptor(&image, "b"));
    let owners = [
        (0, "the volume's header"),
        (1, "the allocation map"),
        (2, "the root directory"),
        (image[2 * 256 + 0x12], "the root directory"),
        ((b / 256) as u8, "the descriptor of `b`"),
        (image[b + 0x12], "belongs to `b`"),
        (image[a + 0x17], "another part of this file"),
    ];
    for (lsn, owner) in owners {
        let mut image = image.clone();
        image[a + 0x12] = lsn;
        let disk = Disk::open(&image).unwrap();
        assert_refused(disk.overwrite(&disk.find("a").unwrap(), [(0, 1)]), owner);
    }
}

#[test]
fn a_bad_sector_crc_stops_only_what_touches_it() {
    let (a, b) = (noise(300, 1), noise(300, 2));
    for wrap in [build::dmk, build::sdf] {
        let mut image = wrap(&build::raw(&[("a", &a), ("b", &b)]));
        let crc = position(&image, &a[..256]) + 256;
        image[crc] ^= 1;
        assert_refused(read(&image, "a"), "bad sector CRC");
        assert_eq!(read(&image, "b").unwrap(), b);
        let disk = Disk::open(&image).unwrap();
        let file = disk.find("a").unwrap();
        assert_refused(disk.overwrite(&file, [(255, 0)]), "bad sector CRC");
        assert!(disk.overwrite(&file, [(256, 0)]).is_ok());
    }
}

#[test]
fn a_bad_sector_crc_in_a_descriptor_or_directory_is_noticed() {
    let raw = build::raw(&[("DIR/a", b"x")]);
    let spoilt = |offset: usize| {
        let mut image = build::dmk(&raw);
        let crc = position(&image, &raw[offset / 256 * 256..][..256]) + 256;
        image[crc] ^= 1;
        image
    };
    assert_refused(read(&spoilt(descriptor(&raw, "dir/a")), "dir/a"), "bad sector CRC");
    let image = spoilt(position(&raw, b"\xE1\0\0"));
    let disk = Disk::open(&image).unwrap();
    for directory in [&disk.find("dir").unwrap(), &disk.entries().unwrap()[0]] {
        assert!(directory.damage.as_ref().unwrap().contains("bad sector CRC"));
    }
    assert_eq!(read(&image, "dir/a").unwrap(), b"x");
}

#[test]
fn a_descriptors_false_claims_are_named() {
    let image = build::raw(&[("a", &noise(600, 1))]);
    let a = descriptor(&image, "a");
    let faults = [(0x09, 0x7F, "exceeds its segments"), (0x11, 3, "runs past the volume")];
    for (offset, value, cause) in faults.into_iter().chain([(0x11, 1, "truncated")]) {
        let mut image = image.clone();
        image[a + offset] = value;
        assert_refused(read(&image, "a"), cause);
        let disk = Disk::open(&image).unwrap();
        assert!(disk.entries().unwrap()[0].damage.as_ref().unwrap().contains(cause));
    }
}

#[test]
fn walks_end() {
    let mut image = build::raw(&[("DIR/loop", b"x")]);
    let slot = position(&image, b"loo\xF0");
    image[slot + 31] = 2;
    let disk = Disk::open(&image).unwrap();
    let damage: Vec<bool> = disk.entries().unwrap().iter().map(|e| e.damage.is_some()).collect();
    assert_eq!(damage, [false, true]);

    let nested = |depth| build::raw(&[(&format!("{}f", "d/".repeat(depth - 1)), b"x")]);
    assert_eq!(Disk::open(&nested(MAX_DEPTH)).unwrap().entries().unwrap().len(), MAX_DEPTH);
    assert_refused(Disk::open(&nested(MAX_DEPTH + 1)).unwrap().entries(), "nested");
}

#[test]
fn a_path_has_a_limit() {
    let path = |name: &str| format!("{}{name}", "nineteen.characters/".repeat(25));
    let (longest, longer) = (path("twelve.chars"), path("thirteen.long"));
    assert_eq!(read(&build::raw(&[(&longest, b"x")]), &longest).unwrap(), b"x");
    let image = build::raw(&[(&longer, b"x")]);
    assert_refused(read(&image, &longer), "longer than 512");
    assert_refused(Disk::open(&image).unwrap().entries(), "longer than 512");
}

#[test]
fn a_missing_file_gets_a_suggestion() {
    let image = build::raw(&[("CMDS/shell", b"x")]);
    assert_refused(read(&image, "cmds/shel"), "did you mean `CMDS/shell`?");
    assert_refused(read(&image, "SHELL"), "did you mean `CMDS/shell`?");
    assert_refused(read(&image, "cmds"), "is a directory");
}

#[test]
fn unsupported_images_are_refused_by_name() {
    let raw = build::raw(&[("a", b"x")]);
    let with = |mut image: Vec<u8>, offset: usize, bytes: &[u8]| {
        image[offset..][..bytes.len()].copy_from_slice(bytes);
        image
    };
    let cases = [
        (vec![0xFF; 161_280], "not an OS-9 disk"),
        (Vec::new(), "not an OS-9 disk"),
        (with(raw.clone(), 0x60, b"Cruz"), "68000"),
        (with(build::vdk(&raw), 11, &[1]), "compressed"),
        ([&[18, 1, 2], &raw[..]].concat(), "not 256 bytes"),
        ([&[18, 1, 1, 1, 1], &raw[..]].concat(), "status byte"),
        (with(build::dmk(&raw), 17, &[0]), "single density"),
        (with(build::sdf(&raw), 521, &[0x41]), "single density"),
    ];
    for (image, cause) in cases {
        assert_refused(Disk::open(&image), cause);
    }
}

#[test]
fn a_tail_of_any_length_does_not_hide_a_raw_image() {
    for tail in [1, 2, 3, 100, 256] {
        let image = [build::raw(&[("a", b"x")]), vec![0xFF; tail]].concat();
        assert_eq!(read(&image, "a").unwrap(), b"x");
    }
}
