//! `zip_member`, by which any request says which file of a zip it means.

use base64::{Engine, engine::general_purpose::STANDARD};
use luckwright_core::archive::{self, ZIP_MEMBER_KEY};
use luckwright_core::{Error, Locate, Result};
use serde_json::{Value, json};

use crate::Blob;
use crate::decode::{Author, decode};

/// No operation takes a larger file, and each holds its own limit afterwards.
const MAX_MEMBER_BYTES: usize = 64 << 20;
/// No request has more files.
const MAX_NAMES: usize = 4;

/// Puts each named member in the place of the zip that holds it, and takes the key out.
pub(crate) fn unzip_named(request: &mut Value) -> Result<()> {
    let Some(keys) = request.as_object_mut() else { return Ok(()) };
    let Some(names) = keys.shift_remove(ZIP_MEMBER_KEY) else { return Ok(()) };
    let names = decode::<Option<Vec<String>>>(names, Author::Person).at(ZIP_MEMBER_KEY)?;
    let names = names.unwrap_or_default();
    if names.len() > MAX_NAMES {
        return Err(Error::limit(format!("give at most {MAX_NAMES} names")).at(ZIP_MEMBER_KEY));
    }
    let mut zips: Vec<(&mut Value, Blob)> = (keys.iter_mut())
        .filter(|(key, _)| key.ends_with("_base64"))
        .filter_map(|(_, value)| {
            let file: Blob = decode(value.clone(), Author::Program).ok()?;
            archive::is_zip(&file).then_some((value, file))
        })
        .collect();
    for name in names {
        let no_zip = Error::new("a member was named, but no file of the request is a zip");
        let mut found = Err(no_zip.with_help("leave the member out"));
        for (position, (_, zip)) in zips.iter().enumerate() {
            found = archive::member(zip, &name, MAX_MEMBER_BYTES).map(|file| (position, file));
            if found.is_ok() {
                break;
            }
        }
        let (position, member) = found.at(ZIP_MEMBER_KEY)?;
        let (value, _) = zips.remove(position);
        *value = STANDARD.encode(member.bytes).into();
    }
    Ok(())
}

/// Adds the key to the schema of a request that has a file.
pub(crate) fn describe(schema: &mut Value) {
    let Some(keys) = schema.get_mut("properties").and_then(Value::as_object_mut) else { return };
    if keys.keys().any(|key| key.ends_with("_base64")) {
        let description =
            "Which file of a zip is meant, where several fit; or a name for each zip.";
        let name = json!({"type": "string"});
        let forms = json!([name, {"type": "array", "items": name}, {"type": "null"}]);
        keys.insert(ZIP_MEMBER_KEY.to_owned(), json!({"description": description, "anyOf": forms}));
    }
}
