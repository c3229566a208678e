//! The looks that games side by side draw, ready to be read as vectors.
//!
//! Along a row of a block, `s0` rises by the same multiple of 4 from each game to the next. For one
//! such step the 256 bytes fall into cycles, and any part of a row is a stretch of one of them. So
//! each cycle is written out once, with its start again at its end, and is read at an offset.

use std::sync::LazyLock;

use crate::rules::looks::{self, Pool};
use crate::space::SIDE;

/// Offsets into a tape are below this power of two. Saying so spares a check on each.
const OFFSETS: usize = 1 << 17;

/// The odd rest keeps the same offset of two tapes out of one set of the processor's cache.
const TAPE_BYTES: usize = OFFSETS + 13 * SIDE;

/// The 25 colours as bits of four bytes.
pub(super) static COLOURS: LazyLock<Tapes<4>> =
    LazyLock::new(|| Tapes::new(Pool::Colours.size(), 1));

/// The 13 stones of one parity, in two bytes.
pub(super) static STONES: LazyLock<Tapes<2>> = LazyLock::new(|| Tapes::new(Pool::Stones.size(), 2));

/// The 5 materials that are alike mod 4, in one byte.
pub(super) static MATERIALS: LazyLock<Tapes<1>> = LazyLock::new(|| Tapes::new(looks::MATERIALS, 4));

static CYCLES: LazyLock<Cycles> = LazyLock::new(Cycles::new);

/// The cycles of every step, one after another.
struct Cycles {
    bytes: Vec<u8>,
    /// Where each `s0` is in `bytes`: by a quarter of the step, `s0 % 4` and `s0 / 4`.
    offsets: Vec<[[u32; SIDE]; 4]>,
}

impl Cycles {
    fn new() -> Self {
        let (mut bytes, mut all_offsets) = (Vec::new(), vec![[[0; SIDE]; 4]; SIDE]);
        for (step, offsets) in (0..=u8::MAX).step_by(4).zip(&mut all_offsets) {
            let cycles = 1 << step.trailing_zeros();
            for start in 0..cycles {
                let byte = |at: usize| (start + at * usize::from(step)) % 256;
                for at in 0..256 / cycles {
                    offsets[byte(at) % 4][byte(at) / 4] = (bytes.len() + at) as u32;
                }
                bytes.extend((0..256 / cycles + SIDE - 1).map(|at| byte(at) as u8));
            }
        }
        Self { bytes, offsets: all_offsets }
    }
}

/// Where to read games whose `s0` rises by `step` and has `low_bits`, by the first one's `s0 / 4`.
pub(super) fn offsets(step: u8, low_bits: u8) -> &'static [u32; SIDE] {
    &CYCLES.offsets[usize::from(step / 4)][usize::from(low_bits)]
}

/// For each byte of the cycles, the look that it draws, and that look as one bit of `BYTES` bytes.
pub(super) struct Tapes<const BYTES: usize> {
    /// The tape of looks, and then one for each byte of bits.
    bytes: Vec<u8>,
}

impl<const BYTES: usize> Tapes<BYTES> {
    /// Looks that are alike mod `classes` get different bits.
    fn new(range: u8, classes: u8) -> Self {
        let mut bytes = vec![0; (1 + BYTES) * TAPE_BYTES];
        for (number, tape) in bytes.chunks_mut(TAPE_BYTES).enumerate() {
            let table: [u8; 256] = std::array::from_fn(|byte| {
                let look = byte as u8 % range;
                let bits = (1_u32 << (look / classes)).to_le_bytes();
                number.checked_sub(1).map_or(look, |byte| bits[byte])
            });
            for (cell, &byte) in tape.iter_mut().zip(&CYCLES.bytes) {
                *cell = table[usize::from(byte)];
            }
        }
        Self { bytes }
    }

    /// The tapes, in a form whose length the compiler knows.
    #[inline(always)]
    pub(super) fn reader(&self) -> Reader<'_> {
        Reader(&self.bytes[..(1 + BYTES) * TAPE_BYTES])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    #[inline(always)]
    pub(super) fn looks(self, offset: u32) -> &'a [u8] {
        &self.0[offset as usize % OFFSETS..][..SIDE]
    }

    #[inline(always)]
    pub(super) fn bits(self, byte: usize, offset: u32) -> &'a [u8] {
        Self(&self.0[(1 + byte) * TAPE_BYTES..]).looks(offset)
    }
}
