use luckwright_patch::{Format, MAX_FILE_BYTES, create};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{apply, noise, resealed};

/// Two files made of the same few pieces, so that they share runs, moves and repeats.
fn related_files() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let piece = (0..6_u64, select(&[1, 2, 5, 14, 90, 300][..])).prop_map(|(kind, length)| {
        if kind < 2 { vec![kind as u8; length] } else { noise(length, kind) }
    });
    let file = prop::collection::vec(piece, 0..10).prop_map(|pieces| pieces.concat());
    (file.clone(), file)
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn create_then_apply_gives_the_target((source, target) in related_files()) {
        for format in Format::ALL {
            let patch = create(format, &source, &target).unwrap();
            prop_assert_eq!(&apply(&patch, &source).unwrap(), &target);
        }
        let ups = create(Format::Ups, &source, &target).unwrap();
        prop_assert_eq!(apply(&ups, &target).unwrap(), source);
    }

    /// The patch's own CRC is renewed, or no mutation would get past it.
    #[test]
    fn a_mutated_patch_is_refused_or_stays_within_bounds(
        (source, target) in related_files(),
        format in select(&Format::ALL[..]),
        edits in prop::collection::vec((any::<Index>(), any::<u8>(), any::<bool>()), 1..4),
    ) {
        let mut patch = create(format, &source, &target).unwrap();
        for (at, byte, is_insertion) in edits {
            let at = at.index(patch.len());
            patch.splice(at..at + usize::from(!is_insertion), [byte]);
        }
        if format == Format::Ips {
            prop_assert!(apply(&patch, &source).map_or(0, |output| output.len()) <= MAX_FILE_BYTES);
        } else if let Ok(output) = apply(&resealed(patch), &source) {
            prop_assert!(output == target || output == source);
        }
    }
}
