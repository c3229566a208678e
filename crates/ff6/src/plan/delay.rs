//! How many frames to put off confirming a command, so that it begins at a wanted index.
//!
//! While nothing is being shown the index gains 1 a frame. A command begins only on a tick, which is
//! every second frame, so even and odd delays form two series, each with an offset of its own.

use schemars::JsonSchema;
use serde::Serialize;

/// In the fights that were measured, the odd series lay this far from the even one. Confirming on
/// the other frame of a tick reverses the sign.
pub const USUAL_ODD_SHIFT: i16 = -2;

/// The index now, and the passes of the main loop from confirming a command until it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DelayTiming {
    /// The index on the frame from which delays are counted.
    pub now: u8,
    /// The passes after an even delay.
    pub offset: i16,
    /// The passes after an odd delay.
    pub odd_offset: i16,
}

/// A delay, and the index that it has the action begin at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Delay {
    /// How many frames later to confirm. 256 more give the same index.
    pub frames: u8,
    /// The index as the action begins.
    pub index: u8,
}

impl DelayTiming {
    pub fn index_after(self, frames: u8) -> u8 {
        let offset = if frames.is_multiple_of(2) { self.offset } else { self.odd_offset };
        self.now.wrapping_add(frames).wrapping_add(offset as u8)
    }

    /// Every delay that gives a wanted index, shortest first.
    pub fn delays(self, wanted: &[bool; 256]) -> impl Iterator<Item = Delay> {
        let all =
            (0..=u8::MAX).map(move |frames| Delay { frames, index: self.index_after(frames) });
        all.filter(|delay| wanted[usize::from(delay.index)])
    }

    pub fn soonest(self, wanted: &[bool; 256]) -> Option<Delay> {
        self.delays(wanted).next()
    }

    /// The first delay and the length of the longest run of delays that all give a wanted index.
    pub(crate) fn widest(self, wanted: &[bool; 256]) -> Option<(u8, usize)> {
        let works = |frames: usize| wanted[usize::from(self.index_after(frames as u8))];
        let width =
            |first: u8| (0..256).take_while(|later| works(usize::from(first) + later)).count();
        let runs = self.delays(wanted).map(|delay| (delay.frames, width(delay.frames)));
        runs.min_by_key(|&(_, width)| std::cmp::Reverse(width))
    }
}
