//! `ff6 battle`: when to press, typed lists and CSV.

use crate::ff6;
use crate::support::{Sandbox, run};

#[test]
fn it_says_when_to_press() {
    let fight = |more: &str| ff6(&format!("battle --example ff6-full-party {more}"));
    // A step from counter 10 at phase 0 sets off on 14, and 57 frames later the counter reads 11.
    let field = fight("--place field --now 10 --phase 0 --odds --want front,preemptive");
    field.expect(0, &["press at counter 30 to 33", "0 10 13 11 front", "front, preemptive 4/60"]);
    fight("--place field --now 10 --want pincer").expect(0, &["Phase 3", "menu 2 frames late"]);
    fight("--place world --press 18").expect(0, &["19 9 pincer"]);
    fight("--place scripted --now 10").expect(1, &["length must be measured"]);
    fight("--sprint-shoes --now 10").expect(2, &["flag --sprint-shoes", "add --place"]);
    fight("--place world --frame 3").expect(2, &["cannot be used with"]);
}

#[test]
fn a_file_holds_the_keys_of_timing() {
    let keys = "place = \"field\"\nnow = 10\nphase = 2\nsteps = 3\nsprint_shoes = true\n";
    let sandbox = Sandbox::new();
    sandbox.write("fight.toml", keys.to_owned() + &run(&["example", "ff6-full-party"]).stdout);
    let flags = "--place field --now 10 --phase 2 --steps 3 --sprint-shoes";
    let from_flags = ff6(&format!("battle --example ff6-full-party {flags}"));
    let from_file = sandbox.run(&["ff6", "battle", "fight.toml"]);
    assert_eq!(from_file.expect(0, &["walk the 3 steps"]).stdout, from_flags.stdout);
    // The file's phase was read at the file's counter.
    sandbox.run(&["ff6", "battle", "fight.toml", "--now", "11"]).expect(0, &["Phase 3"]);
}

fn odds(party: &str, monsters: &str, want: &str) -> crate::Run {
    let lists = ["--party", party, "--monsters", monsters, "--types", "front,", "--want", want];
    run(&[&["ff6", "battle", "--odds"], &lists[..]].concat())
}

#[test]
fn a_list_as_people_type_it_gives_the_clean_result() {
    let (party, monsters) = ("Terra:33,Wedge:35,Vicks:36", "Were-Rat:30@2,Were-Rat:30");
    let clean = odds(party, monsters, "preemptive");
    clean.expect(0, &["Were-Rat x2", "Odds 6/60"]);
    for (party, monsters, want) in [
        ("Terra:33 Wedge:35 Vicks:36", "Were-Rat:30@2; Were-Rat:30", "“preemptive”"),
        ("Terra:33, Wedge:35, Vicks:36,", "2x Were-Rat:30@2", "‘preemptive’"),
        ("“Terra: 33, Wedge: 35 and Vicks: 36.”", "Were–Rat:30@2 x2", "preemptive;"),
        ("Terra 33 / Wedge 35 / Vicks 36", "Were-Rat ×2 : 30 @ 2", "pre–emptive"),
        ("Terra (33)\nWedge (35)\r\nVicks (36)", "2 x Were-Rat=$1E@2", "preemptive."),
        ("['Terra:33', 'Wedge:35', 'Vicks:36']", "2xWere-Rat — 30@2", "preemptive"),
    ] {
        let lines = |text: &str| -> Vec<String> {
            text.lines().filter(|line| !line.starts_with("Wanted")).map(Into::into).collect()
        };
        assert_eq!(lines(&odds(party, monsters, want).stdout), lines(&clean.stdout), "{party}");
    }
    odds("33 35 36", "Repo Man:35 Guard 2:30", "front").expect(0, &["slot 2", "Repo Man, Guard 2"]);
}

#[test]
fn a_list_that_could_be_misread_names_the_cause() {
    for (monsters, cause) in [
        ("3x Were-Rat", "`3x Were-Rat` has no speed"),
        ("3 Guard:30", "may be a speed or a count"),
        ("Guard:30Guard:30", "is not a whole number"),
        ("30:30:30", "is not a whole number"),
        ("7x Guard:30", "a count must be 1 to 6"),
        ("2x Guard x2:30", "two counts"),
        ("1,500", "500 is out of range"),
        (" , ", "the list is empty"),
    ] {
        odds("33", monsters, "front").expect(2, &[cause]);
    }
    ff6("battle --monsters 30 --party Terra:33, Wedge:35").expect(2, &["whole list in quotes"]);
}

#[test]
fn a_gauge_of_0_acts_first_and_csv_has_numbers() {
    let ogre = "battle --rom ff6.sfc --party 30 --formation 3";
    let shown = ff6(&format!("{ogre} --frame 1"));
    let row = shown.expect(0, &[]).stdout.lines().find(|line| line.contains("acts first")).unwrap();
    assert!(row.contains("Ogre") && !row.contains('█'), "{row}");
    assert!(!ff6(&format!("{ogre} --frame 1 --format csv")).stdout.contains('█'));
    ff6(ogre).expect(0, &["0 means that it acts first"]);

    let csv = ff6("battle --example ff6-full-party --odds --format csv");
    let header =
        "Outcome,Odds,Nominal,mod 4 = 0,'= 1,'= 2,'= 3,Odds count,Odds total,Odds probability";
    csv.expect(0, &[header, "4/60 (6.7%),6.1/60,0/15,1/15,0/15,3/15,4,60,0.0666"]);
}

#[test]
fn it_says_who_gets_away_and_where_a_monster_ends_the_prediction() {
    let fight = |more: &str| ff6(&format!("battle --example ff6-full-party {more}"));
    let words = [
        "17 yes side everyone gets away on tick 66",
        "9 pincer nobody can run",
        "a monster's turn ends the prediction on tick",
        "whose lead is 1 less",
    ];
    fight("--run-away --run-values \"5 4 4 4\"").expect(0, &words);
    fight("--run-away").expect(0, &["it needs the `run` value of Locke"]);
    fight("--want \"party escapes\" --place world --now 10").expect(0, &["press at counter 26"]);
    fight("--run-away --run-values 5,4").expect(2, &["one run value for each"]);
}
