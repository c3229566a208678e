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

mod browser;
mod documents;

#[doc(hidden)]
pub use browser::answer_in_browser;
pub use luckwright_request::{FileKind, MAX_REQUEST_BYTES, Operation, error_reply};

use luckwright_core::{Result, names};
use luckwright_request::Descriptor;

/// Every game and tool.
const DESCRIPTORS: &[Descriptor] = &[
    luckwright_ff6::ops::DESCRIPTOR,
    luckwright_rogue::ops::DESCRIPTOR,
    luckwright_deathlord::ops::DESCRIPTOR,
    luckwright_os9::ops::DESCRIPTOR,
    luckwright_patch::ops::DESCRIPTOR,
    luckwright_probe::ops::DESCRIPTOR,
    documents::DESCRIPTOR,
];

fn all_operations() -> impl Iterator<Item = &'static Operation> {
    DESCRIPTORS.iter().flat_map(|descriptor| descriptor.operations).copied().flatten()
}

/// Every operation.
pub fn operations() -> impl Iterator<Item = &'static Operation> {
    all_operations().filter(|operation| operation.is_public())
}

/// The web page's own operations, which change with it.
#[doc(hidden)]
pub fn page_operations() -> impl Iterator<Item = &'static Operation> {
    all_operations().filter(|operation| !operation.is_public())
}

/// The operation with this name, such as `ff6.battle`.
///
/// # Errors
/// If there is none.
pub fn operation(name: &str) -> Result<&'static Operation> {
    names::lookup(
        "operation",
        name,
        all_operations().map(|operation| (operation.name(), operation)),
    )
}

/// Every kind of TOML file.
pub fn file_kinds() -> impl Iterator<Item = &'static FileKind> {
    DESCRIPTORS.iter().flat_map(|descriptor| descriptor.file_kinds)
}
