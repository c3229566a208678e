//! Table walks: on every call the routine reads the entry that a state byte or word points to.

use std::collections::BTreeSet;

use luckwright_core::Result;

use super::bytes::{define, pack};
use super::description::{Family, FamilyKind};
use super::lab::Sample;
use crate::budget::Meter;
use crate::{Address, Routine};

/// An index must take this many values before its reads count as a walk.
const MIN_ENTRIES: usize = 4;
/// How a counter is cut down to index a table of under 256 entries.
const MASKS: [u32; 4] = [0x7F, 0x3F, 0x1F, 0x0F];
/// The most addresses that a call may read.
const MAX_READS: usize = 1024;

pub(super) struct Walk {
    pub family: Family,
    /// Whether the index only counts, or the output is just the entry. Otherwise the table may be
    /// no more than a quick way to work out a formula.
    pub plain: bool,
}

struct Call {
    sample: Sample,
    reads: BTreeSet<u32>,
}

/// A guess at where the index and the table are.
struct Guess {
    /// Among the state bytes, lowest first.
    positions: Vec<usize>,
    /// Whether the index moves before it is used.
    after: bool,
    /// The bits of the index that are used, unless all are.
    mask: Option<u32>,
    base: u32,
}

impl Guess {
    fn index(&self, sample: &Sample) -> u32 {
        let state = if self.after { &sample.after } else { &sample.before };
        pack(&self.positions, state) as u32 & self.mask.unwrap_or(u32::MAX)
    }

    fn entry(&self, sample: &Sample) -> u32 {
        self.base + self.index(sample)
    }

    fn fits(&self, calls: &[Call]) -> bool {
        calls.iter().all(|call| call.reads.contains(&self.entry(&call.sample)))
            && self.indexes(calls).len() >= MIN_ENTRIES
    }

    fn indexes(&self, calls: &[Call]) -> BTreeSet<u32> {
        calls.iter().map(|call| self.index(&call.sample)).collect()
    }
}

/// The recorded calls of a routine.
struct Record<'a> {
    routine: &'a Routine,
    addresses: Vec<u32>,
    calls: Vec<Call>,
}

/// Watches the routine's next `calls` calls for a table walk.
pub(super) fn recognise(
    routine: &Routine,
    calls: usize,
    meter: &mut Meter,
) -> Result<Option<Walk>> {
    let mut record = Record { routine, addresses: routine.state_addresses(), calls: Vec::new() };
    let mut copy = routine.clone();
    for _ in 0..calls {
        copy.memory.forget_reads();
        let before = copy.bytes(&record.addresses);
        let output = meter.call(&mut copy)?;
        if copy.memory.log.reads.len() > MAX_READS {
            return Ok(None);
        }
        let sample = Sample { before, after: copy.bytes(&record.addresses), output };
        record.calls.push(Call { sample, reads: copy.memory.log.reads.iter().copied().collect() });
    }
    let best = record.best_guess(None).or_else(|| {
        // A few bits of any generator may index a table, so only a counter's make a walk.
        let mut masked = MASKS.into_iter().filter_map(|mask| record.best_guess(Some(mask)));
        masked.find(|guess| record.counting(guess).is_some())
    });
    Ok(best.map(|guess| record.describe(&guess)))
}

