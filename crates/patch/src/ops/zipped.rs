//! Patches and games as they are passed around: zipped, beside a note.

use std::borrow::Cow;

use crate::snes::Form;
use crate::{Applied, Format, MAX_FILE_BYTES, Patch};
use luckwright_core::archive::{self, Member};
use luckwright_core::{Error, Result};

/// The file itself, or the one patch in a zip.
pub(super) fn patch(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !archive::is_zip(file) {
        return Ok(file.into());
    }
    let patch = |member: Cow<[u8]>| Patch::read(&member).map(drop).map(|()| member.into_owned());
    archive::open(file, MAX_FILE_BYTES, patch).map(Cow::Owned)
}

/// The file itself, or the one member of a zip that is neither text nor a patch.
pub(super) fn payload(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !archive::is_zip(file) {
        return Ok(file.into());
    }
    let mut members = archive::members(file, MAX_FILE_BYTES)?;
    if members.len() > 1 {
        members.retain(|member| !is_text(&member.bytes) && Format::of(&member.bytes).is_none());
    }
    match <[Member; 1]>::try_from(members) {
        Ok([member]) => Ok(member.bytes.into()),
        Err(_) => Err(Error::new("it is not clear which file of the zip is meant")
            .with_help("unpack it and give the file itself")),
    }
}

/// A patch that knows its source picks it out of a zip, unless it is for the zip itself.
pub(super) fn apply(patch: &Patch, input: &[u8], made_for: Option<Form>) -> Result<Applied> {
    if patch.info().source.is_none() {
        return patch.apply(&payload(input)?, made_for);
    }
    if !archive::is_zip(input) || patch.check_input(input).is_ok() {
        return patch.apply(input, made_for);
    }
    // A patch of a few bytes can write 256 MiB, so it is applied to one member only.
    let source = |member: Cow<[u8]>| patch.check_input(&member).map(|()| member.into_owned());
    patch.apply(&archive::open(input, MAX_FILE_BYTES, source)?, made_for)
}

fn is_text(bytes: &[u8]) -> bool {
    let is_utf16 = bytes.starts_with(&[0xFF, 0xFE]) && luckwright_core::text::decode(bytes).is_ok();
    is_utf16 || bytes.iter().all(|byte| *byte >= b' ' || b"\t\n\r\x1A".contains(byte))
}
