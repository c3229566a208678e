//! `ff6 action`, `slots` and `monsters`.

use luckwright_fixtures::ff6_actions as hack;

use crate::support::{Run, Sandbox};
use crate::{ff6, words};

fn with_files(line: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("rom", hack::rom()).write("save", hack::save()).write("state", hack::battle());
    let run = sandbox.run(&[vec!["ff6"], words(line), vec!["--rom", "rom"]].concat());
    if !line.contains("--format") {
        run.fits_100_columns();
    }
    run
}

#[test]
fn a_steal_needs_only_flags() {
    let steal = |more: &str| ff6(&format!("action steal --level 30 --target-level 30 {more}"));
    steal("").expect(0, &["rare 14/256 (5.5%) 16.0", "common 114/256 (44.5%) 112.0"]);
    steal("--format csv").expect(0, &["rare,14/256 (5.5%),0.0625,", ",14,256,0.0546875"]);
    // The table holds 36, 44 and 160 after index 99.
    steal("--index 99 --explain").expect(0, &["Outcome common item", "C2/39D1 101 44 below 100"]);
    steal("--want common --now 99").expect(0, &["Confirm now", "Neither series is calibrated"]);
    steal("--common none --want common").expect(1, &["no index gives common"]);
    steal("--seen rare --now 9").expect(0, &["14 indexes fit"]);
    steal("--want critical").expect(2, &["is no result of this action", "--want"]);
    ff6("action steal --level 30 --sneak-ring").expect(2, &["--target-level"]);
    ff6("action steal --level 100 --target-level 5").expect(2, &["flag --level", "1 to 99"]);
    ff6("action jump").expect(2, &["Jump is not modelled"]);
}

#[test]
fn csv_keeps_its_caveats_as_notes() {
    for (line, caveat) in [
        ("action steal --level 9 --target-level 9 --want rare --now 9", "Neither series"),
        ("action steal --level 9 --target-level 9 --seen rare --now 9", "14 indexes fit"),
        ("slots --want joker-doom", "Use 1 Echo Screen"),
        ("battle --example ff6-full-party --run-away --run-values 5,4,4,4", "L and R are held"),
    ] {
        let csv = ff6(&format!("{line} --format csv"));
        assert!(csv.stderr.contains(caveat) && !csv.stdout.contains(caveat), "{line}");
        assert!(!ff6(line).stderr.contains(caveat), "{line}");
    }
}

#[test]
fn other_actions_by_flags() {
    let fight = "action fight --level 20 --vigor 40 --power 50,50 --hit-rate 255";
    ff6(&format!("{fight} --hp 900")).expect(0, &["critical x2 0/256 (0%) 0.25 never", "█"]);
    ff6(&format!("{fight} --hp 9 --count 2")).expect(0, &["rare drop x2", "--passes"]);
    ff6(&format!("{fight} --hp 9 --with status=imp")).expect(2, &["status imp", "flag --with"]);
    ff6(fight).expect(2, &["the target has no `hp`", "--hp"]);
    ff6("action victory --count 3").expect(0, &["rare drop 75/256", "rare drop x3 3/256"]);
    ff6("action metamorph --target-with morph_level=4").expect(0, &["third item 11/256"]);
    ff6("action --example ff6-two-weapons --seen 261+199 --format csv").expect(0, &[",51,460"]);
    ff6("action --example ff6-interceptor").expect(0, &["dog 66/256 (25.8%) 64.0"]);
}

#[test]
fn names_with_the_users_files() {
    with_files("action steal --attacker Locke --target Toad --save save")
        .expect(0, &["Steal: Rob on Toad", "Elixir (rare), no common item", "rare 8/256"]);
    with_files("action capture --attacker Locke --state state --want Potion")
        .expect(0, &["HP 25", "The state's index is the one before confirming"]);
    with_files("action fight --attacker Locke --weapon Drainer --target Newt --save save")
        .expect(2, &["a draining weapon is not modelled"]);
}

#[test]
fn lists_are_taken_as_people_type_them() {
    let victory = |list: &str| with_files(&format!("action victory --monsters \"{list}\""));
    let plain = victory("Newt,Toad,Toad");
    plain.expect(0, &[]);
    for list in ["Newt, Toad, Toad,", "Newt; 2x Toad", "“Newt” and Toad ×2", "Newt, 0x1, 1"] {
        assert_eq!(victory(list).stdout, plain.stdout, "{list}");
    }
    victory("9x Toad").expect(2, &["a count must be 1 to 6"]);
    ff6("slots --slot-index 16 --stops \"0 3; 4,\"").expect(0, &["This spin gives Joker Doom"]);
    let fight = "action fight --level 20 --vigor 40 --power \"50 50,\" --hit-rate 255";
    ff6(&format!("{fight} --target-with hp=1,500")).expect(0, &["critical x2 0/256"]);
}

#[test]
fn slots() {
    ff6("slots").expect(0, &["Joker Doom no", "Use 1 Echo Screen: the index is then 16"]);
    ff6("slots --slot-index 16 --stops 0,3,4")
        .expect(0, &["This spin gives Joker Doom", "0 0-4 0-4"]);
    ff6("slots --no-joker-doom --want \"Joker Doom\"").expect(1, &["forbids Joker Doom"]);
    ff6("slots --stops 0,3,16").expect(2, &["flag --stops", "0 to 15"]);
}

#[test]
fn monsters() {
    with_files("monsters toad --level 7").expect(0, &["1 Toad Elixir (8) Tonic (256)"]);
    with_files("monsters --level 7 --item elixir")
        .expect(0, &["Elixir steal rare 8/256 (3.1%) 2.6"]);
    with_files("monsters toad --all-levels --format csv").expect(0, &["1,Toad,49,14/256"]);
    ff6("monsters").expect(2, &["a ROM is needed", "--rom"]);
}
