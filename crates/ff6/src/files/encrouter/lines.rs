//! The lines of an encrouter file, each read on its own.

use luckwright_core::{Error, Result, text};

use crate::files::rom::{FORMATIONS, MONSTERS};

/// `rd` numbers the event packs from here.
const FIRST_EVENT_PACK: u32 = 0x100;
const MAX_STEPS: i64 = 1_000_000;
/// It makes a `battle_percent` just under that key's limit.
const MAX_WEIGHT: f64 = 660.0;
const KEYWORDS: &str = "ev, rd, vl, lete, reset, fc, wt or re";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// `same_zone` is the `!` of other terrain in one zone.
    Walk {
        pack: u8,
        increment: u32,
        same_zone: bool,
        steps: u32,
    },
    Formation(u16),
    EventPack(u8),
    Veldt {
        monster: Option<u16>,
        steps: u32,
    },
    Lete,
    Reset,
    ForceBattle,
    BattlePercent(u32),
    Experience(u32),
    Battles(u32),
}

impl Line {
    /// Reads a line that is neither blank nor a comment.
    pub(super) fn parse(line: &str) -> Result<Self> {
        let plain = text::as_typed(line).to_lowercase();
        let words: Vec<&str> =
            plain.split('#').next().unwrap_or_default().split_whitespace().collect();
        let [first, second, third] = words[..] else {
            return Err(Error::new(format!("a line has three words, not {}", words.len()))
                .with_help("write it as `39 40 29`, and begin a comment with #"));
        };
        Ok(match first {
            "ev" => Self::Formation(hex("formation", third, 0, u32::from(FORMATIONS) - 1)? as u16),
            "rd" => {
                let pack = hex("event pack", third, FIRST_EVENT_PACK, FIRST_EVENT_PACK + 255)?;
                Self::EventPack((pack - FIRST_EVENT_PACK) as u8)
            }
            "vl" => {
                let monster =
                    digits(second).map(|_| hex("monster", second, 0, u32::from(MONSTERS) - 1));
                Self::Veldt {
                    monster: monster.transpose()?.map(|id| id as u16),
                    steps: steps(third)?,
                }
            }
            "lete" => Self::Lete,
            "reset" => Self::Reset,
            "fc" => Self::ForceBattle,
            "wt" => Self::BattlePercent(battle_percent(third)?),
            "re" if second == "xp" => Self::Experience(decimal(third)?),
            "re" if second == "num_encounters" => Self::Battles(decimal(third)?),
            "re" => {
                return Err(Error::new(format!("{} cannot be required", text::quote(second)))
                    .with_help("use `re xp` or `re num_encounters`"));
            }
            _ if digits(first).is_none() => {
                return Err(Error::new(format!("{} begins no kind of line", text::quote(first)))
                    .with_help(format!("begin with a pack in hexadecimal, or with {KEYWORDS}")));
            }
            _ => Self::Walk {
                pack: hex("pack", first, 0, 255)? as u8,
                increment: hex("rate", second.trim_end_matches('!'), 0, u32::MAX)?,
                same_zone: second.ends_with('!'),
                steps: steps(third)?,
            },
        })
    }
}

/// The digits of a hexadecimal number, if the word is one.
fn digits(word: &str) -> Option<&str> {
    let digits = word.strip_prefix("0x").or(word.strip_prefix('$')).unwrap_or(word);
    (!digits.is_empty() && digits.chars().all(|c| c.is_ascii_hexdigit())).then_some(digits)
}

fn hex(what: &str, word: &str, least: u32, most: u32) -> Result<u32> {
    let number = digits(word).and_then(|digits| u32::from_str_radix(digits, 16).ok());
    number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        let range =
            if most == u32::MAX { String::new() } else { format!(" from {least:x} to {most:x}") };
        Error::new(format!("{} is no {what}", text::quote(word)))
            .with_help(format!("give a hexadecimal number{range}"))
    })
}

fn decimal(word: &str) -> Result<u32> {
    word.parse().map_err(|_| {
        Error::new(format!("{} is no count", text::quote(word)))
            .with_help("give a whole decimal number")
    })
}

/// `34`, or a difference such as `40-6`.
fn steps(word: &str) -> Result<u32> {
    let parts: Option<Vec<u32>> = word.split('-').map(|part| part.parse().ok()).collect();
    let steps =
        parts.and_then(|parts| parts.into_iter().map(i64::from).reduce(|left, less| left - less));
    steps.filter(|steps| (0..=MAX_STEPS).contains(steps)).map(|steps| steps as u32).ok_or_else(
        || {
            Error::new(format!("{} is no number of steps", text::quote(word))).with_help(format!(
                "give 0 to {MAX_STEPS} in decimal, or a difference such as 40-6"
            ))
        },
    )
}

/// A weight scales only a small part of what encrouter charges for a battle: 15%.
fn battle_percent(word: &str) -> Result<u32> {
    let quotient =
        |(top, bottom): (&str, &str)| Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?);
    let weight = word.split_once('/').map_or_else(|| word.parse().ok(), quotient);
    match weight {
        // The 1e-9 keeps an exact half from falling short in binary.
        Some(weight @ 0.0..=MAX_WEIGHT) => Ok((85.0 + 15.0 * weight + 1e-9).round() as u32),
        Some(..0.0) => {
            Err(Error::new("a negative weight seeks battles out, which a cost cannot do")
                .with_help("make it 0 or more, and then give the imported leg a `want`"))
        }
        _ => Err(Error::new(format!("{} is no weight", text::quote(word)))
            .with_help(format!("give a number from 0 to {MAX_WEIGHT}, such as 0.5"))),
    }
}
