//! `luckwright schema`, against a validator that is not ours.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{Sandbox, run, shared};

#[test]
fn there_is_a_schema_for_each_file_and_operation() {
    let (all, operations) = (run(&["schema"]).json(), run(&["batch"]).stdout);
    assert!(operations.lines().count() > 40 && !operations.contains("page."));
    assert!(operations.lines().all(|op| all[op]["$schema"].is_string()));
    let route = run(&["schema", "FF6 route"]).json();
    assert_eq!(route, all["ff6-route"]);
    assert_eq!(route["properties"]["version"]["enum"][0], 1);
    assert!(run(&["schema", "ff6.battle", "--reply"]).json()["properties"]["atb"].is_object());
    run(&["schema", "ff6-rout"]).expect(2, &["did you mean `ff6-route`?"]);
    run(&["schema", "ff6-route", "--reply"]).expect(2, &["a file has no reply"]);
}

/// What the validator finds wrong with the files, which are named by `extension`.
fn faults(schema: &[&str], extension: &str, files: &[String]) -> Option<String> {
    let sandbox = Sandbox::new();
    sandbox.write("schema.json", run(&[&["schema"], schema].concat()).stdout);
    let mut validator = Command::new("check-jsonschema");
    validator.current_dir(sandbox.path(".")).args(["--schemafile", "schema.json"]);
    for (number, file) in files.iter().enumerate() {
        let name = format!("{number}.{extension}");
        sandbox.write(&name, file);
        validator.arg(name);
    }
    let output = validator.output().expect("check-jsonschema is installed");
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (!output.status.success()).then_some(said)
}

#[test]
#[ignore = "needs check-jsonschema"]
fn the_examples_fit_their_schemas_and_a_misspelt_key_does_not() {
    for (kind, example, key) in [
        ("ff6-battle", "ff6-first-fight", "speed"),
        ("ff6-chain", "ff6-chain", "speed"),
        ("ff6-action", "ff6-two-weapons", "vigor"),
        ("ff6-route", "ff6-narshe", "steps"),
        ("ff6-route", "ff6-gau", "steps"),
        ("deathlord-party", "deathlord-party", "dex"),
    ] {
        let file = run(&["example", example]).stdout;
        let misspelt = file.replace(&format!("{key} ="), &format!("{key}z ="));
        assert_eq!(faults(&[kind], "toml", &[file]), None, "{kind}");
        assert!(faults(&[kind], "toml", &[misspelt]).unwrap().contains(&format!("{key}z")));
    }
}

#[test]
#[ignore = "needs check-jsonschema and ../shared"]
fn the_vectors_and_their_replies_fit_their_schemas() {
    for (op, vectors) in [
        ("ff6.battle", "ff6-battle-start"),
        ("ff6.action", "ff6-actions"),
        ("ff6.walk", "ff6-encounters"),
        ("ff6.plan", "ff6-plans"),
        ("ff6.plan", "ff6-real-route"),
        ("ff6.timing", "ff6-timing"),
        ("rogue.play", "rogue-play"),
        ("rogue.rng", "rogue-rng"),
        ("rogue.new-game", "rogue-new-game"),
        ("rogue.level", "rogue-level"),
        ("rogue.recover", "rogue-recover"),
        ("deathlord.check", "deathlord-checks"),
        ("probe.run", "probe"),
    ] {
        let text = fs::read_to_string(shared(&format!("vectors/{vectors}.jsonl"))).unwrap();
        let cases = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        // The plans' file also holds requests of `ff6.recover`.
        let inputs =
            cases.map(|mut case| case["input"].take()).filter(|input| input["seen"].is_null());
        let requests: Vec<String> = inputs
            .step_by(text.lines().count().div_ceil(20))
            .map(|input| input.to_string())
            .collect();
        assert_eq!(faults(&[op], "json", &requests), None, "{op}");
        let replies = Sandbox::new().pipe(&["batch", op], requests[..3].join("\n").as_bytes());
        let replies: Vec<String> =
            replies.expect(0, &[]).stdout.lines().map(str::to_owned).collect();
        assert_eq!(faults(&[op, "--reply"], "json", &replies), None, "{op}");
    }
}
