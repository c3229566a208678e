//! Names as OS-9 stores them, and as a host may.

use std::path::PathBuf;

use luckwright_core::{Error, Result, text};

const MAX_LISTED: usize = 8;
/// Windows opens a device for these names, whatever their extension.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// Reads 7-bit text whose last character has bit 7 set. What follows it may be stale.
pub(crate) fn text(field: &[u8]) -> String {
    escaped(field, b"")
}

/// As [`text`], for one step of a path: it never holds a separator.
pub(crate) fn file_name(field: &[u8]) -> String {
    escaped(field, b"/\\%")
}

fn escaped(field: &[u8], reserved: &[u8]) -> String {
    let mut name = String::new();
    for &byte in field.iter().take_while(|&&byte| byte != 0) {
        match byte & 0x7F {
            plain @ b' '..=b'~' if !reserved.contains(&plain) => name.push(char::from(plain)),
            other => name.push_str(&format!("%{other:02X}")),
        }
        if byte & 0x80 != 0 {
            break;
        }
    }
    name
}

/// Names in backquotes for an error, cut short if they are many.
pub(crate) fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = names.len().saturating_sub(MAX_LISTED);
    let shown = names.take(MAX_LISTED).map(text::quote).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

/// A path on a disk as a relative host path that stays inside its folder on every system.
///
/// ```
/// use luckwright_os9::host_path;
///
/// assert!(host_path("CMDS/rogue").is_ok());
/// assert!(host_path("../rogue").is_err());
/// ```
///
/// # Errors
/// If a step of the path is anything but a plain name.
pub fn host_path(path: &str) -> Result<PathBuf> {
    if path.split('/').all(is_plain) {
        return Ok(path.split('/').collect());
    }
    Err(Error::new(format!("{} is not safe as a file name on this computer", text::quote(path)))
        .with_help("extract that file by itself, under a name that you choose"))
}

fn is_plain(name: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "._-$%+#@! ".contains(c);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = matches!(stem.as_bytes(), [b'C', b'O', b'M', n] | [b'L', b'P', b'T', n] if n.is_ascii_digit());
    !name.is_empty()
        && name.chars().all(allowed)
        // A leading dot would let a disk plant `.git` or `.profile`.
        && !name.starts_with(['.', ' ', '-'])
        && !name.ends_with(['.', ' '])
        && !DEVICES.contains(&stem.as_str())
        && !is_port
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_ends_at_bit_7_and_holds_no_separator_or_control() {
        assert_eq!(file_name(b"ROGU\xC5stale"), "ROGUE");
        assert_eq!(file_name(b"../a\\\x1B\xA5"), "..%2Fa%5C%1B%25");
        assert_eq!(text(b"1/2\0junk"), "1/2");
    }

    #[test]
    fn only_plain_names_reach_the_host() {
        for path in ["", "/etc", "a//b", "a/../b", "C:x", "a\\b", "nul.txt", "a/Com1", "x.", ".git"]
        {
            assert!(host_path(path).is_err(), "{path}");
        }
        assert_eq!(host_path("SYS/common.1").unwrap(), PathBuf::from("SYS").join("common.1"));
    }
}
