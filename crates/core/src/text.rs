//! Text from a user's file.

use crate::{Error, Result};

/// Longer input is cut short when an error repeats it.
const MAX_QUOTED_CHARS: usize = 60;

/// Decodes UTF-8 or UTF-16 (with or without a byte-order mark) and turns every line end into `\n`.
///
/// # Errors
/// If the bytes are neither; the error names the line.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8(bytes)?,
    };
    let text = text.trim_start_matches('\u{FEFF}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf8(bytes: &[u8]) -> Result<String> {
    std::str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        Error::new(format!("line {line} is not UTF-8 text")).with_help("save the file as UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(|| {
        Error::new("this is not text, or it is damaged UTF-16").with_help("save the file as UTF-8")
    })
}

/// Drops control characters, and the marks that reorder text, so that a terminal only prints it.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let spaced = text.chars().map(|c| if matches!(c, '\t' | '\n') { ' ' } else { c });
    spaced.filter(|&c| !c.is_control() && !reorders(c)).collect()
}

/// A user's words in backquotes for an error message: printable, and cut short if long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        for typed in ["a = \"é\"\r\nb\r", "\u{FEFF}a = \"é\"\nb\n"] {
            let little: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = typed.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [typed.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes).unwrap(), "a = \"é\"\nb\n");
            }
        }
    }

    #[test]
    fn names_the_line_that_is_not_text() {
        assert_eq!(decode(b"a\nb\xE9\n").unwrap_err().message(), "line 2 is not UTF-8 text");
    }

    #[test]
    fn quoting_disarms_escapes() {
        assert_eq!(quote("a\x1b[2Jb\u{202E}"), "`a[2Jb`");
        assert_eq!(quote(&"é".repeat(99)), format!("`{}...`", "é".repeat(60)));
    }
}
