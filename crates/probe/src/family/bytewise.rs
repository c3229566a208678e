//! Generators that are affine over bytes: each new byte is a sum of multiples of the old ones and
//! a constant, mod 256. Rogue's is one, and so is a lagged Fibonacci that shifts its bytes along.

use super::bytes::name_bytes;
use super::description::FamilyKind;
use super::lab::Lab;
use super::matrix::BitMatrix;
use super::order::{Formula, Named, Step, Wording, period_dividing};
use crate::census::PackedStep;

const MAX_BYTES: usize = 64;

#[derive(Clone)]
pub(super) struct Bytewise {
    /// For each byte, what 1 more in it adds to the next state.
    columns: Vec<Vec<u8>>,
    constant: Vec<u8>,
}

fn minus(left: &[u8], right: &[u8]) -> Vec<u8> {
    left.iter().zip(right).map(|(left, right)| left.wrapping_sub(*right)).collect()
}

impl Bytewise {
    /// Adds 1 to each byte of a random state in turn.
    pub(super) fn fit(lab: &mut Lab) -> Option<Self> {
        let width = Some(lab.width()).filter(|&width| width <= MAX_BYTES)?;
        let base = lab.random_bytes(width);
        let image = lab.next(&base)?;
        let column = |index: usize| {
            let mut state = base.clone();
            state[index] = state[index].wrapping_add(1);
            Some(minus(&lab.next(&state)?, &image))
        };
        let linear = Self {
            columns: (0..width).map(column).collect::<Option<_>>()?,
            constant: vec![0; width],
        };
        Some(Self { constant: minus(&image, &linear.apply(&base)), ..linear })
    }

    /// `sum` plus the matrix times `state`.
    fn accumulate(&self, mut sum: Vec<u8>, state: &[u8]) -> Vec<u8> {
        for (column, &byte) in self.columns.iter().zip(state).filter(|&(_, &byte)| byte != 0) {
            for (sum, factor) in sum.iter_mut().zip(column) {
                *sum = sum.wrapping_add(factor.wrapping_mul(byte));
            }
        }
        sum
    }

    fn equation(&self, row: usize) -> String {
        let terms =
            self.columns.iter().enumerate().filter_map(|(index, column)| match column[row] {
                0 => None,
                1 => Some(format!("s{index}")),
                factor => Some(format!("{factor} * s{index}")),
            });
        let mut terms: Vec<String> = terms.collect();
        if self.constant[row] != 0 || terms.is_empty() {
            terms.push(self.constant[row].to_string());
        }
        format!("s{row}' = {}", terms.join(" + "))
    }
}

impl Step for Bytewise {
    fn apply(&self, state: &[u8]) -> Vec<u8> {
        self.accumulate(self.constant.clone(), state)
    }

    fn packed(&self) -> Option<PackedStep> {
        let Self { columns, constant } = self.clone();
        Some(Box::new(move |state| {
            let byte = |row: usize| {
                let terms = columns.iter().zip(state.to_le_bytes());
                terms.fold(constant[row], |sum, (column, old)| {
                    sum.wrapping_add(column[row].wrapping_mul(old))
                })
            };
            u32::from_le_bytes([byte(0), byte(1), byte(2), 0])
        }))
    }
}

impl Formula for Bytewise {
    fn then(&self, next: &Self) -> Self {
        let columns =
            self.columns.iter().map(|column| next.accumulate(vec![0; column.len()], column));
        Self { columns: columns.collect(), constant: next.apply(&self.constant) }
    }

    /// The lowest bits evolve alone, and each higher bit can only double their period.
    fn period(&self, state: &[u8]) -> Option<u128> {
        let low_bits = |column: &Vec<u8>| {
            column.iter().rfold(0, |bits, byte| bits << 1 | u128::from(byte & 1))
        };
        let low_bits = BitMatrix(self.columns.iter().map(low_bits).collect());
        period_dividing(low_bits.period_multiple(), self, state)
    }
}

impl Named for Bytewise {
    const KIND: FamilyKind = FamilyKind::ByteAffine;

    fn describe(&self, addresses: &[u32]) -> Wording {
        let equations = (0..addresses.len()).map(|row| self.equation(row));
        let lines = std::iter::once(name_bytes(addresses)).chain(equations).collect();
        Wording { lines, ..Wording::default() }
    }
}
