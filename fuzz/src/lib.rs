//! What the fuzz targets share. `docs/fuzzing.md` says how to run them.

mod ask;
mod edits;
pub mod files;
pub mod mutate;

pub use ask::{ask, base64, checked, impatient};
pub use edits::edited;
