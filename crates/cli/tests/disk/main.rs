//! `os9`, `patch` and `rogue patch`, run as a user would.

mod fixtures;
mod os9;
mod patch;
mod rogue_patch;
mod writing;

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use luckwright_fixtures::binary as support;
use luckwright_fixtures::os9_disk as build;
use serde_json::Value;
use support::{Run, Sandbox};
use zip::{ZipWriter, write::SimpleFileOptions};

/// A temporary folder to run commands in.
struct Folder(Sandbox);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(Sandbox::new());
        files.iter().for_each(|(name, bytes)| fs::write(folder.path(name), bytes).unwrap());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    fn assert_holds(&self, name: &str, bytes: &[u8]) {
        assert!(self.read(name) == bytes, "{name} holds other bytes");
    }

    fn names(&self) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
        let mut names: Vec<_> = fs::read_dir(self.path(".")).unwrap().flat_map(name).collect();
        names.sort();
        names
    }

    /// Runs another program.
    fn output(&self, program: &str, args: &[&str]) -> Output {
        let output = Command::new(program).args(args).current_dir(self.path(".")).output();
        output.unwrap_or_else(|error| panic!("{program}: {error}"))
    }

    /// Runs `luckwright`, and checks its exit status.
    #[track_caller]
    fn run(&self, command: &str, status: i32) -> Run {
        let run = self.0.run(&command.split(' ').collect::<Vec<_>>());
        run.expect(status, &[]);
        run
    }

    #[track_caller]
    fn says(&self, command: &str, status: i32, words: &str) {
        self.run(command, status).expect(status, &[words]).fits_100_columns();
    }

    /// Checks that a command names the cause, exits with 2 and adds no file.
    #[track_caller]
    fn refuses(&self, command: &str, cause: &str) {
        let before = self.names();
        self.says(command, 2, cause);
        assert_eq!(self.names(), before, "{command}");
    }

    #[track_caller]
    fn json(&self, command: &str) -> Value {
        self.run(&format!("{command} --format json"), 0).json()
    }
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A raw image whose game has `branch` at the site.
fn game_disk(branch: u8) -> Vec<u8> {
    build::raw(&[("CMDS/ROGUE", &build::rogue(branch)), ("startup", b"rogue\r")])
}
