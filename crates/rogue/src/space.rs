//! All seeds, arranged so that few need to be played.
//!
//! Two facts make that possible. Every byte of the state, at every draw, is linear in the key sum,
//! the stack byte and the second. And which draw gives which letter of which title depends only on
//! `rnd(4)` and `rnd(2)`, so on those three numbers mod 4.

use std::array;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use luckwright_core::{NoTrace, Progress, Result};
use rayon::prelude::*;

use crate::generator::{Rng, STATE_BYTES};
use crate::rules::dice::Dice;
use crate::rules::looks::SCROLL_KINDS;
use crate::rules::title::Sources;
use crate::rules::{Build, Seed, Title};

/// A block has this many rows, and each row this many seeds.
pub(crate) const SIDE: usize = 64;

/// A bit for each seed of a block.
pub(crate) type Marks = [u64; SIDE];

/// How far past the titles a block can be read.
pub(crate) const DRAWS_PAST_TITLES: usize = 256;

/// A title draws at most its word count, five syllable counts and nine syllables.
const DRAWS: usize = SCROLL_KINDS * (1 + 5 + 9 * 4) + DRAWS_PAST_TITLES;

/// The state before each draw.
type Stream = Vec<[u8; STATE_BYTES]>;

fn stream(seed: Seed) -> Stream {
    let mut rng = seed.rng();
    let next = || {
        let bytes = rng.bytes();
        rng.step();
        bytes
    };
    std::iter::repeat_with(next).take(DRAWS).collect()
}

/// What one more of each part of the seed adds to the state, in any build.
struct Slopes {
    key_sum: Stream,
    stack_byte: Stream,
    second: Stream,
}

static SLOPES: LazyLock<Slopes> = LazyLock::new(|| {
    let origin = stream(Seed::new(Build::Retail, 0, 0, 0));
    let slope = |key_sum, stack_byte, second| {
        let moved = stream(Seed::new(Build::Retail, key_sum, stack_byte, second));
        let pairs = moved.iter().zip(&origin);
        pairs.map(|(to, from)| array::from_fn(|i| to[i].wrapping_sub(from[i]))).collect()
    };
    Slopes { key_sum: slope(1, 0, 0), stack_byte: slope(0, 1, 0), second: slope(0, 0, 1) }
});

/// What one more key sum, and one more stack byte, add to `s0` at a draw.
#[inline]
pub(crate) fn slopes(draw: usize) -> (u8, u8) {
    (SLOPES.key_sum[draw][0], SLOPES.stack_byte[draw][0])
}

/// Where the letters of all 15 titles come from.
pub(crate) struct Layout {
    /// Each title's [`Title::shape`].
    pub(crate) shapes: [u64; SCROLL_KINDS],
    pub(crate) sources: [Sources; SCROLL_KINDS],
    /// The first draw after the titles.
    pub(crate) end: usize,
}

impl Layout {
    /// The kinds of scroll whose titles have this shape, of all kinds or of the one that is known.
    pub(crate) fn kinds_with(&self, shape: u64, known: Option<u8>) -> impl Iterator<Item = usize> {
        let may_be = move |kind| known.is_none_or(|known| usize::from(known) == kind);
        (0..SCROLL_KINDS).filter(move |&kind| self.shapes[kind] == shape && may_be(kind))
    }
}

/// The 3,932,160 seeds that share a build, a user and a tick.
pub(crate) struct Family {
    at_second_0: Stream,
    /// A tick takes second 59 to 0 and not to 60, which puts it off the line.
    at_second_59: Stream,
    /// Each layout with its lowest seed.
    layouts: Vec<(Seed, Layout)>,
}

impl Family {
    pub(crate) fn new(build: Build, user_id: u16, tick_after: u8) -> Self {
        let seed = |key_sum, stack_byte, second| Seed {
            user_id,
            tick_after,
            ..Seed::new(build, key_sum, stack_byte, second)
        };
        let layouts = (0..64).map(|n| seed(n % 4, n / 4 % 4, n / 16)).map(|first| {
            let mut silent = NoTrace;
            let mut dice = Dice::new(first.rng(), &mut silent);
            let mut draws = 0;
            let titles: [_; SCROLL_KINDS] = array::from_fn(|_| Title::draw(&mut dice, &mut draws));
            let shapes = titles.map(|(title, _)| title.shape());
            (
                first,
                Layout { shapes, sources: titles.map(|(_, sources)| sources), end: draws.into() },
            )
        });
        Self {
            at_second_0: stream(seed(0, 0, 0)),
            at_second_59: stream(seed(0, 0, 59)),
            layouts: layouts.collect(),
        }
    }
}

