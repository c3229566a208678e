//! Luck inside a fight.

mod game_data;
mod vectors;

use serde_json::Value;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
