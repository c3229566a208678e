//! The one way to write a file: to a temporary one beside it, read back, and then renamed. A full
//! disk or a kill leaves whatever was there whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result};
use tempfile::NamedTempFile;

use super::{is_input, name};

/// Measured on Linux: chunks of 256 KiB or more take twice as long in all.
const CHUNK_BYTES: usize = 64 << 10;
const MAX_BACKUPS: usize = 999;

/// Writes a file. One that exists is kept unless `replace`, and an input always.
pub(crate) fn write(path: &Path, bytes: &[u8], replace: bool) -> Result<()> {
    Output::new(path, replace)?.stage(bytes)?.finish().map(drop)
}

/// A place that may be written to. Ask for it after the inputs are read, so that they are known.
pub(crate) struct Output {
    /// As the user gave it.
    path: PathBuf,
    /// The file to replace. Through a symbolic link, that is the target.
    old: Option<PathBuf>,
    /// Where the old file is to be kept.
    backup: Option<PathBuf>,
}

impl Output {
    /// Refuses a file that exists unless `replace`, and always one that this command has read.
    pub(crate) fn new(path: &Path, replace: bool) -> Result<Self> {
        let refuse = |problem: &str, help: &str| {
            Err(Error::new(format!("{} {problem}", name(path))).with_help(help))
        };
        if path == Path::new("-") {
            return Err(Error::new("this result cannot go to standard output")
                .with_help("give the name of a file"));
        }
        let old = match ordinary_file(path) {
            None if fs::symlink_metadata(path).is_ok() => {
                return refuse("is not an ordinary file", "give the name of a file to write");
            }
            Some(old) if is_input(&old) => {
                return refuse(
                    "is an input, which an output never replaces",
                    "choose another name",
                );
            }
            Some(_) if !replace => {
                return refuse(
                    "already exists",
                    "choose another name, or add --force to replace it",
                );
            }
            old => old,
        };
        Ok(Self { path: path.to_owned(), old, backup: None })
    }

    /// Replaces an input, which stays as the first of `NAME.bak`, `NAME.bak2`, ... that is free.
    pub(crate) fn in_place(path: &Path, is_zipped: bool) -> Result<Self> {
        let old = ordinary_file(path).filter(|_| !is_zipped && path != Path::new("-"));
        let old = old.ok_or_else(|| {
            Error::new("only a plain file can be changed in place, not a zip, a pipe or a device")
                .with_help("write a new file with -o OUT")
        })?;
        let numbered = (2..=MAX_BACKUPS).map(|number| format!("bak{number}"));
        let ends = std::iter::once("bak".to_owned()).chain(numbered);
        let mut backups = ends.map(|end| path.with_added_extension(end));
        let backup = backups.find(|name| fs::symlink_metadata(name).is_err()).ok_or_else(|| {
            Error::limit(format!("{} has {MAX_BACKUPS} backups", name(path)))
                .with_help("remove some of them")
        })?;
        Ok(Self { path: path.to_owned(), old: Some(old), backup: Some(backup) })
    }

    /// Copies `contents` to a temporary file. Dropping the result removes it again.
    pub(crate) fn stage(self, contents: impl Read) -> Result<Staged> {
        match verified_copy(contents, self.old.as_ref().unwrap_or(&self.path)) {
            Ok(file) => Ok(Staged { file, output: self }),
            Err(cause) => Err(unwritable(&self.path, &cause)),
        }
    }
}

/// A result that is whole, but not yet in its place.
pub(crate) struct Staged {
    file: NamedTempFile,
    output: Output,
}

/// Where a result went, as messages call the files.
#[derive(Default, serde::Serialize)]
pub(crate) struct Written {
    pub(crate) written: Option<String>,
    pub(crate) backup: Option<String>,
}

impl Staged {
    /// Where it is for now, so that it can be opened and checked.
    pub(crate) fn path(&self) -> &Path {
        self.file.path()
    }

    /// Renames it.
    pub(crate) fn finish(self) -> Result<Written> {
        let Output { path, old, backup } = self.output;
        let placed = match &old {
            Some(old) => replace(self.file, old, backup.as_deref()),
            None => self.file.persist_noclobber(&path).map(drop).map_err(io::Error::from),
        };
        placed.map_err(|cause| unwritable(&path, &cause))?;
        Ok(Written { written: Some(name(&path)), backup: backup.as_deref().map(name) })
    }
}

fn ordinary_file(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().filter(|real| real.is_file())
}

fn verified_copy(mut contents: impl Read, beside: &Path) -> io::Result<NamedTempFile> {
    let beside = std::path::absolute(beside)?;
    // Made as any new file is, so that it gets the user's usual permissions.
    let mut file = tempfile::Builder::new()
        .prefix(".luckwright-")
        .make_in(beside.parent().unwrap_or(&beside), |path| File::create_new(path))?;
    let mut written = File::open(file.path())?;
    let (mut chunk, mut echo) = (vec![0; CHUNK_BYTES], vec![0; CHUNK_BYTES]);
    while let count @ 1.. = contents.read(&mut chunk)? {
        file.as_file_mut().write_all(&chunk[..count])?;
        written.read_exact(&mut echo[..count])?;
        if echo[..count] != chunk[..count] {
            return Err(io::Error::other("it read back differently"));
        }
    }
    Ok(file)
}

fn replace(new: NamedTempFile, old: &Path, backup: Option<&Path>) -> io::Result<()> {
    // The new bytes must be on the disk before the old ones go.
    new.as_file().sync_all()?;
    new.as_file().set_permissions(fs::metadata(old)?.permissions())?;
    // A second name for the old file costs no space. FAT, as on an SD card, needs a true copy.
    if let Some(backup) = backup
        && fs::hard_link(old, backup).is_err()
    {
        let copy = verified_copy(File::open(old)?, backup)?;
        copy.as_file().sync_all()?;
        copy.persist_noclobber(backup)?;
    }
    new.persist(old).map(drop).map_err(|failure| {
        // The original is still there, and a spare backup does no harm if it stays.
        let _ = backup.map(fs::remove_file);
        failure.error
    })
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}", name(path))).with_help("nothing was changed")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(result: Result<impl Sized>) -> String {
        result.err().expect("a refusal").message().to_owned()
    }

    #[test]
    fn replaces_only_when_asked_and_never_what_was_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write(&path, b"one", false).unwrap();
        assert!(refusal(write(&path, b"two", false)).contains("already exists"));
        assert_eq!(fs::read(&path).unwrap(), b"one");
        write(&path, b"three", true).unwrap();
        assert!(refusal(crate::files::read(&path, 4)).contains("larger than the limit"));
        assert_eq!(crate::files::read(&path, 5).unwrap(), b"three");
        assert!(refusal(write(&path, b"four", true)).contains("is an input"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn writes_through_a_link_but_only_to_an_ordinary_file() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, pipe] = ["link", "target", "pipe"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink(&target, &link).unwrap();
        assert!(refusal(write(&link, b"new", true)).contains("not an ordinary file"));
        fs::write(&target, b"old").unwrap();
        write(&link, b"new", true).unwrap();
        assert!(link.is_symlink() && fs::read(&target).unwrap() == b"new");

        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        assert!(refusal(Output::new(&pipe, true)).contains("not an ordinary file"));
        assert!(refusal(Output::in_place(&pipe, false)).contains("only a plain file"));
    }
}
