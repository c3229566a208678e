//! The disk and patch operations, spoken in JSON as a web page would.

use luckwright_api::operation;
use luckwright_core::{Error, Silent};
use luckwright_fixtures::os9_disk as build;
use luckwright_request::Blob;
use serde_json::{Value, json};

fn ask(name: &str, request: &Value) -> Result<Value, Error> {
    let reply = operation(name)?.answer(&request.to_string(), &Silent)?;
    Ok(serde_json::from_str(&reply).unwrap())
}

fn blob(bytes: Vec<u8>) -> Value {
    json!(Blob::from(bytes))
}

fn disk(game: &[u8]) -> Value {
    blob(build::sdf(&build::raw(&[("CMDS/ROGUE", game)])))
}

#[test]
fn an_edit_is_shown_first_and_then_made() {
    let image = disk(&build::rogue(0x26));
    let shown = ask("rogue.patch", &json!({"image_base64": image, "dry_run": true})).unwrap();
    assert_eq!((&shown["state"], &shown["output_base64"]), (&json!("unpatched"), &Value::Null));
    let made = ask("rogue.patch", &json!({"image_base64": image})).unwrap();
    assert_eq!(made["changes"], shown["changes"]);
    assert!(made["output_base64"] == disk(&build::rogue(0x20)));
}

#[test]
fn a_patch_is_applied_to_one_member_of_a_zip_at_most() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in ["a", "b"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    }
    // From an empty file to `x`, with a wrong CRC for the result, which only applying it would show.
    let patch = b"BPS1\x80\x81\x80\x81x\0\0\0\0\0\0\0\0\x96\xD7\xA4\x4F".to_vec();
    let input = blob(zip.finish().unwrap().into_inner());
    let reply = ask("patch.apply", &json!({"patch_base64": blob(patch), "input_base64": input}));
    assert_eq!(reply.unwrap_err().message(), "the zip holds both `a` and `b`");
}

#[test]
fn every_way_to_the_patched_image_agrees() {
    let (image, patched) = (disk(&build::rogue(0x26)), disk(&build::rogue(0x20)));
    let mut edited = build::rogue(0x26);
    edited[build::SITE] = 0x20;
    let emitted = ask("rogue.patch", &json!({"image_base64": image, "emit": "bps"})).unwrap();
    let created = ask("patch.create", &json!({"source_base64": image, "target_base64": patched}));
    let patch = &emitted["output_base64"];
    assert_eq!(&created.unwrap()["output_base64"], patch);
    let poke = json!({"offset": "$4AA9", "old": 38, "new": 32});
    let ways = [
        ("os9.poke", json!({"image_base64": image, "pokes": [poke]})),
        ("os9.poke", json!({"image_base64": image, "script": "L rogue\nC 4AA9 26 20"})),
        ("os9.repair", json!({"image_base64": disk(&edited)})),
        ("patch.apply", json!({"patch_base64": patch, "input_base64": image})),
    ];
    for (name, request) in ways {
        let reply = ask(name, &request).unwrap();
        assert!(reply["output_base64"] == patched && reply["evidence"] == "published", "{name}");
    }
}

#[test]
fn get_gives_the_bytes() {
    let request = json!({"image_base64": disk(b"bytes"), "path": "cmds/rogue"});
    let file = json!({"path": "CMDS/ROGUE", "size": 5, "data_base64": "Ynl0ZXM="});
    assert_eq!(ask("os9.get", &request).unwrap()["files"], json!([file]));
}

#[test]
fn a_fault_is_laid_at_its_key() {
    let image = disk(&build::rogue(0x26));
    let poke = json!({"offset": 0x4AA9, "old": 0, "new": 1});
    let cases = [
        ("os9.ls", json!({"image_base64": "AAAA"}), "image_base64"),
        ("os9.ls", json!({"image_base64": image, "pth": "CMDS"}), "pth"),
        ("os9.verify", json!({"image_base64": image, "emit": "bps"}), "emit"),
        ("os9.poke", json!({"image_base64": image}), "pokes"),
        ("os9.poke", json!({"image_base64": image, "pokes": [poke]}), "pokes[0]"),
        ("os9.poke", json!({"image_base64": image, "script": "X"}), "script"),
        ("patch.info", json!({"patch_base64": image}), "patch_base64"),
    ];
    for (name, request, key) in cases {
        assert_eq!(ask(name, &request).unwrap_err().key().as_deref(), Some(key), "{name}");
    }
}

#[test]
fn a_schema_has_the_questions_keys_beside_the_images() {
    let schema = operation("rogue.patch").unwrap().request_schema();
    let keys: Vec<&String> = schema["properties"].as_object().unwrap().keys().collect();
    let own = ["emit", "dry_run", "path", "undo", "fix_restore"];
    assert_eq!(keys, [&["image_base64", "member"][..], &own, &["zip_member"]].concat());
}
