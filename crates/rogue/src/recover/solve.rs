//! From a title to its seeds, by solving for them.
//!
//! Within a block, each letter is a linear equation mod 64 in the row and the column, with three
//! or so right-hand sides for a consonant. Two independent letters leave about nine seeds to try.

use crate::rules::Title;
use crate::space::{self, Block, Layout, Marks, SIDE};

/// `s0 mod range` must be `value`, where `s0` is the corner's plus 4 x (row x `per_row` + column x
/// `per_column`).
#[derive(Clone, Copy)]
struct Equation {
    draw: usize,
    per_row: u8,
    per_column: u8,
    range: u8,
    value: u8,
}

impl Equation {
    /// An equation that every seed satisfies, to stand in for a letter where too few are
    /// independent.
    const fn free(per_row: u8, per_column: u8) -> Self {
        Self { draw: 0, per_row, per_column, range: 1, value: 0 }
    }

    /// What row x `per_row` + column x `per_column` may be, mod 64.
    fn right_sides(&self, block: &Block<'_>) -> impl Iterator<Item = u8> + Clone {
        let corner = block.corner(self.draw);
        let gap = move |byte: u8| byte.wrapping_sub(corner);
        // Ranges are odd, so every fourth byte with this value has the corner's low bits.
        let first = (0..4).map(|n| self.value + n * self.range).find(|&byte| gap(byte) % 4 == 0);
        let bytes = (first.unwrap_or_default()..=u8::MAX).step_by(4 * usize::from(self.range));
        bytes.map(move |byte| gap(byte) / 4)
    }

    fn holds(&self, block: &Block<'_>, row: u8, column: u8) -> bool {
        let moved =
            row.wrapping_mul(self.per_row).wrapping_add(column.wrapping_mul(self.per_column));
        block.corner(self.draw).wrapping_add(moved.wrapping_mul(4)) % self.range == self.value
    }
}

/// The equations that make one kind of scroll bear a title, in one layout.
pub(super) struct System {
    pair: (Equation, Equation),
    others: Vec<Equation>,
}

impl System {
    /// The letter at `open` may be any of its sort.
    pub(super) fn new(title: &Title, open: Option<usize>, layout: &Layout, kind: usize) -> Self {
        let letters = title.letter_draws().filter(|&(position, ..)| Some(position) != open);
        let letters = letters.map(|(position, range, value)| {
            let draw = usize::from(layout.sources[kind][position]);
            let (per_row, per_column) = space::slopes(draw);
            Equation { draw, per_row, per_column, range, value }
        });
        let mut others: Vec<Equation> = letters.collect();
        others.sort_by_key(|equation| std::cmp::Reverse(equation.range));
        let mut take = |wanted: &dyn Fn(&Equation) -> bool| {
            others.iter().position(wanted).map(|at| others.remove(at))
        };
        let first = take(&|one| (one.per_row | one.per_column) % 2 == 1);
        let first = first.unwrap_or(Equation::free(1, 0));
        let by_column = first.per_row % 2;
        let second = take(&|one| determinant(&first, one) % 2 == 1);
        Self { pair: (first, second.unwrap_or(Equation::free(1 - by_column, by_column))), others }
    }

    /// Marks the block's seeds that satisfy every equation.
    pub(super) fn solve(&self, block: &Block<'_>, marks: &mut Marks) {
        let (a, b) = &self.pair;
        // An odd number is its own inverse mod 8, and one step of Newton's method makes that 64.
        let odd = determinant(a, b);
        let inverse = odd.wrapping_mul(2u8.wrapping_sub(odd.wrapping_mul(odd)));
        let divided = |numerator: u8| numerator.wrapping_mul(inverse) % SIDE as u8;
        let right_sides = b.right_sides(block);
        for x in a.right_sides(block) {
            for y in right_sides.clone() {
                let row = divided(cross(x, a.per_column, y, b.per_column));
                let column = divided(cross(a.per_row, x, b.per_row, y));
                if self.others.iter().all(|equation| equation.holds(block, row, column)) {
                    marks[usize::from(row)] |= 1 << column;
                }
            }
        }
    }
}

fn determinant(a: &Equation, b: &Equation) -> u8 {
    cross(a.per_row, a.per_column, b.per_row, b.per_column)
}

fn cross(a: u8, b: u8, c: u8, d: u8) -> u8 {
    a.wrapping_mul(d).wrapping_sub(b.wrapping_mul(c))
}
