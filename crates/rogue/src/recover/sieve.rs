//! From potions, rings, sticks and arrows to their seeds, by dealing many games at once.
//!
//! Each game is a byte in a vector, and no step branches on one game. A batch is dropped as soon as
//! all its games have failed.

use std::hint::black_box;

use pulp::{Arch, Scalar128b, Simd, WithSimd};

use super::clue::{Filter, Look};
use super::lanes::Lanes;
use super::tapes::{self, Tapes};
use super::window::{DRAWS, PerDraw, Window, stick_class};
use crate::rules::game::ARROWS;
use crate::rules::looks::{KINDS, MATERIALS, Pool};
use crate::space::{Block, Group, Marks, SIDE};

/// Only so many clues are sifted for, the first that the game deals. They leave about one seed in a
/// thousand, which is cheaper to play than to carry its whole batch further.
const SIFTED_CLUES: usize = 2;

/// The draws between two looks at whether a batch is through.
const DRAWS_PER_CHECK: usize = 4;

/// The games of a row, or of a part of one, between two deals.
#[derive(Clone, Copy)]
struct Batch<S: Simd> {
    /// Flags the games that have failed.
    failed: Lanes<S>,
    /// Each game's next draw, counted from the end of the titles.
    next: Lanes<S>,
    /// Whether its deals outran the window, so that it is passed on as it is.
    is_unsifted: bool,
}

