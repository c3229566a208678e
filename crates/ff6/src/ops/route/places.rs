//! `ff6.places`: where monsters are met.

use crate::files::rom::Place;
use luckwright_core::{Evidence, Progress, Result, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ops::files::read_rom;
use luckwright_request::{Blob, Request};

/// The field maps, world zones and scripted battles that have some monsters.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlacesRequest {
    /// The ROM.
    pub rom_base64: Blob,
    /// Names or parts of names with commas between, or a formation's number; empty for all.
    #[serde(default)]
    pub text: String,
}

/// The reply to [`PlacesRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlacesReply {
    /// Field maps, then world zones, then scripted battles.
    pub places: Vec<Place>,
    /// If there is none, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for PlacesRequest {
    const OP: &'static str = "ff6.places";
    type Reply = PlacesReply;

    fn answer(self, _: &dyn Progress) -> Result<PlacesReply> {
        let rom = read_rom(&self.rom_base64)?;
        let found = rom.find_formations(&self.text)?;
        let places = rom.places(&found.iter().filter_map(|found| found.id).collect::<Vec<_>>())?;
        Ok(PlacesReply {
            no_answer: (places.is_empty())
                .then(|| format!("no pack holds a formation with {}", text::quote(&self.text))),
            places,
            // Which maps have battles at all was read, not run.
            evidence: Evidence::Disassembly,
            notes: rom.note().into_iter().collect(),
        })
    }
}
