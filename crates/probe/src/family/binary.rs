//! Generators that are linear over GF(2), with an optional constant: LFSRs and xorshifts.

use super::lab::Lab;
use super::order::{Factors, Formula, factorize_mersenne};
use super::{FamilyKind, byte_orders, define, pack, shifts, unpack};

const MAX_BYTES: usize = 16;
/// Repeated factors, the constant and carries within bytes need no more twos than this.
const MAX_TWOS: u32 = 16;

/// A square matrix over GF(2): for each bit, the bits that it flips.
#[derive(Clone, PartialEq)]
pub(super) struct BitMatrix(pub Vec<u128>);

impl BitMatrix {
    pub(super) fn apply(&self, x: u128) -> u128 {
        let columns = self.0.iter().enumerate();
        columns.fold(0, |sum, (bit, column)| sum ^ column & (x >> bit & 1).wrapping_neg())
    }

    fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&column| next.apply(column)).collect())
    }

    /// The dimension of the space on which the two agree.
    fn agreement(&self, other: &Self) -> usize {
        let mut basis: Vec<u128> = Vec::new();
        for (mine, theirs) in self.0.iter().zip(&other.0) {
            let rest = basis.iter().fold(mine ^ theirs, |rest, vector| rest.min(rest ^ vector));
            basis.extend((rest != 0).then_some(rest));
        }
        self.0.len() - basis.len()
    }

    /// A multiple of every period. An irreducible factor of degree d in the characteristic
    /// polynomial brings a divisor of 2^d - 1. The matrix agrees with its 2^d-th power just where
    /// the factors' degrees divide d, which reveals the degrees without any factoring.
    pub(super) fn period_multiple(&self) -> Factors {
        let mut multiple = Factors::from([(2, MAX_TWOS)]);
        let mut power = self.clone();
        let mut dimensions = vec![0; self.0.len() + 1];
        for degree in 1..=self.0.len() {
            power = power.then(&power);
            let divisors = (1..degree).filter(|&divisor| degree.is_multiple_of(divisor));
            dimensions[degree] =
                power.agreement(self) - divisors.map(|divisor| dimensions[divisor]).sum::<usize>();
            if dimensions[degree] > 0 {
                for (prime, exponent) in factorize_mersenne(degree) {
                    let most = multiple.entry(prime).or_default();
                    *most = exponent.max(*most);
                }
            }
        }
        multiple
    }
}

#[derive(Clone)]
pub(super) struct Binary {
    matrix: BitMatrix,
    constant: u128,
}

fn number(state: &[u8]) -> u128 {
    state.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte))
}

fn bytes(number: u128, width: usize) -> Vec<u8> {
    number.to_le_bytes()[..width].to_vec()
}

impl Binary {
    /// Flips each bit of a random state in turn.
    pub(super) fn fit(lab: &mut Lab) -> Option<Self> {
        let width = Some(lab.width()).filter(|&width| width <= MAX_BYTES)?;
        let base = number(&lab.random_bytes(width));
        let mut next = |x| lab.next(&bytes(x, width)).map(|state| number(&state));
        let image = next(base)?;
        let columns = (0..8 * width).map(|bit| Some(next(base ^ 1 << bit)? ^ image));
        let matrix = BitMatrix(columns.collect::<Option<_>>()?);
        Some(Self { constant: image ^ matrix.apply(base), matrix })
    }

    /// The same rule for the number whose bytes lie at `positions`.
    fn reordered(&self, positions: &[usize]) -> Self {
        let reorder = |x| pack(positions, &bytes(x, positions.len()));
        let column = |bit| reorder(self.matrix.apply(number(&unpack(positions, 1_u128 << bit))));
        let matrix = BitMatrix((0..self.matrix.0.len()).map(column).collect());
        Self { matrix, constant: reorder(self.constant) }
    }
}

impl Formula for Binary {
    const KIND: FamilyKind = FamilyKind::Gf2Linear;

    fn apply(&self, state: &[u8]) -> Vec<u8> {
        bytes(self.matrix.apply(number(state)) ^ self.constant, state.len())
    }

    fn then(&self, next: &Self) -> Self {
        let constant = next.matrix.apply(self.constant) ^ next.constant;
        Self { matrix: self.matrix.then(&next.matrix), constant }
    }

    fn period_multiple(&self) -> Factors {
        self.matrix.period_multiple()
    }

    fn describe(&self, addresses: &[u32]) -> (Vec<String>, Option<Vec<u32>>) {
        let orders = byte_orders(addresses.len());
        let forms = || orders.iter().map(|positions| (positions, self.reordered(positions)));
        let named = forms().find_map(|(positions, rule)| {
            Some((positions, shifts::named(&rule.matrix)?, rule.constant))
        });
        let plain = || {
            let all = forms()
                .map(|(positions, rule)| (positions, shifts::plain(&rule.matrix), rule.constant));
            all.min_by_key(|(_, lines, _)| lines.len())
        };
        let Some((positions, lines, constant)) = named.or_else(plain) else {
            return (Vec::new(), None);
        };
        let number: Vec<u32> = positions.iter().map(|&position| addresses[position]).collect();
        let mut text = [vec![define("x", &number)], lines].concat();
        text.extend((constant != 0).then(|| format!("then x' ^= {constant:#X}")));
        (text, Some(number))
    }
}
