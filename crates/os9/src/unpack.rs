use std::borrow::Cow;

use luckwright_core::archive::{self, Member};
use luckwright_core::{Cure, Error, Result};

use crate::{Disk, module, name};

/// The most that a zip or a compressed image may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;

/// An image, out of its wrappers if it had any.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unpacked<'a> {
    /// Its name in the zip, if it was in one.
    pub member: Option<String>,
    /// The plain image, borrowed if the file was that already.
    pub bytes: Cow<'a, [u8]>,
}

/// Takes the one disk image out of a zip or, if there is none, the one module file. `member`
/// chooses among several. A gzip is unpacked, and anything else is passed on as it is.
///
/// # Errors
/// If a wrapper is damaged or too large, or a zip holds no such file, or several.
pub fn unpack<'a>(file: &'a [u8], member: Option<&str>) -> Result<Unpacked<'a>> {
    let file = archive::unpack(file, MAX_UNPACKED_BYTES)?;
    let Member { name, bytes } = match (archive::is_zip(&file), member) {
        (false, None) => return Ok(Unpacked { member: None, bytes: file }),
        (false, Some(_)) => {
            return Err(Error::new("a member was named, but the file is not a zip")
                .with_help("leave the member out"));
        }
        (true, Some(name)) => named(&file, name)?,
        (true, None) => only_image(archive::unpacked_members(&file, MAX_UNPACKED_BYTES)?)?,
    };
    Ok(Unpacked { member: Some(name), bytes: Cow::Owned(bytes) })
}

fn named(zip: &[u8], name: &str) -> Result<Member> {
    let mut member = archive::member(zip, name, MAX_UNPACKED_BYTES)?;
    if let Cow::Owned(inner) = archive::unpack(&member.bytes, MAX_UNPACKED_BYTES)? {
        member.bytes = inner;
    }
    Ok(member)
}

fn only_image(members: Vec<Member>) -> Result<Member> {
    let is_disk = |member: &Member| Disk::open(&member.bytes).is_ok();
    let (mut found, mut others): (Vec<_>, Vec<_>) = members.into_iter().partition(is_disk);
    if found.is_empty() {
        (found, others) = others.into_iter().partition(|member| module::starts(&member.bytes));
    }
    if found.len() > 1 {
        let names = found.iter().map(|member| member.name.as_str());
        let message = format!("the zip holds several images: {}", name::listed(names.clone()));
        let error = Error::new(message).with_suggestions(names);
        return Err(error.with_help("choose one").with_cure(Cure::SetKey("member")));
    }
    found.pop().ok_or_else(|| {
        let largest = others.iter().max_by_key(|member| member.bytes.len());
        let refusal = largest.and_then(|member| Disk::open(&member.bytes).err());
        refusal.unwrap_or_else(|| Error::new("the zip is empty"))
    })
}
