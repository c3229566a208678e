//! Costs of states, in rows.
//!
//! When battles fall does not depend on the pack counters. So states that differ only in those
//! share a [`Row`], which is walked once and holds a cost for each number of pack rolls made.

use std::ops::Range;

/// Frames. Signed, since every vector unit can compare those.
pub(super) type Cost = i32;
/// The cost of a state that cannot be reached. Twice this still fits a [`Cost`].
pub(super) const UNREACHED: Cost = 1_000_000_000;
/// A row is padded to a multiple of this many cells. Most are short, and would otherwise spend
/// their time in the tails of loops.
pub(super) const LANES: usize = 8;

pub(super) fn capped(cost: u64) -> Cost {
    cost.min(UNREACHED as u64) as Cost
}

#[inline(always)]
pub(super) fn plus(a: Cost, b: Cost) -> Cost {
    (a + b).min(UNREACHED)
}

/// A plain loop, since the closures of `map` and `from_fn` may not be inlined, and then run scalar.
#[inline(always)]
fn least_of(mut known: [Cost; LANES], offers: [Cost; LANES], extra: Cost) -> [Cost; LANES] {
    for lane in 0..LANES {
        known[lane] = known[lane].min(offers[lane] + extra);
    }
    known
}

pub(super) fn least(cells: &[Cost]) -> Cost {
    cells.iter().fold(UNREACHED, |least, &cost| least.min(cost))
}

/// What battles change, the pack counters aside. Aligned so that it is copied as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(8))]
pub(super) struct Key {
    pub(super) danger: u16,
    /// Random battles, counted no further than the route asks for.
    pub(super) battles: u16,
    pub(super) veldt_index: u8,
    /// This leg's `want` has not been met yet.
    pub(super) wanting: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) key: Key,
    /// The position in the pack cycle of its first cell. It runs on past the cycle's end.
    pub(super) first: u32,
    /// The cells that matter. Those of the padding are costs of real ways too, or unreached.
    len: u32,
    start: u32,
}

impl Row {
    #[inline(always)]
    fn cells(&self) -> Range<usize> {
        self.start as usize..self.start as usize + (self.len as usize).next_multiple_of(LANES)
    }
}

/// Rows, with all their cells in one allocation.
#[derive(Debug, Default)]
pub(super) struct Pool {
    rows: Vec<Row>,
    cells: Vec<[Cost; LANES]>,
    /// For a merge of several keys: each row, and which part it is of.
    order: Vec<(Row, usize)>,
}

/// Some rows of a pool.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows<'a> {
    rows: &'a [Row],
    cells: &'a [Cost],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = (Row, &'a [Cost])> {
        self.rows.iter().map(|row| (*row, &self.cells[row.cells()]))
    }

    pub(super) fn len(self) -> u32 {
        self.rows.len() as u32
    }

    pub(super) fn each(self) -> impl Iterator<Item = Rows<'a>> {
        self.rows.chunks(1).map(move |rows| Rows { rows, ..self })
    }

    pub(super) fn least(self) -> Cost {
        self.iter().map(|(_, cells)| least(cells)).min().unwrap_or(UNREACHED)
    }
}

