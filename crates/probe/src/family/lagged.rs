//! Lagged Fibonacci generators that keep their values in a ring. The state's layout hides the rule,
//! but the outputs show it: each is the sum or difference of two earlier ones.

use std::collections::BTreeSet;

use super::description::{Family, FamilyKind};

const MAX_LAG: usize = 256;
/// With fewer different outputs, some pair of lags fits by chance.
const MIN_VALUES: usize = 32;
const MIN_CHECKED: usize = 128;

/// `x[n] = x[n - first] + sign * x[n - second]`, give or take a carry.
struct Rule {
    first: usize,
    second: usize,
    sign: i32,
}

pub(super) fn recognise(outputs: &[u16]) -> Option<Family> {
    if BTreeSet::from_iter(outputs).len() < MIN_VALUES {
        return None;
    }
    let modulus = if outputs.iter().all(|&output| output <= 0xFF) { 1 << 8 } else { 1 << 16 };
    let longest = MAX_LAG.min(outputs.len().checked_sub(MIN_CHECKED)?);
    let lags = (2..=longest).flat_map(|long| (1..long).map(move |short| (short, long)));
    let mut rules =
        lags.flat_map(|(short, long)| {
            [(short, long, 1), (short, long, -1), (long, short, -1)]
                .map(|(first, second, sign)| Rule { first, second, sign })
        });
    rules.find_map(|rule| rule.describe(outputs, modulus))
}

impl Rule {
    /// Nothing unless the rule gives every output.
    fn describe(&self, outputs: &[u16], modulus: i32) -> Option<Family> {
        let Self { first, second, sign } = *self;
        let x = |n: usize| i32::from(outputs[n]);
        let sum = |n: usize| x(n - first) + sign * x(n - second);
        let carry = |n: usize| (sign * (x(n) - sum(n))).rem_euclid(modulus);
        let checked = first.max(second)..outputs.len();
        if !checked.clone().all(|n| carry(n) <= 1) {
            return None;
        }
        let overflowed = |n: usize| !(0..modulus).contains(&(sum(n) + sign * carry(n)));
        let (operator, word) = if sign > 0 { ('+', "carry") } else { ('-', "borrow") };
        let is_always = |value| checked.clone().all(|n| carry(n) == value);
        let is_chained = checked.clone().skip(1).all(|n| (carry(n) == 1) == overflowed(n - 1));
        let (term, meaning) = match () {
            () if is_always(0) => (String::new(), None),
            () if is_always(1) => (format!(" {operator} 1"), None),
            () if is_chained => {
                (format!(" {operator} c"), Some(format!("the {word} out of x[n - 1]")))
            }
            () => (format!(" {operator} c"), Some(format!("a {word}, 0 or 1, from another step"))),
        };
        let bits = modulus.ilog2();
        let mut formula = vec![
            "x[n] = the output of call n".to_owned(),
            format!("x[n] = (x[n - {first}] {operator} x[n - {second}]{term}) mod 2^{bits}"),
        ];
        formula.extend(meaning.iter().map(|meaning| format!("c = {meaning}")));
        let mut family = Family::new(FamilyKind::AdditiveFibonacci, formula, checked.len() as u64);
        if meaning.is_some() {
            family.name += &format!(" with {word}");
        }
        Some(family)
    }
}
