//! Text from a user's file.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, Result};

/// Longer input is cut short when an error repeats it.
const MAX_QUOTED_CHARS: usize = 60;

/// UTF-8, unless the first bytes are UTF-16's mark, or an ASCII character in UTF-16.
#[doc(hidden)]
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding),
    }
}

/// Decodes UTF-8 or UTF-16 (with or without a byte-order mark) and turns every line end into `\n`.
///
/// # Errors
/// If the bytes are neither; the error names the line.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, is_damaged) = read(bytes);
    if !is_damaged {
        return Ok(with_plain_line_ends(&text));
    }
    let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let problem = match encoding(bytes) == UTF_8 {
        true => format!("line {} is not UTF-8 text", sound.split('\n').count()),
        false => "this is not text, or it is damaged UTF-16".to_owned(),
    };
    Err(Error::new(problem).with_help("save the file as UTF-8"))
}

/// As [`decode`], with U+FFFD for what is not text. It is for files in which only ASCII matters.
pub fn decode_lossy(bytes: &[u8]) -> String {
    with_plain_line_ends(&read(bytes).0)
}

/// The text, and whether any of it had to be replaced. `Encoding::decode` would bring the tables of
/// every legacy encoding into the static site.
fn read(bytes: &[u8]) -> (String, bool) {
    let encoding = encoding(bytes);
    if encoding == UTF_8 {
        return (String::from_utf8_lossy(bytes).into_owned(), str::from_utf8(bytes).is_err());
    }
    let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd_byte.is_empty() => (text, false),
        _ => (String::from_utf16_lossy(&units) + &"\u{FFFD}".repeat(odd_byte.len()), true),
    }
}

fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Undoes what a forum or a word processor does to typed words: curly quotes, long dashes, the
/// multiplication sign, and no-break or invisible spaces.
///
/// ```
/// assert_eq!(luckwright_core::text::as_typed("“Were–Rat”\u{A0}×3"), "\"Were-Rat\" x3");
/// ```
pub fn as_typed(pasted: &str) -> String {
    let typed = |c| match c {
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '×' => Some('x'),
        '\u{A0}' | '\u{202F}' => Some(' '),
        '\u{200B}' | '\u{FEFF}' => None,
        other => Some(other),
    };
    pasted.chars().filter_map(typed).collect()
}

/// Drops control characters, and the marks that reorder text, so that a terminal only prints it.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let spaced = text.chars().map(|c| if matches!(c, '\t' | '\n') { ' ' } else { c });
    spaced.filter(|&c| !c.is_control() && !reorders(c)).collect()
}

/// A user's words for a Markdown file, where they then show as they are.
pub fn in_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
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
    fn damaged_utf_16_is_refused() {
        for bytes in [&b"a\0b"[..], b"a\0\x00\xD8"] {
            assert!(decode(bytes).unwrap_err().message().contains("damaged UTF-16"));
            assert_eq!(decode_lossy(bytes), "a\u{FFFD}");
        }
    }

    #[test]
    fn quoting_disarms_escapes() {
        assert_eq!(quote("a\x1b[2Jb\u{202E}"), "`a[2Jb`");
        assert_eq!(quote(&"é".repeat(99)), format!("`{}...`", "é".repeat(60)));
    }
}
