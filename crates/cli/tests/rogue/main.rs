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
    quoted.expect(0, &["retail-cfb7-03", "retail (inferred;", "amber potion blindness c"]);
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
fn a_quick_search_finds_the_same_seeds() {
    let lists: [&[&str]; 3] = [
        &["--no-monster=H", "--holds=ring", "--stairs-within=30"],
        &["--min-gold=120", "--max-monsters=4", "--lacks=food"],
        &["--monster=K", "--min-arrows=30", "--no-trap"],
    ];
    for conditions in lists {
        let args =
            [&["rogue", "search", "--stack-byte=7", "--limit=999", "--format=json"], conditions];
        let all = support::run(&args.concat()).json();
        let quick = support::run(&[&args.concat()[..], &["--quick"]].concat()).json();
        assert_eq!((&quick["odds"], &quick["matches"]), (&all["odds"], &all["matches"]));
        assert_ne!(all["odds"]["count"], 0);
    }
}

#[test]
fn the_reference_commands_answer() {
    rogue(&["items"]).expect(
        0,
        &[
            "5 identify 100 27% 81/256",
            "zebrawood",
            "4d4, wielded or thrown",
            "2d3 from a short bow",
        ],
    );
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

#[test]
fn lists_are_taken_as_people_type_or_paste_them() {
    let search =
        |flag: &str, list: &str| rogue(&["search", "--stack-byte=1", "--second=3", flag, list]);
    let clean = search("--holds", "potion,potion,two handed sword").stdout;
    for typed in [
        "potion; potion; two handed sword;",
        "2x Potion, “Two–Handed Sword”,",
        "potion ×2\ntwo-handed sword",
    ] {
        assert_eq!(search("--holds", typed).stdout, clean, "{typed}");
    }
    search("--no-monster", ",").expect(2, &["unknown monster"]);
    let recover = |list: &str| rogue(&["recover", "wa ku", "--build=retail", "--potion", list]);
    assert_eq!(recover("“green”: raise–level; ").stdout, recover("green=raise level").stdout);
    recover("green=raise level red=poison").expect(2, &["more than one pair", "--potion"]);
    rogue(&["recover", "‘xi kam daqe voqxu’, ‘gir mectev xukus’,"]).expect(0, &["retail-cfb7-03"]);
    rogue(&["new-game", "retail–cfb7–03"]).expect(0, &["26 +0,+0 arrows"]);
}

#[test]
fn doubt_and_what_to_look_at_come_before_the_tables() {
    let doubted = rogue(&["recover", "gemis vi"]);
    doubted.expect(0, &["'gefis vi'", "second clue"]);
    assert!(doubted.stdout.starts_with("One seed fits, but"));
    let several = rogue(&["recover", "ji lu"]).stdout;
    assert!(several.lines().take(6).any(|line| line.contains("To narrow it down")), "{several}");
    assert!(
        !support::run(&["rogue", "recover", "ji lu", "--format=csv"]).stdout.contains("others")
    );
}

#[test]
fn a_fight_is_asked_by_flags_or_from_a_save() {
    rogue(&["fight", "hobgoblin", "--explain"]).expect(0, &["94.1%", "= 13", "Won by then"]);
    rogue(&["fight", "ice", "monster", "--armor", "+1 chain mail", "--weapon", "-1,+0 dagger"])
        .expect(0, &["armor 7, -1,+0 dagger"]);
    support::run(&["rogue", "fight", "--depth=2", "--format=csv"])
        .expect(0, &["You hit count", ",0.81419557"]);
    rogue(&["fight", "--hp=1,000,000"]).expect(2, &["limit of 1000", "--hp"]);
    let sandbox = Sandbox::new();
    sandbox.write("rogue.sav", fixture::in_play());
    let saved = rogue_in(&sandbox, &["fight", "centaur", "--save", "rogue.sav"]);
    saved.expect(0, &["+1 ring of dexterity on the left hand", "+12 to hit"]);
    assert_eq!(rogue_in(&sandbox, &["fight", "rogue.sav", "centaur"]).stdout, saved.stdout);
}

#[test]
fn next_lists_the_levels_under_the_file_s_own_name() {
    let sandbox = Sandbox::new();
    sandbox.write("Game", fixture::in_play()).write("off.sav", fixture::save());
    rogue_in(&sandbox, &["next", "Game", "--holds=ring"]).expect(0, &["`rogue Game`", "8 you"]);
    let csv = sandbox.run(&["rogue", "next", "Game", "--format=csv"]).stdout;
    assert_eq!(csv.lines().count(), 61);
    rogue_in(&sandbox, &["next", "off.sav"]).expect(1, &["Walk to the stairs at column 7, row 2"]);
    rogue_in(&sandbox, &["next", "Game", "--arrived=80,3"])
        .expect(2, &["off the map", "--arrived"]);
}

#[test]
fn the_cure_for_restoring_is_checked_made_and_undone() {
    use luckwright_fixtures::os9_disk as disk;
    let image = |offset: usize, code: &[u8]| {
        let module = disk::module("rogue", 20_000, &[(offset, code), (disk::SITE, &[0x20])]);
        disk::raw(&[("CMDS/ROGUE", &module)])
    };
    let broken = [0x30, 0x8D, 0x00, 0xA6, 0x86, 0x01, 0x10, 0x3F, 0x86];
    for offset in [0x1B, 0x20] {
        let sandbox = Sandbox::new();
        sandbox
            .write("a.dsk", image(offset, &broken))
            .write("other.dsk", image(offset, &broken[1..]));
        let patch = |args: &[&str]| rogue_in(&sandbox, &[&["patch"], args].concat());
        patch(&["a.dsk", "--check"]).expect(0, &["broken by nine bytes"]);
        patch(&["a.dsk", "--fix-restore", "-o", "b.dsk"]).expect(0, &["chd"]);
        assert!(fs::read(sandbox.path("b.dsk")).unwrap() == image(offset, &[0x12; 9]));
        patch(&["b.dsk", "--fix-restore", "--check"]).expect(0, &["cured at"]);
        patch(&["b.dsk", "--fix-restore", "--undo", "-o", "c.dsk"]).expect(0, &[]);
        assert!(fs::read(sandbox.path("c.dsk")).unwrap() == image(offset, &broken));
        patch(&["other.dsk", "--fix-restore", "-o", "d.dsk"]).expect(2, &["has neither"]);
        assert!(!sandbox.path("d.dsk").exists());
    }
}

#[test]
fn csv_has_every_fight_and_keeps_its_caveats_as_notes() {
    let sandbox = Sandbox::new();
    sandbox.write("rogue.sav", fixture::in_play());
    let csv = |args: &[&str]| sandbox.run(&[&["rogue"], args, &["--format", "csv"]].concat());
    csv(&["fight", "--save", "rogue.sav"])
        .expect(0, &["C centaur,\"33,4\",,17,", "H hobgoblin,,0.", ",2,16,a slime divides"]);
    assert!(csv(&["next", "rogue.sav"]).stderr.contains("process 3"));
    assert!(csv(&["recover", "gemis vi"]).stderr.contains("may be another game's"));
    assert!(csv(&["fight", "rogue.sav", "--build", "nitros9"]).stderr.contains("--fix-restore"));
}
