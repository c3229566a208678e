//! `page.read-toml` and `page.write-toml`: the command line's files as JSON, and back.

use luckwright_core::{Error, Locate, Progress, Result, names};
use luckwright_request::{Blob, Descriptor, Operation, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::file_kinds;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    operations: &[&[
        Operation::of::<ReadToml>().only_on_page(),
        Operation::of::<WriteToml>().only_on_page(),
    ]],
    file_kinds: &[],
};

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
}

impl Request for ReadToml {
    const OP: &'static str = "page.read-toml";
    type Reply = ReadTomlReply;

    fn answer(self, _: &dyn Progress) -> Result<ReadTomlReply> {
        let readers = file_kinds().filter_map(|kind| Some((kind.name(), kind.read_keys()?)));
        let read_keys = names::lookup("kind of file", &self.kind, readers).at("kind")?;
        Ok(ReadTomlReply { document: read_keys(&self.file_base64)? })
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
        let kinds = file_kinds().map(|kind| (kind.name(), kind));
        names::lookup("kind of file", &self.kind, kinds)
            .at("kind")?
            .check(self.document.clone())?;
        let keys = toml::to_string(&self.document).map_err(|cause| {
            Error::new(format!("this cannot be written as TOML: {cause}"))
                .with_help("leave out the keys that are null")
        })?;
        Ok(WriteTomlReply { toml: format!("version = 1\n{keys}") })
    }
}
