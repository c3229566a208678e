//! Luck inside a fight.

mod files;
mod game_data;
mod odds;
mod questions;
mod vectors;

use serde_json::{Value, json};

use crate::support::ask;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// `base` with more keys.
fn with(base: &Value, more: Value) -> Value {
    let mut keys = base.as_object().unwrap().clone();
    keys.extend(more.as_object().unwrap().clone());
    keys.into()
}

/// The reply to a request that must not be refused.
fn answer(op: &str, request: &Value) -> Value {
    let reply = ask(op, request);
    assert!(reply["error"].is_null(), "{}", reply["error"]);
    reply
}

fn steal(level: u8, target_level: u8) -> Value {
    let target = json!({"level": target_level, "steal": {"rare": "Elixir", "common": "Tonic"}});
    json!({"action": "steal", "attacker": {"level": level}, "target": target})
}

/// A character of level 20 and vigor 40 on a monster with no defense.
fn fight(hands: Value, hp: u16) -> Value {
    let attacker = json!({"level": 20, "vigor": 40, "hands": hands});
    json!({"action": "fight", "attacker": attacker, "target": {"hp": hp}})
}
