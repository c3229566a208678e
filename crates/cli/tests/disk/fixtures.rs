//! Images made by ToolShed and MAME's tools, with the answers recorded in their `expected.json`.

use std::fs;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::Folder;
use crate::support::shared;

/// Each image's expected answers, and a folder that holds it as `in`.
fn fixtures() -> Vec<(Value, Folder)> {
    let data = shared("data/os9");
    let read = |name: &str| fs::read(data.join(name)).expect("../shared/data/os9");
    let expected: Value = serde_json::from_slice(&read("expected.json")).unwrap();
    assert_eq!(list(&expected["images"]).len(), 32);
    let with_folder =
        |image: &Value| (image.clone(), Folder::with(&[("in", &read(text(&image["file"])))]));
    list(&expected["images"]).iter().map(with_folder).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

fn cause(reason: &str) -> &'static str {
    match reason {
        "unexpected_byte" => "unexpected byte",
        "bad_module_crc" => "has a bad CRC",
        "bad_header_parity" => "bad header parity",
        "offset_outside_module" => "lies outside module",
        "truncated" => "is truncated",
        "segment_out_of_range" => "runs past the volume",
        "cross_linked" => "also belongs to `startup`",
        "not_found" => "was not found",
        "size_exceeds_segments" => "exceeds its segments",
        "not_os9" => "not an OS-9 disk",
        "bad_sector_crc" => "bad sector CRC",
        other => panic!("unknown reason {other}"),
    }
}

#[test]
#[ignore = "needs ../shared/data/os9"]
fn each_image_is_patched_exactly_or_refused_for_its_cause() {
    for (image, folder) in fixtures() {
        if image["outcome"] == "refuse" {
            folder.refuses("rogue patch in -o out", cause(text(&image["reason"])));
            continue;
        }
        let reply = folder.json("rogue patch in -o out");
        assert_eq!(sha256(&folder.read("out")), image["patched_sha256"], "{}", image["file"]);
        assert_eq!((&reply["path"], &reply["container"]), (&image["target"], &image["container"]));
        let triple =
            |change: &Value| ["offset", "old", "new"].map(|key| change[key].clone()).into();
        let changes: Vec<Value> = list(&reply["changes"]).iter().map(triple).collect();
        assert_eq!(changes, list(&image["changed"]));
        if matches!(text(&image["outcome"]), "patch" | "patch_other_path") {
            folder.run("rogue patch out --undo -o back", 0);
            assert_eq!(sha256(&folder.read("back")), image["sha256"], "{}", image["file"]);
        }
    }
}

#[test]
#[ignore = "needs ../shared/data/os9"]
fn each_file_and_module_is_as_recorded() {
    for (image, folder) in fixtures().iter().filter(|(image, _)| image["files"].is_array()) {
        let (listing, survey) = (folder.json("os9 ls in"), folder.json("os9 ident in"));
        let count = list(&image["files"]).len() + list(&image["dirs"]).len();
        assert_eq!(list(&listing["entries"]).len(), count, "{}", image["file"]);
        folder.run("os9 get in / -o all", 0);
        for file in list(&image["files"]) {
            let at_path = |all| list(all).iter().find(|one| one["path"] == file["path"]);
            let bytes = folder.read(&format!("all/{}", text(&file["path"])));
            assert_eq!(sha256(&bytes), file["sha256"], "{} {}", image["file"], file["path"]);
            let entry = at_path(&listing["entries"]).unwrap();
            assert_eq!(entry["attributes"], file["attr"]);
            assert_eq!(entry["descriptor_lsn"], file["fd_lsn"]);
            let modules = at_path(&survey["files"]).map_or(&[][..], |file| list(&file["modules"]));
            assert_eq!(modules.len(), list(&file["modules"]).len());
            for (ours, theirs) in modules.iter().zip(list(&file["modules"])) {
                assert_eq!(format!("{:06x}", ours["crc"].as_u64().unwrap()), theirs["crc"]);
                for key in ["name", "offset", "size", "parity_ok", "crc_ok"] {
                    assert_eq!(ours[key], theirs[key], "{} {key}", image["file"]);
                }
            }
        }
    }
}

/// imgtool checks DMK sector CRCs as it reads.
#[test]
#[ignore = "needs ../shared/data/os9, and imgtool from MAME"]
fn imgtool_reads_the_module_back_from_our_images() {
    let mut formats = std::collections::BTreeSet::new();
    for (image, folder) in fixtures() {
        let Some(format) = image["read_by"]["imgtool"].as_str() else { continue };
        folder.run("rogue patch in -o out", 0);
        let output =
            folder.output("imgtool", &["get", format, "out", text(&image["target"]), "game"]);
        assert!(output.status.success(), "{}: {output:?}", image["file"]);
        assert_eq!(sha256(&folder.read("game")), image["patched_file_sha256"], "{}", image["file"]);
        formats.insert(format.to_owned());
    }
    assert_eq!(formats.len(), 4, "{formats:?}");
}
