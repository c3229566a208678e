//! The party export of Deathlord Relorded 3, `.dlrl-party.json`.

use luckwright_core::{Error, Result, text};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::rules::party::{Party, layout};

const FORMAT: &str = "deathlord-relorded-party";
/// Memory from $FD00 to $FFFF.
const DATA_BYTES: usize = 0x300;
/// An export has about 3 KB, so a larger file is not searched for one.
const MAX_COMMENTED_BYTES: usize = 32 << 10;
const HELP: &str = "export the party from Relorded again";

/// Read first, so that another program's JSON or a newer export is named as such.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Deserialize)]
struct Export {
    party_size: u8,
    leader: u8,
    party_name_bytes: Vec<u8>,
    party_data_fd00_ffff: Vec<u8>,
}

pub(super) fn is_json(bytes: &[u8]) -> bool {
    // Past any byte-order mark, UTF-16 zeros and blank space.
    let opens_as_json = bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{');
    let follows_a_comment = || {
        bytes.len() <= MAX_COMMENTED_BYTES && start_of_export(&text::decode_lossy(bytes)).is_some()
    };
    (opens_as_json || follows_a_comment()) && super::is_text(bytes)
}

/// Where the export opens: at the last `{` before its format's name. A comment or a forum's words
/// may come first.
fn start_of_export(text: &str) -> Option<usize> {
    let start = text[..text.rfind(&format!("\"{FORMAT}\""))?].rfind('{')?;
    text[start + 1..].trim_start().starts_with('"').then_some(start)
}

/// The JSON alone, on the lines where it stands in the file.
fn without_surroundings(text: &str) -> String {
    let start =
        start_of_export(text).filter(|&start| !text[..start].contains(&format!("\"{FORMAT}\"")));
    let (before, json) = text.split_at(start.unwrap_or(0));
    let end = json.rfind('}').map_or(json.len(), |brace| brace + 1);
    "\n".repeat(before.matches('\n').count()) + &json[..end]
}

pub(super) fn read(bytes: &[u8]) -> Result<Party> {
    // The names are read from their bytes, so no text that is not ASCII matters.
    let text = without_surroundings(&text::decode_lossy(bytes));
    let header: Header = parse(&text)?;
    if header.format.as_deref() != Some(FORMAT) {
        return Err(Error::new(format!(
            "this JSON is no Relorded export: `format` is not `{FORMAT}`"
        ))
        .with_help("give a .dlrl-party.json, or type the party in TOML"));
    }
    if header.version != Some(1) {
        return Err(Error::new("only version 1 of the Relorded export is known")
            .with_help("type the party in TOML, or update Luckwright"));
    }
    let export: Export = parse(&text)?;
    let data = &export.party_data_fd00_ffff;
    let pages = data.first_chunk().filter(|_| data.len() == DATA_BYTES).ok_or_else(|| {
        damaged(&format!("`party_data_fd00_ffff` has {} bytes, not {DATA_BYTES}", data.len()))
    })?;
    let name = &export.party_name_bytes;
    let name = layout::party_name(&name[..name.len().min(16)]);
    layout::party(pages, export.party_size, export.leader, name).map_err(|why| damaged(&why))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| {
        let (line, column) = (cause.line(), cause.column());
        let cause = cause.to_string();
        let what = cause.rsplit_once(" at line ").map_or(&*cause, |(what, _)| what);
        // The parser repeats the offending value, however long.
        let what: String = text::printable(what).chars().take(100).collect();
        damaged(&format!("{what}, at line {line}, column {column}"))
    })
}

fn damaged(why: &str) -> Error {
    Error::new(format!("the Relorded export is damaged: {why}")).with_help(HELP)
}
