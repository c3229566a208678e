use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use base64::{Engine, display::Base64Display, engine::general_purpose::STANDARD};
use luckwright_core::Result;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use serde_json::Value;

use crate::decode::unlimited;

/// Starts the text that stands for an attached file. Base64 has no such character.
const ATTACHED_MARK: char = '@';

/// A file's bytes in a request or reply. In JSON it is base64 text, under a key that ends in
/// `_base64`.
#[derive(Clone, Default)]
pub struct Blob(Arc<File>);

#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    parsed: OnceLock<Box<dyn Any + Send + Sync>>,
}

// A released `Blob` may cross `catch_unwind`, and `parsed` is either whole or absent.
impl RefUnwindSafe for File {}

thread_local! {
    /// The files of the request being decoded. Serde could hand them over only by copying them.
    static ATTACHED: RefCell<Vec<Blob>> = const { RefCell::new(Vec::new()) };
}

impl Blob {
    /// What `parse` makes of the file. Requests that share the file share that work.
    ///
    /// # Errors
    /// Those of `parse`.
    pub fn parse_once<T: Any + Clone + Send + Sync>(
        &self,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = self.0.parsed.get().and_then(|parsed| parsed.downcast_ref::<T>()) {
            return Ok(known.clone());
        }
        let parsed = parse(self)?;
        if Arc::strong_count(&self.0) > 1 {
            self.0.parsed.get_or_init(|| Box::new(parsed.clone()));
        }
        Ok(parsed)
    }
}

/// Decodes `request` with `files` under their keys, except where it has such a key itself.
pub(crate) fn with_attached<T>(
    mut request: Value,
    files: &[(&str, Blob)],
    decode: impl FnOnce(Value) -> T,
) -> T {
    if let Some(keys) = request.as_object_mut() {
        for (index, &(key, _)) in files.iter().enumerate() {
            keys.entry(key).or_insert_with(|| format!("{ATTACHED_MARK}{index}").into());
        }
    }
    ATTACHED.set(files.iter().map(|(_, file)| file.clone()).collect());
    let decoded = decode(request);
    ATTACHED.take();
    decoded
}

fn attached(text: &str) -> Option<Blob> {
    let index: usize = text.strip_prefix(ATTACHED_MARK)?.parse().ok()?;
    ATTACHED.with_borrow(|files| files.get(index).cloned())
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Blob {}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(File { bytes, parsed: OnceLock::new() }))
    }
}

impl From<Blob> for Vec<u8> {
    fn from(blob: Blob) -> Self {
        Arc::try_unwrap(blob.0).map_or_else(|shared| shared.bytes.clone(), |file| file.bytes)
    }
}

impl Deref for Blob {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({} bytes)", self.len())
    }
}

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Base64Display::new(self, &STANDARD))
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text: String = unlimited(deserializer)?;
        if let Some(file) = attached(&text) {
            return Ok(file);
        }
        let mut text = text.into_bytes();
        // The usual `base64` command breaks its lines.
        text.retain(|byte| !byte.is_ascii_whitespace());
        let bytes = STANDARD.decode(text);
        bytes
            .map(Self::from)
            .map_err(|cause| D::Error::custom(format!("this is not base64: {cause}")))
    }
}

impl JsonSchema for Blob {
    fn schema_name() -> Cow<'static, str> {
        "Blob".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "contentEncoding": "base64" })
    }
}