/// Finds the seeds of a block that may fit. It never drops one that does.
pub(super) struct Sieve<'a> {
    /// For each pool, its clues and the number of kinds to deal.
    stages: [(&'a [Look], u8); 3],
    arrows: Option<u8>,
    window: Window,
    /// For each batch of the block in hand, `s0` of its first game less the low bits.
    first_games: Vec<PerDraw>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(filter: &'a Filter, group: Group<'_>) -> Self {
        let looks = &filter.looks[..filter.looks.len().min(SIFTED_CLUES)];
        let arrows = filter.arrows.filter(|_| looks.len() < SIFTED_CLUES);
        let stages = Pool::ALL.map(|pool| {
            let from = looks.partition_point(|seen| seen.pool < pool);
            let to = looks.partition_point(|seen| seen.pool <= pool);
            let clues = &looks[from..to];
            let is_last = to == looks.len() && arrows.is_none();
            let last_kinds = clues.last().map_or(0, |seen| seen.kind + 1);
            (clues, if is_last { last_kinds } else { KINDS as u8 })
        });
        let window = Window::new(&group.first_block(), &filter.looks);
        Self { stages, arrows, window, first_games: Vec::new() }
    }

    /// Sifts with the widest vector instructions that this processor has.
    pub(super) fn sift(&mut self, block: &Block<'_>) -> Marks {
        Arch::new().dispatch(Job(self, Window::corner(block)))
    }

    /// Takes the whole block through one pool at a time, so that its tapes stay in the cache.
    #[inline(always)]
    fn sift_block<S: Simd>(&mut self, simd: S, corner: PerDraw) -> Marks {
        let (lanes, zero) = (Lanes::<S>::COUNT, Lanes::all(simd, 0));
        self.window.first_games(corner, lanes, &mut self.first_games);
        let mut batches =
            vec![Batch { failed: zero, next: zero, is_unsifted: false }; SIDE * SIDE / lanes];
        self.deal_all::<S, 4, 1>(Pool::Colours, || &tapes::COLOURS, &mut batches);
        self.deal_all::<S, 2, 2>(Pool::Stones, || &tapes::STONES, &mut batches);
        self.deal_all::<S, 1, 8>(Pool::Materials, || &tapes::MATERIALS, &mut batches);
        let mut marks = [0; SIDE];
        for (number, (batch, first)) in batches.iter().zip(&self.first_games).enumerate() {
            if !batch.failed.unless().any() {
                continue;
            }
            for (lane, (&failed, &next)) in
                (0..).zip(batch.failed.bytes().iter().zip(batch.next.bytes()))
            {
                let fits = failed == 0 && (batch.is_unsifted || self.has_arrows(first, lane, next));
                let game = number * lanes + usize::from(lane);
                marks[game / SIDE] |= u64::from(fits) << (game % SIDE);
            }
        }
        marks
    }

    #[inline(always)]
    fn deal_all<S: Simd, const BYTES: usize, const CLASSES: usize>(
        &self,
        pool: Pool,
        tapes: impl FnOnce() -> &'static Tapes<BYTES>,
        batches: &mut [Batch<S>],
    ) {
        let (clues, kinds) = self.stages[pool as usize];
        if kinds == 0 {
            return;
        }
        let tapes = tapes();
        for (batch, first) in batches.iter_mut().zip(&self.first_games) {
            if pool == Pool::Materials && !batch.is_unsifted {
                batch.failed = batch.failed | batch.next.looked_up(&self.window.bad_starts);
            }
            match *clues {
                _ if batch.is_unsifted || !batch.failed.unless().any() => {}
                [] => self.deal::<S, BYTES, CLASSES, 0>(pool, tapes, [], first, batch),
                [a] => self.deal::<S, BYTES, CLASSES, 1>(pool, tapes, [a], first, batch),
                [a, b, ..] => self.deal::<S, BYTES, CLASSES, 2>(pool, tapes, [a, b], first, batch),
            }
        }
    }

    /// The vector twin of [`Pool::deal`].
    ///
    /// The low bits of the draws sort the looks into `CLASSES`. Each game keeps the looks that it
    /// has used as bits, in `BYTES` bytes for each class.
    #[inline(always)]
    fn deal<S: Simd, const BYTES: usize, const CLASSES: usize, const CLUES: usize>(
        &self,
        pool: Pool,
        tapes: &Tapes<BYTES>,
        clues: [Look; CLUES],
        first_game: &PerDraw,
        batch: &mut Batch<S>,
    ) {
        let (simd, window) = (batch.next.simd(), &self.window);
        let (kinds, offsets) = (self.stages[pool as usize].1, &*window.offsets);
        let (tapes, zero) = (tapes.reader(), Lanes::all(simd, 0));
        // A stick draws its form and then its material.
        let width = if pool == Pool::Materials { 2 } else { 1 };
        let starts = batch.next | !batch.failed.unless();
        let first = starts.bytes().iter().fold(u8::MAX, |first, &start| first.min(start));
        let mut done = usize::from(first);
        // Knowing that this is 1, the compiler would make two instructions of each `min`.
        let one = Lanes::all(simd, black_box(1));
        // The draws until each game's turn.
        let mut wait = batch.next - Lanes::all(simd, first);
        // The kinds still to deal; none for a game that has failed.
        let mut left = Lanes::all(simd, kinds) & batch.failed.unless();
        let mut used = [[zero; BYTES]; CLASSES];
        let mut failed = batch.failed;
        let mut next = Lanes::all(simd, first.wrapping_add(width as u8 - 1));
        while left.any() && done < DRAWS - DRAWS_PER_CHECK - width {
            let run = done..done + DRAWS_PER_CHECK + width;
            let (low_bits, offsets) = (&window.low_bits[run.clone()], &offsets[run.clone()]);
            let high_bits = &first_game[run];
            for at in 0..DRAWS_PER_CHECK {
                let draw = at + width - 1;
                let form = if width == 2 { low_bits[at] % 2 } else { 0 };
                // The compiler would make one gather of these reads, which some processors take
                // longer over than all the rest.
                let offset = black_box(offsets[draw][usize::from(high_bits[draw]) % SIDE]);
                // Every game starts on its colours at once.
                let waits = if pool == Pool::Colours { zero } else { wait.min(one) };
                let is_turn = if pool == Pool::Colours { !zero } else { waits - one };
                wait = if width == 2 { wait - waits - is_turn } else { wait - waits };
                let mut unused = zero;
                let class = &mut used[stick_class(form, low_bits[draw]) % CLASSES];
                for (byte, used) in class.iter_mut().enumerate() {
                    let bits = Lanes::load(simd, tapes.bits(byte, offset)) & is_turn;
                    unused = unused | bits & !*used;
                    *used = *used | bits;
                }
                let fresh = unused.min(left.min(one));
                for seen in clues {
                    let look = Lanes::all(simd, seen.look.wrapping_sub(form * MATERIALS));
                    let is_other_look = (Lanes::load(simd, tapes.looks(offset)) ^ look).flag();
                    let is_other_kind = (left ^ Lanes::all(simd, kinds - seen.kind)).flag();
                    failed = failed | fresh & (is_other_look ^ is_other_kind);
                }
                next = next + left.min(one);
                left = left - fresh;
            }
            done += DRAWS_PER_CHECK;
            left = left & failed.unless();
        }
        (batch.failed, batch.next, batch.is_unsifted) = (failed, next, left.any());
    }

    /// Whether a game whose kit starts at the draw `next` can have the arrows that were counted.
    #[inline(always)]
    fn has_arrows(&self, first_game: &PerDraw, lane: u8, next: u8) -> bool {
        // One draw is thrown away first.
        let s0 = self.window.s0(first_game, lane, usize::from(next) + 1);
        let drawn = s0.map(|s0| s0 % ARROWS.len() as u8 + ARROWS.start());
        self.arrows.zip(drawn).is_none_or(|(counted, drawn)| counted == drawn)
    }
}

struct Job<'a, 'b>(&'a mut Sieve<'b>, PerDraw);

impl WithSimd for Job<'_, '_> {
    type Output = Marks;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Marks {
        // On an old processor `S` holds one byte; the compiler does better with arrays of them.
        if S::U8_LANES == 1 {
            self.0.sift_block(Scalar128b, self.1)
        } else {
            self.0.sift_block(simd, self.1)
        }
    }
}
