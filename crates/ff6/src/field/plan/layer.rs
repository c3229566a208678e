//! The states that can be reached at one point of a route, and the least cost of each.
//!
//! When battles fall does not depend on the pack counters. So states that differ only in those
//! share a [`Row`], which is walked once and holds a cost for each number of pack rolls made.

use std::ops::Range;

use crate::field::Charm;

/// Frames. Signed, since every vector unit can compare those.
pub(super) type Cost = i32;
/// The cost of a state that cannot be reached. Twice this still fits a [`Cost`].
pub(super) const UNREACHED: Cost = 1_000_000_000;

pub(super) fn capped(cost: u64) -> Cost {
    cost.min(UNREACHED as u64) as Cost
}

#[inline]
pub(super) fn plus(a: Cost, b: Cost) -> Cost {
    (a + b).min(UNREACHED)
}

/// Where a state stands in the step cycle, and all else that battles leave alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    /// The seed of the last load; `None` for the start, if that is not just after one.
    pub(super) origin: Option<u8>,
    pub(super) worn: Option<Charm>,
    /// It runs on past the end of the cycle.
    pub(super) position: u32,
}

impl Place {
    pub(super) fn at(self, position: u32) -> Self {
        Self { position, ..self }
    }
}

/// What battles change, the pack counters aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    start: u32,
    end: u32,
}

/// Rows, with all their cells in one allocation.
#[derive(Debug, Default)]
pub(super) struct Pool {
    rows: Vec<Row>,
    cells: Vec<Cost>,
}

/// Some rows of a pool.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows<'a> {
    rows: &'a [Row],
    cells: &'a [Cost],
}

impl<'a> Rows<'a> {
    pub(super) fn iter(self) -> impl Iterator<Item = (Row, &'a [Cost])> {
        self.rows.iter().map(|row| (*row, &self.cells[row.start as usize..row.end as usize]))
    }

    pub(super) fn each(self) -> impl Iterator<Item = Rows<'a>> {
        self.rows.chunks(1).map(move |rows| Rows { rows, ..self })
    }

    pub(super) fn is_empty(self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn least(self) -> Cost {
        self.iter().map(|(_, cells)| least(cells)).min().unwrap_or(UNREACHED)
    }
}

pub(super) fn least(cells: &[Cost]) -> Cost {
    cells.iter().fold(UNREACHED, |least, &cost| least.min(cost))
}

impl Pool {
    pub(super) fn rows(&self, range: Range<u32>) -> Rows<'_> {
        Rows { rows: &self.rows[range.start as usize..range.end as usize], cells: &self.cells }
    }

    pub(super) fn all(&self) -> Rows<'_> {
        Rows { rows: &self.rows, cells: &self.cells }
    }

    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.cells.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.rows.as_slice()) + size_of_val(self.cells.as_slice())
    }

    /// Appends a row, each cell `extra` dearer.
    #[inline]
    pub(super) fn push(&mut self, key: Key, first: u32, cells: &[Cost], extra: Cost) {
        let start = self.cells.len() as u32;
        self.cells.extend(cells.iter().map(|&cost| plus(cost, extra)));
        self.rows.push(Row { key, first, start, end: self.cells.len() as u32 });
    }

    #[inline]
    pub(super) fn push_all(&mut self, rows: Rows<'_>, extra: Cost) {
        rows.iter().for_each(|(row, cells)| self.push(row.key, row.first, cells, extra));
    }

    /// The last `count` rows, and their cells.
    #[inline]
    pub(super) fn newest(&mut self, count: usize) -> (&mut [Row], &mut [Cost]) {
        let from = self.rows.len() - count;
        let start = self.rows[from].start as usize;
        (&mut self.rows[from..], &mut self.cells[start..])
    }

    /// Drops the rows that have not met the leg's `want`.
    pub(super) fn drop_wanting(&mut self) {
        self.rows.retain(|row| !row.key.wanting);
    }

    /// Moves the rows of `pending` in, one for each key with the least of each cell, and cuts off
    /// the ends that cost `bound` or more. Gives where they went.
    pub(super) fn absorb(&mut self, pending: &mut Self, bound: Cost) -> Range<u32> {
        let from = self.rows.len() as u32;
        pending.rows.sort_unstable_by_key(|row| row.key);
        for row in &mut pending.rows {
            let dear = |cost: &&Cost| **cost >= bound;
            let cells = &pending.cells[row.start as usize..row.end as usize];
            let head = cells.iter().take_while(dear).count();
            row.end -= cells[head..].iter().rev().take_while(dear).count() as u32;
            (row.start, row.first) = (row.start + head as u32, row.first + head as u32);
        }
        pending.rows.retain(|row| row.start < row.end);
        for rows in pending.rows.chunk_by(|a, b| a.key == b.key) {
            self.push_least(Rows { rows, cells: &pending.cells });
        }
        pending.clear();
        from..self.rows.len() as u32
    }

    fn push_least(&mut self, alike: Rows<'_>) {
        let first = alike.rows.iter().map(|row| row.first).min().unwrap_or(0);
        let last = alike.rows.iter().map(|row| row.first + row.end - row.start).max().unwrap_or(0);
        let start = self.cells.len();
        self.cells.resize(start + (last - first) as usize, UNREACHED);
        for (row, cells) in alike.iter() {
            let merged = &mut self.cells[start + (row.first - first) as usize..];
            merged.iter_mut().zip(cells).for_each(|(least, &cost)| *least = cost.min(*least));
        }
        let (start, end) = (start as u32, self.cells.len() as u32);
        self.rows.push(Row { key: alike.rows[0].key, first, start, end });
    }
}

/// The rows of each place, in order of place.
#[derive(Debug, Default)]
pub(super) struct Layer {
    pub(super) places: Vec<(Place, Range<u32>)>,
    pub(super) pool: Pool,
}

impl Layer {
    /// Moves `pending` in as the rows of a place that the layer does not have yet.
    pub(super) fn settle(&mut self, place: Place, pending: &mut Pool, bound: Cost) {
        let range = self.pool.absorb(pending, bound);
        if !range.is_empty() {
            self.places.push((place, range));
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Place, Rows<'_>)> {
        self.places.iter().map(|(place, range)| (*place, self.pool.rows(range.clone())))
    }

    pub(super) fn get(&self, place: Place) -> Rows<'_> {
        let found = self.places.binary_search_by_key(&place, |(place, _)| *place);
        found.map(|at| self.pool.rows(self.places[at].1.clone())).unwrap_or_default()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.places.as_slice()) + self.pool.bytes()
    }

    /// Puts the places in order and gives back spare memory.
    pub(super) fn finish(&mut self) {
        self.places.sort_by_key(|(place, _)| *place);
        self.pool.rows.shrink_to_fit();
        self.pool.cells.shrink_to_fit();
    }

    /// Keeps only the `count` places with the cheapest states. False if that was all of them.
    pub(super) fn thin(&mut self, count: usize) -> bool {
        if self.places.len() <= count {
            return false;
        }
        self.places.sort_by_cached_key(|(_, range)| self.pool.rows(range.clone()).least());
        self.places.truncate(count);
        self.places.sort_by_key(|(place, _)| *place);
        true
    }
}
