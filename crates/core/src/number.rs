//! Whole numbers as people type them: `37`, `0x25` or `$25`.

use std::fmt::Display;
use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::{Cause, Error, Result, text};

/// A type of whole number that [`parse`] can give.
pub trait Whole: Integer + TryFrom<i128> + Display {
    /// Every value of the type.
    const RANGE: RangeInclusive<Self>;
}

macro_rules! whole {
    ($($type:ty)*) => {$(
        impl Whole for $type {
            const RANGE: RangeInclusive<Self> = <$type>::MIN..=<$type>::MAX;
        }
    )*};
}
whole!(u8 u16 u32 u64 usize i8 i16 i32 i64 i128);

/// Reads a decimal or hexadecimal number, with an optional sign, `_` between digits, and commas
/// between thousands.
///
/// ```
/// use luckwright_core::number::parse;
///
/// assert_eq!(parse::<u8>("$25"), Ok(37));
/// assert_eq!(parse::<u8>("300").unwrap_err().to_string(), "300 is out of range; use 0 to 255");
/// ```
///
/// # Errors
/// If it is no number, or does not fit `T`.
pub fn parse<T: Whole>(typed: &str) -> Result<T> {
    let plain = text::as_typed(typed);
    let trimmed = plain.trim();
    let (sign, body) = match trimmed.strip_prefix('-') {
        Some(body) => (-1, body),
        None => (1, trimmed.strip_prefix('+').unwrap_or(trimmed)),
    };
    let hex = ["0x", "0X", "$"].into_iter().find_map(|prefix| body.strip_prefix(prefix));
    let (digits, radix) = hex.map_or((body, 10), |digits| (digits, 16));
    let separators: &[char] = if radix == 10 && is_grouped(digits) { &[','] } else { &['_'] };
    let digits = digits.replace(separators, "");
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(Error::new(format!("{} is not a whole number", text::quote(typed)))
            .with_cause(Cause::WrongType)
            .with_help("write it as 37, 0x25 or $25"));
    }
    let value = i128::from_str_radix(&digits, radix)
        .map_err(|_| out_of_range(text::quote(typed), &T::RANGE))?;
    narrow(sign * value)
}

/// Whether any commas stand only between thousands, as in `1,500`.
fn is_grouped(digits: &str) -> bool {
    digits.split_once(',').is_some_and(|(first, rest)| {
        let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
        leads && rest.split(',').all(|group| group.len() == 3)
    })
}

/// Converts to a smaller type.
///
/// # Errors
/// If `value` does not fit `T`.
pub fn narrow<T: Whole>(value: i128) -> Result<T> {
    T::try_from(value).map_err(|_| out_of_range(value, &T::RANGE))
}

/// Passes `value` on if it lies in `range`.
///
/// # Errors
/// If it does not; the error states the range.
pub fn within<T: PartialOrd + Display>(value: T, range: RangeInclusive<T>) -> Result<T> {
    if range.contains(&value) { Ok(value) } else { Err(out_of_range(value, &range)) }
}

fn out_of_range<T: Display>(value: impl Display, range: &RangeInclusive<T>) -> Error {
    Error::new(format!("{value} is out of range")).with_cause(Cause::OutOfRange).with_help(format!(
        "use {} to {}",
        range.start(),
        range.end()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_gives_the_same_number() {
        for n in 0..=u16::MAX {
            for typed in [format!("{n}"), format!("0x{n:x}"), format!(" ${n:04X} ")] {
                assert_eq!(parse::<u16>(&typed), Ok(n));
            }
        }
        assert_eq!(parse::<i8>("-$10"), Ok(-16));
        assert_eq!(parse::<i32>("–1,500,000"), Ok(-1_500_000));
    }

    #[test]
    fn refuses_what_is_no_number() {
        for typed in [
            "",
            "$",
            "0x",
            "--1",
            "0x-1",
            "1.5",
            "1,5",
            "0,100",
            "1,",
            "ten",
            "256",
            "-1",
            &"9".repeat(50),
        ] {
            assert!(parse::<u8>(typed).is_err(), "{typed}");
        }
    }
}
