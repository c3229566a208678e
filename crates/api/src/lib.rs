//! Luckwright's one door: a JSON request in, a JSON reply out. `luckwright batch`, the local
//! server and the browser all come through it.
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

pub mod deathlord;
pub mod ff6;
pub mod os9;
pub mod patch;
pub mod probe;
pub mod rogue;

pub use blob::Blob;
pub use decode::parse_value;
pub use document::{Document, MAX_DOCUMENT_BYTES};
pub use operation::{MAX_REQUEST_BYTES, Operation, Request, error_reply};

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
        page::OPERATIONS,
    ]
    .into_iter()
    .flatten()
}

/// The operation with this name, such as `ff6.battle`.
///
/// # Errors
/// If there is none.
pub fn operation(name: &str) -> Result<&'static Operation> {
    names::lookup("operation", name, operations().map(|operation| (operation.name(), operation)))
}
