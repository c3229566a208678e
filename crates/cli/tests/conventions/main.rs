//! What every command shares: examples, formats, errors, exit codes, `batch` and the manual.

mod documented;
mod help;
mod released;
mod schemas;
mod user_files;

use std::io::{BufRead, BufReader, Write};

use luckwright_fixtures::binary as support;
use support::{Sandbox, run};

const FIGHT: &str = include_str!("../../scenarios/ff6-first-fight.toml");

#[test]
fn each_listed_example_prints() {
    let listing = run(&["example"]);
    let names: Vec<&str> =
        listing.stdout.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"ff6-first-fight"));
    for name in names {
        run(&["example", name]).expect(0, &["version = 1"]);
    }
    run(&["example", "FF6 first fite"]).expect(2, &["did you mean `ff6-first-fight`?"]);
}

#[test]
fn every_format_holds_the_result() {
    let rng =
        |format: &str| run(&["ff6", "rng", "--index", "$04", "--count", "0x1", "--format", format]);
    rng("table").expect(0, &["1 5 91 35 1", "Evidence: original-code"]);
    rng("markdown").expect(0, &["| 1 | 5 | 91 | 35 | 1 |"]);
    assert_eq!(rng("CSV").stdout.lines().nth(1), Some("1,5,91,35,1"));
    assert_eq!(rng("json").json()["draws"][0]["byte"], 91);
}

#[test]
fn colour_is_for_terminals() {
    let coloured = |variables: &[&str]| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["ff6", "battle", "--example", "ff6-first-fight"]);
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1B)
    };
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&[]) && !coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_file_reads_alike_in_any_encoding() {
    let windows = format!(
        "\u{FEFF}{}",
        FIGHT.replace('\n', "\r\n").replace("speed =", "Speed =").replace("types =", "TYPES =")
    );
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = run(&["ff6", "battle", "--example", "ff6-first-fight"]).stdout;
    for bytes in [windows.as_bytes(), &utf16] {
        assert_eq!(Sandbox::new().write("a", bytes).run(&["ff6", "battle", "a"]).stdout, expected);
        assert_eq!(Sandbox::new().pipe(&["ff6", "battle", "-"], bytes).stdout, expected);
    }
}

#[test]
fn an_error_names_the_file_line_and_key() {
    let line_of = |text: &str| 1 + FIGHT.lines().position(|line| line.starts_with(text)).unwrap();
    for (old, new, key, phrase) in [
        ("slot = 1", "slot = 0", "party[1].slot", "two members are in slot 0"),
        ("speed = 35", "sped = 35", "party[1].sped", "did you mean `speed`?"),
        ("types = [\"front\"]", "types = []", "formation.types", "allow at least one"),
        ("version = 1", "version = 2", "version", "a later Luckwright"),
    ] {
        let place = format!("fight.toml:{}, key {key}", line_of(old));
        let failed = Sandbox::new().write("fight.toml", FIGHT.replace(old, new)).run(&[
            "ff6",
            "battle",
            "fight.toml",
        ]);
        assert_eq!(failed.expect(2, &[&place, phrase]).stdout, "");
    }
    let broken = Sandbox::new()
        .write("f", FIGHT.replace("speed = 35", "speed: 35"))
        .run(&["ff6", "battle", "f"]);
    broken.expect(2, &[&format!("f: line {}, `speed: 35`, is not TOML", line_of("speed = 35"))]);
    run(&["ff6", "battle", "missing.toml"]).expect(2, &["cannot read missing.toml"]);
}

#[test]
fn an_error_in_a_flag_names_the_flag() {
    run(&["ff6", "battle", "--example", "ff6-first-fight", "--battle-speed", "9"])
        .expect(2, &["flag --battle-speed", "use 1 to 6"]);
}

#[test]
fn batch_serves_the_line_after_a_bad_one() {
    let input = b"{\"index\": 4}\r\n\n{\"indx\": 4}\n[\n\xFF\n{\"index\": 5}";
    let served = Sandbox::new().pipe(&["batch", "ff6.rng"], input);
    let replies: Vec<serde_json::Value> =
        served.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let failed: Vec<bool> =
        replies.iter().map(|reply| reply["error"]["message"].is_string()).collect();
    assert_eq!((served.code, failed), (2, vec![false, true, true, true, false]));
    assert!(replies[1]["error"]["message"].as_str().unwrap().contains("`indx`"));
    run(&["batch", "ff6.batle"]).expect(2, &["did you mean `ff6.battle`?"]);
}

#[test]
fn batch_gives_its_files_to_every_request() {
    let sandbox = Sandbox::new();
    let [rom, save] = ["ff6.sfc", "ff6.srm"].map(|name| user_files::contents(name).unwrap());
    sandbox.write("ff6.sfc", rom).write("ff6.srm", save);
    let typed =
        sandbox.run(&["ff6", "save", "ff6.srm", "--rom", "ff6.sfc", "--format", "json"]).json();
    let run =
        sandbox.pipe(&["batch", "ff6.save", "--rom", "ff6.sfc", "--save", "ff6.srm"], b"{}\n{}");
    assert_eq!(run.stdout, format!("{typed}\n{typed}\n"));

    let own_rom = br#"{"rom_base64": "AAAA"}"#;
    sandbox
        .pipe(&["batch", "ff6.formations", "--rom", "ff6.sfc"], own_rom)
        .expect(2, &["rom_base64"]);
    sandbox
        .pipe(&["batch", "ff6.formations"], br#"{"rom_base64": "@0"}"#)
        .expect(2, &["not base64"]);
    sandbox.pipe(&["batch", "rogue.items", "--rom", "ff6.sfc"], b"{}").expect(0, &["healing"]);
    sandbox.pipe(&["batch", "rogue.items", "--save", "ff6.srm"], b"{}").expect(2, &["--save"]);
}

#[test]
fn batch_reads_utf16_and_refuses_an_endless_line() {
    let utf16: Vec<u8> = "\u{FEFF}{}\r\n{}\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        Sandbox::new().pipe(&["batch", "ff6.rng"], &utf16).expect(0, &[]).stdout.lines().count(),
        2
    );
    let long = [vec![b'x'; 33 << 20], b"\n{}\n".to_vec()].concat();
    let served = Sandbox::new().pipe(&["batch", "ff6.rng"], &long);
    assert_eq!(served.expect(2, &["longer than 32 MiB", "draws"]).stdout.lines().count(), 2);
}

#[test]
fn batch_holds_a_conversation_and_ends_quietly_on_a_closed_pipe() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["batch", "ff6.rng"]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut reply = String::new();
    input.write_all(b"{}\n").unwrap();
    output.read_line(&mut reply).unwrap();
    assert!(reply.contains("draws"));
    drop(output);
    input.write_all(b"{}\n").unwrap();
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn completions_know_the_commands() {
    run(&["completions", "bash"]).expect(0, &["--every-fourth"]);
    run(&["completions", "PowerShell"]).expect(0, &["Register-ArgumentCompleter"]);
}
