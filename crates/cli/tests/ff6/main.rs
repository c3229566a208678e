//! `luckwright ff6`, as a user runs it. The figures are those recorded from the game's routines,
//! which `docs/ff6/rules.md` and `docs/ff6/encounters.md` list.

mod action;
mod battle;

use luckwright_fixtures::binary as support;
use luckwright_fixtures::ff6_hack as hack;
use support::{Run, Sandbox};

/// Splits a command line at spaces, but not inside double quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(
            |(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

fn ff6(line: &str) -> Run {
    let sandbox = Sandbox::new();
    if line.contains("ff6.") {
        let mut damaged = hack::save();
        damaged[50] ^= 1;
        sandbox
            .write("ff6.sfc", hack::rom())
            .write("ff6.srm", hack::save())
            .write("ff6.state", hack::state())
            .write("ff6.bad", damaged);
    }
    let run = sandbox.run(&[vec!["ff6"], words(line)].concat());
    if !line.contains("--format") {
        run.fits_100_columns();
    }
    run
}

#[test]
fn the_first_fight() {
    let fight = |more: &str| ff6(&format!("battle --example ff6-first-fight {more}"));
    fight("").expect(
        0,
        &[
            "1 front 210 158 155 176 187 Terra 37",
            "17 yes front, preemptive",
            "On frames 17, 28, 36, 40, 52, 60",
        ],
    );
    fight("--frame 1 --explain").expect(
        0,
        &["Terra, Guard 3, Wedge, Vicks, Guard 2", "ending at index 43", "C2/2459 5 91 byte"],
    );
    fight("--now 18").expect(0, &["Shortest wait 10 frames", "is unknown, and 0 is assumed"]);
    fight("--seen preemptive").expect(0, &["Frames that fit 17, 28, 36, 40, 52, 60"]);
    fight("--trial 1:preemptive --trial 12:preemptive").expect(0, &["The offset is 16"]);
    fight("--want preemptive,back").expect(1, &["`back` holds on none of the 60 frames"]);
    fight("--frame 61").expect(2, &["the frame counter runs from 1 to 60"]);
}

#[test]
fn a_fight_from_flags_alone() {
    ff6("battle --party 40,34,30,37 --monsters 30,30 --odds")
        .expect(0, &["front, preemptive 4/60 (6.7%) 6.1/60 0/15 1/15 0/15 3/15"]);
    let flags = ff6(
        "battle --party Terra:33,35,36 --monsters Guard:30@2,Guard:30 --types front --frame 1 --format json",
    );
    assert_eq!(
        flags.json()["atb"],
        serde_json::json!([210, 158, 155, 89, 81, 105, 176, 187, 145, 137])
    );
    let crowd = "Vomammoths:1,Vomammoths:2,Vomammoths:3,Vomammoths:4,Vomammoths:5,Vomammoths:6";
    ff6(&format!(
        "battle --party Strago:1,Setzer:2,Shadow:3,Sabin:4 --monsters {crowd} --want side"
    ))
    .expect(0, &["M5"]);
    ff6("battle").expect(2, &["there is no party"]);
}

#[test]
fn game_files() {
    for source in ["--save ff6.srm", "--state ff6.state"] {
        ff6(&format!("battle --rom ff6.sfc {source} --formation \"newt x2\""))
            .expect(0, &["Ann (speed 33)", "Battle speed 5", "no known release"]);
    }
    ff6("formations --rom ff6.sfc ogre").expect(0, &["3 Ogre 25 front first strike, no message"]);
    ff6("formations --rom ff6.sfc ogre, newt").expect(1, &["no formation has all of"]);
    ff6("census --rom ff6.sfc --party 40,34,30,37").expect(0, &["1 Newt x2 47 4 2 4 2 1"]);
    ff6("places --rom ff6.sfc toad").expect(0, &["field map=7 1 2 Newt, Toad 37.5%"]);
    ff6("save ff6.srm --rom ff6.sfc").expect(0, &["Seed after a load 13", "448 5 Ann (speed 33)"]);
    ff6("walk --example ff6-narshe --save ff6.srm").expect(0, &["seed 13, danger 448"]);
    ff6("battle --rom ff6.srm --party 30 --formation 1")
        .expect(2, &["not a Final Fantasy VI ROM", "--> ff6.srm"]);
    ff6("battle --rom ff6.sfc --save ff6.bad --formation 1")
        .expect(2, &["bad checksum", "--> ff6.bad"]);
}

#[test]
fn the_rom_may_come_from_the_environment() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.write("game", hack::rom()).command(&["ff6", "formations", "3"]);
    assert!(command.env("LUCKWRIGHT_FF6_ROM", "game").output().unwrap().status.success());
    sandbox.run(&["ff6", "formations", "3"]).expect(2, &["a ROM is needed"]);
}

