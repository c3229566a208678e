//! All that a state remembers beside its counters, packed into one word.

/// The latch, the charm worn, the Veldt index, and the counts that conditions need.
pub(super) type Tally = u64;

/// The Veldt index of a state that has [forgotten](super::branch::Context::forgets) its own.
pub(super) const ANY_VELDT_INDEX: u32 = 64;

/// Some bits of a [`Tally`]. One that a route has no use for has none, and always reads 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline(always)]
    pub(super) fn get(self, tally: Tally) -> u64 {
        (tally & self.mask) >> self.shift
    }

    #[inline(always)]
    pub(super) fn set(self, tally: Tally, value: u64) -> Tally {
        tally & !self.mask | value << self.shift & self.mask
    }

    pub(super) fn mask(self) -> u64 {
        self.mask
    }
}

/// The fields that every leg of a route shares. Each floor has one more, from its first leg to
/// its last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fields {
    /// The latched zone's number among those that some leg lists as stale; 0 for any other.
    pub(super) latch: Field,
    pub(super) charm: Field,
    pub(super) veldt_index: Field,
    pub(super) detours: Field,
    /// This leg's battles, counted as far as `want_after` and `max_battles` need.
    pub(super) battles: Field,
    /// Whether this leg's `want` has been met.
    pub(super) wanted: Field,
}

/// Hands out the bits of a [`Tally`].
#[derive(Default)]
pub(super) struct Bits {
    taken: u64,
}

impl Bits {
    /// A field for the values up to `most`, if there is room.
    pub(super) fn take(&mut self, most: u32) -> Option<Field> {
        let width = u32::BITS - most.leading_zeros();
        let ones = (1u64 << width) - 1;
        let shift = (0..=u64::BITS - width.max(1)).find(|shift| self.taken & ones << shift == 0)?;
        self.taken |= ones << shift;
        Some(Field { shift, mask: ones << shift })
    }

    pub(super) fn give_back(&mut self, field: Field) {
        self.taken &= !field.mask;
    }
}
