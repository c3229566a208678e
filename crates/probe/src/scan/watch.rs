//! Calling a candidate again and again, to see whether it behaves like a generator: a little state
//! that feeds itself, a long period, mixed output.

use rustc_hash::FxHashMap;

use super::mixing::Mixing;
use crate::budget::CALL_COST;
use crate::cpu::Registers;
use crate::noise::Noise;
use crate::{Cpu, Routine};

/// A shorter cycle is a rotation or an animation.
pub(crate) const MIN_PERIOD: usize = 100;
/// Room for a table that rewrites itself, and its indexes.
const MAX_STATE_BYTES: usize = 600;
const MAX_OUTSIDE_ACCESSES: usize = 2;
/// A counter that leads to more addresses than these is reading through data.
const MAX_READS_BY_COUNTER: usize = 800;
/// The accumulator, X and Y, each low byte first; then the first state bytes.
const REGISTER_COLUMNS: usize = 6;
const COLUMNS: usize = 32;

/// How long a candidate is watched.
#[derive(Clone, Copy)]
pub(super) struct Length {
    calls: usize,
    /// Under 1 where the sample is so short that the tests must be lenient.
    slack: f32,
    /// The most instructions for one candidate.
    pub work: u64,
}

impl Length {
    pub(super) const GLANCE: Self = Self { calls: 28, slack: 0.6, work: 500_000 };
    pub(super) const CLOSE: Self = Self { calls: 1024, slack: 1.0, work: 12_000_000 };
}

/// Which state bytes get a random value when they are first written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seeding {
    None,
    /// Those that the write left as they were. An index keeps its range this way.
    Stuck,
    All,
}

/// Where a generator leaves its result.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Register(&'static str),
    Byte(u32),
}

/// What a candidate that behaves like a generator did.
#[derive(Clone)]
pub(crate) struct Behaviour {
    pub start: Registers,
    /// The state to start from, in rising order; empty if memory will do as it is.
    pub seed: Vec<(u32, u8)>,
    pub output: Output,
    pub is_pure: bool,
    /// Its period, if it came round.
    pub(super) period: Option<usize>,
    /// The variety of its output's steps, up to 256.
    pub(super) mixing: f32,
    /// Whether all its state only counts, so that the mixing is a table's.
    pub(super) only_counts: bool,
    output_values: usize,
}

impl Behaviour {
    /// Whether it only steps through bytes that are no shuffle, and may be any data.
    pub(super) fn reads_plain_data(&self) -> bool {
        self.only_counts && self.output_values < 256
    }
}

/// A routine, and the work that may still be spent on it.
pub(super) struct Watch<'a> {
    pub routine: &'a mut Routine,
    pub length: Length,
    pub work: u64,
}

