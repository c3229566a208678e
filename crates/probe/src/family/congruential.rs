//! Linear congruential generators: `x' = (a * x + c) mod m`.

use num_integer::Integer;

use super::bytes::{byte_orders, define, pack, unpack};
use super::description::FamilyKind;
use super::lab::{Lab, Sample};
use super::order::{Factors, Formula, Named, Step, Wording, factorize, period_dividing};
use crate::census::PackedStep;

/// So that a product fits 128 bits.
pub(super) const MAX_BYTES: usize = 8;

#[derive(Clone)]
pub(super) struct Congruential {
    /// Where in the state the bytes of `x` lie, lowest first.
    positions: Vec<usize>,
    multiplier: u128,
    increment: u128,
    modulus: u128,
}

impl Congruential {
    /// A formula for each likely byte order and modulus.
    pub(super) fn fit(lab: &mut Lab, samples: &[Sample]) -> Vec<Self> {
        let mut formulas = Vec::new();
        if lab.width() > MAX_BYTES {
            return formulas;
        }
        let orbit: Vec<Vec<u8>> =
            samples.iter().map(|sample| lab.live_part(&sample.before)).collect();
        for positions in byte_orders(lab.width()) {
            let orbit: Vec<u128> = orbit.iter().map(|state| pack(&positions, state)).collect();
            let whole = 1 << (8 * lab.width());
            let masked = (orbit.iter().max().unwrap_or(&0) + 1).next_power_of_two();
            let mut moduli = vec![whole, masked, modulus_of(&orbit)];
            moduli.dedup();
            moduli.retain(|modulus| (2..=whole).contains(modulus));
            formulas.extend(
                moduli.into_iter().filter_map(|modulus| Self::fit_to(lab, &positions, modulus)),
            );
        }
        formulas
    }

    /// Two neighbouring states give the multiplier. They are random, to avoid a guarded zero.
    fn fit_to(lab: &mut Lab, positions: &[usize], modulus: u128) -> Option<Self> {
        let x = pack(positions, &lab.random_bytes(positions.len())) % (modulus - 1);
        let mut next = |x| Some(pack(positions, &lab.next(&unpack(positions, x))?) % modulus);
        let (first, second) = (next(x)?, next(x + 1)?);
        let multiplier = (second + modulus - first) % modulus;
        let increment = (first + modulus - multiplier * x % modulus) % modulus;
        Some(Self { positions: positions.to_vec(), multiplier, increment, modulus })
    }

    /// With the largest modulus that its bytes hold.
    pub(super) fn whole(positions: Vec<usize>, multiplier: u128, increment: u128) -> Self {
        Self { modulus: 1 << (8 * positions.len()), positions, multiplier, increment }
    }

    /// The formula as text, and the addresses of `x` from its lowest byte up.
    pub(super) fn lines(&self, addresses: &[u32]) -> (Vec<String>, Vec<u32>) {
        let number: Vec<u32> = self.positions.iter().map(|&position| addresses[position]).collect();
        let product =
            if self.multiplier == 1 { "x".to_owned() } else { format!("{} * x", self.multiplier) };
        let sum =
            if self.increment == 0 { product } else { format!("({product} + {})", self.increment) };
        let modulus = match self.modulus {
            modulus if modulus.is_power_of_two() => format!("2^{}", modulus.ilog2()),
            modulus => modulus.to_string(),
        };
        (vec![define("x", &number), format!("x' = {sum} mod {modulus}")], number)
    }

    fn step(&self, x: u128) -> u128 {
        (self.multiplier * x + self.increment) % self.modulus
    }
}

/// Successive differences d0, d1, d2 are in geometric progression mod m, so m divides every
/// d0 * d2 - d1 * d1.
fn modulus_of(orbit: &[u128]) -> u128 {
    let differences: Vec<i128> = orbit.windows(2).map(|x| x[1] as i128 - x[0] as i128).collect();
    let multiples = differences
        .windows(3)
        .filter_map(|d| Some(d[0].checked_mul(d[2])?.abs_diff(d[1].checked_mul(d[1])?)));
    multiples.fold(0, |divisor, multiple| divisor.gcd(&multiple))
}

impl Step for Congruential {
    fn apply(&self, state: &[u8]) -> Vec<u8> {
        unpack(&self.positions, self.step(pack(&self.positions, state)))
    }

    fn admit(&self, state: &[u8]) -> Vec<u8> {
        unpack(&self.positions, pack(&self.positions, state) % self.modulus)
    }

    fn packed(&self) -> Option<PackedStep> {
        let shifts = <[usize; 3]>::try_from(&self.positions[..]).ok()?.map(|position| 8 * position);
        let (multiplier, increment) = (self.multiplier as u32, self.increment as u32);
        let step = move |state: u32| {
            let x = shifts.iter().rfold(0, |x: u32, shift| x << 8 | state >> shift & 0xFF);
            let next = x.wrapping_mul(multiplier).wrapping_add(increment).to_le_bytes();
            shifts.iter().zip(next).map(|(shift, byte)| u32::from(byte) << shift).sum()
        };
        (self.modulus == 1 << 24).then(|| Box::new(step) as PackedStep)
    }
}

impl Formula for Congruential {
    fn then(&self, next: &Self) -> Self {
        let multiplier = self.multiplier * next.multiplier % self.modulus;
        Self { multiplier, increment: next.step(self.increment), ..self.clone() }
    }

    /// Mod a prime power p^e, every period divides p^e * (p - 1).
    fn period(&self, state: &[u8]) -> Option<u128> {
        let mut multiple = Factors::new();
        for (prime, exponent) in factorize(self.modulus) {
            for (prime, exponent) in factorize(prime - 1).into_iter().chain([(prime, exponent)]) {
                *multiple.entry(prime).or_default() += exponent;
            }
        }
        period_dividing(multiple, self, state)
    }
}

impl Named for Congruential {
    const KIND: FamilyKind = FamilyKind::LinearCongruential;

    fn describe(&self, addresses: &[u32]) -> Wording {
        let (lines, number) = self.lines(addresses);
        Wording { name: (self.multiplier == 1).then_some("counter"), lines, number: Some(number) }
    }
}
