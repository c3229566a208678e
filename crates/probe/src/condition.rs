//! Tests on one output, as people type them.

use std::str::FromStr;

use luckwright_core::{Error, Result, number, text};

const COMPARISONS: [&str; 7] = ["<=", ">=", "!=", "==", "<", ">", "="];

/// A test on one value: `37`, `10..19`, `<16`, `!=0`, `any`, or one of these after a remainder or
/// a mask, as in `%100<25` and `&1=0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    reduce: Reduce,
    first: i32,
    last: i32,
    inside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reduce {
    Mask(u16),
    Remainder(u16),
}

impl Condition {
    /// Whether `value` passes.
    pub fn accepts(self, value: u16) -> bool {
        let value = match self.reduce {
            Reduce::Mask(mask) => value & mask,
            Reduce::Remainder(divisor) => value % divisor,
        };
        (self.first..=self.last).contains(&value.into()) == self.inside
    }

    fn parse(typed: &str) -> Result<Self> {
        let (left, test) = typed.split_at(typed.find(['<', '>', '=', '!']).unwrap_or(0));
        let reduce = match (left.strip_prefix('%'), left.strip_prefix('&')) {
            (Some(divisor), _) => {
                Reduce::Remainder(number::within(number::parse(divisor)?, 1..=0xFFFF)?)
            }
            (_, Some(mask)) => Reduce::Mask(number::parse(mask)?),
            _ if left.is_empty() => Reduce::Mask(0xFFFF),
            _ => return Err(Error::new("only a remainder or a mask may precede the comparison")),
        };
        let sign = COMPARISONS.into_iter().find(|sign| test.starts_with(sign)).unwrap_or("");
        let operand = &test[sign.len()..];
        let value = |typed| number::parse::<u16>(typed).map(i32::from);
        let (first, last) = match (sign, operand.split_once("..")) {
            ("", _) if operand == "*" || operand.eq_ignore_ascii_case("any") => (0, 0xFFFF),
            ("<", _) => (0, value(operand)? - 1),
            ("<=", _) => (0, value(operand)?),
            (">", _) => (value(operand)? + 1, 0xFFFF),
            (">=", _) => (value(operand)?, 0xFFFF),
            (_, Some((first, last))) => {
                (value(first)?, number::within(value(last)?, value(first)?..=0xFFFF)?)
            }
            (_, None) => (value(operand)?, value(operand)?),
        };
        Ok(Self { reduce, first, last, inside: sign != "!=" })
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::parse(typed.trim()).map_err(|error| {
            Error::new(format!("{} is no condition: {}", text::quote(typed), error.message()))
                .with_help("write it as 37, 10..19, <16, >=200, !=0, %100<25, &1=0 or any")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_accepts_the_bytes_that_it_says() {
        let counts = [
            ("37", 1),
            ("=$25", 1),
            ("10..19", 10),
            ("!=10..19", 246),
            ("<0", 0),
            ("< 16", 16),
            ("<=16", 17),
            (">200", 55),
            (">=200", 56),
            ("%100<25", 75),
            ("& 0x03 == 0", 64),
            ("ANY", 256),
        ];
        for (typed, count) in counts {
            let condition: Condition = typed.parse().unwrap();
            assert_eq!((0..256).filter(|&byte| condition.accepts(byte)).count(), count, "{typed}");
        }
    }

    #[test]
    fn refuses_what_is_no_condition() {
        for typed in ["", "<", "%0=1", "%5", "9..1", "x<3", "70000", "<1..2", "!5", "é=é"] {
            assert!(typed.parse::<Condition>().is_err(), "{typed}");
        }
    }
}
