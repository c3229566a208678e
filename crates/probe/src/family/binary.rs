//! Generators that are linear over GF(2), with an optional constant: LFSRs and xorshifts.

use super::bytes::{byte_orders, bytes, define, number, pack, unpack};
use super::description::FamilyKind;
use super::lab::Lab;
use super::matrix::BitMatrix;
use super::order::{Formula, Named, Step, Wording, period_dividing};
use super::shifts;
use crate::census::PackedStep;

const MAX_BYTES: usize = 16;

#[derive(Clone)]
pub(super) struct Binary {
    matrix: BitMatrix,
    constant: u128,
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

impl Step for Binary {
    fn apply(&self, state: &[u8]) -> Vec<u8> {
        bytes(self.matrix.apply(number(state)) ^ self.constant, state.len())
    }

    /// Each byte's share of the next state comes from a table.
    fn packed(&self) -> Option<PackedStep> {
        let shares = |byte| {
            std::array::from_fn(|value| self.matrix.apply((value as u128) << (8 * byte)) as u32)
        };
        let [low, middle, high]: [[u32; 256]; 3] = [0, 1, 2].map(shares);
        let constant = self.constant as u32;
        Some(Box::new(move |state| {
            let [first, second, third, _] = state.to_le_bytes().map(usize::from);
            low[first] ^ middle[second] ^ high[third] ^ constant
        }))
    }
}

impl Formula for Binary {
    fn then(&self, next: &Self) -> Self {
        let constant = next.matrix.apply(self.constant) ^ next.constant;
        Self { matrix: self.matrix.then(&next.matrix), constant }
    }

    fn period(&self, state: &[u8]) -> Option<u128> {
        period_dividing(self.matrix.period_multiple(), self, state)
    }
}

impl Named for Binary {
    const KIND: FamilyKind = FamilyKind::Gf2Linear;

    fn describe(&self, addresses: &[u32]) -> Wording {
        let orders = byte_orders(addresses.len());
        let forms = || orders.iter().map(|positions| (positions, self.reordered(positions)));
        let named = forms().find_map(|(positions, rule)| {
            let (name, line) = shifts::named(&rule.matrix)?;
            Some((positions, Some(name), vec![line], rule.constant))
        });
        let plain = || {
            let all = forms().map(|(positions, rule)| {
                (positions, None, shifts::plain(&rule.matrix), rule.constant)
            });
            all.min_by_key(|(_, _, lines, _)| lines.len())
        };
        let Some((positions, name, lines, constant)) = named.or_else(plain) else {
            return Wording::default();
        };
        let number: Vec<u32> = positions.iter().map(|&position| addresses[position]).collect();
        let mut text = [vec![define("x", &number)], lines].concat();
        text.extend((constant != 0).then(|| format!("then x' ^= {constant:#X}")));
        Wording { name, lines: text, number: Some(number) }
    }
}
