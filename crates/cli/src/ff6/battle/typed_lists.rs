//! Lists of fighters and of battle types, as people type them or paste them from a forum.

use luckwright_core::{Error, Result, number, text};
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::battle::{BattleType, MONSTER_SLOTS};

use crate::args;
use crate::list::List;

const FORM: &str = "write each as 33, Terra:33 or Terra:33@0, with commas between; \
                    `3x Were-Rat:30` stands for three";
const SEPARATORS: [char; 7] = [',', ';', '\n', '|', '/', '&', '+'];

/// One fighter: `[NAME:]SPEED[@SLOT]`.
#[derive(Clone)]
pub(super) struct Fighter {
    pub(super) name: Option<String>,
    pub(super) speed: u8,
    pub(super) slot: Option<u8>,
}

/// Each fighter with its slot, which by default follows the one before.
pub(super) fn in_slots(fighters: Vec<Fighter>) -> impl Iterator<Item = (u8, Fighter)> {
    fighters.into_iter().scan(0, |next: &mut u8, fighter| {
        let slot = fighter.slot.unwrap_or(*next);
        *next = slot.saturating_add(1);
        Some((slot, fighter))
    })
}

pub(super) fn battle_types(typed: &str) -> Result<List<BattleType>> {
    let parts = parts(typed);
    let words = parts.iter().flatten().filter(|word| !word.eq_ignore_ascii_case("or"));
    List::new(words.map(|word| args::value(word)).collect::<Result<_>>()?)
}

pub(crate) fn numbers(typed: &str) -> Result<List<u8>> {
    List::new(parts(typed).iter().flatten().map(|word| number::parse(word)).collect::<Result<_>>()?)
}

pub(super) fn fighters(typed: &str) -> Result<List<Fighter>> {
    let parts = parts(typed).into_iter().map(|words| fighters_in(&words));
    let all = parts.collect::<Result<Vec<_>>>().map_err(|error| match error.help() {
        Some(_) => error,
        None => error.with_help(FORM),
    })?;
    List::new(all.concat())
}

/// Monsters by name or number, with `2x Guard` written out as two.
pub(crate) fn monster_names(typed: &str) -> Result<List<Pick>> {
    let mut monsters = Vec::new();
    for words in parts(typed) {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words[..] {
            [] => {}
            // `0x12` is a number, and no count.
            [word] if number::parse::<u16>(word).is_ok() => monsters.push(word.into()),
            _ => {
                let (count, name) = count_and_name(&words)?;
                let name = name.ok_or_else(|| Error::new("a count has no monster beside it"))?;
                monsters.extend(vec![Pick::from(name.as_str()); checked_count(count)?]);
            }
        }
    }
    List::new(monsters)
}

/// The words between each two separators, with `Terra : 33` and `3 x` closed up.
fn parts(typed: &str) -> Vec<Vec<String>> {
    let plain = text::as_typed(&typed.replace(['×', '*'], " x ")).replace('=', ":");
    let plain = plain.replace(['"', '`', '(', ')', '[', ']'], " ");
    let mut parts = Vec::new();
    for part in plain.trim_end().trim_end_matches('.').split(SEPARATORS) {
        let words = part.split_whitespace().map(|word| word.trim_matches('\''));
        let words: Vec<&str> = words.filter(|word| !["", "-"].contains(word)).collect();
        parts.extend(words.split(|word| word.eq_ignore_ascii_case("and")).map(closed_up));
    }
    parts
}

fn closed_up(words: &[&str]) -> Vec<String> {
    let is_times = |word: &str| word.eq_ignore_ascii_case("x");
    let starts_with_digit = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let mut closed: Vec<String> = Vec::new();
    for (position, word) in words.iter().enumerate() {
        let is_before_number = words.get(position + 1).is_some_and(|next| starts_with_digit(next));
        let belongs = |last: &&mut String| {
            last.ends_with([':', '@'])
                || word.starts_with([':', '@'])
                || (is_times(last) && starts_with_digit(word))
                || (is_times(word) && !is_before_number && last.parse::<u8>().is_ok())
        };
        match closed.last_mut().filter(belongs) {
            Some(last) => last.push_str(word),
            None => closed.push((*word).to_owned()),
        }
    }
    closed
}