impl Pool {
    #[inline(always)]
    pub(super) fn rows(&self, range: Range<u32>) -> Rows<'_> {
        Rows {
            rows: &self.rows[range.start as usize..range.end as usize],
            cells: self.cells.as_flattened(),
        }
    }

    #[inline(always)]
    pub(super) fn all(&self) -> Rows<'_> {
        Rows { rows: &self.rows, cells: self.cells.as_flattened() }
    }

    pub(super) fn len(&self) -> u32 {
        self.rows.len() as u32
    }

    /// Where the next cell will go.
    #[inline(always)]
    fn end(&self) -> u32 {
        (self.cells.len() * LANES) as u32
    }

    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.cells.clear();
    }

    pub(super) fn shrink(&mut self) {
        self.rows.shrink_to_fit();
        self.cells.shrink_to_fit();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.rows.as_slice()) + size_of_val(self.cells.as_slice())
    }

    /// Appends a row of one state.
    pub(super) fn push_one(&mut self, key: Key, first: u32, cost: Cost) {
        self.rows.push(Row { key, first, len: 1, start: self.end() });
        self.cells.push(std::array::from_fn(|lane| if lane == 0 { cost } else { UNREACHED }));
    }

    /// Appends a copy of a row to be walked, `extra` dearer, and gives it with its cells. One that
    /// is wanting comes with an empty twin that is not.
    #[inline(always)]
    pub(super) fn push_walker(
        &mut self,
        row: Row,
        wanting: bool,
        cells: &[Cost],
        extra: Cost,
    ) -> (&mut [Row], &mut [Cost]) {
        let (from, start) = (self.rows.len(), self.cells.len());
        let (key, cells) =
            (Key { wanting: wanting || row.key.wanting, ..row.key }, cells.as_chunks().0);
        self.rows.push(Row { key, start: self.end(), ..row });
        for costs in cells {
            self.cells.push(least_of([UNREACHED; LANES], *costs, extra));
        }
        if key.wanting {
            self.rows.push(Row { key: Key { wanting: false, ..key }, start: self.end(), ..row });
            self.cells.resize(start + 2 * cells.len(), [UNREACHED; LANES]);
        }
        (&mut self.rows[from..], self.cells[start..].as_flattened_mut())
    }

    /// Drops the rows that have not met the leg's `want`.
    pub(super) fn drop_wanting(&mut self) {
        self.rows.retain(|row| !row.key.wanting);
    }

    /// Appends a row for each key in `parts`, with the least of each cell once its part's extra
    /// cost is added. The ends that cost `bound` or more are cut off.
    #[inline(always)]
    pub(super) fn merge<const N: usize>(&mut self, parts: [(Rows<'_>, Cost); N], bound: Cost) {
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        for (part, (rows, _)) in parts.iter().enumerate() {
            for row in rows.rows {
                order.push((*row, part));
            }
        }
        let mut mixed = false;
        for (row, _) in &order {
            mixed |= row.key != order[0].0.key;
        }
        if mixed {
            order.sort_unstable_by_key(|(row, _)| row.key);
            for alike in order.chunk_by(|(a, _), (b, _)| a.key == b.key) {
                self.push_least(alike, &parts, bound);
            }
        } else if !order.is_empty() {
            self.push_least(&order, &parts, bound);
        }
        self.order = order;
    }

    #[inline(always)]
    fn push_least(&mut self, alike: &[(Row, usize)], parts: &[(Rows<'_>, Cost)], bound: Cost) {
        let (mut first, mut last) = (u32::MAX, 0);
        for (row, _) in alike {
            (first, last) = (first.min(row.first), last.max(row.first + row.len));
        }
        let (start, len) = (self.cells.len(), (last - first) as usize);
        // One more lot than it needs, since a row may start anywhere in it.
        for _ in 0..=len.div_ceil(LANES) {
            self.cells.push([UNREACHED; LANES]);
        }
        let merged = self.cells[start..].as_flattened_mut();
        for &(row, part) in alike {
            let (rows, extra) = parts[part];
            let merged = merged[(row.first - first) as usize..].as_chunks_mut::<LANES>().0;
            for (least, costs) in
                merged.iter_mut().zip(rows.cells[row.cells()].as_chunks::<LANES>().0)
            {
                *least = least_of(*least, *costs, extra);
            }
        }
        let Some(head) = merged[..len].iter().position(|&cost| cost < bound) else {
            return self.cells.truncate(start);
        };
        let tail = merged[..len].iter().rposition(|&cost| cost < bound).unwrap_or(head);
        let (first, len) = (first + head as u32, (tail + 1 - head) as u32);
        let row = Row { key: alike[0].0.key, first, len, start: (start * LANES + head) as u32 };
        self.cells.truncate(row.cells().end.div_ceil(LANES));
        self.rows.push(row);
    }
}
