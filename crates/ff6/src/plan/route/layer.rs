//! The states that can be reached at one point of a route, and the least cost of each.

use std::ops::Range;

use super::rows::{Cost, Key, Pool, Row, Rows, UNREACHED, least};
use crate::rules::field::Charm;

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

/// Places and their rows, as one thread builds them.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    places: Vec<(Place, Range<u32>)>,
    pool: Pool,
}

impl Sheet {
    /// [Merges](Pool::merge) `parts` into the rows of a place that the sheet does not have yet.
    #[inline(always)]
    pub(super) fn settle<const N: usize>(
        &mut self,
        place: Place,
        parts: [(Rows<'_>, Cost); N],
        bound: Cost,
    ) {
        let from = self.pool.len();
        self.pool.merge(parts, bound);
        if self.pool.len() > from {
            self.places.push((place, from..self.pool.len()));
        }
    }

    /// Adds a place, and gives the pool to append that many rows to. They are not merged or cut.
    #[inline(always)]
    pub(super) fn open(&mut self, place: Place, rows: u32) -> &mut Pool {
        self.places.push((place, self.pool.len()..self.pool.len() + rows));
        &mut self.pool
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Place, Rows<'_>)> {
        self.places.iter().map(|(place, range)| (*place, self.pool.rows(range.clone())))
    }

    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.pool.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.places.as_slice()) + self.pool.bytes()
    }
}

/// A place, and where its rows are.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) place: Place,
    pool: u32,
    rows: Range<u32>,
}

/// The rows of each place, in order of place.
#[derive(Debug)]
pub(super) struct Layer {
    pub(super) entries: Vec<Entry>,
    pools: Vec<Pool>,
}

impl From<Sheet> for Layer {
    fn from(Sheet { places, mut pool }: Sheet) -> Self {
        let entry = |(place, rows)| Entry { place, pool: 0, rows };
        let mut entries: Vec<Entry> = places.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.place);
        pool.shrink();
        Self { entries, pools: vec![pool] }
    }
}

impl Layer {
    /// The states of both. Only the places that they share are copied.
    pub(super) fn union(mut self, other: Self) -> Self {
        let shift = self.pools.len() as u32;
        let first = other.entries.first().map(|entry| entry.place);
        let overlap =
            self.entries.partition_point(|entry| first.is_none_or(|first| entry.place < first));
        self.entries.extend(
            other.entries.into_iter().map(|entry| Entry { pool: entry.pool + shift, ..entry }),
        );
        self.entries[overlap..].sort_by_key(|entry| entry.place);
        self.pools.extend(other.pools);

        let (mut shared, pool) = (Pool::default(), self.pools.len() as u32);
        let rows = |entry: &Entry| self.pools[entry.pool as usize].rows(entry.rows.clone());
        self.entries.dedup_by(|second, first| {
            let twice = first.place == second.place;
            if twice {
                let from = shared.len();
                shared.merge([(rows(first), 0), (rows(second), 0)], UNREACHED);
                *first = Entry { place: first.place, pool, rows: from..shared.len() };
            }
            twice
        });
        self.pools.push(shared);
        self
    }

    #[inline(always)]
    pub(super) fn at(&self, entry: &Entry) -> Rows<'_> {
        self.pools[entry.pool as usize].rows(entry.rows.clone())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Place, Rows<'_>)> {
        self.entries.iter().map(|entry| (entry.place, self.at(entry)))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = (Place, Row, &[Cost])> {
        self.iter()
            .flat_map(|(place, rows)| rows.iter().map(move |(row, cells)| (place, row, cells)))
    }

    pub(super) fn get(&self, place: Place) -> Rows<'_> {
        let found = self.entries.binary_search_by_key(&place, |entry| entry.place);
        found.map(|at| self.at(&self.entries[at])).unwrap_or_default()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + self.pools.iter().map(Pool::bytes).sum::<usize>()
    }

    /// The `count` places with the cheapest states, in order of place.
    pub(super) fn cheapest_entries(&self, count: usize) -> Vec<Entry> {
        let mut ranked: Vec<_> = self.iter().map(|(_, rows)| rows.least()).zip(0..).collect();
        if count < ranked.len() {
            ranked.select_nth_unstable(count);
            ranked.truncate(count);
        }
        ranked.sort_unstable_by_key(|&(_, at): &(Cost, usize)| at);
        ranked.into_iter().map(|(_, at)| self.entries[at].clone()).collect()
    }

    /// The cheapest state that has had that many random battles.
    pub(super) fn best(&self, min_battles: u16) -> Option<State> {
        let enough = self.rows().filter(|(_, row, _)| row.key.battles >= min_battles);
        enough
            .map(|(place, row, cells)| State::cheapest(place, row, cells))
            .filter(|state| state.cost < UNREACHED)
            .min_by_key(|state| state.cost)
    }
}

/// One state, and its least cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) place: Place,
    pub(super) key: Key,
    pub(super) pack_position: u32,
    pub(super) cost: Cost,
}

impl State {
    pub(super) fn cheapest(place: Place, row: Row, cells: &[Cost]) -> Self {
        let cost = least(cells);
        let cell = cells.iter().position(|&own| own == cost).unwrap_or(0);
        Self { place, key: row.key, pack_position: row.first + cell as u32, cost }
    }
}
