//! Small pieces of English that replies and tables share.

use std::fmt::Display;

/// A count with its noun: `1 frame`, `2 frames`.
///
/// ```
/// use luckwright_core::words::counted;
///
/// assert_eq!([counted(1, "step"), counted("1,024", "step")], ["1 step", "1,024 steps"]);
/// ```
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The items with commas between.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
