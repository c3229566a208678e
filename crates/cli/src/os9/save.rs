//! Writes an edited image: streamed to a temporary file, read back, opened again, then renamed.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result};
use luckwright_os9::Change;
use luckwright_os9::poke::Plan;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use super::image::Opened;
use crate::files;

/// Measured on Linux: chunks of 256 KiB or more take twice as long in all.
const CHUNK_BYTES: usize = 64 << 10;
const MAX_BACKUPS: usize = 999;

/// Refuses an output that is no new name or ordinary file, or that would replace an input.
pub(crate) fn check_output(output: &Path, inputs: &[&Path], replace: bool) -> Result<()> {
    let name = files::name(output);
    let is_input =
        |real: PathBuf| inputs.iter().any(|input| real_path(input).as_ref() == Some(&real));
    let (problem, help) = match fs::metadata(output) {
        _ if output == Path::new("-") => {
            ("this result cannot go to standard output".to_owned(), "give the name of a file")
        }
        Err(_) => return Ok(()),
        Ok(_) if real_path(output).is_some_and(is_input) => {
            (format!("{name} is an input, which an output never replaces"), "choose another name")
        }
        Ok(old) if !old.is_file() => {
            (format!("{name} is not an ordinary file"), "give the name of a file to write")
        }
        Ok(_) if replace => return Ok(()),
        Ok(_) => {
            (format!("{name} already exists"), "choose another name, or add --force to replace it")
        }
    };
    Err(Error::new(problem).with_help(help))
}

/// The kind of file that a name's extension spells, such as a patch format.
pub(crate) fn by_extension<T: DeserializeOwned>(path: &Path) -> Option<T> {
    luckwright_api::parse_value(path.extension()?.to_str()?).ok()
}

fn real_path(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

/// Writes the image with the plan's changes made. A file at `output` is kept unless `replace`.
pub(super) fn copy(image: &Opened, plan: &Plan, output: &Path, replace: bool) -> Result<()> {
    // Through a symbolic link, it is the target that is replaced.
    let old = real_path(output).filter(|_| replace);
    let staged = stage(image, plan, old.as_deref().unwrap_or(output))?;
    let placed = match old {
        Some(old) => take_place_of(staged, &old),
        None => staged.persist_noclobber(output).map(drop).map_err(io::Error::from),
    };
    placed.map_err(|cause| unwritable(output, &cause))
}

/// Replaces the image at `path`, and gives the name under which the old one is kept.
pub(super) fn in_place(image: &Opened, plan: &Plan, path: &Path) -> Result<PathBuf> {
    let failed = |cause| unwritable(path, &cause);
    let real = fs::canonicalize(path).map_err(failed)?;
    let staged = stage(image, plan, &real)?;
    let backup = backup_name(path)?;
    // A second name for the old file costs no space. FAT, as on an SD card, needs a true copy.
    if fs::hard_link(&real, &backup).is_err() {
        let copy = stream(image, &[], &backup).map_err(failed)?;
        copy.as_file().sync_all().map_err(failed)?;
        copy.persist_noclobber(&backup).map_err(|failure| failed(failure.error))?;
    }
    if let Err(cause) = take_place_of(staged, &real) {
        // The original is still there, and a spare backup does no harm if it stays.
        let _ = fs::remove_file(&backup);
        return Err(failed(cause));
    }
    Ok(backup)
}

/// The first of `NAME.bak`, `NAME.bak2`, ... that is free, so that no backup is ever replaced.
fn backup_name(path: &Path) -> Result<PathBuf> {
    let numbered = (2..=MAX_BACKUPS).map(|number| format!("bak{number}"));
    let mut names =
        std::iter::once("bak".to_owned()).chain(numbered).map(|end| path.with_added_extension(end));
    names.find(|name| fs::symlink_metadata(name).is_err()).ok_or_else(|| {
        Error::limit(format!("{} has {MAX_BACKUPS} backups", files::name(path)))
            .with_help("remove some of them")
    })
}

/// The edited image in a temporary file beside `destination`, known to be right.
fn stage(image: &Opened, plan: &Plan, destination: &Path) -> Result<NamedTempFile> {
    let staged = stream(image, &plan.changes, destination);
    let staged = staged.map_err(|cause| unwritable(destination, &cause))?;
    Opened::new(staged.path(), None)?.with_image(|written| plan.confirm(written))?;
    Ok(staged)
}

fn stream(image: &Opened, mut changes: &[Change], destination: &Path) -> io::Result<NamedTempFile> {
    let destination = std::path::absolute(destination)?;
    let folder = destination.parent().unwrap_or(&destination);
    // Made as any new file is, so that it gets the user's usual permissions.
    let mut staged = tempfile::Builder::new()
        .prefix(".luckwright-")
        .make_in(folder, |path| File::create_new(path))?;
    let (mut source, mut written) = (image.reader()?, File::open(staged.path())?);
    let (mut chunk, mut echo) = (Vec::with_capacity(CHUNK_BYTES), Vec::new());
    let mut start = 0;
    loop {
        chunk.clear();
        if source.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut chunk)? == 0 {
            return if changes.is_empty() { Ok(staged) } else { Err(changed_meanwhile()) };
        }
        let here;
        (here, changes) =
            changes.split_at(changes.partition_point(|change| change.offset < start + chunk.len()));
        for change in here {
            if std::mem::replace(&mut chunk[change.offset - start], change.new) != change.old {
                return Err(changed_meanwhile());
            }
        }
        staged.as_file_mut().write_all(&chunk)?;
        echo.resize(chunk.len(), 0);
        written.read_exact(&mut echo)?;
        if echo != chunk {
            return Err(io::Error::other("it read back differently"));
        }
        start += chunk.len();
    }
}

fn take_place_of(staged: NamedTempFile, old: &Path) -> io::Result<()> {
    // The new bytes must be on the disk before the old ones go.
    staged.as_file().sync_all()?;
    staged.as_file().set_permissions(fs::metadata(old)?.permissions())?;
    staged.persist(old).map(drop).map_err(io::Error::from)
}

fn changed_meanwhile() -> io::Error {
    io::Error::other("another program changed the image while it was being copied")
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}", files::name(path)))
        .with_help("nothing was changed")
}
