//! `ff6.import`: a route from a file of encrouter's.

use luckwright_core::{Error, ErrorKind, Evidence, Locate, Progress, Result};
use luckwright_request::{Blob, MAX_DOCUMENT_BYTES, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::encrouter;
use crate::ops::files::read_rom;
use crate::rules::field::Route;

/// Turns a route file of encrouter into a route, which then needs no ROM.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportRequest {
    /// The file, in any usual encoding.
    pub file_base64: Blob,
    /// The ROM, for the packs, the experience and the names.
    pub rom_base64: Blob,
}

/// The reply to [`ImportRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ImportReply {
    /// The route's keys.
    pub route: Route,
    /// The same as a route file, which opens with the assumptions.
    pub toml: String,
    /// What the file does not say, and what was taken for it.
    pub assumptions: Vec<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for ImportRequest {
    const OP: &'static str = "ff6.import";
    type Reply = ImportReply;

    fn answer(self, _: &dyn Progress) -> Result<ImportReply> {
        let rom = read_rom(&self.rom_base64)?;
        let (route, assumptions) = encrouter::import(&self.file_base64, &rom).at("file_base64")?;
        let mut notes: Vec<String> = rom.note().into_iter().collect();
        match route.course(Some(&rom), None) {
            Ok(course) => notes.extend_from_slice(course.notes()),
            Err(error) if error.kind() == ErrorKind::Limit => {
                return Err(error.clone().reworded(error.message()).at("file_base64"));
            }
            Err(error) => {
                notes.push(format!("the route needs an edit before it can be used: {error}"))
            }
        }
        let listed: String = assumptions.iter().map(|line| format!("\n- {line}.")).collect();
        let toml =
            route.to_toml(&format!("Imported from a route file of encrouter. It assumes:{listed}"));
        if toml.len() > MAX_DOCUMENT_BYTES {
            let error =
                Error::limit("the route is longer than a route file may be, which is 1 MiB");
            return Err(error.with_help("split the file at a reset").at("file_base64"));
        }
        Ok(ImportReply { route, toml, assumptions, evidence: Evidence::Assumed, notes })
    }
}
