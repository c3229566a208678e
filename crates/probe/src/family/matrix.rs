//! Matrices over GF(2).

use super::order::{Factors, factorize_mersenne};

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

    pub(super) fn then(&self, next: &Self) -> Self {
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
