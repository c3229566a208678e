//! The costs of states, in rows.
//!
//! When battles fall does not depend on the pack counters. So states that differ only in those
//! share a [`Row`], which is walked once and has a cell for each position in the pack cycle.

use std::ops::{Range, RangeInclusive};

use super::costs::{Cost, UNREACHED};
use super::cycles::{Cycles, Spot};
use super::leg::{LegModel, Script};
use super::tally::Tally;

/// Cells are handled this many at a time.
pub(super) const LANES: usize = 8;
pub(super) type Lanes = [Cost; LANES];

/// A plain loop, since the closures of `map` and `from_fn` may not be inlined, and then run scalar.
#[inline(always)]
pub(super) fn least(mut a: Lanes, b: Lanes) -> Lanes {
    for lane in 0..LANES {
        a[lane] = a[lane].min(b[lane]);
    }
    a
}

#[inline(always)]
pub(super) fn sum(mut a: Lanes, b: Lanes) -> Lanes {
    for lane in 0..LANES {
        a[lane] += b[lane];
    }
    a
}

/// Any lot of lanes from this hides the cells on one side of an edge, when the greater is taken.
static EDGES: [Cost; 3 * LANES] = {
    let mut edges = [UNREACHED; 3 * LANES];
    let mut lane = LANES;
    while lane < 2 * LANES {
        edges[lane] = 0;
        lane += 1;
    }
    edges
};

#[inline(always)]
fn lanes_at(cells: &[Cost], at: usize) -> Lanes {
    cells[at..at + LANES].try_into().expect("a whole lot of lanes")
}

/// A view of some [`Cells`]. Walking on without a battle changes only the view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) tally: Tally,
    pub(super) spot: Spot,
    /// The pack position of its first cell.
    pub(super) first: u32,
    pub(super) len: u32,
    start: u32,
    /// What each state costs beyond its cell.
    pub(super) extra: Cost,
}

impl Row {
    /// Rows at one step position that agree in this are merged.
    #[inline(always)]
    pub(super) fn key(&self) -> (Tally, u16) {
        (self.tally, self.spot.danger)
    }

    #[inline(always)]
    pub(super) fn at(self, spot: Spot) -> Self {
        Self { spot, ..self }
    }

    #[inline(always)]
    pub(super) fn with(self, tally: Tally) -> Self {
        Self { tally, ..self }
    }

    #[inline(always)]
    pub(super) fn dearer(self, cost: Cost) -> Self {
        Self { extra: (self.extra + cost).min(UNREACHED), ..self }
    }
}

/// The cells of many rows. There is a margin at each end, so that whole lanes can be read.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    values: Vec<Cost>,
    used: usize,
}

impl Default for Cells {
    fn default() -> Self {
        Self { values: Vec::new(), used: LANES }
    }
}

impl Cells {
    /// A row's cells, without its `extra`.
    #[inline(always)]
    pub(super) fn of(&self, row: &Row) -> &[Cost] {
        &self.values[row.start as usize..][..row.len as usize]
    }

    /// The costs of a row's states from that pack position on. Outside the row they are unreached.
    #[inline(always)]
    pub(super) fn lanes(&self, row: &Row, from: u32) -> Lanes {
        let offset = (from.wrapping_sub(row.first) as i32).max(-(LANES as i32)).min(row.len as i32);
        let cells = lanes_at(&self.values, row.start.wrapping_add_signed(offset) as usize);
        let before = lanes_at(&EDGES, (LANES as i32 + offset.min(0)) as usize);
        let after = lanes_at(&EDGES, 2 * LANES - ((row.len as i32 - offset) as usize).min(LANES));
        let mut lanes = [0; LANES];
        for lane in 0..LANES {
            lanes[lane] = cells[lane].wrapping_add(row.extra).max(before[lane]).max(after[lane]);
        }
        lanes
    }

    /// The least of several rows, cell by cell.
    #[inline(always)]
    fn least_lanes(&self, rows: &[Row], from: u32) -> Lanes {
        let mut lanes = [UNREACHED; LANES];
        for row in rows {
            lanes = least(lanes, self.lanes(row, from));
        }
        lanes
    }

