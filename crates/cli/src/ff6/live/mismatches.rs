//! Battles that went against the prediction, kept as `batch ff6.live-check` requests.

use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result};

use super::update::Update;
use crate::files;

/// With the wrong ROM every battle is one, and the first few say it all.
const MAX_KEPT: usize = 100;

pub(super) struct Mismatches {
    lines: Vec<String>,
    /// Once there is a file, it is kept up to date.
    path: Option<PathBuf>,
    written: usize,
}

impl Mismatches {
    pub(super) fn new(path: Option<PathBuf>) -> Result<Self> {
        if let Some(taken) = path.as_ref().filter(|path| path.exists()) {
            let error = Error::new(format!("{} already exists", files::name(taken)));
            return Err(error.with_help("choose another name").at("mismatches"));
        }
        // The first mismatch may be an hour away, which is too late to learn of this.
        let folder = path.as_deref().and_then(Path::parent);
        if let Some(folder) = folder.filter(|folder| !Path::new(".").join(folder).is_dir()) {
            let error = Error::new(format!("there is no folder {}", files::name(folder)));
            return Err(error.with_help("make it, or choose another").at("mismatches"));
        }
        Ok(Self { lines: Vec::new(), path, written: 0 })
    }

    /// Takes in those of a reading. Says what was done about them, if anything.
    pub(super) fn collect(&mut self, reading: &Update) -> Option<String> {
        let checks = reading.view.iter().flat_map(|view| &view.checks);
        let known = self.lines.len();
        for line in checks.filter_map(|check| check.request.as_ref()).map(ToString::to_string) {
            if self.lines.len() < MAX_KEPT && !self.lines.contains(&line) {
                self.lines.push(line);
            }
        }
        (self.lines.len() > known && self.path.is_some()).then(|| self.save())
    }

    /// Writes them to the file, choosing a new one if none was named. Says how it went.
    pub(super) fn save(&mut self) -> String {
        if self.lines.is_empty() {
            return "there is no mismatch to save".to_owned();
        }
        let path = self.path.get_or_insert_with(free_name);
        match files::write(path, (self.lines.join("\n") + "\n").as_bytes(), self.written > 0) {
            Ok(()) => {
                self.written = self.lines.len();
                format!("mismatches saved to {}: {}", files::name(path), self.written)
            }
            Err(error) => error.to_string(),
        }
    }

    pub(super) fn has_unsaved(&self) -> bool {
        self.written < self.lines.len()
    }
}

fn free_name() -> PathBuf {
    let mut names = (1..u32::MAX).map(|number| format!("ff6-mismatches-{number}.jsonl"));
    names.find(|name| !Path::new(name).exists()).unwrap_or_default().into()
}
