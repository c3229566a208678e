//! Binary files that may be zipped.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use memchr::memmem;
use zip::ZipArchive;

use crate::{Error, Result, text};

/// The most files that a zip may hold.
const MAX_MEMBERS: usize = 1024;
/// Each directory that a zip seems to have is read in turn. Only a stored inner zip adds one.
const MAX_DIRECTORIES: usize = 16;
const MEMBER_MARK: &[u8] = b"PK\x01\x02";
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
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(format!("the zip cannot be read: {cause}"))
            .with_help("unpack it and give the file itself")
    };
    let too_large = |what: String| {
        Error::limit(format!("the zip holds more than {what}"))
            .with_help("unpack it and give the one file")
    };
    // The zip library reads a whole directory before it says how long that is.
    let count = |mark| memmem::find_iter(bytes, mark).count();
    if count(MEMBER_MARK) > MAX_MEMBERS {
        return Err(too_large(format!("{MAX_MEMBERS} files")));
    }
    if count(DIRECTORY_MARK).max(count(ZIP64_DIRECTORY_MARK)) > MAX_DIRECTORIES {
        return Err(too_large(format!("{MAX_DIRECTORIES} zips")));
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    let (mut room, mut unread) = (limit_bytes, bytes.len() as u64);
    let mut members = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(|cause| damaged(&cause))?;
        let name = file.name().to_owned();
        if file.is_dir() || name.starts_with("__MACOSX/") {
            continue;
        }
        // Files that share their packed bytes could have them unpacked a thousand times.
        unread = (unread.checked_sub(file.compressed_size()))
            .ok_or_else(|| damaged(&"its files overlap, or it is cut short"))?;
        // The stated size may lie, so the limit is held while unpacking.
        let mut bytes = Vec::new();
        file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        room = (room.checked_sub(bytes.len()))
            .ok_or_else(|| too_large(format!("{limit_bytes} bytes")))?;
        bytes.shrink_to_fit();
        members.push(Member { name, bytes });
    }
    Ok(members)
}

/// Runs `read` on a file or, for a zip, on each of its members, and gives the one that it accepts.
///
/// # Errors
/// If several members are accepted, or none; then with the largest member's own error.
pub fn open<T>(
    bytes: &[u8],
    limit_bytes: usize,
    read: impl Fn(Cow<'_, [u8]>) -> Result<T>,
) -> Result<T> {
    if !is_zip(bytes) {
        return read(Cow::Borrowed(bytes));
    }
    let mut members = members(bytes, limit_bytes)?;
    members.sort_by_key(|member| std::cmp::Reverse(member.bytes.len()));
    let mut accepted: Option<(String, T)> = None;
    let mut refusal = None;
    for Member { name, bytes } in members {
        // `read` might unpack it, which would multiply the limit by the number of members.
        let outcome = match is_zip(&bytes) {
            true => Err(Error::new(format!("{} is a zip inside a zip", text::quote(&name)))
                .with_help("unpack the outer one")),
            false => read(Cow::Owned(bytes)),
        };
        match (outcome, &accepted) {
            (Ok(_), Some((other, _))) => {
                let (one, other) = (text::quote(other), text::quote(&name));
                return Err(Error::new(format!("the zip holds both {one} and {other}"))
                    .with_help("unpack it and give the one you mean"));
            }
            (Ok(value), None) => accepted = Some((name, value)),
            (Err(error), _) => refusal = refusal.or(Some(error)),
        }
    }
    let refusal = || refusal.unwrap_or_else(|| Error::new("the zip is empty"));
    accepted.map(|(_, value)| value).ok_or_else(refusal)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::{ZipWriter, write::SimpleFileOptions};

    use super::*;
    use crate::ErrorKind;

    fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn game(bytes: Cow<'_, [u8]>) -> Result<usize> {
        if bytes.starts_with(b"GAME") { Ok(bytes.len()) } else { Err(Error::new("no game")) }
    }

    #[test]
    fn finds_the_one_member_by_content() {
        assert_eq!(open(b"GAME", 99, game), Ok(4));
        assert_eq!(open(&zipped(&[("a.rom", b"read me first"), ("b", b"GAME!")]), 99, game), Ok(5));
        assert_eq!(open(&zipped(&[("a", b"text")]), 99, game), Err(Error::new("no game")));
        let both = open(&zipped(&[("a", b"GAME"), ("b", b"GAME")]), 99, game).unwrap_err();
        assert_eq!(both.message(), "the zip holds both `a` and `b`");
    }

    #[test]
    fn holds_the_limit_over_all_members() {
        let zip = zipped(&[("a", &[0; 60]), ("b", &[0; 40])]);
        assert_eq!(members(&zip, 100).unwrap().len(), 2);
        assert_eq!(members(&zip, 99).unwrap_err().kind(), ErrorKind::Limit);
    }

    #[test]
    fn holds_the_limit_on_members() {
        let names: Vec<String> = (0..1025).map(|number| number.to_string()).collect();
        let files: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &[][..])).collect();
        assert_eq!(members(&zipped(&files[1..]), 0).unwrap().len(), 1024);
        let refusal = members(&zipped(&files), 0).unwrap_err();
        assert_eq!(refusal.message(), "the zip holds more than 1024 files");
        let ends = [zipped(&files[..1]), zipped(&[]).repeat(16)].concat();
        assert_eq!(members(&ends, 0).unwrap_err().message(), "the zip holds more than 16 zips");
    }

    #[test]
    fn files_may_not_share_their_bytes() {
        let noise =
            (0..4000_u32).map(|n| (n.wrapping_pow(3).wrapping_mul(0x9E37_79B9) >> 24) as u8);
        let mut zip = zipped(&[("a", &noise.collect::<Vec<_>>()), ("b", b"")]);
        let entries: Vec<usize> = memmem::find_iter(&zip, MEMBER_MARK).collect();
        // An entry has 46 bytes before its name.
        zip.copy_within(entries[0]..entries[0] + 46, entries[1]);
        assert!(members(&zip, 9999).unwrap_err().message().contains("overlap"));
    }

    #[test]
    fn an_inner_zip_is_not_opened() {
        let nested = zipped(&[("inner", &zipped(&[("a", b"GAME")]))]);
        let refusal = open(&nested, 999, |inner| open(&inner, 999, game)).unwrap_err();
        assert_eq!(refusal.message(), "`inner` is a zip inside a zip");
    }

    #[test]
    fn a_cut_zip_is_an_error() {
        let zip = zipped(&[("a", b"GAME")]);
        assert!((4..zip.len() - 2).all(|length| members(&zip[..length], 99).is_err()));
    }
}
