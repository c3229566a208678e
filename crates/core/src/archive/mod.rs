//! Binary files that may be wrapped: in a zip, gzip, RetroArch's RZIP or a RetroN 5's header.

mod stream;
mod zip;

use std::borrow::Cow;

pub(crate) use stream::Unpacker;
pub use zip::{Member, is_zip, members};
#[doc(hidden)]
pub use zip::{ZIP_MEMBER_KEY, file_names, member, several};

use crate::{Error, Result, text};

/// Archives that are known but not opened, by their first bytes.
const UNOPENED: [(&[u8], &str); 5] = [
    (b"7z\xBC\xAF\x27\x1C", "a 7-Zip archive"),
    (b"Rar!\x1A\x07", "a RAR archive"),
    (b"\xFD7zXZ\0", "an xz archive"),
    (b"BZh91AY&SY", "a bzip2 archive"),
    (b"\x28\xB5\x2F\xFD", "a Zstandard archive"),
];

/// Whether [`open`] would take a wrapper off the bytes.
pub fn is_wrapped(bytes: &[u8]) -> bool {
    is_zip(bytes) || stream::is_packed(bytes)
}

/// Takes off the wrappers that hold one file: gzip, RZIP and RetroN. A zip is left as it is.
///
/// # Errors
/// If a wrapper is damaged, or holds more than `limit_bytes`.
pub fn unpack(bytes: &[u8], limit_bytes: usize) -> Result<Cow<'_, [u8]>> {
    Unpacker::new(limit_bytes).unpack(bytes.into())
}

/// As [`members`], with each of them [unpacked](unpack). One whose wrapper is damaged is left in it.
///
/// # Errors
/// As [`members`].
#[doc(hidden)]
pub fn unpacked_members(bytes: &[u8], limit_bytes: usize) -> Result<Vec<Member>> {
    let mut unpacker = Unpacker::new(limit_bytes);
    let mut members = members(bytes, limit_bytes)?;
    for member in &mut members {
        if let Ok(Cow::Owned(inner)) = unpacker.unpack(Cow::Borrowed(&member.bytes)) {
            member.bytes = inner;
        }
    }
    Ok(members)
}

/// The error for an archive of a kind that is not opened, such as 7-Zip.
#[doc(hidden)]
pub fn unopened(bytes: &[u8]) -> Option<Error> {
    let (_, kind) = UNOPENED.iter().find(|(magic, _)| bytes.starts_with(magic))?;
    let error = Error::new(format!("this is {kind}, which is not opened"));
    Some(error.with_help("unpack it and give the file itself, or a zip of it"))
}

/// Runs `read` on a file without its wrappers or, for a zip, on each of its members, and gives the
/// one that it accepts.
///
/// # Errors
/// If several members are accepted; they are then the error's suggestions. If none is; then with
/// the largest member's own error.
pub fn open<T>(
    bytes: &[u8],
    limit_bytes: usize,
    read: impl Fn(Cow<'_, [u8]>) -> Result<T>,
) -> Result<T> {
    // The members of a zip share the limit.
    let mut unpacker = Unpacker::new(limit_bytes);
    let read_plain = |file: Cow<'_, [u8]>| {
        let archive = unopened(&file);
        read(file).map_err(|error| archive.unwrap_or(error))
    };
    let file = unpacker.unpack(bytes.into())?;
    if !is_zip(&file) {
        return read_plain(file);
    }
    let mut first_accepted = None;
    let mut accepted_names = Vec::new();
    let mut largest_refused: Option<(usize, Error)> = None;
    for Member { name, bytes } in members(&file, limit_bytes)? {
        let size = bytes.len();
        let outcome = unpacker.unpack(bytes.into()).and_then(|inner| match is_zip(&inner) {
            // `read` might open it, which would multiply the limit by the number of members.
            true => Err(Error::new(format!("{} is a zip inside a zip", text::quote(&name)))
                .with_help("unpack the outer one")),
            false => read_plain(inner),
        });
        match outcome {
            Ok(value) => {
                first_accepted.get_or_insert(value);
                accepted_names.push(name);
            }
            Err(_) if largest_refused.as_ref().is_some_and(|(largest, _)| *largest >= size) => {}
            Err(error) => largest_refused = Some((size, error)),
        }
    }
    if accepted_names.len() > 1 {
        return Err(several(accepted_names));
    }
    let refusal = largest_refused.map(|(_, error)| error);
    first_accepted.ok_or_else(|| refusal.unwrap_or_else(|| Error::new("the zip is empty")))
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use ::zip::{ZipWriter, write::SimpleFileOptions};
    use memchr::memmem;

    use super::zip::MEMBER_MARK;
    use super::*;
    use crate::{Cure, ErrorKind};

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
    fn offers_the_members_that_fit_and_takes_one_by_name() {
        let zip = zipped(&[("x/a", b"GAME"), ("note", b"text"), ("B", b"GAME2"), ("c", b"GAME33")]);
        let several = open(&zip, 99, game).unwrap_err();
        assert_eq!(several.suggestions(), ["x/a", "B", "c"]);
        assert_eq!(several.cure(), Some(Cure::SetKey("zip_member")));
        // Together they are past the limit, and each alone is not.
        assert_eq!(open(&zip, 6, game).unwrap_err().suggestions(), ["x/a", "note", "B", "c"]);
        for (name, bytes) in [("x/a", "GAME"), ("A", "GAME"), ("b", "GAME2"), ("c", "GAME33")] {
            assert_eq!(member(&zip, name, 6).unwrap().bytes, bytes.as_bytes());
        }
        assert_eq!(member(&zip, "nose", 99).unwrap_err().suggestions(), ["note"]);
    }

    #[test]
    fn names_an_archive_that_it_cannot_open() {
        let refusal = open(b"7z\xBC\xAF\x27\x1C", 99, game).unwrap_err();
        assert_eq!(refusal.message(), "this is a 7-Zip archive, which is not opened");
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
