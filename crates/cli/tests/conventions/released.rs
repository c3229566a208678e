//! What a release offered must keep working. `released/VERSION` holds its files and its interface,
//! which are never edited.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::documented::run_line;
use crate::help;
use crate::support::run;

fn releases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conventions/released")
}

/// Runs a command on one of a release's files, and looks for some phrases.
fn checker(release: &str) -> impl Fn(&str, &str, &[&str]) {
    move |command, file, phrases| {
        let path = releases().join(release).join(file);
        let words: Vec<&str> = command.split(' ').chain(path.to_str()).collect();
        run(&words).expect(0, phrases);
    }
}

#[test]
fn files_of_format_version_1_open_whole() {
    let check = checker("0.1.0");
    let wanted = "On frames 17, 28, 36, 40, 52, 60";
    check("ff6 battle", "ff6-first-fight.toml", &["1 front 210 158 155 176 187 Terra 37", wanted]);
    check("ff6 battle", "ff6-full-party.toml", &["A random battle", "Odds 10/60"]);
    check("ff6 chain", "ff6-chain.toml", &["Total cost 100 frames", "Lobo, Guard x2 28 28 19"]);
    check("ff6 walk", "ff6-narshe.toml", &["3 Mine walk 29 22 7 44 Were-Rat, Repo Man"]);
    check("ff6 plan --seed 48", "ff6-narshe.toml", &["7654 frames", "walk 29 + 14 extra"]);
    check("deathlord party", "deathlord-party.toml", &["Lantern Road", "Suzume 147/256"]);
}

#[test]
fn files_with_the_keys_of_release_0_2_open_whole() {
    let check = checker("0.2.0");
    check("ff6 battle", "ff6-first-fight.toml", &["On frames 17, 28, 36, 40, 52, 60"]);
    check("ff6 battle", "ff6-full-party.toml", &["Odds 10/60"]);
    check("ff6 chain", "ff6-chain.toml", &["Total cost 28 frames"]);
    check("ff6 plan --seed 48", "ff6-narshe.toml", &["8690 frames"]);
    check("ff6 plan", "ff6-gau.toml", &["39872 frames", "Lete River"]);
    check("ff6 action", "ff6-steal.toml", &["Elixir (rare)", "rare 13/256"]);
    check("ff6 action", "ff6-two-weapons.toml", &["may cast Fire", "power 73", "weak to fire"]);
    check("ff6 action", "ff6-kill-and-drops.toml", &["2 monsters: Elixir (rare), Tonic (common)"]);
    check("ff6 action", "ff6-interceptor.toml", &["interceptor", "hit 122/256"]);
    check("ff6 action", "ff6-monster-script.toml", &["Battle 86/256", "Special 85/256"]);
    check("deathlord party", "deathlord-party.toml", &["Suzume 147/256"]);
}

/// `columns.txt` has commands, each followed by the first line of its CSV in that release.
#[test]
fn released_csv_columns_keep_their_places() {
    for release in fs::read_dir(releases()).unwrap() {
        let folder = release.unwrap().path();
        let columns = fs::read_to_string(folder.join("columns.txt")).unwrap();
        for pair in columns.lines().collect::<Vec<_>>().chunks(2) {
            let route = format!("'{}'", folder.join("ff6-narshe.toml").display());
            let command = pair[0].replace("--example ff6-narshe", &route);
            let csv = run_line(&format!("luckwright {command} --format csv")).unwrap().stdout;
            let today = format!("{},", csv.lines().next().unwrap());
            assert!(today.starts_with(&format!("{},", pair[1].trim_start())), "{pair:?}: {today}");
            assert!(!csv.contains(['█', '░']), "{} draws a bar", pair[0]);
        }
    }
}

/// A line for each command with its flags, and for each schema with its keys and choices.
fn interface() -> Vec<(String, BTreeSet<String>)> {
    let mut interface = Vec::new();
    for (command, help) in help::pages() {
        let definitions = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let flags = definitions.flat_map(|line| {
            line.split([' ', ','])
                .filter(|word| !word.is_empty())
                .take_while(|word| word.starts_with('-'))
        });
        let name = format!("luckwright {command}").trim().to_owned();
        interface.push((name, flags.map(str::to_owned).collect()));
    }
    for (side, args) in [("input", &["schema"][..]), ("reply", &["schema", "--reply"])] {
        for (name, schema) in run(args).json().as_object().unwrap() {
            let mut words = BTreeSet::new();
            collect(schema, &mut words);
            interface.push((format!("{side} {name}"), words));
        }
    }
    interface
}

fn collect(schema: &Value, words: &mut BTreeSet<String>) {
    words
        .extend(schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned()));
    let choices = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    words.extend(
        choices.filter_map(Value::as_str).map(|choice| format!("={}", choice.replace(' ', "_"))),
    );
    match schema {
        Value::Object(parts) => parts.values().for_each(|part| collect(part, words)),
        Value::Array(parts) => parts.iter().for_each(|part| collect(part, words)),
        _ => (),
    }
}

#[test]
fn no_released_command_flag_or_key_is_gone() {
    let today = interface();
    let lines = today.iter().map(|(name, words)| {
        words.iter().fold(format!("{name}:"), |line, word| format!("{line} {word}")) + "\n"
    });
    // For the next release to keep.
    let record = Path::new(env!("CARGO_TARGET_TMPDIR")).join("interface.txt");
    fs::write(record, lines.collect::<String>()).unwrap();

    for release in fs::read_dir(releases()).unwrap() {
        for line in
            fs::read_to_string(release.unwrap().path().join("interface.txt")).unwrap().lines()
        {
            let (name, words) = line.split_once(':').unwrap();
            let (_, kept) = today
                .iter()
                .find(|(kept, _)| kept == name)
                .unwrap_or_else(|| panic!("{name} is gone"));
            let gone: Vec<&str> =
                words.split_whitespace().filter(|&word| !kept.contains(word)).collect();
            assert!(gone.is_empty(), "{name} has lost {gone:?}");
        }
    }
}
