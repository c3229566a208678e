//! A route as a TOML file for a person to read and edit.

use luckwright_core::text::printable;
use serde_json::{Map, Value, json};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::leg::Leg;
use super::route::Route;

/// The columns that a comment is wrapped to.
const COMMENT_WIDTH: usize = 98;
/// Tables that are written under a header. Any other stays on the line of its key.
const SECTIONS: [&str; 5] = ["costs", "formations", "floors", "names", "state"];
const LEG_HEADER: &str = "\n[[legs]]\n";

impl Route {
    /// The text of a route file that opens as this route. Each line of `comment` heads it.
    pub fn to_toml(&self, comment: &str) -> String {
        let mut file = as_comment(comment) + "version = 1\n";
        if let Value::Object(keys) = json!(self) {
            write_table(&mut file, "", &keys);
        }
        file
    }

    /// As [`to_toml`](Self::to_toml), with a comment above each leg whose remark is not empty.
    pub(crate) fn to_toml_with_remarks(&self, comment: &str, remarks: &[String]) -> String {
        let text = self.to_toml(comment);
        let mut parts = text.split(LEG_HEADER);
        let mut file = parts.next().unwrap_or_default().to_owned();
        for (leg, remark) in parts.zip(remarks) {
            file += &format!("\n{}{}{leg}", as_comment(remark), LEG_HEADER.trim_start());
        }
        file
    }
}

fn as_comment(text: &str) -> String {
    let mut comment = String::new();
    for line in text.lines().map(printable) {
        let indent = if line.starts_with("- ") { "#   " } else { "# " };
        let options = textwrap::Options::new(COMMENT_WIDTH).initial_indent("# ");
        comment += textwrap::fill(&line, options.subsequent_indent(indent)).trim_end();
        comment += "\n";
    }
    comment
}

impl Leg {
    /// Its keys but `kind`, each as TOML.
    pub fn place_keys(&self) -> Vec<String> {
        let Value::Object(keys) = json!(self) else { return Vec::new() };
        let keys = keys.iter().filter(|(key, _)| *key != "kind");
        keys.map(|(key, value)| assignment(key, value)).collect()
    }
}

/// `path` is empty at the top, and otherwise ends in a full stop.
fn write_table(file: &mut String, path: &str, keys: &Map<String, Value>) {
    let has_header = |key: &str, value: &Value| match value {
        Value::Object(_) => SECTIONS.contains(&key) || path == "floors.",
        Value::Array(items) => items.first().is_some_and(Value::is_object),
        _ => false,
    };
    let (sections, lines): (Vec<_>, Vec<_>) =
        keys.iter().partition(|(key, value)| has_header(key, value));
    for (key, value) in lines {
        *file += &format!("{}\n", assignment(key, value));
    }
    for (key, value) in sections {
        let path = format!("{path}{}", key.to_toml_key());
        let (header, tables) = match value {
            Value::Array(items) => (format!("\n[[{path}]]\n"), items.as_slice()),
            // Each floor has a header of its own.
            _ if path == "floors" => (String::new(), std::slice::from_ref(value)),
            _ => (format!("\n[{path}]\n"), std::slice::from_ref(value)),
        };
        for table in tables.iter().filter_map(Value::as_object) {
            *file += &header;
            write_table(file, &format!("{path}."), table);
        }
    }
}

fn assignment(key: &str, value: &Value) -> String {
    format!("{} = {}", key.to_toml_key(), inline(value))
}

fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => text.to_toml_value(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Object(keys) => {
            let keys: Vec<String> =
                keys.iter().map(|(key, value)| assignment(key, value)).collect();
            format!("{{ {} }}", keys.join(", "))
        }
        other => other.to_string(),
    }
}
