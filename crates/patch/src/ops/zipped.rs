//! Patches and games as they are passed around: compressed, or zipped beside a note.

use std::borrow::Cow;

use crate::snes::Form;
use crate::{Applied, Format, MAX_FILE_BYTES, Patch};
use luckwright_core::archive;
use luckwright_core::{Error, Result};

/// The file itself, or the one patch in its wrappers.
pub(super) fn patch(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !archive::is_wrapped(file) {
        return Ok(file.into());
    }
    let patch = |member: Cow<[u8]>| Patch::read(&member).map(drop).map(|()| member.into_owned());
    archive::open(file, MAX_FILE_BYTES, patch).map(Cow::Owned)
}

/// The file without its wrappers. Of a zip, that is the one member that is neither text nor a patch.
pub(super) fn payload(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    let file = archive::unpack(file, MAX_FILE_BYTES)?;
    if !archive::is_zip(&file) {
        return Ok(file);
    }
    let mut members = archive::unpacked_members(&file, MAX_FILE_BYTES)?;
    let is_payload = |bytes: &[u8]| !is_text(bytes) && Format::of(bytes).is_none();
    if members.iter().any(|member| is_payload(&member.bytes)) {
        members.retain(|member| is_payload(&member.bytes));
    }
    match members.len() {
        0 => Err(Error::new("the zip is empty")),
        1 => Ok(members.remove(0).bytes.into()),
        _ => {
            let several = archive::several(members.into_iter().map(|member| member.name).collect());
            let message =
                format!("it is not clear which file of the zip is meant: {}", several.message());
            Err(several.reworded(message))
        }
    }
}

/// A patch that knows its source picks it out of its wrappers, unless it is for the file as it is.
pub(super) fn apply(patch: &Patch, input: &[u8], made_for: Option<Form>) -> Result<Applied> {
    if patch.info().source.is_none() {
        // IPS cannot tell that it is given an archive.
        let input = payload(input)?;
        return archive::unopened(&input).map_or_else(|| patch.apply(&input, made_for), Err);
    }
    if !archive::is_wrapped(input) || patch.check_input(input).is_ok() {
        return patch
            .apply(input, made_for)
            .map_err(|error| archive::unopened(input).unwrap_or(error));
    }
    // A patch of a few bytes can write 256 MiB, so it is applied to one member only.
    let source = |member: Cow<[u8]>| patch.check_input(&member).map(|()| member.into_owned());
    patch.apply(&archive::open(input, MAX_FILE_BYTES, source)?, made_for)
}

fn is_text(bytes: &[u8]) -> bool {
    let is_utf16 = bytes.starts_with(&[0xFF, 0xFE]) && luckwright_core::text::decode(bytes).is_ok();
    is_utf16 || bytes.iter().all(|byte| *byte >= b' ' || b"\t\n\r\x1A".contains(byte))
}
