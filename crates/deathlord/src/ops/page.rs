//! `page.deathlord-party`: any Deathlord save as a typed party, which the page's editor can hold.

use crate::files::save;
use luckwright_core::{Error, Locate, Progress, Result, Silent};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::PartyRequest;
use luckwright_request::{Blob, Document, Request};

/// Reads a party out of a file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct OpenParty {
    /// Any file that `deathlord.party` takes.
    file_base64: Blob,
}

/// The party.
#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct OpenPartyReply {
    /// A `deathlord.party` request, with AC and conditions as the screen shows them.
    party: Value,
    /// Reasons to doubt what was read.
    warnings: Vec<String>,
}

impl Request for OpenParty {
    const OP: &'static str = "page.deathlord-party";
    type Reply = OpenPartyReply;

    fn answer(self, _: &dyn Progress) -> Result<OpenPartyReply> {
        if save::is_typed(&self.file_base64) {
            return Document::convert(&self.file_base64, typed).at("file_base64");
        }
        typed(PartyRequest { file_base64: Some(self.file_base64), ..PartyRequest::default() })
    }
}

/// The keys of a party file, spelt as a request takes them.
pub(super) fn party_keys(file: &[u8]) -> Result<Value> {
    Ok(Document::convert(file, typed)?.party)
}

/// The same question, with its party spelt out.
fn typed(request: PartyRequest) -> Result<OpenPartyReply> {
    let (to_hit, options) = (request.to_hit, request.options);
    let reply = request.answer(&Silent)?;
    if let Some(reason) = reply.no_answer {
        return Err(Error::new(reason));
    }
    let members = reply.members.iter().zip(&reply.chances).map(|(member, chances)| {
        let mut keys = json!(member);
        keys["armor"] = Value::Null;
        keys["ac"] = json!(chances.ac);
        keys["status"] = json!(chances.conditions);
        without_blanks(keys)
    });
    let leader = reply.leader.and_then(|place| reply.members.get(place));
    let party = without_blanks(json!({
        "name": reply.party_name,
        "leader": leader.map(|member| &member.name),
        "to_hit": to_hit,
        "dex_factor": options.dex_factor,
        "cap": options.cap,
        "carry": options.carry,
        "inclusive": options.inclusive,
        "relorded": options.relorded,
        "overflow": options.overflow,
        "members": members.collect::<Vec<_>>(),
    }));
    Ok(OpenPartyReply { party, warnings: reply.warnings })
}

/// TOML has no null, and the other blanks are defaults.
fn without_blanks(mut keys: Value) -> Value {
    if let Some(keys) = keys.as_object_mut() {
        keys.retain(|_, value| ![Value::Null, json!(false), json!([])].contains(value));
    }
    keys
}
