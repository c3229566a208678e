//! `page.read-toml` and `page.write-toml`: the command line's files as JSON, and back.
//! `page.unzip`: one file out of a zip that holds several.

use luckwright_core::{Error, Locate, Progress, Result, archive, text};
use luckwright_request::{Blob, Descriptor, Operation, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::browser::page_file;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    operations: &[&[
        Operation::of::<ReadToml>().only_on_page(),
        Operation::of::<WriteToml>().only_on_page(),
        Operation::of::<Unzip>().only_on_page(),
    ]],
    file_kinds: &[],
};

/// Starts the comment that names the file, such as a ROM, without which the answer may differ.
const MADE_WITH: &str = "# Made with ";
const MAX_UNZIPPED_BYTES: usize = 64 << 20;

/// Reads a TOML file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReadToml {
    /// What it should describe, such as `ff6-route`.
    kind: String,
    /// The file, in any usual encoding.
    file_base64: Blob,
}

/// What the file says.
#[derive(Debug, Serialize, JsonSchema)]
struct ReadTomlReply {
    /// Its keys as a request takes them, however the file spelt them.
    document: Value,
    /// The file that the page had in use when it wrote this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    made_with: Option<String>,
}

impl Request for ReadToml {
    const OP: &'static str = "page.read-toml";
    type Reply = ReadTomlReply;

    fn answer(self, _: &dyn Progress) -> Result<ReadTomlReply> {
        let kind = page_file(&self.kind).at("kind")?;
        let document = (kind.read_keys)(&self.file_base64)?;
        let toml = text::decode(&self.file_base64)?;
        let made_with = toml.lines().next().and_then(|line| line.strip_prefix(MADE_WITH));
        Ok(ReadTomlReply { document, made_with: made_with.map(str::to_owned) })
    }
}

/// Writes a TOML file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WriteToml {
    /// What it describes, such as `ff6-route`.
    kind: String,
    /// Its keys, as a request takes them.
    document: Value,
    /// In words, a file that takes part in the answer and that this one cannot hold.
    made_with: Option<String>,
}

/// The file.
#[derive(Debug, Serialize, JsonSchema)]
struct WriteTomlReply {
    /// Its text.
    toml: String,
}

impl Request for WriteToml {
    const OP: &'static str = "page.write-toml";
    type Reply = WriteTomlReply;

    fn answer(self, _: &dyn Progress) -> Result<WriteTomlReply> {
        // The command line must be able to read it back.
        let kind = page_file(&self.kind).at("kind")?;
        (kind.check)(self.document.clone())?;
        let keys = toml::to_string(&self.document).map_err(|cause| {
            Error::new(format!("this cannot be written as TOML: {cause}"))
                .with_help("leave out the keys that are null")
        })?;
        let comment = self.made_with.map_or_else(String::new, |file| {
            let file = file.replace(char::is_control, " ");
            format!("{MADE_WITH}{file}\n# That file is not in here. Give your own with this one.\n")
        });
        Ok(WriteTomlReply { toml: format!("{comment}version = 1\n{keys}") })
    }
}

/// Takes one file out of a zip.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Unzip {
    /// The zip.
    zip_base64: Blob,
    /// The file's name in it.
    member: String,
}

/// The file.
#[derive(Debug, Serialize, JsonSchema)]
struct UnzipReply {
    /// Its contents.
    file_base64: Blob,
}

impl Request for Unzip {
    const OP: &'static str = "page.unzip";
    type Reply = UnzipReply;

    fn answer(self, _: &dyn Progress) -> Result<UnzipReply> {
        let member = archive::member(&self.zip_base64, &self.member, MAX_UNZIPPED_BYTES)?;
        Ok(UnzipReply { file_base64: member.bytes.into() })
    }
}