/// The fighters of words that have no comma between them. A speed ends each.
fn fighters_in(words: &[String]) -> Result<Vec<Fighter>> {
    let whole = || text::quote(&words.join(" "));
    let mut fighters: Vec<Fighter> = Vec::new();
    let mut name: Vec<&str> = Vec::new();
    for word in words {
        let (last_word, speed) = match word.split_once(':') {
            Some((last_word, speed)) => (last_word, speed),
            None if speed_and_slot(word).is_ok() || is_digits(word) => ("", word.as_str()),
            None => {
                match (count_in(word), fighters.last()) {
                    (Some((count, "")), Some(last)) if name.is_empty() && !starts_count(word) => {
                        fighters.extend(copies(last, count)?.into_iter().skip(1));
                    }
                    _ => name.push(word),
                }
                continue;
            }
        };
        name.push(last_word);
        let (count, name) = count_and_name(&std::mem::take(&mut name))?;
        let (speed, slot) = speed_and_slot(speed).map_err(|error| error.with_help(FORM))?;
        fighters.extend(copies(&Fighter { name, speed, slot }, count)?);
    }
    if !name.is_empty() {
        let error = Error::new(format!("{} has no speed", text::quote(&name.join(" "))));
        return Err(error.with_help(format!("{FORM}. With a ROM, --formation takes names alone")));
    }
    // `3 Guard:30` may mean three Guards, or a Guard beside someone of speed 3.
    if fighters.iter().any(|one| one.name.is_some())
        && fighters.iter().any(|one| one.name.is_none())
    {
        return Err(Error::new(format!("in {}, a number may be a speed or a count", whole())));
    }
    Ok(fighters)
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn speed_and_slot(word: &str) -> Result<(u8, Option<u8>)> {
    match word.split_once('@') {
        Some((speed, slot)) => Ok((number::parse(speed)?, Some(number::parse(slot)?))),
        None => Ok((number::parse(word)?, None)),
    }
}

fn starts_count(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// The count in `3x`, `x3`, `3xGuard` or `Guardx3`, and the rest of the word.
fn count_in(word: &str) -> Option<(usize, &str)> {
    let before = word.split_once(['x', 'X']).filter(|(count, _)| is_digits(count));
    let after = word.rsplit_once(['x', 'X']).map(|(rest, count)| (count, rest));
    let (count, rest) = before.or(after.filter(|(count, _)| is_digits(count)))?;
    Some((count.parse().unwrap_or(usize::MAX), rest))
}

fn count_and_name(words: &[&str]) -> Result<(usize, Option<String>)> {
    let counts: Vec<usize> = words.iter().filter_map(|word| Some(count_in(word)?.0)).collect();
    if counts.len() > 1 {
        return Err(Error::new(format!("{} has two counts", text::quote(words.join(" ").trim()))));
    }
    let rest = words.iter().map(|word| count_in(word).map_or(*word, |(_, rest)| rest));
    let name = rest.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    Ok((counts.first().copied().unwrap_or(1), (!name.is_empty()).then_some(name)))
}

/// So many of one fighter, in slots that follow its own.
fn copies(first: &Fighter, count: usize) -> Result<Vec<Fighter>> {
    let mut copies = vec![Fighter { slot: None, ..first.clone() }; checked_count(count)?];
    copies[0].slot = first.slot;
    Ok(copies)
}

fn checked_count(count: usize) -> Result<usize> {
    match count {
        1..=MONSTER_SLOTS => Ok(count),
        _ => Err(Error::new(format!("a count must be 1 to {MONSTER_SLOTS}"))),
    }
}
