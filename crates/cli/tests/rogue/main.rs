//! The `rogue` commands, run as a user runs them. The game is the first recorded new game.

use std::fs;

use luckwright_fixtures::binary as support;
use luckwright_fixtures::rogue_save as fixture;
use support::{Run, Sandbox};

fn rogue_in(sandbox: &Sandbox, args: &[&str]) -> Run {
    let run = sandbox.run(&[&["rogue"], args].concat());
    run.fits_100_columns();
    run
}

fn rogue(args: &[&str]) -> Run {
    rogue_in(&Sandbox::new(), args)
}

#[test]
fn one_title_gives_the_table_with_or_without_quotes() {
    let quoted = rogue(&["recover", "xi kam daqe voqxu"]);
    quoted.expect(0, &["retail-cfb7-03", "retail (unverified)", "amber potion blindness c"]);
    assert!(quoted.stderr.contains("The retail build is unverified"));
    assert_eq!(rogue(&["recover", "xi", "kam", "daqe", "voqxu"]).stdout, quoted.stdout);
}

#[test]
fn several_seeds_give_odds_and_what_to_look_at() {
    rogue(&["recover", "wa ku", "--potion", "green=raise level", "--build", "retail"]).expect(
        0,
        &[
            "4 of 3,932,160",
            "They agree on",
            "green potion raise level",
            "1 of 4",
            "another scroll",
        ],
    );
}

#[test]
fn no_seed_exits_1_with_the_cause() {
    rogue(&["recover", "xi kam dage voqxu"]).expect(1, &["'xi kam daqe voqxu'"]);
    rogue(&["recover", "--scroll", "gir mectev xukus=sleep"])
        .expect(1, &["only retail-cfb7-03 has this title", "create monster"]);
    rogue(&["recover", "hello world"]).expect(1, &["`world` is not one or two syllables"]);
    rogue(&["recover", "--potion", "red=healing,red=poison"]).expect(2, &["two names", "--potion"]);
}

#[test]
fn new_game_takes_a_seed_or_its_parts_and_explains() {
    let parts =
        ["new-game", "--keyboard-byte=202", "--process-id=5", "--stack-byte=$B7", "--second=3"];
    let game = rogue(&parts);
    game.expect(0, &["retail-cfb7-03", "26 +0,+0 arrows", "ebony staff stick light"]);
    assert_eq!(rogue(&["new-game", "retail-cfb7-03"]).stdout, game.stdout);
    // The state after seeding starts with $53.
    rogue(&["new-game", "retail-cfb7-03", "--explain"])
        .expect(0, &["1 scroll 0 words - 2 rnd(4) 83 3"]);
}

#[test]
fn level_maps_a_seed_or_a_state() {
    rogue(&["level", "retail-cfb7-03", "--explain"])
        .expect(0, &["8 you", "A seed fixes only level 1"]);
    rogue(&["level", "retail-cfb7-03", "--depth=2"]).expect(2, &["fixes only level 1", "--depth"]);
    rogue(&["level", "--state=0fbe03d6fdb56c856a82fd18f2", "--depth=25", "--hunger-count=2"])
        .expect(
            0,
            &[
                "Dark rooms top, top right, left,",
                "\\ secret door 53 8",
                "X xeroc 28 4 29 hp, asleep, looks like ?",
            ],
        );
    rogue(&["level", "--state=00fffefdfb0000000000000000", "--depth=1"]).expect(2, &["would hang"]);
}

#[test]
fn search_names_the_condition_that_no_seed_meets() {
    let among = ["search", "--stack-byte=0xb7", "--second=3"];
    rogue(&[&among[..], &["--no-monster=dragon"]].concat())
        .expect(0, &["256 256 100%", "retail-00b7-03"]);
    rogue(&[&among[..], &["--holds=potion,amulet"]].concat()).expect(1, &["\"holds amulet\""]);
}

#[test]
fn the_reference_commands_answer() {
    rogue(&["items"]).expect(0, &["5 identify 100 27% 81/256", "zebrawood", "4d4, thrown 1d2"]);
    rogue(&["debug"]).expect(0, &["open sesame", "$26EE", "$4AA9", "CTRL-O"]);
    rogue(&["create", "long", "sword", "--blessing", "-"]).expect(0, &["c ^ 1 -"]);
    rogue(&["create", "scroll f"]).expect(2, &["corrupt"]);
}

#[test]
fn save_reads_a_game_and_never_loses_it() {
    let sandbox = Sandbox::new();
    sandbox.write("rogue.sav", fixture::save()).write("cut.sav", &fixture::save()[..999]);
    let (run, path) = (|args: &[&str]| rogue_in(&sandbox, args), |name| sandbox.path(name));
    run(&["save", "rogue.sav"]).expect(0, &["Rodney", "|8?=/", "gold potion healing 5 yes"]);
    run(&["save", "cut.sav", "--set-debug", "-o", "out"]).expect(2, &["cut off", "cut.sav"]);
    assert!(!path("out").exists());
    run(&["save", "rogue.sav", "--set-debug", "-o", "rogue.sav", "--force"])
        .expect(2, &["is an input"]);
    run(&["save", "rogue.sav", "--set-debug", "-o", "cut.sav"]).expect(2, &["already exists"]);
    run(&["save", "rogue.sav", "--set-debug"]).expect(2, &["nowhere to put the result"]);
    run(&["save", "rogue.sav", "--set-debug", "-o", "out", "--dry-run"]).expect(0, &["$00 to $01"]);
    assert!(!path("out").exists());
    run(&["save", "rogue.sav", "--set-debug", "-o", "out"]).expect(0, &["CTRL-O"]);
    assert_eq!(fs::read(path("out")).unwrap()[0x26EE], 1);
    run(&["save", "out", "--set-debug", "--in-place"]).expect(0, &["Wrote nothing"]);
    run(&["save", "out", "--clear-debug", "--in-place"]).expect(0, &["Debug flag off", "out.bak"]);
    assert_eq!(fs::read(path("out.bak")).unwrap()[0x26EE], 1);
    assert_eq!(fs::read(path("out")).unwrap(), fs::read(path("rogue.sav")).unwrap());
}
