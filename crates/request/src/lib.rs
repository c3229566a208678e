//! What a Luckwright operation is made of: a typed request, the decoder that fills it from JSON or
//! TOML, and the descriptor in which a game lists its operations.
//!
//! Programs outside this project use `luckwright-api`. Items that are hidden from this
//! documentation may change with any release.

mod blob;
mod decode;
mod descriptor;
mod document;
mod file_kind;
mod operation;
mod reply;
mod schema;
mod value;
mod zip_member;

pub use file_kind::FileKind;
#[doc(hidden)]
pub use file_kind::PageFile;
pub use operation::{MAX_REQUEST_BYTES, Operation, error_reply};
#[doc(hidden)]
pub use {
    blob::Blob,
    decode::{parse_value, unlimited},
    descriptor::Descriptor,
    document::{Document, MAX_DOCUMENT_BYTES},
    operation::{Answer, Request},
};
