//! What the requests share.

use luckwright_core::{Error, Result};

/// How many seeds a reply lists unless asked otherwise.
pub(super) const DEFAULT_LIMIT: usize = 20;

/// A key that this request cannot do without.
pub(super) fn required<T>(value: Option<T>, key: &str) -> Result<T> {
    value.ok_or_else(|| Error::missing(key).reworded(format!("`{key}` is missing")).at(key))
}
