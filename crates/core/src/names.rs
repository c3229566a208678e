//! Names as people type them: any case, with spaces, hyphens or underscores.

use crate::{Cause, Error, Result, text};

/// Lists longer than this are not spelt out in an error.
const MAX_LISTED: usize = 16;

/// The form in which names are compared: lower case, without spaces, hyphens or underscores.
pub fn normalize(name: &str) -> String {
    letters(name).collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    // Pasted text has long dashes and curly apostrophes.
    let is_dash = |c| matches!(c, '-' | '_' | '\u{2010}'..='\u{2015}' | '\u{2212}');
    let kept = name.chars().filter(move |&c| !c.is_whitespace() && !is_dash(c));
    kept.map(|c| if c == '’' { '\'' } else { c }).flat_map(char::to_lowercase)
}

/// Whether two spellings are one name.
pub fn same(a: &str, b: &str) -> bool {
    a == b || letters(a).eq(letters(b))
}

/// The choice that `typed` most likely meant, if any is close.
pub fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = normalize(typed);
    let length = typed.chars().count();
    let allowed = (length / 3).clamp(1, 3);
    let distance = |choice: &str| {
        let choice = normalize(choice);
        if length >= 3 && choice.contains(&typed) {
            return Some(allowed);
        }
        // The length test keeps a huge input from costing quadratic time.
        (choice.chars().count().abs_diff(length) <= allowed)
            .then(|| strsim::osa_distance(&typed, &choice))
            .filter(|&distance| distance <= allowed && distance < length)
    };
    let scored = choices.into_iter().filter_map(|choice| Some((distance(choice)?, choice)));
    scored.min_by_key(|&(distance, _)| distance).map(|(_, choice)| choice)
}

/// The error for a `what` (such as "monster") that is none of `choices`.
pub fn unknown<'a>(what: &str, typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Error {
    let choices: Vec<&str> = choices.into_iter().collect();
    let error = Error::new(format!("unknown {what} {}", text::quote(typed)));
    let error = error.with_cause(Cause::UnknownName);
    match suggest(typed, choices.iter().copied()) {
        Some(choice) => error.with_suggestions([choice]),
        None if (1..=MAX_LISTED).contains(&choices.len()) => {
            error.with_help(format!("use one of: {}", choices.join(", ")))
        }
        None => error,
    }
}

/// The value whose name was typed.
///
/// ```
/// use luckwright_core::names::lookup;
///
/// let relics = [("Gale Hairpin", 226), ("Back Guard", 225)];
/// assert_eq!(lookup("relic", "back_guard", relics), Ok(225));
/// let error = lookup("relic", "gale hairpen", relics).unwrap_err();
/// assert_eq!(error.help(), Some("did you mean `Gale Hairpin`?"));
/// ```
///
/// # Errors
/// If no choice has that name.
pub fn lookup<'a, T>(
    what: &str,
    typed: &str,
    choices: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T> {
    let wanted = normalize(typed);
    let mut names = Vec::new();
    for (name, value) in choices {
        if letters(name).eq(wanted.chars()) {
            return Ok(value);
        }
        names.push(name);
    }
    Err(unknown(what, typed, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_misses() {
        let keys = ["speed", "slot", "battle_speed"];
        assert_eq!(suggest("sped", keys), Some("speed"));
        assert_eq!(suggest("solt", keys), Some("slot"));
        assert_eq!(suggest("battle", keys), Some("battle_speed"));
        assert_eq!(suggest("vigor", keys), None);
        assert_eq!(suggest("q", ["x", "y"]), None);
    }

    #[test]
    fn a_pasted_name_is_the_typed_one() {
        assert!(same("Were–Rat", "were-rat") && same("Dragon’s Neck", "dragon's neck"));
    }

    #[test]
    fn a_far_miss_lists_the_choices() {
        let error = lookup("type", "ambush", [("front", 0), ("back", 1)]).unwrap_err();
        assert_eq!(error.to_string(), "unknown type `ambush`; use one of: front, back");
    }
}
