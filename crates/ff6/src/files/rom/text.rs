//! The game's character set.

const PUNCTUATION: [char; 17] =
    ['!', '?', '/', ':', '"', '\'', '-', '.', ',', '…', ';', '#', '+', '(', ')', '%', '~'];

/// A name, or `None` if it is blank. A code with no known letter becomes `?`.
pub(crate) fn name(bytes: &[u8]) -> Option<String> {
    let letter = |&code: &u8| match code {
        0x80..=0x99 => char::from(b'A' + (code - 0x80)),
        0x9A..=0xB3 => char::from(b'a' + (code - 0x9A)),
        0xB4..=0xBD => char::from(b'0' + (code - 0xB4)),
        0xBE..=0xCE => PUNCTUATION[usize::from(code - 0xBE)],
        0xD2 => '=',
        0x00 | 0xFE | 0xFF => ' ',
        _ => '?',
    };
    let name: String = bytes.iter().map(letter).collect();
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}
