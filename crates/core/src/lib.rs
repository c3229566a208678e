//! What every Luckwright crate shares: exact odds, draw traces, evidence, progress, errors, and
//! the reading of names, numbers, text and archives as people supply them.
//!
//! ```
//! use luckwright_core::Odds;
//!
//! let low_roll = Odds::count((0..=255u8).map(|byte| byte % 100 < 25));
//! assert_eq!(low_roll.to_string(), "75/256 (29.3%)");
//! ```

pub mod archive;
mod cause;
mod error;
mod evidence;
mod fields;
pub mod names;
pub mod number;
mod odds;
mod progress;
#[doc(hidden)]
pub mod snes_state;
pub mod text;
mod trace;
pub mod words;

pub use cause::{Cause, Cure};
pub use error::{Error, ErrorKind, Key, Locate, Result};
pub use evidence::Evidence;
pub use odds::Odds;
pub use progress::{Progress, Silent};
pub use trace::{NoTrace, Trace};