    /// Makes room for a row like that one, of `len` cells, which are then [written](Self::write).
    #[inline(always)]
    pub(super) fn append(&mut self, like: &Row, first: u32, len: u32) -> Row {
        let start = self.used;
        self.used += len as usize;
        if self.values.len() < self.used + LANES {
            self.grow();
        }
        Row { first, len, start: start as u32, extra: 0, ..*like }
    }

    #[cold]
    fn grow(&mut self) {
        self.values.resize(self.used + self.used / 4 + 4 * LANES, UNREACHED);
    }

    /// Only for the newest row, since it may write past the end.
    #[inline(always)]
    pub(super) fn write(&mut self, row: &Row, cell: u32, lanes: Lanes) {
        let at = (row.start + cell) as usize;
        self.values[at..at + LANES].copy_from_slice(&lanes);
    }

    /// Cuts off the ends of the newest row that cost more than `limit`. `None` if nothing is left.
    #[inline(always)]
    pub(super) fn trim(&mut self, row: Row, limit: Cost) -> Option<Row> {
        let cells = self.of(&row);
        let Some(head) = cells.iter().position(|&cost| cost <= limit) else {
            self.used = row.start as usize;
            return None;
        };
        let end = cells.iter().rposition(|&cost| cost <= limit).unwrap_or(head) + 1;
        self.used = row.start as usize + end;
        let (head, end) = (head as u32, end as u32);
        Some(Row { first: row.first + head, len: end - head, start: row.start + head, ..row })
    }

    /// Leaves one row for each key. They must all be at one step position.
    #[inline(always)]
    pub(super) fn merge(&mut self, rows: &mut Vec<Row>) {
        if rows.len() < 2 {
            return;
        }
        sort(rows);
        let (mut from, mut kept) = (0, 0);
        while from < rows.len() {
            let alike = &rows[from..from + count_alike(&rows[from..])];
            let mut merged = alike[0];
            if alike.len() > 1 {
                let (first, len) = span(alike);
                merged = self.append(&merged, first, len);
                for cell in (0..len).step_by(LANES) {
                    self.write(&merged, cell, self.least_lanes(alike, first + cell));
                }
            }
            from += alike.len();
            rows[kept] = merged;
            kept += 1;
        }
        rows.truncate(kept);
    }

    /// How far it is filled, to [go back to](Self::rewind).
    #[inline(always)]
    pub(super) fn mark(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub(super) fn rewind(&mut self, mark: usize) {
        self.used = mark;
    }

    pub(super) fn clear(&mut self) {
        self.used = LANES;
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.values.as_slice())
    }
}

#[inline(always)]
fn sort(rows: &mut [Row]) {
    if rows.len() > 8 {
        return rows.sort_unstable_by_key(Row::key);
    }
    for next in 1..rows.len() {
        let mut at = next;
        while at > 0 && rows[at].key() < rows[at - 1].key() {
            rows.swap(at, at - 1);
            at -= 1;
        }
    }
}

#[inline(always)]
fn count_alike(rows: &[Row]) -> usize {
    let mut count = 1;
    while count < rows.len() && rows[count].key() == rows[0].key() {
        count += 1;
    }
    count
}

/// The first pack position of any of them, and the cells from there to the last.
#[inline(always)]
fn span(rows: &[Row]) -> (u32, u32) {
    let (mut first, mut end) = (u32::MAX, 0);
    for row in rows {
        first = first.min(row.first);
        end = end.max(row.first + row.len);
    }
    (first, end - first)
}

/// One leg to be played on some rows of a layer.
pub(super) struct Task<'a> {
    pub(super) leg: &'a LegModel,
    pub(super) cycles: &'a Cycles,
    pub(super) scripts: &'a [Script],
    pub(super) cells: &'a Cells,
    pub(super) rows: &'a [Row],
    /// States that cost more than this after the leg are dropped.
    pub(super) limit: Cost,
}

