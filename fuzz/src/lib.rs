//! What the fuzz targets share. `docs/fuzzing.md` says how to run them.

mod ask;
mod edits;
pub mod files;
pub mod mutate;

pub use ask::{ask, ask_of, base64, checked, impatient, one_in};
pub use edits::edited;
