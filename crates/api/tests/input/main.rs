//! Requests and TOML files as people and their programs write them, and past the limits.

use luckwright_api::operation;
use luckwright_core::{Result, Silent};
use luckwright_fixtures::requests as support;
use luckwright_request::Document;
use serde_json::{Value, json};

use crate::support::{ask, refusal};

fn toml(text: &str) -> Result<Value> {
    Document::new(text.as_bytes())?.decode()
}

#[test]
fn a_whole_number_may_have_a_point() {
    assert_eq!(ask("ff6.rng", &json!({"index": 4.0, "count": 1.0}))["draws"][0]["index"], 5);
    assert!(refusal("ff6.rng", &json!({"index": 4.5})).contains("expected a whole number"));
    assert_eq!(toml("a = [17.0, 0.5, 1e20]"), Ok(json!({"a": [17, 0.5, 1e20]})));
}

#[test]
fn no_value_is_dropped_without_a_word() {
    let twice = operation("ff6.rng").unwrap().answer(r#"{"index": 1, "index": 2}"#, &Silent);
    assert!(twice.unwrap_err().message().starts_with("the key `index` is given twice"));
    for word in ["nan", "-inf"] {
        let message = toml(&format!("title = 'a'\nseed = {word}")).unwrap_err().to_string();
        assert!(message.starts_with("line 2") && message.contains("not a number"), "{message}");
    }
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth: usize| toml(&format!("{} = 1", vec!["a"; depth].join(".")));
    assert!(nested(32).is_ok());
    assert!(nested(33).unwrap_err().message().contains("nested more than 32 deep"));
    let open = toml(&format!("a = '{}'\nb = {}", "[".repeat(99), "{a = ".repeat(33)));
    assert_eq!(open.unwrap_err().message(), "by line 2, over 32 brackets are open");
}

#[test]
fn a_file_pasted_from_a_web_page_keeps_its_values_and_lines() {
    let pasted = "\n```toml\nseed\u{A0}=\u{A0}13\u{200B}\n```\n";
    assert_eq!(toml(pasted), Ok(json!({"seed": 13})));
    let document = Document::new(pasted.as_bytes()).unwrap();
    assert_eq!(document.line_of(&["seed".into()]), Some((3, "seed = 13")));
    assert_eq!(toml("\u{FEFF} \r\n").unwrap_err().message(), "the file is empty");
}

#[test]
fn code_and_scripts_may_be_long_but_names_may_not() {
    let memory = json!([{"address": 0x300, "hex": format!("a907{}60", "ea".repeat(3000))}]);
    let request = json!({"cpu": "6502", "entry": 0x300, "memory": memory, "pattern": ["7"]});
    assert_eq!(ask("probe.find", &request)["matches"][0]["outputs"], json!([7]));
    let module = "h80AFAANEYE8ABABAEjpATnoZsk=";
    let script = format!("{}L Hi\nC 10 39 12", "* a comment\n".repeat(500));
    let poked = ask("os9.poke", &json!({"image_base64": module, "script": script}));
    assert_eq!(poked["changes"][0]["new"], 0x12);
    assert_eq!(
        refusal("ff6.recover", &json!({"seen": [{"leg": "x".repeat(4097)}]})),
        "seen[0].leg: a text may have at most 4096 bytes"
    );
}

#[test]
fn a_long_list_is_refused_before_its_names_are_looked_up() {
    let request = json!({"holds": vec!["no such item"; 33]});
    assert_eq!(refusal("rogue.search", &request), "holds: a list may have at most 32 names");
}

#[test]
fn a_chains_conditions_have_a_limit_in_all() {
    let fights = vec![json!({"frames": 1, "want": ["x".repeat(4096)]}); 65];
    assert!(refusal("ff6.chain", &json!({"now": 1, "fights": fights})).contains("over 256 KiB"));
}

#[test]
fn an_error_gives_its_parts_as_data() {
    let error = |op, request| support::ask(op, &request)["error"].take();
    let race = |race| error("deathlord.check", json!({"check": "search", "race": race}));
    assert_eq!(race("elf; dwarf")["problem"], "unknown race `elf; dwarf`");
    let near = race("humna");
    assert_eq!((&near["cause"], &near["key"]), (&json!("unknown_name"), &json!("race")));
    assert_eq!(near["suggestions"], json!(["Human"]));
    assert_eq!(error("deathlord.search", json!({}))["missing_key"], "failed");
    assert_eq!(error("ff6.census", json!({}))["cure"], json!({"set_key": "rom_base64"}));
}
