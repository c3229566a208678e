//! Finding a file's random routines.
//!
//! `calls` lists what the code calls. `tester` runs each target for a glance, and the few that pass
//! for longer; `watch`, `mixing` and `junk` judge them, and `rank` puts them in order.

mod calls;
mod code;
mod junk;
mod mixing;
mod opcodes;
mod rank;
mod tables;
mod tester;
mod views;
mod watch;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use luckwright_core::{Progress, Result};
use rayon::prelude::*;

use self::calls::{Calls, Candidate};
pub(crate) use self::code::Code;
use self::rank::Ranked;
use self::tables::TABLE_BYTES;
pub use self::tables::shuffled_tables;
use self::tester::{Suspect, Tester};
use self::watch::Length;
pub(crate) use self::watch::{Behaviour, MIN_PERIOD, Output};
use crate::memory::nes::NamedBank;
use crate::{Budget, Memory};

/// Each has its own copy of memory, which for a large SNES ROM is up to 25 MiB.
const MAX_TESTERS: usize = 4;
/// The most work that the candidates between two looks at the budget could take.
const BATCH_WORK: u64 = 250_000_000;
/// The most routines that are watched closely although they run a known generator.
const MAX_USERS: usize = 24;

/// A routine that behaves like a generator.
pub(crate) struct Finding {
    pub offset: usize,
    pub callers: u32,
    /// Its own bank, on the NES.
    pub bank: Option<u16>,
    /// The banks to name for it.
    pub banks: Vec<NamedBank>,
    pub behaviour: Behaviour,
    pub score: f32,
    /// The entry of the generator that it uses, or is a part of or another way into.
    pub belongs_to: Option<u32>,
}

/// A shuffled table.
pub(crate) struct Table {
    pub offset: usize,
    /// Its address, unless that depends on the banks.
    pub address: Option<u32>,
    /// The entries of the findings that walk through it.
    pub read_by: Vec<u32>,
}

pub(crate) struct Findings {
    /// Likeliest first.
    pub routines: Vec<Finding>,
    pub tables: Vec<Table>,
    pub candidates: usize,
    /// Those that the budget did not reach.
    pub untried: usize,
}

/// `named` are the NES banks that the user has chosen. Progress is reported in thousandths.
pub(crate) fn scan(
    memory: &Memory,
    code: &Code,
    named: &[NamedBank],
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Findings> {
    let calls = Calls::find(memory, code, named);
    let testers = (0..rayon::current_num_threads().min(MAX_TESTERS))
        .map(|_| Tester::new(memory, code, &calls));
    let testers = testers.collect::<Result<_>>()?;
    let mut team = Testers { testers, budget: budget.instructions(), untried: 0 };
    let report = |from: u64, to: u64| {
        move |done, all| progress.report(from + (to - from) * done / all, 1000)
    };
    let suspects = team.test(&calls.candidates, Length::GLANCE, &report(0, 700))?;

    // Hundreds of routines may use one generator, so those that run no other suspect go first.
    let (inner, outer) = split(suspects.iter(), &suspects);
    let mut confirmed = team.test(&candidates(inner), Length::CLOSE, &report(700, 750))?;
    let (mut own, mut users) = split(outer.into_iter(), &confirmed);
    users.sort_by_key(|user| Reverse(user.candidate.callers));
    own.extend(users.into_iter().take(MAX_USERS));
    confirmed.extend(team.test(&candidates(own), Length::CLOSE, &report(750, 800))?);

    let ranked = rank::rank(confirmed, &calls);
    Ok(Findings {
        tables: find_tables(memory, code, &ranked),
        routines: ranked.into_iter().map(|ranked| finding(ranked, &calls)).collect(),
        candidates: calls.candidates.len(),
        untried: team.untried,
    })
}

/// Those that run none of the `others`, and those that do.
fn split<'a>(
    suspects: impl Iterator<Item = &'a Suspect>,
    others: &[Suspect],
) -> (Vec<&'a Suspect>, Vec<&'a Suspect>) {
    let entries: BTreeSet<u32> = others.iter().map(|other| other.candidate.offset).collect();
    suspects.partition(|suspect| {
        suspect.path.iter().all(|at| *at == suspect.candidate.offset || !entries.contains(at))
    })
}

fn candidates(suspects: Vec<&Suspect>) -> Vec<Candidate> {
    suspects.into_iter().map(|suspect| suspect.candidate.clone()).collect()
}

fn finding(Ranked { suspect, score, belongs_to }: Ranked, calls: &Calls) -> Finding {
    let view = calls.view(&suspect.candidate);
    Finding {
        offset: suspect.candidate.offset as usize,
        callers: suspect.candidate.callers,
        bank: view.map(|view| view.shown.bank),
        banks: view.map(|view| view.banks.clone()).unwrap_or_default(),
        behaviour: suspect.behaviour,
        score,
        belongs_to,
    }
}

fn find_tables(memory: &Memory, code: &Code, ranked: &[Ranked]) -> Vec<Table> {
    let entries_read = |Ranked { suspect, .. }: &Ranked, offset: usize| {
        let below = |end: usize| suspect.reads.partition_point(|&at| (at as usize) < end);
        below(offset + TABLE_BYTES) - below(offset)
    };
    let preference = |offset: usize| {
        let most_read = ranked.iter().map(|routine| entries_read(routine, offset)).max();
        (most_read, code.address(offset).unwrap_or(offset as u32).trailing_zeros())
    };
    let table = |offset: usize| {
        let readers =
            ranked.iter().filter(|routine| entries_read(routine, offset) > TABLE_BYTES / 2);
        let read_by = readers.map(|routine| routine.suspect.candidate.entry).collect();
        let address = code.address(offset).map(|address| memory.listed_address(address));
        Table { offset, address, read_by }
    };
    shuffled_tables(&code.bytes, preference).into_iter().map(table).collect()
}

struct Testers<'a> {
    testers: Vec<Tester<'a>>,
    /// The instructions that each round may take.
    budget: u64,
    untried: usize,
}

impl Testers<'_> {
    /// The budget is held between batches, so the answer is the same on any number of threads.
    fn test(
        &mut self,
        candidates: &[Candidate],
        length: Length,
        progress: &dyn Progress,
    ) -> Result<Vec<Suspect>> {
        let (mut suspects, mut spent, mut done) = (Vec::new(), 0, 0);
        for batch in candidates.chunks((BATCH_WORK / length.work) as usize) {
            if spent >= self.budget {
                break;
            }
            progress.report(done as u64, candidates.len() as u64)?;
            let next = AtomicUsize::new(0);
            let share = |tester: &mut Tester| {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let taken = indexes.map_while(|index| Some((index, batch.get(index)?)));
                taken.map(|(index, one)| Ok((index, tester.test(one, length)?))).collect()
            };
            let shares: Vec<Vec<_>> =
                self.testers.par_iter_mut().map(share).collect::<Result<_>>()?;
            let mut results: Vec<_> = shares.into_iter().flatten().collect();
            results.sort_by_key(|&(index, _)| index);
            for (_, (suspect, work)) in results {
                suspects.extend(suspect);
                spent += work;
            }
            done += batch.len();
        }
        self.untried += candidates.len() - done;
        Ok(suspects)
    }
}
