use luckwright_core::Result;
use luckwright_os9::Image;
use luckwright_os9::rogue_patch::{FoundBy, Game, Site, State};
use proptest::prelude::*;

use crate::build::{self, CONTAINERS, SITE, rogue};
use crate::{assert_refused, changed, config};

fn site(bytes: &[u8]) -> Site {
    Game::find(&Image::open(bytes).unwrap(), None).unwrap().site().clone()
}

pub(crate) fn patch(bytes: &[u8]) -> Result<Vec<u8>> {
    let image = Image::open(bytes)?;
    Ok(changed(bytes, &Game::find(&image, None)?.patch(&image)?.changes))
}

fn undo(bytes: &[u8]) -> Result<Vec<u8>> {
    let image = Image::open(bytes)?;
    Ok(changed(bytes, &Game::find(&image, None)?.undo(&image)?.changes))
}

fn context(branch: u8) -> [u8; 11] {
    [0x7D, 0x26, 0xBC, branch, 0x01, 0x39, 0x34, 0x76, 0xCE, 0x26, 0xCB]
}

proptest! {
    #![proptest_config(config(40))]

    /// The sizes put the CRC on each side of a sector's end, and across it.
    #[test]
    fn patch_gives_the_disk_built_patched_and_undo_gives_the_first_back(
        size in 19_198..19_205_usize,
        run in 2..80_usize,
        container in 0..CONTAINERS.len(),
        before in prop::option::of(30..600_usize),
    ) {
        let disk = |branch| {
            let first = before.map(|size| build::module("other", size, &[])).unwrap_or_default();
            let file = [first, build::module("Rogue", size, &[(SITE, &[branch])]), vec![9; 5]];
            CONTAINERS[container].1(&build::fragmented(&[("cmds/Rogue", &file.concat())], run))
        };
        let (original, patched) = (disk(0x26), disk(0x20));
        prop_assert!(patch(&original).unwrap() == patched);
        prop_assert!(patch(&patched).unwrap() == patched);
        prop_assert!(undo(&patched).unwrap() == original);
        prop_assert!(undo(&original).unwrap() == original);
    }
}

#[test]
fn the_context_outranks_the_retail_offset() {
    for name in ["rogue", "renamed"] {
        let build =
            |branch| build::module(name, 0x97FC, &[(0x4740, &context(branch)), (SITE, &[0x26])]);
        let Site { offset, found_by, .. } = site(&build(0x26));
        assert_eq!((offset, found_by), (0x4743, FoundBy::Context));
        assert_eq!(patch(&build(0x26)).unwrap(), build(0x20));
    }
    assert_eq!(site(&rogue(0x26)).found_by, FoundBy::Offset);
}

#[test]
fn a_half_patched_game_is_finished_or_restored() {
    let mut half = rogue(0x26);
    half[SITE] = 0x20;
    assert_eq!(site(&half).state, State::HalfPatched);
    assert_eq!(patch(&half).unwrap(), rogue(0x20));
    assert_eq!(undo(&half).unwrap(), rogue(0x26));
}

#[test]
fn the_usual_path_comes_first_then_the_one_module_of_that_name() {
    let game = rogue(0x26);
    let path = |files: &[(&str, &[u8])]| site(&build::raw(files)).path.unwrap();
    assert_eq!(path(&[("CMDS/AutoEx", &game), ("CMDS/ROGUE", &game)]), "CMDS/ROGUE");
    assert_eq!(path(&[("CMDS/AutoEx", &game), ("CMDS/ROGUE/x", b"x")]), "CMDS/AutoEx");
    assert_refused(patch(&build::raw(&[("a", &game), ("b", &game)])), "in `a`, `b`");
    assert_refused(patch(&build::raw(&[("a", b"x")])), "not found");
}

#[test]
fn anything_else_is_refused() {
    let flipped = |mut module: Vec<u8>, offset: usize| {
        module[offset] ^= 6;
        module
    };
    let twice = build::module("rogue", 999, &[(100, &context(0x26)), (200, &context(0x26))]);
    let cases = [
        (rogue(0x27), "unexpected byte $27"),
        (flipped(rogue(0x26), 100), "bad CRC"),
        (flipped(rogue(0x20), 100), "bad CRC"),
        (flipped(rogue(0x20), SITE), "bad CRC"),
        (flipped(rogue(0x26), 8), "bad header parity"),
        (build::module("rogue", SITE + 3, &[]), "outside module"),
        (build::module("shell", 20_000, &[(SITE, &[0x26])]), "no module named `rogue`"),
        (rogue(0x26)[..19_999].to_vec(), "cut short"),
        (twice, "more than once"),
    ];
    for (module, cause) in cases {
        assert_refused(patch(&module), cause);
        assert_refused(undo(&module), cause);
    }
}
