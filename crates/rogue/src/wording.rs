//! Names of things as the screen shows them or a player types them.

use luckwright_core::{Error, Result, text};

/// The lower-case words of `typed`, without the pack letter, article or count in front.
pub(crate) fn words(typed: &str) -> Vec<String> {
    let lower = text::as_typed(typed).to_lowercase();
    let words = lower.split(|c: char| c.is_whitespace() || "-_'\"".contains(c));
    let mut words: Vec<String> = words.filter(|w| !w.is_empty()).map(str::to_owned).collect();
    if let [pack_letter, _, ..] = &words[..]
        && pack_letter.len() == 2
        && pack_letter.ends_with(')')
    {
        words.remove(0);
    }
    if let [first, _, ..] = &words[..]
        && (["a", "an", "the", "some"].contains(&first.as_str()) || first.parse::<u8>().is_ok())
    {
        words.remove(0);
    }
    words
}

/// Refuses a count or a bonus before a name, where dropping it would answer another question.
pub(crate) fn without_number(typed: &str) -> Result<&str> {
    let is_number = |word: &str| {
        word.trim_start_matches(['+', '-', '"', '\'']).starts_with(|c: char| c.is_ascii_digit())
    };
    match text::as_typed(typed).split_whitespace().rev().skip(1).find(|word| is_number(word)) {
        None => Ok(typed),
        Some(number) => {
            let number = text::quote(number);
            Err(Error::new(format!("a count or a bonus, such as {number}, cannot be chosen"))
                .with_help("give the name alone"))
        }
    }
}

/// Whether `word` is `noun` or its plural.
pub(crate) fn is_noun(word: &str, noun: &str) -> bool {
    word == noun || word.strip_suffix('s') == Some(noun)
}

/// A chance from 0 to 1 as a percentage. Only never is `0%` and only always is `100%`.
pub fn percent(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".to_owned(),
        ..0.0005 => "under 0.1%".to_owned(),
        ..0.9995 => format!("{:.1}%", 100.0 * chance),
        ..1.0 => "over 99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

/// A count with its thousands set apart.
pub fn thousands(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}
