//! `luckwright deathlord`, run as a user runs it. The figures are the guides' own, or worked by
//! hand beside each test.

use luckwright_fixtures::binary as support;
use support::{Run, Sandbox};

fn luckwright(args: &str) -> Run {
    support::run(&args.split_whitespace().collect::<Vec<_>>())
}

fn deathlord(args: &str) -> Run {
    luckwright(&format!("deathlord {args}"))
}

/// Under a name that says nothing of its kind.
fn party(contents: impl AsRef<[u8]>) -> Run {
    Sandbox::new().write("mine.txt", contents).run(&["deathlord", "party", "mine.txt"])
}

#[test]
fn every_help_ends_with_an_example_that_runs_and_fits() {
    let checks = ["", "lockpick", "smash", "search", "percent", "monster-hit"];
    let tables = ["", "lockpick", "smash", "search", "races", "classes"];
    let commands = (checks.iter().map(|check| format!("check {check}")))
        .chain(tables.iter().map(|table| format!("table {table}")))
        .chain(["party", "search", "reroll", "level-up"].map(String::from));
    for command in commands {
        let help = deathlord(&format!("{command} --help")).stdout;
        let (_, example) = help.rsplit_once("luckwright").unwrap();
        luckwright(example).expect(0, &["Evidence"]).fits_100_columns();
    }
}

#[test]
fn a_check_shows_both_sources_with_their_working() {
    deathlord("check lockpick --class Ninja --level 32 --dex $12 --roll 14 --explain").expect(
        0,
        &[
            "wiki 97 242 242/256 (94.5%) succeeds 1 2 2",
            "walkthrough 108 14 14/256 (5.5%) fails 41 54 82",
            "2 x 108 + floor(108 / 2) = 270, mod 256 14",
            "The sources disagree",
            "Evidence: published",
        ],
    );
}

#[test]
fn each_reading_has_its_flag() {
    let cases = [
        ("lockpick --class thief --level 33 --dex 9 --cap before-bonus", "custom 105 6 6/256"),
        ("lockpick --class fighter --dex 18 --dex-factor 2", "custom 16 40 40/256"),
        ("percent --score 97 --carry", "243/256"),
        ("search --race human --inclusive", "89/256"),
        ("search --race troll --relorded", "256/256"),
        ("monster-hit --to-hit 10 --ac -1", "published 20 50 50/256"),
        ("monster-hit --to-hit 20 --armor 3", "The true odds are unknown"),
        // 2 x (256 - 105) / 105 = 2.88.
        ("smash --str 21 --siz 21", "On average 2.9"),
    ];
    for (args, phrase) in cases {
        deathlord(&format!("check {args}")).expect(0, &[phrase]);
    }
}

#[test]
fn a_table_in_csv_holds_both_sources() {
    let csv = deathlord("table lockpick --class fighter --format csv").stdout;
    let rows = "Reading,Level / DEX,3-12,13,14,15,16,17,18,19,20\n\
                wiki,any,10,17,25,32,40,47,55,62,70\n\
                walkthrough,any,10,15,20,25,30,35,40,45,50\n";
    assert_eq!(csv, rows);
}

#[test]
fn the_example_party_gets_its_jobs() {
    // Suzume scores 30 + 21 + 8 = 59, and reaches 97 at level 23; Tetsu scores 39.
    deathlord("party --example deathlord-party").expect(
        0,
        &[
            "Pick (wiki) Suzume 147/256",
            "Pick (walkthrough) Suzume 130/256",
            "Smash Tetsu 97/256",
            "Make Iwao the leader",
            "Suzume wiki 23 none",
            "level 12 costs 600",
        ],
    );
}

#[test]
fn a_faulty_party_file_is_named_with_its_cause() {
    let example = luckwright("example deathlord-party").stdout;
    party(example.replace("dwarf", "dwraf")).expect(2, &["mine.txt:36", "did you mean `dwarf`?"]);
    party(example.replace("level = 9", "level = 0"))
        .expect(2, &["mine.txt:12", "members[0].level"]);
    party(example.replace("version = 1", "version = 2")).expect(2, &["version 2"]);
    party(vec![0; 0xC000]).expect(2, &["mine.txt", "only 48 KiB"]);
    party(vec![0; 143_360]).expect(2, &["mine.txt", "another game"]);
    party(vec![0; 0x1_0000]).expect(1, &["holds no party"]);
}

#[test]
fn a_prior_may_be_written_three_ways() {
    // Two misses at 1/2 leave (1/16) / (1/16 + 3/4) = 1/13.
    for prior in ["25%", "0.25", "1/4"] {
        deathlord(&format!("search --failed 2 --race half-elf --prior {prior}"))
            .expect(0, &["(50.0%) 7.7%"]);
    }
    deathlord("search --failed 2 --prior 25").expect(2, &["25%"]);
    deathlord("search --failed 1 --prior 1 --relorded").expect(1, &["cannot fail"]);
}

#[test]
fn rerolling_is_assumed_or_impossible() {
    // (54/55)^n falls to 1/2, 1/10 and 1/100 at these n.
    let troll = ["1/55 (1.8%)", "1.8% 38 126 251", "loop for ever", "Evidence: assumed"];
    deathlord("reroll --race troll --str 20 --con 20").expect(0, &troll);
    let elf = ["the Toshi maximum is 13", "These races can: Troll."];
    deathlord("reroll --race elf --str 20").expect(1, &elf);
    deathlord("level-up --class fighter --con 18")
        .expect(0, &["Mean gain 9.5", "Evidence: assumed"]);
}
