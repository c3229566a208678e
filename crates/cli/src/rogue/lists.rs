//! Lists in one flag, as people type or paste them.

use std::collections::BTreeMap;

use luckwright_core::{Error, Result, number, text};
use luckwright_rogue::plan::MAX_CONDITIONS;

/// The entries of all the values of a flag, parted by commas, semicolons or line ends.
/// A value with no entry at all is kept, so that it is refused and not taken for no condition.
pub(super) fn entries(values: &[String]) -> Vec<String> {
    let mut entries = Vec::new();
    for value in values.iter().map(|value| text::as_typed(value)) {
        let parts = value.split([',', ';', '\n']).map(str::trim);
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        entries.extend(parts.is_empty().then(String::new));
        entries.extend(parts.into_iter().map(str::to_owned));
    }
    entries
}

/// As [`entries`], with `2x potion` or `potion x2` written out as two.
pub(super) fn counted_entries(values: &[String]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in entries(values) {
        let lower = entry.to_lowercase();
        let is_count = |count: &str| count.trim().parse::<u64>().is_ok();
        let before = lower.split_once("x ").filter(|(count, _)| is_count(count));
        let after = lower.rsplit_once(" x").map(|(name, count)| (count, name));
        match before.or(after.filter(|(count, _)| is_count(count))) {
            Some((count, name)) => {
                let count = number::within(number::parse(count)?, 1..=MAX_CONDITIONS)?;
                names.extend(std::iter::repeat_n(name.trim().to_owned(), count));
            }
            None => names.push(entry),
        }
    }
    Ok(names)
}

/// Entries such as `amber=healing`, by appearance.
pub(super) fn by_appearance(values: &[String]) -> Result<BTreeMap<String, String>> {
    let mut names = BTreeMap::new();
    for entry in entries(values) {
        let parts: Vec<&str> = entry.split(['=', ':']).map(str::trim).collect();
        let [appearance, name] = parts[..] else {
            let problem = if parts.len() > 2 { "is more than one pair" } else { "is no pair" };
            return Err(Error::new(format!("{} {problem}", text::quote(&entry)))
                .with_help("give an appearance and a name, as in amber=healing,red=poison"));
        };
        if names.insert(appearance.to_owned(), name.to_owned()).is_some_and(|old| old != name) {
            let error = Error::new(format!("{} is given two names", text::quote(appearance)));
            return Err(error.with_help("keep the one that you are sure of"));
        }
    }
    Ok(names)
}

/// Two numbers, such as `12,5` or `12x5`.
pub(super) fn two_numbers(typed: &str) -> Result<[u8; 2]> {
    let plain = text::as_typed(typed).to_lowercase();
    let parts = plain.split(|c: char| c.is_whitespace() || ",;x()[]".contains(c));
    let numbers = parts.filter(|part| !part.is_empty()).map(number::parse::<u8>);
    numbers
        .collect::<Result<Vec<u8>>>()?
        .try_into()
        .map_err(|_| Error::new("this needs two numbers").with_help("write them as 31,8 or 12x5"))
}