impl Task<'_> {
    pub(super) fn bytes(&self) -> usize {
        self.cells.bytes() + size_of_val(self.rows)
    }
}

/// The states of one branch before one leg. No row has an `extra`.
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub(super) rows: Vec<Row>,
    pub(super) cells: Cells,
}

impl Layer {
    /// Adds a row of one state.
    pub(super) fn push(&mut self, spot: Spot, pack_position: u32, tally: Tally, cost: Cost) {
        let like = Row { tally, spot, first: 0, len: 0, start: 0, extra: 0 };
        let row = self.cells.append(&like, pack_position, 1);
        self.cells.write(&row, 0, [cost; LANES]);
        self.rows.push(row);
    }

    /// Adds a row for each key among `rows`, which are at one step position and view `cells`.
    #[inline(always)]
    pub(super) fn push_merged(&mut self, cells: &Cells, rows: &mut [Row], limit: Cost) {
        sort(rows);
        let mut rest = &*rows;
        while !rest.is_empty() {
            let alike;
            (alike, rest) = rest.split_at(count_alike(rest));
            let (first, len) = span(alike);
            let merged = self.cells.append(&alike[0], first, len);
            for cell in (0..len).step_by(LANES) {
                self.cells.write(&merged, cell, cells.least_lanes(alike, first + cell));
            }
            if let Some(row) = self.cells.trim(merged, limit) {
                self.rows.push(row);
            }
        }
    }

    /// Room for that many lots of lanes, of which some may then be [made a row](Self::push_room).
    #[inline(always)]
    pub(super) fn room(&mut self, lots: usize) -> &mut [Lanes] {
        let Cells { values, used } = &mut self.cells;
        let end = *used + lots * LANES;
        if values.len() < end + LANES {
            values.resize(end + end / 4 + LANES, UNREACHED);
        }
        values[*used..end].as_chunks_mut().0
    }

    /// The room's first cell is at `pack_position`.
    #[inline(always)]
    pub(super) fn push_room(
        &mut self,
        spot: Spot,
        pack_position: u32,
        tally: Tally,
        cells: Range<u32>,
    ) {
        let (first, start) =
            (pack_position.wrapping_add(cells.start), self.cells.used as u32 + cells.start);
        self.rows.push(Row { tally, spot, first, len: cells.end - cells.start, start, extra: 0 });
        self.cells.used += cells.end as usize;
    }

    pub(super) fn sort(&mut self) {
        if !self.rows.is_sorted_by_key(|row| row.spot.position) {
            self.rows.sort_by_key(|row| row.spot.position);
        }
    }

    /// The cost of a row's cheapest state.
    pub(super) fn least(&self, row: &Row) -> Cost {
        self.cells.of(row).iter().fold(UNREACHED, |least, &cost| least.min(cost))
    }

    /// It must be [sorted](Self::sort).
    pub(super) fn rows_within(&self, positions: &RangeInclusive<u32>) -> &[Row] {
        let from = self.rows.partition_point(|row| row.spot.position < *positions.start());
        let count = self.rows[from..].partition_point(|row| row.spot.position <= *positions.end());
        &self.rows[from..from + count]
    }

    /// A copy of some of its rows that takes no more memory than they need.
    pub(super) fn copy_of(&self, rows: &[Row]) -> Self {
        let cells: usize = rows.iter().map(|row| row.len as usize).sum();
        let mut values = Vec::with_capacity(cells + 2 * LANES);
        values.extend([UNREACHED; LANES]);
        let mut copies = Vec::with_capacity(rows.len());
        for row in rows {
            copies.push(Row { start: values.len() as u32, ..*row });
            values.extend_from_slice(self.cells.of(row));
        }
        values.extend([UNREACHED; LANES]);
        Self { rows: copies, cells: Cells { values, used: cells + LANES } }
    }

    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.cells.clear();
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> usize {
        self.rows.capacity() * size_of::<Row>() + self.cells.bytes()
    }
}
