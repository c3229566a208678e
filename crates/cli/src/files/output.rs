//! The one way to write a file: to a temporary one beside it, read back, and then renamed. A full
//! disk or a kill leaves whatever was there whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result};

use super::temporary::Temporary;
use super::{Stamp, name, stamp_when_read};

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
    /// Whether that is an input, and so is kept as a backup.
    is_in_place: bool,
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
            Some(old) if stamp_when_read(&old).is_some() => {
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
        Ok(Self { path: path.to_owned(), old, is_in_place: false })
    }

    /// Replaces an input, which stays as the first of `NAME.bak`, `NAME.bak2`, ... that is free.
    pub(crate) fn in_place(path: &Path, is_wrapped: bool) -> Result<Self> {
        let old = ordinary_file(path).filter(|_| !is_wrapped && path != Path::new("-"));
        let old = old.ok_or_else(|| {
            Error::new("only a plain file can be changed in place, not a zip, a gzip or a pipe")
                .with_help("write a new file with -o OUT")
        })?;
        free_backup_name(path)?;
        Ok(Self { path: path.to_owned(), old: Some(old), is_in_place: true })
    }

    /// Whether a file is there now.
    pub(super) fn replaces(&self) -> bool {
        self.old.is_some()
    }

    /// Copies `contents` to a temporary file. Dropping the result removes it again.
    pub(crate) fn stage(self, contents: impl Read) -> Result<Staged> {
        match Temporary::copy_of(contents, self.old.as_ref().unwrap_or(&self.path)) {
            Ok(file) => Ok(Staged { file, output: self }),
            Err(cause) => Err(unwritable(&self.path, &cause)),
        }
    }
}

/// A result that is whole, but not yet in its place.
pub(crate) struct Staged {
    file: Temporary,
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
        let Output { path, old, is_in_place } = self.output;
        let written = Some(name(&path));
        let Some(old) = old else {
            self.file.rename_to_new(&path).map_err(|cause| match cause.kind() {
                io::ErrorKind::AlreadyExists => overtaken(&path, "made"),
                _ => unwritable(&path, &cause),
            })?;
            return Ok(Written { written, backup: None });
        };
        let failed = |cause| unwritable(&path, &cause);
        // The new bytes must be on the disk before the old ones go.
        self.file.flush_to_device().map_err(failed)?;
        let _lock = is_in_place.then(|| lock_unchanged(&path, &old)).transpose()?;
        let backup = is_in_place.then(|| free_backup_name(&path)).transpose()?;
        replace(self.file, &old, backup.as_deref()).map_err(failed)?;
        Ok(Written { written, backup: backup.as_deref().map(name) })
    }
}

fn ordinary_file(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().filter(|real| real.is_file())
}

fn free_backup_name(path: &Path) -> Result<PathBuf> {
    let numbered = (2..=MAX_BACKUPS).map(|number| format!("bak{number}"));
    let ends = std::iter::once("bak".to_owned()).chain(numbered);
    let mut backups = ends.map(|end| path.with_added_extension(end));
    backups.find(|name| fs::symlink_metadata(name).is_err()).ok_or_else(|| {
        Error::limit(format!("{} has {MAX_BACKUPS} backups", name(path)))
            .with_help("remove some of them")
    })
}

/// Keeps other edits off an input, and checks that none has finished since it was read.
fn lock_unchanged(path: &Path, real_path: &Path) -> Result<Option<File>> {
    // Windows will not replace a file that is open, and some volumes have no locks.
    let lock = File::open(real_path).ok().filter(|_| cfg!(unix));
    if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
        return Err(overtaken(path, "changed or locked"));
    }
    let now = fs::metadata(real_path).map_err(|cause| unwritable(path, &cause))?;
    match stamp_when_read(real_path) == Some(Stamp::of(&now)) {
        true => Ok(lock),
        false => Err(overtaken(path, "changed")),
    }
}

fn replace(new: Temporary, old: &Path, backup: Option<&Path>) -> io::Result<()> {
    fs::set_permissions(new.path(), fs::metadata(old)?.permissions())?;
    // A second name for the old file costs no space. FAT, as on an SD card, needs a true copy.
    if let Some(backup) = backup
        && fs::hard_link(old, backup).is_err()
    {
        let copy = Temporary::copy_of(File::open(old)?, backup)?;
        copy.flush_to_device()?;
        copy.rename_to_new(backup)?;
    }
    let renamed = new.rename_over(old);
    if let (Err(_), Some(backup)) = (&renamed, backup) {
        // The original is still there, and a spare backup does no harm if it stays.
        let _ = fs::remove_file(backup);
    }
    renamed
}

fn overtaken(path: &Path, how: &str) -> Error {
    Error::new(format!("another program {how} {} while this one was at work", name(path)))
        .with_help("this command changed nothing; look at the file, and run it again if need be")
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

    #[test]
    fn the_loser_of_two_edits_is_told_so_and_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("disk");
        fs::write(&path, b"old").unwrap();
        crate::files::read(&path, 9).unwrap();
        let stage = |bytes: &[u8]| Output::in_place(&path, false).unwrap().stage(bytes).unwrap();
        let (winner, loser) = (stage(b"first"), stage(b"second"));
        winner.finish().unwrap();
        assert!(refusal(loser.finish()).contains("another program changed"));
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read(folder.path().join("disk.bak")).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_file_that_appears_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let staged = Output::new(&path, false).unwrap().stage(&b"ours"[..]).unwrap();
        fs::write(&path, b"theirs").unwrap();
        assert!(refusal(staged.finish()).contains("another program made"));
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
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
