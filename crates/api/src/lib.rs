//! Luckwright's one door: a JSON request in, a JSON reply out. `luckwright batch`, the local
//! server and the browser all come through it. [`Operation::request_schema`] describes the keys.
//!
//! ```
//! use luckwright_core::Silent;
//!
//! let operation = luckwright_api::operation("ff6.rng")?;
//! let reply = operation.answer(r#"{"index": 4, "count": 1}"#, &Silent)?;
//! assert!(reply.contains(r#""byte":91"#));
//! # Ok::<(), luckwright_core::Error>(())
//! ```

mod blob;
mod decode;
mod document;
mod operation;
mod page;
mod reply;
mod schema;
mod value;

// The typed requests exist for the command line, which is released in step with this crate. They
// gain a field with every new key, so other programs speak JSON.
#[doc(hidden)]
pub mod deathlord;
#[doc(hidden)]
pub mod ff6;
#[doc(hidden)]
pub mod os9;
#[doc(hidden)]
pub mod patch;
#[doc(hidden)]
pub mod probe;
#[doc(hidden)]
pub mod rogue;

pub use operation::{MAX_REQUEST_BYTES, Operation, error_reply};
pub use schema::{FileKind, file_kinds};
#[doc(hidden)]
pub use {
    blob::Blob,
    decode::parse_value,
    document::{Document, MAX_DOCUMENT_BYTES},
    operation::Request,
};

use luckwright_core::{Result, names};

/// Every operation.
pub fn operations() -> impl Iterator<Item = &'static Operation> {
    [
        ff6::OPERATIONS,
        rogue::OPERATIONS,
        deathlord::OPERATIONS,
        os9::OPERATIONS,
        patch::OPERATIONS,
        probe::OPERATIONS,
    ]
    .into_iter()
    .flatten()
}

/// The web page's own operations, which change with it.
#[doc(hidden)]
pub fn page_operations() -> impl Iterator<Item = &'static Operation> {
    page::OPERATIONS.iter()
}

/// The operation with this name, such as `ff6.battle`.
///
/// # Errors
/// If there is none.
pub fn operation(name: &str) -> Result<&'static Operation> {
    let all = operations().chain(page_operations());
    names::lookup("operation", name, all.map(|operation| (operation.name(), operation)))
}
