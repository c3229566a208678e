//! No damage makes a reader panic, run on or return more than the image could hold.

use std::sync::LazyLock;

use luckwright_os9::{Image, modpatch};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::build::{self, CONTAINERS};
use crate::reading::position;
use crate::{changed, config};

/// Each image, with the offsets at which its headers, tables, descriptors and directories start.
static IMAGES: LazyLock<Vec<(Vec<u8>, Vec<usize>)>> = LazyLock::new(|| {
    let context = [0x7D, 0x26, 0xBC, 0x26, 0x01, 0x39, 0x34, 0x76, 0xCE, 0x26, 0xCB];
    let game = [build::module("rogue", 700, &[(99, &context)]), build::module("b", 40, &[])];
    let raw = build::fragmented(&[("CMDS/ROGUE", &game.concat()), ("D/E/f", b"text")], 1);
    let with_starts = |image: Vec<u8>| {
        let sectors = raw.chunks(256).map(|sector| position(&image, sector));
        let starts = sectors.flat_map(|start| [start, start + 64, start.saturating_sub(48)]);
        let starts = starts.chain([0, 16, 512]).collect();
        (image, starts)
    };
    let mut images: Vec<_> = CONTAINERS.iter().map(|(_, wrap)| with_starts(wrap(&raw))).collect();
    images.push((game.concat(), vec![0, 700]));
    images
});

fn exercise(bytes: &[u8]) {
    let Ok(image) = Image::open(bytes) else { return };
    if let Some(disk) = image.disk() {
        for entry in disk.entries().unwrap_or_default() {
            assert!(disk.read(entry).map_or(0, |file| file.len()) <= bytes.len());
            assert!(disk.overwrite(entry, [(0, 1)]).map_or(0, |changes| changes.len()) <= 3);
        }
    }
    if let Ok(plan) = image.survey(None).and_then(|survey| image.repair(&survey)) {
        changed(bytes, &plan.changes);
    }
    if let Ok(patched) = crate::rogue_patch::patch(bytes) {
        assert!(patched.iter().zip(bytes).filter(|(new, old)| new != old).count() <= 10);
    }
}

proptest! {
    #![proptest_config(config(2500))]

    #[test]
    fn a_mutated_image_is_read_or_refused(
        which in any::<Index>(),
        edits in prop::collection::vec(
            (any::<Index>(), 0..33_usize, prop_oneof![0..20_u8, Just(0xFF), any::<u8>()]),
            1..6,
        ),
        cut in prop::option::weighted(0.1, any::<Index>()),
    ) {
        let (image, starts) = which.get(&IMAGES);
        let mut image = image.clone();
        for (start, offset, value) in edits {
            image[start.get(starts) + offset] = value;
        }
        image.truncate(cut.map_or(usize::MAX, |cut| cut.index(image.len())));
        exercise(&image);
    }

    #[test]
    fn a_script_that_parses_survives_being_written(
        words in prop::collection::vec(prop::sample::select(&[
            "\nL A", "\rC 1 2 3", "\r\nC FFFF 0 $FF", "\nV", "\n*", " ", "C", "10000", "é", "\0",
        ][..]), 0..8),
    ) {
        if let Ok(script) = modpatch::parse(&words.concat()) {
            let written = modpatch::write(&script.pokes);
            prop_assert_eq!(modpatch::write(&modpatch::parse(&written).unwrap().pokes), written);
        }
    }
}
