//! The files of a zip.

use std::fmt::Display;
use std::io::{Cursor, Read};

use ::zip::ZipArchive;
use memchr::memmem;

use crate::{Cure, Error, Result, names, text, words};

/// The key by which any request names a file in a zip.
pub const ZIP_MEMBER_KEY: &str = "zip_member";

/// The most files that a zip may hold.
const MAX_MEMBERS: usize = 1024;
/// Each directory that a zip seems to have is read in turn. Only a stored inner zip adds one.
const MAX_DIRECTORIES: usize = 16;
/// An error's message names this many files, and its suggestions all.
const MAX_LISTED: usize = 8;
pub(super) const MEMBER_MARK: &[u8] = b"PK\x01\x02";
const DIRECTORY_MARK: &[u8] = b"PK\x05\x06";
const ZIP64_DIRECTORY_MARK: &[u8] = b"PK\x06\x06";

/// A file out of a zip.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name in the zip. It is a stranger's text: never use it as a path.
    pub name: String,
    /// Its unpacked contents.
    pub bytes: Vec<u8>,
}

/// Whether the bytes start as a zip does.
pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(DIRECTORY_MARK)
}

/// Unpacks every file of a zip, leaving out folders and macOS's resource forks.
///
/// # Errors
/// If the zip is damaged, or its files come to more than `limit_bytes` together.
pub fn members(bytes: &[u8], limit_bytes: usize) -> Result<Vec<Member>> {
    let zip = directory(bytes)?;
    let files = files(&zip);
    extract(zip, bytes.len(), &files, limit_bytes)
}

/// The names of the files that [`members`] would unpack.
///
/// # Errors
/// If the zip's directory is damaged or too long.
pub fn file_names(bytes: &[u8]) -> Result<Vec<String>> {
    Ok(files(&directory(bytes)?).into_iter().map(|(_, name)| name).collect())
}

/// Unpacks one file of a zip. Its name may lack its folders, and be in any case.
///
/// # Errors
/// If the zip is damaged, has no such file or several, or that is over `limit_bytes`.
pub fn member(bytes: &[u8], name: &str, limit_bytes: usize) -> Result<Member> {
    let zip = directory(bytes)?;
    let all = files(&zip);
    let is_meant = |stored: &str| {
        let base_name = stored.rsplit('/').next().unwrap_or_default();
        stored.eq_ignore_ascii_case(name) || base_name.eq_ignore_ascii_case(name)
    };
    let mut found = all.clone();
    match all.iter().any(|(_, stored)| stored == name) {
        true => found.retain(|(_, stored)| stored == name),
        false => found.retain(|(_, stored)| is_meant(stored)),
    }
    match found.len() {
        0 => {
            let choices: Vec<String> = all.iter().map(|(_, name)| text::printable(name)).collect();
            Err(names::unknown("zip member", name, choices.iter().map(String::as_str)))
        }
        1 => Ok(extract(zip, bytes.len(), &found, limit_bytes)?.remove(0)),
        _ => Err(several(found.into_iter().map(|(_, name)| name).collect())),
    }
}

/// The error for a zip in which each of these files could be the one that is meant.
pub fn several(names: Vec<String>) -> Error {
    let message = match &names[..] {
        [one, other] => {
            format!("the zip holds both {} and {}", text::quote(one), text::quote(other))
        }
        _ => format!("the zip holds several files that fit: {}", listed(&names)),
    };
    offering(Error::new(message), names)
}

fn listed(names: &[String]) -> String {
    let shown = words::list(names.iter().take(MAX_LISTED).map(|name| text::quote(name)));
    match names.len().saturating_sub(MAX_LISTED) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

fn offering(error: Error, names: Vec<String>) -> Error {
    error
        .with_suggestions(names)
        .with_help("name the one you mean")
        .with_cure(Cure::SetKey(ZIP_MEMBER_KEY))
}

fn directory(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>> {
    // The zip library reads a whole directory before it says how long that is.
    let count = |mark| memmem::find_iter(bytes, mark).count();
    if count(MEMBER_MARK) > MAX_MEMBERS {
        return Err(too_large(format!("{MAX_MEMBERS} files")));
    }
    if count(DIRECTORY_MARK).max(count(ZIP64_DIRECTORY_MARK)) > MAX_DIRECTORIES {
        return Err(too_large(format!("{MAX_DIRECTORIES} zips")));
    }
    ZipArchive::new(Cursor::new(bytes)).map_err(damaged)
}

/// Each file's index and name.
fn files(zip: &ZipArchive<Cursor<&[u8]>>) -> Vec<(usize, String)> {
    let is_file = |name: &str| !name.ends_with(['/', '\\']) && !name.starts_with("__MACOSX/");
    let named = (0..zip.len()).filter_map(|index| Some((index, zip.name_for_index(index)?)));
    named.filter(|(_, name)| is_file(name)).map(|(index, name)| (index, name.to_owned())).collect()
}

fn extract(
    mut zip: ZipArchive<Cursor<&[u8]>>,
    zip_bytes: usize,
    files: &[(usize, String)],
    limit_bytes: usize,
) -> Result<Vec<Member>> {
    let over_limit = || {
        let error = too_large(format!("{limit_bytes} bytes"));
        match files {
            [_] => error,
            _ => offering(error, files.iter().map(|(_, name)| name.clone()).collect()),
        }
    };
    let mut room = limit_bytes;
    let mut unread = zip_bytes as u64;
    let mut members = Vec::new();
    for (index, name) in files {
        let file = zip.by_index(*index).map_err(damaged)?;
        // Files that share their packed bytes could have them unpacked a thousand times.
        unread = (unread.checked_sub(file.compressed_size()))
            .ok_or_else(|| damaged("its files overlap, or it is cut short"))?;
        // The stated size may lie, so the limit is held while unpacking.
        let mut bytes = Vec::new();
        file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
        room = room.checked_sub(bytes.len()).ok_or_else(over_limit)?;
        bytes.shrink_to_fit();
        members.push(Member { name: name.clone(), bytes });
    }
    Ok(members)
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the zip cannot be read: {cause}"))
        .with_help("unpack it and give the file itself")
}

fn too_large(what: String) -> Error {
    Error::limit(format!("the zip holds more than {what}"))
        .with_help("unpack it and give the one file")
}
