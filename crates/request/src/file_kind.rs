use luckwright_core::Result;
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::decode::{Author, decode};
use crate::document::FORMAT_VERSION;
use crate::{Document, schema};

type ReadKeys = fn(&[u8]) -> Result<Value>;

/// What the page needs of a [`FileKind`]. With the schemas left out, the static site is smaller.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct PageFile {
    pub name: &'static str,
    pub read_keys: ReadKeys,
    pub check: fn(Value) -> Result<()>,
}

/// A kind of TOML file that people write.
#[derive(Debug)]
pub struct FileKind {
    name: &'static str,
    schema: fn() -> Value,
    check: fn(Value) -> Result<()>,
    read_keys: Option<ReadKeys>,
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

#[doc(hidden)]
impl FileKind {
    pub const fn of<T: DeserializeOwned + JsonSchema>(name: &'static str) -> Self {
        let check = |keys| decode::<T>(keys, Author::Program).map(drop);
        Self { name, schema: schema::of_request::<T>, check, read_keys: None }
    }

    /// Lets the page open such files, through `read_keys`.
    #[must_use]
    pub const fn on_page(self, read_keys: ReadKeys) -> Self {
        Self { read_keys: Some(read_keys), ..self }
    }

    /// The keys of a file that describes a `T`, spelt as a request takes them.
    pub fn keys_of<T: DeserializeOwned + Serialize>(file: &[u8]) -> Result<Value> {
        Document::convert(file, |value: T| Ok(json!(value)))
    }

    /// How the page reads such a file, if it does.
    pub fn read_keys(&self) -> Option<ReadKeys> {
        self.read_keys
    }

    /// What the page needs of it, if the page opens such files.
    pub const fn for_page(&self) -> Option<PageFile> {
        let Some(read_keys) = self.read_keys else { return None };
        Some(PageFile { name: self.name, read_keys, check: self.check })
    }

    /// Whether a file with these keys would open.
    pub fn check(&self, keys: Value) -> Result<()> {
        (self.check)(keys)
    }
}
