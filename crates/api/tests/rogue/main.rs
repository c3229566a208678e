//! The `rogue` operations, spoken in JSON.

#[path = "../../../os9/tests/disk/build.rs"]
mod disk;
mod fixture;
mod recover;
mod save;
#[path = "../support/mod.rs"]
mod support;
mod vectors;

use serde_json::Value;

/// The reply to a request that must be answered.
fn ask(op: &str, request: &Value) -> Value {
    let reply = support::ask(op, request);
    assert_eq!(reply.get("error"), None, "{op}");
    reply
}
