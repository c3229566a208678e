//! The two generators laid out as arrays, so that a position stands for a state.

use crate::rules::field::ground::Pack;
use crate::rules::field::{Counters, Course};

/// Index and salt together come round after this many rolls.
pub(super) const PERIOD: usize = 1 << 16;
/// How many steps are tested at once.
pub(super) const LOOKAHEAD: usize = 32;

/// Position `p` of an array is the roll made from the state `p` rolls after index 0, salt 0.
#[derive(Debug)]
pub(super) struct Cycles {
    /// With [`LOOKAHEAD`] more at the end, so that a look need not wrap.
    pub(super) step_rolls: Vec<u8>,
    /// [`Pack::slot`] of each pack roll, for each kind of pack.
    slots: [Vec<u8>; 3],
    /// By salt, how many times the index has come round.
    step_laps: [u8; 256],
    pack_laps: [u8; 256],
}

impl Cycles {
    pub(super) fn new(course: &Course) -> Self {
        let (mut step_laps, mut pack_laps) = ([0; 256], [0; 256]);
        let (mut step_rolls, mut pack_rolls) = (vec![0; PERIOD], vec![0; PERIOD]);
        let mut counters = Counters::default();
        let laps = step_rolls.chunks_mut(256).zip(pack_rolls.chunks_mut(256));
        for (lap, (steps, packs)) in (0..=255).zip(laps) {
            step_laps[usize::from(counters.step_salt)] = lap;
            pack_laps[usize::from(counters.pack_salt)] = lap;
            steps.fill_with(|| counters.step_roll(&course.table));
            packs.fill_with(|| counters.pack_roll(&course.table));
        }
        step_rolls.extend_from_within(..LOOKAHEAD);
        let mut slots = [Vec::new(), Vec::new(), Vec::new()];
        for pack in course.legs.iter().filter_map(|leg| leg.pack()) {
            if slots[kind(pack)].is_empty() {
                slots[kind(pack)] = lay_out(pack, &pack_rolls);
            }
        }
        Self { step_rolls, slots, step_laps, pack_laps }
    }

    /// For a pack of the course: each position's slot. Off the Veldt that takes two bits, and
    /// those of the next three positions are packed above it.
    pub(super) fn slots(&self, pack: Pack) -> &[u8; PERIOD] {
        self.slots[kind(pack)].first_chunk().expect("each kind in the course was laid out")
    }

    /// Where these counters stand in the step cycle and in the pack cycle.
    pub(super) fn positions(&self, counters: Counters) -> (u32, u32) {
        let position = |laps: &[u8; 256], salt: u8, index: u8| {
            u32::from(laps[usize::from(salt)]) << 8 | u32::from(index)
        };
        (
            position(&self.step_laps, counters.step_salt, counters.step_index),
            position(&self.pack_laps, counters.pack_salt, counters.pack_index),
        )
    }
}

fn lay_out(pack: Pack, rolls: &[u8]) -> Vec<u8> {
    let mut slots: Vec<u8> = rolls.iter().map(|&roll| pack.slot(roll)).collect();
    if pack == Pack::Veldt {
        return slots;
    }
    slots.extend_from_within(..3);
    slots.windows(4).map(|four| four[0] | four[1] << 2 | four[2] << 4 | four[3] << 6).collect()
}

fn kind(pack: Pack) -> usize {
    match pack {
        Pack::Random(_) => 0,
        Pack::Scripted(_) => 1,
        Pack::Veldt => 2,
    }
}
