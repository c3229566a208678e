//! `page.read-toml` and `page.write-toml`: the command line's files as JSON, and back.

use luckwright_core::{Error, Progress, Result};
use luckwright_ff6::rules::battle::Scenario;
use luckwright_ff6::rules::field::Route;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::party;
use crate::deathlord::PartyRequest;
use crate::decode::{Author, decode};
use crate::{Blob, Document, Request};

/// What a TOML file describes.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    /// A fight, for `ff6 battle`.
    Ff6Battle,
    /// A route, for `ff6 walk`, `ff6 recover` and `ff6 plan`.
    Ff6Route,
    /// A party, for `deathlord party`.
    DeathlordParty,
}

/// Reads a TOML file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadToml {
    /// What it should describe.
    kind: Kind,
    /// The file, in any usual encoding.
    file_base64: Blob,
}

/// What the file says.
#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct ReadTomlReply {
    /// Its keys as a request takes them, however the file spelt them.
    document: Value,
}

impl Request for ReadToml {
    const OP: &'static str = "page.read-toml";
    type Reply = ReadTomlReply;

    fn answer(self, _: &dyn Progress) -> Result<ReadTomlReply> {
        let file = &self.file_base64;
        let document = match self.kind {
            Kind::Ff6Battle => read(file, |scenario: Scenario| Ok(json!(scenario)))?,
            Kind::Ff6Route => read(file, |route: Route| Ok(json!(route)))?,
            Kind::DeathlordParty => read(file, party::typed)?.party,
        };
        Ok(ReadTomlReply { document })
    }
}

/// Decodes a file and converts it. A fault is told by its line, since its key is no request's.
pub(super) fn read<T: DeserializeOwned, U>(
    file: &[u8],
    convert: impl FnOnce(T) -> Result<U>,
) -> Result<U> {
    let document = Document::new(file)?;
    document.decode().and_then(convert).map_err(|error| match document.line_of(error.path()) {
        Some((line, _)) => Error::new(format!("line {line}, key {error}")),
        None => Error::new(error.to_string()),
    })
}

/// Writes a TOML file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WriteToml {
    /// What it describes.
    kind: Kind,
    /// Its keys, as a request takes them.
    document: Value,
}

/// The file.
#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct WriteTomlReply {
    /// Its text.
    toml: String,
}

impl Request for WriteToml {
    const OP: &'static str = "page.write-toml";
    type Reply = WriteTomlReply;

    fn answer(self, _: &dyn Progress) -> Result<WriteTomlReply> {
        // The command line must be able to read it back.
        let document = self.document.clone();
        match self.kind {
            Kind::Ff6Battle => drop(decode::<Scenario>(document, Author::Program)?),
            Kind::Ff6Route => drop(decode::<Route>(document, Author::Program)?),
            Kind::DeathlordParty => drop(decode::<PartyRequest>(document, Author::Program)?),
        }
        let keys = toml::to_string(&self.document).map_err(|cause| {
            Error::new(format!("this cannot be written as TOML: {cause}"))
                .with_help("leave out the keys that are null")
        })?;
        Ok(WriteTomlReply { toml: format!("version = 1\n{keys}") })
    }
}
