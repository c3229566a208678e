//! The `rogue` operations, spoken in JSON.

mod fight;
mod next;
mod play;
mod recover;
mod save;
mod vectors;

use luckwright_fixtures::os9_disk as disk;
use luckwright_fixtures::requests as support;
use luckwright_fixtures::rogue_save as fixture;
use serde_json::Value;

/// The reply to a request that must be answered.
fn ask(op: &str, request: &Value) -> Value {
    let reply = support::ask(op, request);
    assert_eq!(reply.get("error"), None, "{op}");
    reply
}
