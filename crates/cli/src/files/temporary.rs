//! A file that is written beside its destination, read back, and then renamed.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::TempPath;

use super::interrupt::{self, Hold};

/// Measured on Linux: chunks of 256 KiB or more take twice as long in all.
const CHUNK_BYTES: usize = 64 << 10;

/// Dropping it removes the file.
pub(super) struct Temporary {
    path: TempPath,
    // After the path, so that the file is gone before a signal takes effect.
    _hold: Hold,
}

impl Temporary {
    pub(super) fn copy_of(mut contents: impl Read, beside: &Path) -> io::Result<Self> {
        let hold = Hold::new();
        let beside = std::path::absolute(beside)?;
        // Made as any new file is, so that it gets the user's usual permissions.
        let mut file = tempfile::Builder::new()
            .prefix(".luckwright-")
            .make_in(beside.parent().unwrap_or(&beside), |path| File::create_new(path))?;
        let mut written = File::open(file.path())?;
        let mut chunk = vec![0; CHUNK_BYTES];
        let mut echo = vec![0; CHUNK_BYTES];
        while let count @ 1.. = contents.read(&mut chunk)? {
            interrupt::check()?;
            file.as_file_mut().write_all(&chunk[..count])?;
            written.read_exact(&mut echo[..count])?;
            if echo[..count] != chunk[..count] {
                return Err(io::Error::other("it read back differently"));
            }
        }
        Ok(Self { path: file.into_temp_path(), _hold: hold })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn flush_to_device(&self) -> io::Result<()> {
        File::options().write(true).open(&self.path)?.sync_all()
    }

    pub(super) fn rename_over(self, old: &Path) -> io::Result<()> {
        Ok(self.path.persist(old)?)
    }

    /// Fails if `path` exists.
    pub(super) fn rename_to_new(self, path: &Path) -> io::Result<()> {
        match self.path.persist_noclobber(path) {
            Ok(()) => Ok(()),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
                Err(failure.into())
            }
            Err(failure) => claim_then_rename(failure.path, path),
        }
    }
}

/// For a volume with no exclusive rename: an empty file holds the name until it is replaced.
fn claim_then_rename(file: TempPath, path: &Path) -> io::Result<()> {
    File::create_new(path)?;
    file.persist(path).map_err(|failure| {
        let _ = fs::remove_file(path);
        failure.into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_an_exclusive_rename_a_file_is_still_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let write = |bytes: &[u8]| claim_then_rename(Temporary::copy_of(bytes, &path)?.path, &path);
        write(b"one").unwrap();
        assert_eq!(write(b"two").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"one");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
