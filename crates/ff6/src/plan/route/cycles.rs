//! The two generators laid out as arrays, so that a position stands for an index and a salt.

use crate::generator::Table;
use crate::rules::field::Counters;
use crate::rules::field::counters::{raise, threshold};

/// Index and salt together come round after this many rolls.
pub(super) const PERIOD: usize = 1 << 16;
/// How many steps are tested at once.
const LOOKAHEAD: usize = 32;
/// This many steps are tested one by one, which is quicker than the vector unit.
const FEW_STEPS: u32 = 2;

/// Position `p` of an array is the roll made from the state `p` rolls after index 0, salt 0.
/// Positions run on past the end of a cycle.
#[derive(Debug)]
pub(super) struct Cycles {
    /// With [`LOOKAHEAD`] more at the end, so that a look need not wrap.
    step_rolls: Box<[u8; PERIOD + LOOKAHEAD]>,
    pack_rolls: Vec<u8>,
    /// By salt, how many times the index has come round.
    step_laps: [u8; 256],
    pack_laps: [u8; 256],
}

impl Cycles {
    pub(super) fn new(table: &Table) -> Self {
        let (mut step_laps, mut pack_laps) = ([0; 256], [0; 256]);
        let (mut step_rolls, mut pack_rolls) = (vec![0; PERIOD], vec![0; PERIOD]);
        let mut counters = Counters::default();
        let laps = step_rolls.chunks_mut(256).zip(pack_rolls.chunks_mut(256));
        for (lap, (steps, packs)) in (0..=255).zip(laps) {
            step_laps[usize::from(counters.step_salt)] = lap;
            pack_laps[usize::from(counters.pack_salt)] = lap;
            steps.fill_with(|| counters.step_roll(table));
            packs.fill_with(|| counters.pack_roll(table));
        }
        step_rolls.extend_from_within(..LOOKAHEAD);
        let step_rolls = step_rolls.try_into().expect("it has a cycle and one look more");
        Self { step_rolls, pack_rolls, step_laps, pack_laps }
    }

    #[inline(always)]
    pub(super) fn pack_roll(&self, position: u32) -> u8 {
        self.pack_rolls[position as usize % PERIOD]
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

    /// Walks up to `steps` steps that each add `increment` to danger, and stops after a battle.
    /// It gives the steps that are then left. With nothing to add, the game does not even roll.
    #[inline(always)]
    pub(super) fn walk_to_battle(&self, at: &mut Spot, increment: u16, steps: u32) -> Option<u32> {
        if increment == 0 {
            return None;
        }
        let end = at.position + steps;
        if steps <= FEW_STEPS {
            while at.position < end {
                let roll = self.step_rolls[at.position as usize % PERIOD];
                at.position += 1;
                at.danger = raise(at.danger, increment);
                if roll < threshold(at.danger) {
                    at.danger = 0;
                    return Some(end - at.position);
                }
            }
            return None;
        }
        while at.position < end {
            let rolls = self.step_rolls[at.position as usize % PERIOD..].first_chunk()?;
            let steps = (end - at.position).min(LOOKAHEAD as u32);
            let quiet = quiet_steps(rolls, at.danger, increment);
            if quiet < steps {
                *at = Spot { position: at.position + quiet + 1, danger: 0 };
                return Some(end - at.position);
            }
            at.danger = Self::raised(at.danger, increment, steps);
            at.position += steps;
        }
        None
    }

    /// Walks `steps` steps, and counts their battles.
    #[inline(always)]
    pub(super) fn count_battles(&self, at: &mut Spot, increment: u16, mut steps: u32) -> u32 {
        let mut battles = 0;
        if steps <= FEW_STEPS && increment > 0 {
            // With no branch on the roll, which the processor cannot foresee.
            for _ in 0..steps {
                let danger = raise(at.danger, increment);
                let is_battle = self.step_rolls[at.position as usize % PERIOD] < threshold(danger);
                at.danger = std::hint::select_unpredictable(is_battle, 0, danger);
                at.position += 1;
                battles += u32::from(is_battle);
            }
            return battles;
        }
        while let Some(left) = self.walk_to_battle(at, increment, steps) {
            steps = left;
            battles += 1;
        }
        battles
    }

    /// The step that the next battle comes on. One must come, since danger rises to the top.
    #[inline(always)]
    pub(super) fn steps_to_battle(&self, mut from: Spot, increment: u16) -> u32 {
        const FAR: u32 = 2 * PERIOD as u32;
        self.walk_to_battle(&mut from, increment, FAR).map_or(u32::MAX, |left| FAR - left)
    }

    /// Danger after that many steps with no battle.
    #[inline(always)]
    pub(super) fn raised(danger: u16, increment: u16, steps: u32) -> u16 {
        let sum = u64::from(danger) + u64::from(steps) * u64::from(increment);
        let one_by_one = |_| (0..steps).fold(danger, |danger, _| raise(danger, increment));
        u16::try_from(sum).unwrap_or_else(one_by_one)
    }
}

/// All that decides when battles fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot {
    /// In the step cycle.
    pub(super) position: u32,
    pub(super) danger: u16,
}

/// The largest increment whose multiples over a whole look fit in 16 bits.
const MAX_QUICK_INCREMENT: u16 = u16::MAX / LOOKAHEAD as u16;

/// How many of the coming steps pass before a battle; all of them if none does. It has no branch,
/// so it is vectorised. Saturating gives the same top byte as the game's drop to 65280.
#[inline(always)]
fn quiet_steps(rolls: &[u8; LOOKAHEAD], danger: u16, increment: u16) -> u32 {
    if increment > MAX_QUICK_INCREMENT {
        return quiet_steps_one_by_one(rolls, danger, increment);
    }
    let mut first = LOOKAHEAD as u16;
    for (step, &roll) in (0..LOOKAHEAD as u16).zip(rolls) {
        let threshold = danger.saturating_add(increment.wrapping_mul(step + 1)) >> 8;
        let is_battle = i16::from(roll) < threshold as i16;
        first = first.min(if is_battle { step } else { LOOKAHEAD as u16 });
    }
    first.into()
}

/// Only a hack has such rates.
#[cold]
fn quiet_steps_one_by_one(rolls: &[u8; LOOKAHEAD], mut danger: u16, increment: u16) -> u32 {
    for (step, &roll) in (0..).zip(rolls) {
        danger = raise(danger, increment);
        if roll < threshold(danger) {
            return step;
        }
    }
    LOOKAHEAD as u32
}
