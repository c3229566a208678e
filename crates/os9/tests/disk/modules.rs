use luckwright_core::Result;
use luckwright_os9::{Image, modpatch, module, poke};

use crate::build::{self, CONTAINERS};
use crate::{assert_refused, changed};

fn run(image: &[u8], path: Option<&str>, script: &str) -> Result<poke::Plan> {
    let script = modpatch::parse(script)?;
    poke::plan(&Image::open(image)?, path, &script.pokes).map_err(|error| script.locate(error))
}

fn merged(a: u8, b: u8) -> Vec<u8> {
    let one = build::module("One", 40, &[(20, &[0x87, 0xCD]), (30, &[a])]);
    [one, build::module("Two", 50, &[(30, &[b])]), vec![0; 7]].concat()
}

#[test]
fn merged_modules_are_stepped_through_by_length() {
    let contents = module::split(&merged(0, 0)).unwrap();
    let found: Vec<_> =
        contents.modules.iter().map(|m| (&*m.name, m.offset, m.is_good())).collect();
    assert_eq!(found, [("One", 0, true), ("Two", 40, true)]);
    assert_eq!((contents.trailing_bytes, contents.damage), (7, None));
    let cut = module::split(&merged(0, 0)[..89]).unwrap();
    assert_eq!(cut.damage.unwrap(), "a module is cut short: it has 49 of its 50 bytes");
}

#[test]
fn every_flipped_bit_is_noticed() {
    let good = build::module("One", 40, &[]);
    for bit in 0..8 * good.len() {
        let mut bad = good.clone();
        bad[bit / 8] ^= 1 << (bit % 8);
        if let Ok(module) = module::read(&bad) {
            assert_eq!((module.parity_ok, module.crc_ok), (bit / 8 > 8, false), "bit {bit}");
        }
    }
}

#[test]
fn pokes_in_two_modules_of_one_sector_equal_a_disk_built_with_them() {
    for (_, wrap) in CONTAINERS {
        let image = wrap(&build::raw(&[("boot", &merged(1, 2))]));
        let plan =
            run(&image, None, "m\rl two\r\nc 1e 2 4\nL ONE\nC 1E 01 09\nC 1E 9 3 * why\nv\nu");
        let expected = wrap(&build::raw(&[("boot", &merged(3, 4))]));
        assert_eq!(changed(&image, &plan.unwrap().changes), expected);
    }
}

#[test]
fn a_header_change_renews_the_parity_and_exports_it() {
    let before = build::module("One", 40, &[]);
    let after = build::module("One", 40, &[(7, &[0x82])]);
    let plan = run(&before, None, "L one\nC 7 81 82").unwrap();
    assert_eq!(changed(&before, &plan.changes), after);
    let script = format!("L ONE\rC 0007 81 82\rC 0008 {:02X} {:02X}\rV\r", before[8], after[8]);
    assert_eq!(modpatch::write(&plan.script), script);
    assert_eq!(run(&before, None, &script).unwrap(), plan);
}

#[test]
fn a_wrong_script_names_its_line() {
    let file = merged(1, 2);
    let cases = [
        ("L one\nC 1E 1 3\n\nC 1E 1 3", "line 4: module `One` has $03 at $001E, not $01"),
        ("L one\nC 28 0 1", "line 2: offset $0028 lies outside"),
        ("L one\nC 3 28 29", "first four bytes"),
        ("L twoo\nC 1E 2 3", "did you mean `Two`?"),
        ("C 1E 1 3", "line 1: cannot follow"),
        ("L one\nC 1E 1", "line 2: cannot follow"),
        ("L one\nC 1E 1 100", "line 2: `100` is not"),
        ("L one\nV", "changes nothing"),
    ];
    for (script, cause) in cases {
        assert_refused(run(&file, None, script), cause);
    }
}

#[test]
fn a_name_in_two_files_needs_a_path() {
    let image = build::raw(&[("a", &merged(1, 2)), ("b", &merged(1, 2))]);
    assert_refused(run(&image, None, "L one\nC 1E 1 3"), "in `a`, `b`");
    let plan = run(&image, Some("B"), "L one\nC 1E 1 3").unwrap();
    let expected = build::raw(&[("a", &merged(1, 2)), ("b", &merged(3, 2))]);
    assert_eq!(changed(&image, &plan.changes), expected);
}

#[test]
fn only_a_repair_puts_new_checks_on_a_bad_module() {
    let mut edited = merged(1, 2);
    edited[30] = 3;
    edited[48] ^= 0xFF;
    for (_, wrap) in CONTAINERS {
        let bytes = wrap(&build::raw(&[("boot", &edited), ("text", b"no module")]));
        assert_refused(run(&bytes, None, "L one\nC 1E 3 4"), "bad CRC");
        assert_refused(run(&bytes, None, "L two\nC 1E 2 4"), "bad header parity");
        let image = Image::open(&bytes).unwrap();
        let survey = image.survey(None).unwrap();
        assert!(!survey.is_good());
        let expected = wrap(&build::raw(&[("boot", &merged(3, 2)), ("text", b"no module")]));
        let plan = image.repair(&survey).unwrap();
        assert_eq!(changed(&bytes, &plan.changes), expected);
        assert_refused(plan.confirm(&image), "did not read back");
        assert_eq!(plan.confirm(&Image::open(&expected).unwrap()), Ok(()));
        assert!(Image::open(&expected).unwrap().survey(None).unwrap().is_good());
    }
}

#[test]
fn a_repair_is_confirmed_in_its_own_file_where_two_share_a_name() {
    let mut edited = merged(1, 2);
    edited[30] = 3;
    let disk = |second: &[u8]| build::raw(&[("a", &merged(1, 2)), ("b", b"text"), ("a", second)]);
    let bytes = disk(&edited);
    let image = Image::open(&bytes).unwrap();
    let plan = image.repair(&image.survey(None).unwrap()).unwrap();
    assert_eq!(plan.confirm(&Image::open(&disk(&merged(3, 2))).unwrap()), Ok(()));
}
