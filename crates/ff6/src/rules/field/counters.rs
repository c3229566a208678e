//! The state of field luck, and its two generators.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::save::Save;
use crate::generator::Table;

/// What a load adds to the seed byte: 1 as the load screen opens, and 13 as it closes.
pub(crate) const LOAD_GAIN: u8 = 14;

/// The seed after that many resets, each with a load, and resets made on the load screen.
pub fn seed_after(seed: u8, resets: u32, half_resets: u32) -> u8 {
    seed.wrapping_add(LOAD_GAIN.wrapping_mul(resets as u8)).wrapping_add(half_resets as u8)
}

/// All that decides random encounters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Counters {
    /// Whether a step starts a battle (`$1FA1`).
    pub step_index: u8,
    /// Added to each step's roll (`$1FA4`).
    pub step_salt: u8,
    /// Which formation it is (`$1FA2`).
    pub pack_index: u8,
    /// Added to each formation's roll (`$1FA3`).
    pub pack_salt: u8,
    /// The position in the Veldt list (`$1FA5`).
    pub veldt_index: u8,
    /// Grows with each step, and a battle clears it (`$1F6E`).
    pub danger: u16,
}

impl Counters {
    /// As a load leaves them: the five bytes at the new seed, and danger untouched.
    pub fn seeded(seed: u8, danger: u16) -> Self {
        let (step_index, step_salt, pack_index, pack_salt) = (seed, seed, seed, seed);
        Self { step_index, step_salt, pack_index, pack_salt, veldt_index: seed, danger }
    }

    /// As they stand in work RAM or a save slot. A load ignores all of a slot's but danger.
    pub fn of(save: &Save) -> Self {
        Self {
            step_index: save.byte(0x1FA1),
            pack_index: save.byte(0x1FA2),
            pack_salt: save.byte(0x1FA3),
            step_salt: save.byte(0x1FA4),
            veldt_index: save.byte(0x1FA5),
            danger: save.word(0x1F6E),
        }
    }

    /// The seed of the last load, while the three counters that rarely move still agree on it.
    pub fn seed(&self) -> Option<u8> {
        ([self.step_salt, self.pack_salt] == [self.veldt_index; 2]).then_some(self.veldt_index)
    }

    /// As [`seed`](Self::seed), but it still answers once the step salt has moved, which takes at
    /// most 256 steps. After a Veldt battle the other two can agree by chance.
    pub(crate) fn likely_seed(&self) -> Option<u8> {
        (self.pack_salt == self.veldt_index).then_some(self.veldt_index)
    }

    /// `C0/C479`.
    #[inline]
    pub(crate) fn step_roll(&mut self, table: &Table) -> u8 {
        roll(table, &mut self.step_index, &mut self.step_salt, 17)
    }

    /// `C0/C496`.
    #[inline]
    pub(crate) fn pack_roll(&mut self, table: &Table) -> u8 {
        roll(table, &mut self.pack_index, &mut self.pack_salt, 23)
    }
}

#[inline]
fn roll(table: &Table, index: &mut u8, salt: &mut u8, salt_gain: u8) -> u8 {
    *index = index.wrapping_add(1);
    if *index == 0 {
        *salt = salt.wrapping_add(salt_gain);
    }
    table.at(*index).wrapping_add(*salt)
}

/// Danger after one more step. Past 65535 it drops to 65280, which keeps its top byte.
#[inline]
pub(crate) fn raise(danger: u16, increment: u16) -> u16 {
    danger.checked_add(increment).unwrap_or(0xFF00)
}

/// The rolls below this start a battle.
#[inline]
pub(crate) fn threshold(danger: u16) -> u8 {
    (danger >> 8) as u8
}

/// Where a walk begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Start {
    /// The counters.
    pub state: Counters,
    /// The save file's seed byte, if it is known. Only resets need it.
    pub seed: Option<u8>,
}

impl Start {
    /// Just after a load that left the seed byte at `seed`.
    pub fn seeded(seed: u8, danger: u16) -> Self {
        Self { state: Counters::seeded(seed, danger), seed: Some(seed) }
    }

    /// Just after loading a save file whose seed byte was `stored_seed`.
    pub fn loaded(stored_seed: u8, danger: u16) -> Self {
        Self::seeded(stored_seed.wrapping_add(LOAD_GAIN), danger)
    }
}
