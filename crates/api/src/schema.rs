//! JSON Schemas, in draft 7 because editors know it best.

use luckwright_ff6::rules::{battle::Scenario, field::Route};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::deathlord::PartyRequest;
use crate::document::FORMAT_VERSION;
use crate::ff6::Fights;

/// A kind of TOML file that people write.
#[derive(Debug)]
pub struct FileKind {
    name: &'static str,
    schema: fn() -> Value,
}

const FILE_KINDS: &[FileKind] = &[
    FileKind { name: "ff6-battle", schema: of_request::<Scenario> },
    FileKind { name: "ff6-chain", schema: of_request::<Fights> },
    FileKind { name: "ff6-route", schema: of_request::<Route> },
    FileKind { name: "deathlord-party", schema: of_request::<PartyRequest> },
];

/// Every kind of TOML file.
pub fn file_kinds() -> impl Iterator<Item = &'static FileKind> {
    FILE_KINDS.iter()
}

impl FileKind {
    /// Its name, such as `ff6-route`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The JSON Schema of such a file.
    pub fn schema(&self) -> Value {
        let mut schema = (self.schema)();
        schema["title"] = self.name.into();
        if let Some(keys) = schema["properties"].as_object_mut() {
            keys.retain(|key, _| !key.ends_with("_base64"));
            let description = "The version of the file format.";
            let version = json!({"description": description, "enum": [FORMAT_VERSION]});
            keys.shift_insert(0, "version".to_owned(), version);
        }
        schema
    }
}

pub(crate) fn of_request<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(close));
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// A reply is left open, since later releases may add keys.
pub(crate) fn of_reply<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().for_serialize();
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// The decoder refuses unknown keys for every type, whatever its serde attributes say.
fn close(schema: &mut Schema) {
    if schema.get("properties").is_some() && schema.get("additionalProperties").is_none() {
        schema.insert("additionalProperties".to_owned(), false.into());
    }
}