/// The seeds of a family that share a layout: 15 blocks.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    family: &'a Family,
    first: Seed,
    pub(crate) layout: &'a Layout,
}

impl<'a> Group<'a> {
    pub(crate) fn first_block(self) -> Block<'a> {
        Block(self)
    }

    pub(crate) fn blocks(self) -> impl Iterator<Item = Block<'a>> {
        let seconds = (self.first.second..60).step_by(4);
        seconds.map(move |second| Block(Self { first: Seed { second, ..self.first }, ..self }))
    }
}

/// The 4,096 seeds of a group that share a second. A row adds 4 to the key sum, a column adds 4 to
/// the stack byte.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a>(Group<'a>);

impl Block<'_> {
    pub(crate) fn layout(&self) -> &Layout {
        self.0.layout
    }

    pub(crate) fn seed(&self, row: u8, column: u8) -> Seed {
        let first = self.0.first;
        Seed {
            key_sum: first.key_sum + 4 * row,
            stack_byte: first.stack_byte + 4 * column,
            ..first
        }
    }

    pub(crate) fn marked(&self, marks: Marks) -> impl Iterator<Item = Seed> {
        let rows = (0..).zip(marks).filter(|&(_, columns)| columns != 0);
        rows.flat_map(move |(row, columns)| {
            let fewer = |left: &u64| Some(left & (left - 1)).filter(|&left| left != 0);
            let lefts = std::iter::successors(Some(columns), fewer);
            lefts.map(move |left| self.seed(row, left.trailing_zeros() as u8))
        })
    }

    /// `s0` of the block's first seed at a draw.
    #[inline]
    pub(crate) fn corner(&self, draw: usize) -> u8 {
        self.state(&SLOPES, self.0.first, draw, 0)
    }

    /// The generator of one of the block's seeds, once its titles are drawn.
    pub(crate) fn after_titles(&self, seed: Seed) -> Rng {
        let (slopes, mut bytes) = (&*SLOPES, [0; STATE_BYTES]);
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = self.state(slopes, seed, self.0.layout.end, index);
        }
        Rng::new(bytes)
    }

    #[inline(always)]
    fn state(&self, slopes: &Slopes, seed: Seed, draw: usize, byte: usize) -> u8 {
        let family = self.0.family;
        let (origin, seconds) = match seed.second {
            59 => (&family.at_second_59, 0),
            second => (&family.at_second_0, second),
        };
        let times = |slope: &Stream, factor: u8| slope[draw][byte].wrapping_mul(factor);
        (origin[draw][byte].wrapping_add(times(&slopes.second, seconds)))
            .wrapping_add(times(&slopes.key_sum, seed.key_sum))
            .wrapping_add(times(&slopes.stack_byte, seed.stack_byte))
    }
}

/// What a sweep adds up. The result must not depend on the order of the parts.
pub(crate) trait Sum: Send {
    fn merge(self, other: Self) -> Self;
}

/// Visits every group of `families`, on all cores.
pub(crate) fn sweep<S: Sum>(
    families: &[Family],
    progress: &dyn Progress,
    empty: impl Fn() -> S + Sync,
    visit: impl Fn(&mut S, Group<'_>) + Sync,
) -> Result<S> {
    let total = families.iter().map(|family| family.layouts.len() as u64).sum();
    let done = AtomicU64::new(0);
    let groups = families.par_iter().flat_map(|family| {
        let layouts = family.layouts.par_iter();
        layouts.map(move |(first, layout)| Group { family, first: *first, layout })
    });
    groups
        .try_fold(&empty, |mut sum, group| {
            visit(&mut sum, group);
            progress.report(done.fetch_add(1, Ordering::Relaxed) + 1, total).map(|()| sum)
        })
        .try_reduce(&empty, |a, b| Ok(a.merge(b)))
}

/// The lowest few of the seeds offered.
pub(crate) struct Shortlist {
    pub(crate) seeds: Vec<Seed>,
    limit: usize,
}

impl Shortlist {
    /// The most seeds that an answer lists.
    pub(crate) const MAX: usize = 10_000;

    pub(crate) fn new(limit: usize) -> Self {
        Self { seeds: Vec::new(), limit }
    }

    pub(crate) fn offer(&mut self, seed: Seed) {
        if self.seeds.len() < self.limit || self.seeds.last().is_some_and(|&last| seed < last) {
            self.seeds.insert(self.seeds.partition_point(|&kept| kept < seed), seed);
            self.seeds.truncate(self.limit);
        }
    }
}

impl Sum for Shortlist {
    fn merge(mut self, other: Self) -> Self {
        self.seeds.extend(other.seeds);
        self.seeds.sort_unstable();
        self.seeds.truncate(self.limit);
        self
    }
}
