//! From potions, rings, sticks and arrows to their seeds, by dealing a row of 64 games at once.
//!
//! Each game is a byte in a vector, and no step branches on one game, so the compiler turns every
//! loop here into vector instructions. A row is dropped as soon as all its games have failed.

use pulp::{Arch, Simd, WithSimd};

use super::clue::{Filter, Look};
use crate::rules::game::ARROWS;
use crate::rules::looks::{KINDS, MATERIALS, Pool};
use crate::space::{self, Block, DRAWS_PAST_TITLES, Marks, SIDE};

/// A byte for each game of a row. As a mask, 0xFF is yes.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u8; SIDE]);

impl Lanes {
    #[inline(always)]
    fn all(byte: u8) -> Self {
        Self([byte; SIDE])
    }

    #[inline(always)]
    fn each(byte: impl Fn(usize) -> u8) -> Self {
        let mut lanes = Self::all(0);
        for (column, lane) in lanes.0.iter_mut().enumerate() {
            *lane = byte(column);
        }
        lanes
    }

    #[inline(always)]
    fn any(&self) -> bool {
        self.0.iter().fold(0, |any, &lane| any | lane) != 0
    }

    /// Each byte mod `range`, by subtraction: vector units cannot divide.
    #[inline(always)]
    fn modulo(self, range: u8) -> Self {
        let reduce = |byte: u8, times: u8| byte.min(byte.wrapping_sub(range * times));
        Self::each(|i| reduce(reduce(reduce(reduce(self.0[i], 8), 4), 2), 1))
    }
}

#[inline(always)]
fn mask(yes: bool) -> u8 {
    if yes { 0xFF } else { 0 }
}

/// The games of one row, part-way through their deals.
struct Row {
    number: u8,
    alive: Lanes,
    /// Each game's next draw, counted from the end of the titles.
    next: Lanes,
}