#[test]
fn the_opening_route() {
    let route = |verb: &str, more: &str| ff6(&format!("{verb} --example ff6-narshe {more}"));
    route("walk", "").expect(0, &["seed 13, danger 21845", "3 Mine walk 29 5 24"]);
    route("walk", "--danger 0 --explain")
        .expect(0, &["3 Mine walk 29 22 7 44 Were-Rat, Repo Man", "C0/C496"]);
    route("walk", "--counters 110,110,110,110,110,8256")
        .expect(0, &["walk 29 4 25 14 Were-Rat x3"]);
    route("walk", "--odds").expect(0, &["2 Guard x2 256/256 (100%)"]);
    route("recover", "--seen mine:4:14 --seen 8:25 --seen escape:61 --danger unknown")
        .expect(0, &["(1 of 256) 110"]);
    route("recover", "--seen \"3::Repo Man\"").expect(0, &["To tell them apart"]);
    route("recover", "--seen \"Repo Man\"").expect(0, &["To tell them apart"]);
    route("recover", "--seen \"Mine 22\"").expect(2, &["is no leg", "LEG:STEP:FORMATION"]);
    route("recover", "--danger 0 --seen 3:22:44 --seen 8:7:26 --seen 8:61:45")
        .expect(1, &["battle 2 was noted wrongly 13"]);
    route("plan", "--seed 231 --danger 0 --min-battles 4")
        .expect(0, &["4 random battles", "extra", "but it falls short"]);
    route("plan", "--min-battles 50").expect(1, &["No plan exists"]);
    assert_eq!(route("plan", "--all-seeds --format csv").stdout.lines().count(), 257);
}

#[test]
fn a_route_file_may_hold_the_battles_seen() {
    let sandbox = Sandbox::new();
    let seen = "danger_unknown = true\nseen = [{leg = 3, step = 4, formation = 14}, {step = 25}, {step = 61}]\n";
    sandbox.write("run.toml", seen.to_owned() + &ff6_example("ff6-narshe"));
    sandbox.run(&["ff6", "recover", "run.toml"]).expect(0, &["(1 of 256) 110"]);
    let flags =
        ["ff6", "recover", "run.toml", "--danger", "0", "--seen", "3:22, 8:5, 8:61:Were-Rat"];
    sandbox.run(&flags).expect(0, &["(1 of 256) 13"]);
}

fn ff6_example(name: &str) -> String {
    support::run(&["example", name]).stdout
}

#[test]
fn a_book_is_written_in_the_format_of_its_name() {
    let sandbox = Sandbox::new();
    let write =
        |name| sandbox.run(&["ff6", "plan", "--example", "ff6-narshe", "--all-seeds", "-o", name]);
    for (name, opening) in
        [("book.HTML", "<!doctype html>"), ("book.md", "# The opening in Narshe")]
    {
        write(name).expect(0, &["Wrote", "Mine: +"]).fits_100_columns();
        assert!(std::fs::read_to_string(sandbox.path(name)).unwrap().starts_with(opening));
    }
    write("book.md").expect(2, &["already exists"]);
    write("book.pdf").expect(2, &["end it in .html or .md"]);
}

#[test]
fn a_search_that_is_refused_names_its_flags() {
    let plan = |memory| support::run(&["ff6", "plan", "--example", "ff6-gau", "--memory", memory]);
    plan("1M").expect(2, &["1 MiB", "--best-effort", "--memory"]);
    plan("lots").expect(2, &["write it as 1500, 1500M or 2G"]);
}

#[test]
fn an_imported_route_is_planned_with_no_rom() {
    let sandbox = Sandbox::new();
    sandbox
        .write("ff6.sfc", hack::rom())
        .write("a.txt", "# Pond\n9 60 40\n")
        .write("b.txt", "9 61 40");
    let import = sandbox.run(&["ff6", "import", "a.txt", "--rom", "ff6.sfc"]);
    assert!(import.stderr.contains("assumed: the file has no start"));
    sandbox
        .pipe(&["ff6", "plan", "-", "--seed", "13"], import.stdout.as_bytes())
        .expect(0, &["0 Pond walk 40", "Newt"]);
    sandbox
        .run(&["ff6", "import", "b.txt", "--rom", "ff6.sfc"])
        .expect(2, &["line 1", "--> b.txt"]);
}

#[test]
fn csv_keeps_its_released_columns_in_their_places() {
    for (line, header) in [
        ("plan --example ff6-narshe", "Leg,Name,Do,At step,Left,No.,Battle,Slack,Advice"),
        (
            "plan --example ff6-narshe --all-seeds",
            "Rank,Seed,Cost,Straight,Saved,Battles,\"Plan, by leg\",Proved,",
        ),
        ("walk --example ff6-narshe --odds", "Random battles,Odds,Seeds,Odds count,"),
        ("places --rom ff6.sfc toad", "Kind,Keys for a leg,Rate,No.,Monsters,Share,Share count,"),
    ] {
        let csv = ff6(&format!("{line} --format csv")).stdout;
        assert!(csv.starts_with(header) && !csv.contains(" more\""), "{csv}");
    }
}

#[test]
fn resets_the_river_and_a_chain() {
    ff6("resets --seed 13 --to 29").expect(0, &["2 half resets and 1 reset, to seed 29"]);
    ff6("resets --seed 13 --to 28 --max-half-resets 0").expect(1, &["odd or even"]);
    ff6("lete --seed 242 --drift 12")
        .expect(0, &["Left: 6 battles", "Best seeds 13, 14, 33, 34, 35", "2 resets, to seed 14"]);
    ff6("resets --state ff6.state --to 27").expect(0, &["1 reset, to seed 27"]);
    ff6("lete --state ff6.state").expect(0, &["Left: 2 battles"]);
    ff6("chain --example ff6-chain").expect(0, &["Total cost", "front, preemptive"]);
}