impl Watch<'_> {
    /// Says whether the call returned and touched only what a generator would.
    pub(super) fn call(&mut self) -> bool {
        let returned = self.work < self.length.work && self.routine.try_call().is_some();
        self.work += self.routine.instructions() + CALL_COST;
        returned && self.is_tidy()
    }

    fn is_tidy(&self) -> bool {
        !self.routine.memory.log.wrote_rom
            && self.routine.accesses().len() <= MAX_OUTSIDE_ACCESSES
            && self.routine.state().len() <= MAX_STATE_BYTES
    }

    /// The bytes at `primed` are seeded before the first call.
    pub(super) fn run(
        &mut self,
        start: Registers,
        seeding: Seeding,
        primed: &[u32],
    ) -> Option<Behaviour> {
        self.routine.restart(start);
        let mut noise = Noise(start.pc.into());
        self.routine.put(primed, &noise.bytes(primed.len()));
        let mut rows = Vec::with_capacity(Length::GLANCE.calls);
        let mut calls_by_state = FxHashMap::default();
        calls_by_state.reserve(Length::GLANCE.calls);
        let (mut seed, mut known_bytes, mut period) = (Vec::new(), 0, None);
        while rows.len() < self.length.calls && period.is_none() {
            self.call().then_some(())?;
            if seeding != Seeding::None && self.routine.state().len() > known_bytes {
                known_bytes = self.seed_from(known_bytes, seeding, &mut noise);
                rows.clear();
                calls_by_state.clear();
                continue;
            }
            if seeding != Seeding::None && rows.is_empty() {
                let addresses = self.routine.state_addresses();
                seed = addresses.iter().copied().zip(self.routine.bytes(&addresses)).collect();
            }
            if let Some(first) = calls_by_state.insert(self.fingerprint(), rows.len()) {
                period = Some(Some(rows.len() - first).filter(|&period| period >= MIN_PERIOD)?);
            }
            rows.push(self.row());
        }
        // The first calls from zero are often few bits, and say nothing of the rest.
        let steady = period.unwrap_or(rows.len().min(Length::CLOSE.calls / 2));
        self.judge(&rows[rows.len() - steady..], start, seed, period)
    }

    /// Seeds the state bytes from number `first` on, and gives how many there are.
    fn seed_from(&mut self, first: usize, seeding: Seeding, noise: &mut Noise) -> usize {
        let new = self.routine.state()[first..].iter();
        let chosen = new.filter(|cell| {
            seeding == Seeding::All || self.routine.memory.stored(cell.address) == cell.initial
        });
        let addresses: Vec<u32> = chosen.map(|cell| cell.address).collect();
        self.routine.put(&addresses, &noise.bytes(addresses.len()));
        self.routine.state().len()
    }

    /// A hash of the state, to which a byte that has its first value adds nothing.
    fn fingerprint(&mut self) -> u64 {
        self.work += self.routine.state().len() as u64 / 4;
        self.routine.state().iter().fold(0, |hash: u64, cell| {
            match self.routine.memory.stored(cell.address) ^ cell.initial {
                0 => hash,
                change => (hash.rotate_left(29) ^ u64::from(cell.address) << 8 ^ u64::from(change))
                    .wrapping_mul(0x9E37_79B9_7F4A_7C15),
            }
        })
    }

    fn row(&self) -> [u8; COLUMNS] {
        let Registers { accumulator, x, y, .. } = self.routine.end;
        let mut row = [0; COLUMNS];
        row[..REGISTER_COLUMNS]
            .copy_from_slice([accumulator, x, y].map(u16::to_le_bytes).as_flattened());
        for (column, cell) in row[REGISTER_COLUMNS..].iter_mut().zip(self.routine.state()) {
            *column = self.routine.memory.stored(cell.address);
        }
        row
    }

    fn judge(
        &self,
        rows: &[[u8; COLUMNS]],
        start: Registers,
        seed: Vec<(u32, u8)>,
        period: Option<usize>,
    ) -> Option<Behaviour> {
        let (routine, state) = (&*self.routine, self.routine.state());
        let column = |index: usize| Mixing::of(&Vec::from_iter(rows.iter().map(|row| row[index])));
        let columns: Vec<Mixing> =
            (0..COLUMNS.min(REGISTER_COLUMNS + state.len())).map(column).collect();
        let cells = &columns[REGISTER_COLUMNS..];
        let has_counter = cells.iter().any(|cell| cell.is_counter());
        if has_counter && routine.memory.log.reads.len() > MAX_READS_BY_COUNTER + state.len() {
            return None;
        }
        let slack = self.length.slack;
        // A falling object swerves too, if its acceleration was seeded.
        let is_mixed = |mixing: &Mixing| {
            mixing.is_mixed(has_counter, slack) || seed.is_empty() && mixing.swerves(slack)
        };
        let registers = register_columns(routine).into_iter();
        let mut registers = registers.map(|(name, index)| (Output::Register(name), columns[index]));
        let bytes =
            state.iter().zip(cells).map(|(cell, &mixing)| (Output::Byte(cell.address), mixing));
        let best_byte = bytes.filter(|(_, mixing)| is_mixed(mixing)).rev();
        let best_byte = best_byte.max_by_key(|(_, mixing)| (mixing.steps + 0.5).log2() as u32);
        // One that takes a range in the accumulator leaves its result there, however narrow.
        let ranged =
            registers.clone().find(|(_, mixing)| start.accumulator != 0 && mixing.values > 1);
        let (output, mixing) = match registers.find(|(_, mixing)| is_mixed(mixing)) {
            // The 65816's hidden byte only keeps what wider arithmetic left there.
            Some((hidden @ Output::Register("b"), mixing)) if routine.cpu() == Cpu::Wdc65816 => {
                (ranged.map_or(hidden, |(name, _)| name), mixing)
            }
            Some(register) => register,
            None => {
                best_byte.map(|(byte, mixing)| (ranged.map_or(byte, |(name, _)| name), mixing))?
            }
        };
        let only_counts = state.len() <= cells.len() && !cells.iter().any(is_mixed);
        Some(Behaviour {
            start,
            seed,
            output,
            is_pure: routine.accesses().is_empty(),
            period,
            mixing: mixing.steps,
            only_counts,
            output_values: mixing.values,
        })
    }
}

/// The registers that may hold a result, the usual ones first, with the column of a byte of each.
fn register_columns(routine: &Routine) -> Vec<(&'static str, usize)> {
    let accumulator = match routine.cpu() {
        Cpu::Mc6809 => [("a", 1), ("b", 0)],
        _ if routine.max_result() > 0xFF => [("a", 1), ("a", 0)],
        _ => [("a", 0), ("b", 1)],
    };
    [&accumulator[..], &[("x", 2), ("x", 3), ("y", 4), ("y", 5)]].concat()
}
