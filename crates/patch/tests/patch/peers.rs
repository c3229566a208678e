//! Other implementations apply our patches, and we apply theirs.

use std::fs;
use std::process::Command;

use luckwright_patch::{Format, create};

use crate::{apply, noise};

/// Sources and targets: edited in place, grown, rearranged and shrunk.
fn pairs() -> Vec<(Vec<u8>, Vec<u8>)> {
    let source = noise(3000, 1);
    let mut edited = source.clone();
    edited[0] ^= 1;
    edited[1000..1300].fill(7);
    edited[2999] ^= 1;
    let grown = [&edited[..], &[0; 200], &noise(50, 2)].concat();
    let moved = [&source[2000..], &noise(90, 3), &noise(90, 3), &source[..2000]].concat();
    let shrunk = edited[..2000].to_vec();
    [edited, grown, moved, shrunk].map(|target| (source.clone(), target)).into()
}

/// Exchanges patches with a program. Its commands use the files `source`, `target`, `ours` and
/// `result`; `create_command` writes to `theirs` or to standard output.
fn exchange(format: Format, apply_command: &str, create_command: &str) {
    for (source, target) in pairs() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let run = |command: &str| {
            let words: Vec<&str> = command.split(' ').collect();
            let output = Command::new(words[0]).args(&words[1..]).current_dir(&folder).output();
            let output = output.unwrap_or_else(|error| panic!("{command}: {error}"));
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            output.stdout
        };
        fs::write(path("source"), &source).unwrap();
        fs::write(path("target"), &target).unwrap();
        fs::write(path("ours"), create(format, &source, &target).unwrap()).unwrap();
        run(apply_command);
        assert!(fs::read(path("result")).unwrap() == target, "{apply_command}");
        let printed = run(create_command);
        let theirs = fs::read(path("theirs")).unwrap_or(printed);
        assert!(apply(&theirs, &source).unwrap() == target, "{create_command}");
    }
}

#[test]
#[ignore = "needs ips_util, from the Python package ips-util"]
fn ips_util_agrees() {
    let apply = "ips_util apply ours source -o result";
    exchange(Format::Ips, apply, "ips_util create source target -o theirs");
}

#[test]
#[ignore = "needs bps-apply and bps-diff, from the Python package python-bps-continued"]
fn python_bps_agrees() {
    exchange(Format::Bps, "bps-apply source result ours", "bps-diff source target");
}

#[test]
fn the_ups_crate_agrees() {
    for (source, target) in pairs() {
        let ours = ups::UpsPatch::load(&create(Format::Ups, &source, &target).unwrap()).unwrap();
        assert!(ours.apply(&source).unwrap() == target);
        let theirs = ups::UpsPatch::create(&source, &target).get_patch_file_contents();
        assert!(apply(&theirs, &source).unwrap() == target);
    }
}
