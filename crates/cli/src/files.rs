//! Reading the user's files within a limit, and writing without putting one at risk.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use luckwright_core::{Error, Result, text};

/// What messages call a file.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") {
        return "standard input".to_owned();
    }
    text::printable(&path.display().to_string())
}

/// The same error, said of a named file.
pub(crate) fn about(name: &str, error: &Error) -> Error {
    let named = Error::new(format!("{name}: {}", error.message()));
    error.help().into_iter().fold(named, Error::with_help)
}

/// Reads a whole file, or standard input for `-`.
pub(crate) fn read(path: &Path, limit_bytes: usize) -> Result<Vec<u8>> {
    let name = name(path);
    let unreadable = |cause: io::Error| {
        Error::new(format!("cannot read {name}: {cause}")).with_help("check the file's path")
    };
    let too_large = || {
        Error::limit(format!("{name} is larger than the limit of {limit_bytes} bytes"))
            .with_help("check that this is the right file")
    };
    let (source, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        (Box::new(file), size)
    };
    if size > limit_bytes as u64 {
        return Err(too_large());
    }
    // A pipe or device has no size, so the limit is held while reading too.
    let mut bytes = Vec::with_capacity(size as usize);
    source.take(limit_bytes as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > limit_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Writes to a temporary file beside `path`, reads it back, and only then renames it, so a full
/// disk or a kill leaves whatever was there whole. An existing file is kept unless `replace`.
#[allow(dead_code)]
pub(crate) fn write(path: &Path, bytes: &[u8], replace: bool) -> Result<()> {
    let name = name(path);
    let exists = || {
        Error::new(format!("{name} already exists"))
            .with_help("choose another name, or add --force to replace it")
    };
    let old = fs::metadata(path).ok();
    if old.is_some() && !replace {
        return Err(exists());
    }
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(Error::new(format!("{name} is not an ordinary file"))
            .with_help("give the name of a file to write"));
    }
    write_verified(path, bytes, old).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => exists(),
        _ => Error::new(format!("cannot write {name}: {cause}")).with_help("nothing was changed"),
    })
}

fn write_verified(path: &Path, bytes: &[u8], old: Option<fs::Metadata>) -> io::Result<()> {
    // Through a symbolic link, it is the target that is replaced.
    let path = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    // Made as any new file is, so that it gets the user's usual permissions.
    let mut file =
        tempfile::Builder::new().prefix(".luckwright-").make_in(folder, |temporary| {
            File::options().read(true).write(true).create_new(true).open(temporary)
        })?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.rewind()?;
    let mut buffer = vec![0; bytes.len().min(1 << 18)];
    for chunk in bytes.chunks(1 << 18) {
        file.read_exact(&mut buffer[..chunk.len()])?;
        if buffer[..chunk.len()] != *chunk {
            return Err(io::Error::other("it read back differently"));
        }
    }
    match old {
        Some(old) => {
            file.as_file().set_permissions(old.permissions())?;
            file.persist(&path)
        }
        None => file.persist_noclobber(&path),
    }
    .map(drop)
    .map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replaces_only_when_asked_and_leaves_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write(&path, b"one", false).unwrap();
        assert!(write(&path, b"two", false).unwrap_err().message().contains("already exists"));
        assert_eq!(read(&path, 3).unwrap(), b"one");
        write(&path, b"three", true).unwrap();
        assert_eq!(read(&path, 5).unwrap(), b"three");
        assert!(read(&path, 4).unwrap_err().message().contains("larger than the limit"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