impl Record<'_> {
    fn best_guess(&self, mask: Option<u32>) -> Option<Guess> {
        let fitting = self.guesses(mask).filter(|guess| guess.fits(&self.calls));
        fitting.min_by_key(|guess| (!self.gives_entry(guess), self.counting(guess).is_none()))
    }

    /// Each byte or word that every call reads, with each base that would explain a read of the
    /// first call that not all calls make.
    fn guesses(&self, mask: Option<u32>) -> impl Iterator<Item = Guess> {
        let first = &self.calls[0];
        let always_read =
            |address: &u32| self.calls.iter().all(|call| call.reads.contains(address));
        let (fixed, moving): (Vec<u32>, Vec<u32>) =
            first.reads.iter().copied().partition(always_read);
        let bytes: Vec<usize> =
            fixed.iter().filter_map(|address| self.addresses.binary_search(address).ok()).collect();
        let words =
            bytes.windows(2).flat_map(|pair| [vec![pair[0], pair[1]], vec![pair[1], pair[0]]]);
        let indexes: Vec<Vec<usize>> = bytes.iter().map(|&byte| vec![byte]).chain(words).collect();
        let timings = indexes.into_iter().flat_map(|index| [(index.clone(), true), (index, false)]);
        timings.flat_map(move |(positions, after)| {
            let at = move |base| Guess { positions: positions.clone(), after, mask, base };
            let index = at(0).index(&first.sample);
            let bases: Vec<u32> =
                moving.iter().filter_map(|address| address.checked_sub(index)).collect();
            bases.into_iter().map(at)
        })
    }

    /// The entry that a call used, as it was before the call or after it.
    fn value(&self, guess: &Guess, sample: &Sample, state: &[u8]) -> u8 {
        let address = guess.entry(sample);
        self.addresses
            .binary_search(&address)
            .map_or_else(|_| self.routine.memory.stored(address), |at| state[at])
    }

    fn all(&self, holds: impl Fn(&Sample) -> bool) -> bool {
        self.calls.iter().all(|call| holds(&call.sample))
    }

    fn gives_entry(&self, guess: &Guess) -> bool {
        self.all(|sample| sample.output == u16::from(self.value(guess, sample, &sample.before)))
    }

    /// The step and the modulus of an index that counts from 0.
    fn counting(&self, guess: &Guess) -> Option<(u32, u32)> {
        let moves = |sample: &Sample| {
            [&sample.before, &sample.after].map(|state| pack(&guess.positions, state) as u32)
        };
        let all_moves = || self.calls.iter().map(|call| moves(&call.sample));
        let rise = all_moves().find_map(|[old, new]| new.checked_sub(old));
        let fall = all_moves().find_map(|[old, new]| old.checked_sub(new));
        let whole = 1 << (8 * guess.positions.len());
        let (step, modulus) = match (rise, fall) {
            (Some(rise), Some(fall)) => (rise, rise + fall),
            (Some(rise), None) => (rise, whole),
            (None, fall) => (whole - fall?, whole),
        };
        (modulus > 0 && all_moves().all(|[old, new]| new == (old + step) % modulus))
            .then_some((step, modulus))
    }

    fn describe(&self, guess: &Guess) -> Walk {
        let index: Vec<u32> =
            guess.positions.iter().map(|&position| self.addresses[position]).collect();
        let indexes = guess.indexes(&self.calls);
        let rewritten = indexes.iter().any(|index| self.addresses.contains(&(guess.base + index)));
        let name = if guess.after { "i'" } else { "i" };
        let entry = match guess.mask {
            Some(mask) => format!("T[{name} & {mask}]"),
            None => format!("T[{name}]"),
        };
        let follows = self.all(|sample| {
            pack(&guess.positions, &sample.after)
                == self.value(guess, sample, &sample.before).into()
        });
        let movement = match self.counting(guess) {
            Some((step, modulus)) if step > modulus / 2 => {
                format!("i' = (i - {}) mod {modulus}", modulus - step)
            }
            Some((step, modulus)) => format!("i' = (i + {step}) mod {modulus}"),
            None if follows => format!("i' = {entry}"),
            None => "i moves by a rule that was not recognised".to_owned(),
        };
        let output = if self.gives_entry(guess) {
            format!("output = {entry}")
        } else if self
            .all(|sample| sample.output == u16::from(self.value(guess, sample, &sample.after)))
        {
            format!("output = {entry} as rewritten")
        } else {
            format!("each call reads {entry}, but the output is not simply that")
        };
        let note = if rewritten { ", which the calls rewrite" } else { "" };
        let table = format!("T = the table at {}{note}", Address(guess.base));
        let formula = vec![define("i", &index), table, movement, output];
        let family = Family::new(FamilyKind::TableWalk, formula, self.calls.len() as u64);
        Walk { family, plain: self.gives_entry(guess) || self.counting(guess).is_some() }
    }
}
