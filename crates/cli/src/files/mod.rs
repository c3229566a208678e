//! Reading the user's files within a limit, and writing without putting one at risk.

mod interrupt;
mod output;
mod temporary;
mod tree;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use luckwright_core::{Error, Result, archive, text};
use serde::de::DeserializeOwned;

pub(crate) use output::{Output, Written, write};
pub(crate) use tree::write_all;

/// The largest zip from which one named file is taken.
const MAX_ZIP_BYTES: usize = 256 << 20;

/// Each file that was opened, by its real path. Kept here, no command can forget to protect one.
static INPUTS: Mutex<BTreeMap<PathBuf, Stamp>> = Mutex::new(BTreeMap::new());

/// What differs once a file has been changed or replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    fn of(file: &fs::Metadata) -> Self {
        Self {
            size: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(file),
        }
    }
}

/// What messages call a file.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") {
        return "standard input".to_owned();
    }
    text::printable(&path.display().to_string())
}

/// The same error, said of a named file.
pub(crate) fn about(name: &str, error: &Error) -> Error {
    error.clone().reworded(format!("{name}: {}", error.message()))
}

/// The kind of file that a name's extension spells, such as a patch format.
pub(crate) fn by_extension<T: DeserializeOwned>(path: &Path) -> Option<T> {
    luckwright_request::parse_value(path.extension()?.to_str()?).ok()
}

/// Opens an input, which no [`Output`] will then replace.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    if let (Ok(mut inputs), Ok(real_path)) = (INPUTS.lock(), fs::canonicalize(path)) {
        inputs.entry(real_path).or_insert(Stamp::of(&file.metadata()?));
    }
    Ok(file)
}

/// How an input stood when it was first opened; none for any other file.
fn stamp_when_read(real_path: &Path) -> Option<Stamp> {
    INPUTS.lock().ok()?.get(real_path).copied()
}

/// Reads a whole file, standard input for `-`, or a file in a zip, as in `games.zip/ff6.sfc`.
pub(crate) fn read(path: &Path, limit_bytes: usize) -> Result<Vec<u8>> {
    let Some(zip) = path.ancestors().skip(1).find(|folder| folder.is_file()) else {
        return read_plain(path, limit_bytes);
    };
    let steps = path.iter().skip(zip.iter().count()).map(|step| step.to_string_lossy());
    let inner = steps.collect::<Vec<_>>().join("/");
    let bytes = read_plain(zip, MAX_ZIP_BYTES)?;
    if !archive::is_zip(&bytes) {
        return read_plain(path, limit_bytes);
    }
    let member = archive::member(&bytes, &inner, limit_bytes);
    member.map(|member| member.bytes).map_err(|error| about(&name(zip), &error))
}

fn read_plain(path: &Path, limit_bytes: usize) -> Result<Vec<u8>> {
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
        let file = open(path).map_err(unreadable)?;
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