/// Finds the seeds of a block that may fit. It never drops one that does.
pub(super) struct Sieve<'a> {
    /// For each pool, its clues and the number of kinds to deal.
    stages: [(&'a [Look], u8); 3],
    arrows: Option<u8>,
    /// For each draw after the titles: `s0` along row 0, and what a row adds to it.
    window: Vec<(Lanes, u8)>,
    /// The look that each game drew at each draw of the present deal.
    history: Vec<Lanes>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(filter: &'a Filter) -> Self {
        let stages = Pool::ALL.map(|pool| {
            let from = filter.looks.partition_point(|seen| seen.pool < pool);
            let to = filter.looks.partition_point(|seen| seen.pool <= pool);
            let clues = &filter.looks[from..to];
            let is_last = to == filter.looks.len() && filter.arrows.is_none();
            (
                clues,
                if is_last { clues.last().map_or(0, |seen| seen.kind + 1) } else { KINDS as u8 },
            )
        });
        // Room for nearly every deal. A row that needs more is passed on unsifted.
        let pools = stages.iter().filter(|&&(_, kinds)| kinds > 0).count();
        let draws = [0, 64, 128, DRAWS_PAST_TITLES][pools];
        let (window, history) = (vec![(Lanes::all(0), 0); draws], vec![Lanes::all(0); draws]);
        Self { stages, arrows: filter.arrows, window, history }
    }

    /// Sifts with the widest vector instructions that this processor has.
    pub(super) fn sift(&mut self, block: &Block<'_>) -> Marks {
        Arch::new().dispatch(Job(self, block))
    }

    #[inline(always)]
    fn sift_block(&mut self, block: &Block<'_>) -> Marks {
        for (draw, entry) in (block.layout().end..).zip(&mut self.window) {
            let (corner, (per_row, per_column)) = (block.corner(draw), space::slopes(draw));
            let along = Lanes::each(|i| corner.wrapping_add(per_column.wrapping_mul(4 * i as u8)));
            *entry = (along, per_row.wrapping_mul(4));
        }
        let mut marks = [0; SIDE];
        for (number, mark) in (0..).zip(&mut marks) {
            let mut row = Row { number, alive: Lanes::all(0xFF), next: Lanes::all(0) };
            let dealt = self.deal(Pool::Colours, &mut row)
                && self.deal(Pool::Stones, &mut row)
                && self.deal(Pool::Materials, &mut row);
            if let Some(arrows) = self.arrows.filter(|_| dealt) {
                self.count_arrows(arrows, &mut row);
            }
            if row.alive.any() {
                *mark = row.alive.0.iter().rfold(0, |bits, &lane| bits << 1 | u64::from(lane & 1));
            }
        }
        marks
    }

    #[inline(always)]
    fn s0(&self, row: &Row, draw: usize) -> Lanes {
        let (along, per_row) = &self.window[draw];
        let shift = per_row.wrapping_mul(row.number);
        Lanes::each(|i| along.0[i].wrapping_add(shift))
    }

    /// The vector twin of [`Pool::deal`]. Says whether to go on to the next pool.
    #[inline(always)]
    fn deal(&mut self, pool: Pool, row: &mut Row) -> bool {
        let (clues, kinds) = self.stages[pool as usize];
        if kinds == 0 {
            return false;
        }
        let width = if pool == Pool::Materials { 2 } else { 1 };
        let first = Lanes::each(|i| row.next.0[i] | !row.alive.0[i]).0.into_iter().min();
        let first = usize::from(first.unwrap_or_default());
        let (mut kind, mut dealing) = (Lanes::all(0), row.alive);
        for draw in first..self.window.len() - 1 {
            let look = if pool == Pool::Materials {
                let (form, material) =
                    (self.s0(row, draw), self.s0(row, draw + 1).modulo(MATERIALS));
                Lanes::each(|i| material.0[i] + (mask(form.0[i] % 2 == 1) & MATERIALS))
            } else {
                self.s0(row, draw).modulo(pool.size())
            };
            let active = Lanes::each(|i| dealing.0[i] & mask(row.next.0[i] == draw as u8));
            let mut fresh = active;
            let mut earlier = draw;
            while earlier >= first + width {
                earlier -= width;
                fresh = Lanes::each(|i| fresh.0[i] & mask(self.history[earlier].0[i] != look.0[i]));
            }
            self.history[draw] = Lanes::each(|i| look.0[i] | !active.0[i]);
            let mut wrong = Lanes::all(0);
            for seen in clues {
                let differs =
                    |i: usize| mask(kind.0[i] == seen.kind) ^ mask(look.0[i] == seen.look);
                wrong = Lanes::each(|i| wrong.0[i] | differs(i));
            }
            row.alive = Lanes::each(|i| row.alive.0[i] & !(fresh.0[i] & wrong.0[i]));
            row.next = Lanes::each(|i| row.next.0[i].wrapping_add(active.0[i] & width as u8));
            kind = Lanes::each(|i| kind.0[i].wrapping_sub(fresh.0[i]));
            dealing = Lanes::each(|i| row.alive.0[i] & mask(kind.0[i] != kinds));
            if !dealing.any() {
                return row.alive.any();
            }
        }
        false
    }

    #[inline(always)]
    fn count_arrows(&self, arrows: u8, row: &mut Row) {
        for column in 0..SIDE {
            // One draw is thrown away first.
            if let Some((along, per_row)) = self.window.get(usize::from(row.next.0[column]) + 1) {
                let s0 = along.0[column].wrapping_add(per_row.wrapping_mul(row.number));
                row.alive.0[column] &= mask(s0 % ARROWS.len() as u8 + ARROWS.start() == arrows);
            }
        }
    }
}

struct Job<'a, 'b, 'c>(&'a mut Sieve<'b>, &'a Block<'c>);

impl WithSimd for Job<'_, '_, '_> {
    type Output = Marks;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Marks {
        self.0.sift_block(self.1)
    }
}
