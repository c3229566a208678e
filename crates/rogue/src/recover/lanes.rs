//! A byte for each of several games, in the widest vector that this processor has.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use pulp::{Simd, bytemuck};

use crate::space::SIDE;

/// Arithmetic wraps. A *flag* is 0 or 1 in each lane, and a *mask* 0 or 0xFF.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes<S: Simd>(S, S::u8s);

impl<S: Simd> Lanes<S> {
    /// How many games.
    pub(super) const COUNT: usize = S::U8_LANES;

    #[inline(always)]
    pub(super) fn all(simd: S, byte: u8) -> Self {
        Self(simd, simd.splat_u8s(byte))
    }

    /// The first bytes of `bytes`.
    #[inline(always)]
    pub(super) fn load(simd: S, bytes: &[u8]) -> Self {
        Self(simd, S::as_simd_u8s(bytes).0[0])
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(&self.1)
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        Self(self.0, self.0.min_u8s(self.1, other.1))
    }

    #[inline(always)]
    pub(super) fn simd(self) -> S {
        self.0
    }

    /// The entry of `table` for each lane.
    #[inline(always)]
    pub(super) fn looked_up(self, table: &[u8; 256]) -> Self {
        let mut entries = [0; SIDE];
        for (entry, &byte) in entries.iter_mut().zip(self.bytes()) {
            *entry = table[usize::from(byte)];
        }
        Self::load(self.0, &entries)
    }

    /// The flag of the lanes that are not 0.
    #[inline(always)]
    pub(super) fn flag(self) -> Self {
        self.min(Self::all(self.0, 1))
    }

    /// The mask of the lanes in which this flag is 0.
    #[inline(always)]
    pub(super) fn unless(self) -> Self {
        self - Self::all(self.0, 1)
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        let simd = self.0;
        let is_zero = simd.equal_u32s(bytemuck::cast(self.1), simd.splat_u32s(0));
        simd.first_true_m32s(simd.not_m32s(is_zero)) < S::U32_LANES
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.0.$instruction(self.1, other.1))
            }
        }
    )*};
}
operators!(Add add add_u8s, Sub sub sub_u8s, BitAnd bitand and_u8s, BitOr bitor or_u8s, BitXor bitxor xor_u8s);

impl<S: Simd> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0, self.0.not_u8s(self.1))
    }
}
