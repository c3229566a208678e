//! Shared by the test binaries, as `#[path = "../support/mod.rs"] mod support;`.
#![allow(dead_code)] // Each binary uses its own part.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A file of the full test data, which lies beside the repository.
pub(crate) fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

/// A temporary folder in which to run the binary.
pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_luckwright"));
        command.args(args).current_dir(self.0.path());
        for variable in ["LUCKWRIGHT_FF6_ROM", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, b"")
    }

    pub(crate) fn pipe(&self, args: &[&str], input: &[u8]) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A command may end without reading its input.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Run { code: output.status.code().unwrap(), stdout, stderr }
    }
}

/// Runs a command that needs no files.
pub(crate) fn run(args: &[&str]) -> Run {
    Sandbox::new().run(args)
}

impl Run {
    /// Checks the exit status, and that each phrase is in the output, however it is spaced.
    #[track_caller]
    pub(crate) fn expect(&self, code: i32, phrases: &[&str]) -> &Self {
        let squeeze = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let all = format!("{}\n{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{all}");
        for phrase in phrases {
            assert!(squeeze(&all).contains(&squeeze(phrase)), "no {phrase:?} in:\n{all}");
        }
        self
    }

    #[track_caller]
    pub(crate) fn fits_100_columns(&self) -> &Self {
        assert!(self.stdout.lines().all(|line| line.chars().count() <= 100), "{}", self.stdout);
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}
