//! The period of a formula, without running through it.
//!
//! Each family knows a number that all its periods divide. Leaping ahead by repeated squaring
//! then shows how much of each prime in that number the period really needs.

use std::collections::BTreeMap;

use super::description::FamilyKind;
use crate::census::PackedStep;

/// Primes and their exponents.
pub(super) type Factors = BTreeMap<u128, u32>;

/// A rule for the next state.
pub(super) trait Step {
    fn apply(&self, state: &[u8]) -> Vec<u8>;

    /// Brings a state into the range for which the rule speaks.
    fn admit(&self, state: &[u8]) -> Vec<u8> {
        state.to_vec()
    }

    /// For a state of three bytes: a much faster twin of `apply`, if it has one.
    fn packed(&self) -> Option<PackedStep> {
        None
    }
}

/// A step from a family that is closed under composition.
pub(super) trait Formula: Step + Clone + 'static {
    /// This rule and then `next`, as one rule.
    fn then(&self, next: &Self) -> Self;

    /// The period of `state`, if it lies on a cycle and that fits 128 bits.
    fn period(&self, state: &[u8]) -> Option<u128>;

    /// The rule applied `times` times. 0 gives the rule itself, which serves for a period of 1.
    fn power(&self, times: u128) -> Self {
        (0..times.max(1).ilog2()).rev().fold(self.clone(), |power, bit| {
            let squared = power.then(&power);
            if times >> bit & 1 == 1 { squared.then(self) } else { squared }
        })
    }
}

/// A formula that people know by name.
pub(super) trait Named: Formula {
    const KIND: FamilyKind;

    /// The formula in words, given the state bytes' addresses.
    fn describe(&self, addresses: &[u32]) -> Wording;
}

#[derive(Default)]
pub(super) struct Wording {
    /// What it is called, where it has a name of its own within its family.
    pub name: Option<&'static str>,
    pub lines: Vec<String>,
    /// If it treats the bytes as one number `x`: their addresses, from the lowest byte up.
    pub number: Option<Vec<u32>>,
}

/// The period of `state`, given a `multiple` of every period.
pub(super) fn period_dividing<F: Formula>(
    multiple: Factors,
    rule: &F,
    state: &[u8],
) -> Option<u128> {
    order(rule, &Vec::from_iter(multiple), state)
}

/// The part of the period that is made of `factors`, for a rule already raised to all the others.
fn order<F: Formula>(rule: &F, factors: &[(u128, u32)], state: &[u8]) -> Option<u128> {
    if rule.apply(state) == state {
        return Some(1);
    }
    match *factors {
        [] | [(_, 0)] => None,
        [(prime, exponent)] => {
            order(&rule.power(prime), &[(prime, exponent - 1)], state)?.checked_mul(prime)
        }
        _ => {
            let (low, high) = factors.split_at(factors.len() / 2);
            order(&raise(rule, high), low, state)?.checked_mul(order(
                &raise(rule, low),
                high,
                state,
            )?)
        }
    }
}

fn raise<F: Formula>(rule: &F, factors: &[(u128, u32)]) -> F {
    let primes = factors.iter().flat_map(|&(prime, exponent)| (0..exponent).map(move |_| prime));
    primes.fold(rule.clone(), |rule, prime| rule.power(prime))
}

pub(super) fn factorize(number: u128) -> Factors {
    if number < 2 {
        return Factors::new();
    }
    let twos = number.trailing_zeros();
    let mut factors = Factors::from_iter((twos > 0).then_some((2, twos)));
    if number >> twos > 1 {
        let odd = machine_factor::factorize_128(number >> twos);
        for (prime, power) in odd.factors.into_iter().zip(odd.powers).take(odd.len) {
            *factors.entry(prime).or_default() += u32::from(power);
        }
    }
    factors
}

/// The factors of 2^degree - 1. Those that it shares with smaller such numbers are taken out
/// first, since what remains is then always quick to split.
pub(super) fn factorize_mersenne(degree: usize) -> Factors {
    let mut rest = u128::MAX >> (128 - degree);
    let mut factors = Factors::new();
    let divisors = (2..degree).filter(|&divisor| degree.is_multiple_of(divisor));
    for prime in divisors.flat_map(|divisor| factorize_mersenne(divisor).into_keys()) {
        while rest.is_multiple_of(prime) {
            rest /= prime;
            *factors.entry(prime).or_default() += 1;
        }
    }
    factors.extend(factorize(rest));
    factors
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exponents of the Mersenne primes are well known (OEIS A000043).
    #[test]
    fn every_register_width_is_factorised() {
        let mut prime_exponents = Vec::new();
        for degree in 1..=128 {
            let factors = factorize_mersenne(degree);
            let product: u128 =
                factors.iter().map(|(prime, &exponent)| prime.pow(exponent)).product();
            assert_eq!(product, u128::MAX >> (128 - degree));
            if factors.values().sum::<u32>() == 1 {
                prime_exponents.push(degree);
            }
        }
        assert_eq!(prime_exponents, [2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127]);
    }
}
