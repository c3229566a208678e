//! The draws that follow the titles in one group, as the sieve reads them.

use super::clue::Look;
use super::tapes;
use crate::rules::looks::{KINDS, MATERIALS, Pool};
use crate::space::{self, Block, SIDE};

/// The most draws, so that a byte can number them.
pub(super) const DRAWS: usize = space::DRAWS_PAST_TITLES;

/// A byte for each draw.
pub(super) type PerDraw = [u8; DRAWS];

/// What the blocks of a group share.
pub(super) struct Window {
    /// The low two bits of `s0`, which are the same in the whole group.
    pub(super) low_bits: PerDraw,
    /// What a row adds to the other six, and what a column does.
    per_row: PerDraw,
    per_column: PerDraw,
    /// Where in the tapes to read, by those six bits in a batch's first game.
    pub(super) offsets: Box<[[u32; SIDE]; DRAWS]>,
    /// 1 for each draw on which the deal of sticks cannot start, going by the low bits alone.
    pub(super) bad_starts: PerDraw,
}

impl Window {
    /// `block` is any of the group's.
    pub(super) fn new(block: &Block<'_>, clues: &[Look]) -> Self {
        let end = block.layout().end;
        let low_bits: PerDraw = std::array::from_fn(|draw| block.corner(end + draw) % 4);
        let per_column: PerDraw = std::array::from_fn(|draw| space::slopes(end + draw).1);
        let mut offsets = Box::new([[0; SIDE]; DRAWS]);
        for (draw, offsets) in offsets.iter_mut().enumerate() {
            *offsets = *tapes::offsets(per_column[draw].wrapping_mul(4), low_bits[draw]);
        }
        // For each class of stick, the kinds that it may be.
        let mut kinds = [u16::MAX; 8];
        for seen in clues.iter().filter(|seen| seen.pool == Pool::Materials) {
            let own = stick_class(seen.look / MATERIALS, seen.look % MATERIALS);
            for class in (0..kinds.len()).filter(|&class| class != own) {
                kinds[class] &= !(1 << seen.kind);
            }
        }
        Self {
            per_row: std::array::from_fn(|draw| space::slopes(end + draw).0),
            bad_starts: std::array::from_fn(|start| (!may_deal(&low_bits[start..], kinds)).into()),
            low_bits,
            per_column,
            offsets,
        }
    }

    /// `s0` of a block's first game, less its low bits.
    pub(super) fn corner(block: &Block<'_>) -> PerDraw {
        let mut corner = [0; DRAWS];
        for (draw, high_bits) in (block.layout().end..).zip(&mut corner) {
            *high_bits = block.corner(draw) / 4;
        }
        corner
    }

    /// The same for each game that starts a batch of `lanes`, in the order of the rows.
    #[inline(always)]
    pub(super) fn first_games(&self, mut row: PerDraw, lanes: usize, games: &mut Vec<PerDraw>) {
        games.resize(SIDE * SIDE / lanes, [0; DRAWS]);
        let per_batch = self.per_column.map(|slope| slope.wrapping_mul(lanes as u8));
        for batches in games.chunks_mut(SIDE / lanes) {
            let mut game = row;
            for batch in batches {
                for draw in 0..DRAWS {
                    batch[draw] = game[draw] % SIDE as u8;
                    game[draw] = game[draw].wrapping_add(per_batch[draw]);
                }
            }
            for (bits, slope) in row.iter_mut().zip(self.per_row) {
                *bits = bits.wrapping_add(slope);
            }
        }
    }

    /// `s0` at a draw, of the game `lane` places after a batch's `first`.
    #[inline(always)]
    pub(super) fn s0(&self, first: &PerDraw, lane: u8, draw: usize) -> Option<u8> {
        let high_bits = first.get(draw)?.wrapping_add(self.per_column[draw].wrapping_mul(lane));
        Some(high_bits << 2 | self.low_bits[draw])
    }
}

/// The eighth of the sticks that two draws give, of which only the low bits count.
#[inline(always)]
pub(super) fn stick_class(form: u8, material: u8) -> usize {
    usize::from(4 * (form % 2) + material % 4)
}

/// Whether draws with these low bits can deal each stick to a kind that its class may be.
/// The first stick of a class is always a fresh one; a later one may or may not be.
fn may_deal(low_bits: &[u8], kinds: [u16; 8]) -> bool {
    // A bit for each kind that may be the next to be dealt.
    let mut next: u16 = 1;
    let mut is_seen = [false; 8];
    for pair in low_bits.chunks_exact(2) {
        let class = stick_class(pair[0], pair[1]);
        let if_taken = if is_seen[class] { next } else { 0 };
        next = (next & kinds[class]) << 1 | if_taken;
        is_seen[class] = true;
        if next == 0 || next >> KINDS != 0 {
            break;
        }
    }
    next != 0
}
