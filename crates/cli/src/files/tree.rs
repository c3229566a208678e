//! Writing many files, all or none.

use std::fs;
use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result};

use super::interrupt::Hold;
use super::{Output, name};

/// Writes each file, and makes its folders. Every one is whole on the disk before any is renamed.
pub(crate) fn write_all(files: &[(&Path, &[u8])], replace: bool) -> Result<()> {
    let outputs = files.iter().map(|(path, _)| Output::new(path, replace));
    let outputs = outputs.collect::<Result<Vec<_>>>()?;
    let _hold = Hold::new();
    let mut added = Added::default();
    let mut staged = Vec::new();
    for (output, &(path, bytes)) in outputs.into_iter().zip(files) {
        added.make_folders_for(path)?;
        staged.push((output.replaces(), path, output.stage(bytes)?));
    }
    // A new file can be taken away again, so those go first.
    staged.sort_by_key(|&(replaces, ..)| replaces);
    let mut replaced = 0;
    for (replaces, path, file) in staged {
        file.finish().map_err(|error| match replaced {
            0 => error,
            _ => error.with_help(format!("{replaced} files had been replaced, and none was added")),
        })?;
        match replaces {
            true => replaced += 1,
            false => added.files.push(path.to_owned()),
        }
    }
    added.keep();
    Ok(())
}

/// What was not there before. Dropping it removes all that.
#[derive(Default)]
struct Added {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Added {
    fn make_folders_for(&mut self, file: &Path) -> Result<()> {
        let folders = file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        for folder in folders.collect::<Vec<_>>().into_iter().rev() {
            if folder.is_dir() {
                continue;
            }
            fs::create_dir(folder).map_err(|cause| {
                Error::new(format!("cannot make the folder {}: {cause}", name(folder)))
                    .with_help("nothing was changed")
            })?;
            self.folders.push(folder.to_owned());
        }
        Ok(())
    }

    fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for Added {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        for file in &self.files {
            let _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
