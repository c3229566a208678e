use std::borrow::Cow;

use luckwright_core::archive::{self, Member};
use luckwright_core::{Cure, Error, Result, names, text};

use crate::{Disk, module, name};

/// The most that a zip may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;

/// An image, out of its zip if it was in one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unpacked<'a> {
    /// Its name in the zip, if it was in one.
    pub member: Option<String>,
    /// The plain image.
    pub bytes: Cow<'a, [u8]>,
}

/// Takes the one disk image out of a zip or, if there is none, the one module file. `member`
/// chooses among several. Anything but a zip is passed on as it is.
///
/// # Errors
/// If the zip is damaged or too large, or holds no such file, or several.
pub fn unpack<'a>(file: &'a [u8], member: Option<&str>) -> Result<Unpacked<'a>> {
    if !archive::is_zip(file) {
        return match member {
            None => Ok(Unpacked { member: None, bytes: Cow::Borrowed(file) }),
            Some(_) => Err(Error::new("a member was named, but the file is not a zip")
                .with_help("leave the member out")),
        };
    }
    let mut members = archive::members(file, MAX_UNPACKED_BYTES)?;
    let index = match member {
        Some(name) => named(&members, name)?,
        None => only_image(&members)?,
    };
    let Member { name, bytes } = members.swap_remove(index);
    Ok(Unpacked { member: Some(name), bytes: Cow::Owned(bytes) })
}

fn positions(members: &[Member], test: impl Fn(&Member) -> bool) -> Vec<usize> {
    (0..members.len()).filter(|&index| test(&members[index])).collect()
}

fn named(members: &[Member], name: &str) -> Result<usize> {
    let mut found = positions(members, |member| member.name == name);
    if found.is_empty() {
        found = positions(members, |member| {
            let base_name = member.name.rsplit('/').next().unwrap_or_default();
            member.name.eq_ignore_ascii_case(name) || base_name.eq_ignore_ascii_case(name)
        });
    }
    single(members, &found).unwrap_or_else(|| {
        let choices: Vec<String> = members.iter().map(|one| text::printable(&one.name)).collect();
        Err(names::unknown("zip member", name, choices.iter().map(String::as_str)))
    })
}

fn only_image(members: &[Member]) -> Result<usize> {
    let mut found = positions(members, |member| Disk::open(&member.bytes).is_ok());
    if found.is_empty() {
        found = positions(members, |member| module::starts(&member.bytes));
    }
    single(members, &found).unwrap_or_else(|| {
        let largest = members.iter().max_by_key(|member| member.bytes.len());
        let refusal = largest.and_then(|member| Disk::open(&member.bytes).err());
        Err(refusal.unwrap_or_else(|| Error::new("the zip is empty")))
    })
}

fn single(members: &[Member], found: &[usize]) -> Option<Result<usize>> {
    if found.len() <= 1 {
        return found.first().copied().map(Ok);
    }
    let names = name::listed(found.iter().map(|&index| members[index].name.as_str()));
    let error = Error::new(format!("the zip holds several images: {names}"));
    let error = error.with_suggestions(found.iter().map(|&index| &members[index].name));
    Some(Err(error.with_help("choose one").with_cure(Cure::SetKey("member"))))
}
