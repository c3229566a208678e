//! Trying one candidate in each way that its callers might call it.

use std::collections::BTreeSet;

use luckwright_core::Result;

use super::calls::{Calls, Candidate};
use super::code::Code;
use super::junk::is_junk;
use super::opcodes::{call_target, ends_a_routine, set_up};
use super::watch::{Behaviour, Length, Seeding, Watch};
use crate::call::Limits;
use crate::cpu::Registers;
use crate::{Cpu, Memory, Routine};

/// Enough for a 32-bit multiplication and a division, both bit by bit.
const LIMITS: Limits = Limits { instructions: 4000, interrupts: false };
const MAX_BYTES_IN_ONE_CALL: usize = 64;
/// A routine that only reads may be testing for an unseeded state of so many bytes.
const MAX_GUARDED_BYTES: usize = 4;
const CALLERS_READ: usize = 16;
/// The 65816's widths of accumulator and index registers, the commonest first.
const MODES: [u8; 4] = [0x30, 0x10, 0x00, 0x20];
const WORK_RAM_BANK: u8 = 0x7E;
/// Given in the accumulator to a routine that may want a range.
const RANGE: u16 = 100;

/// A candidate that behaves like a generator.
#[derive(Clone)]
pub(super) struct Suspect {
    pub candidate: Candidate,
    pub behaviour: Behaviour,
    /// The offsets of the instructions that one call runs.
    pub path: BTreeSet<u32>,
    /// Those among them that it reaches by a call.
    pub callees: BTreeSet<u32>,
    /// The offsets that all its calls read, in rising order.
    pub reads: Vec<u32>,
    /// Whether the code before it does not run on into it.
    pub starts_a_routine: bool,
}

/// One copy of the machine, which tries candidates in turn.
pub(super) struct Tester<'a> {
    code: &'a Code,
    calls: &'a Calls,
    routine: Routine,
    /// The registers that `probe.run` starts with.
    usual: Registers,
    view: Option<u16>,
}

impl<'a> Tester<'a> {
    pub(super) fn new(memory: &Memory, code: &'a Code, calls: &'a Calls) -> Result<Self> {
        let mut routine = Routine::new(memory.clone(), 0)?;
        routine.limits = LIMITS;
        Ok(Self { code, calls, usual: routine.start, routine, view: None })
    }

    /// Gives the instructions that it took, too.
    pub(super) fn test(
        &mut self,
        candidate: &Candidate,
        length: Length,
    ) -> Result<(Option<Suspect>, u64)> {
        if let Some(view) = self.calls.view(candidate).filter(|_| self.view != Some(candidate.view))
        {
            self.routine.rewind();
            self.routine.memory.name_banks(&view.banks)?;
            self.view = Some(candidate.view);
        }
        let starts = self.starts(candidate);
        let mut watch = Watch { routine: &mut self.routine, length, work: 0 };
        let best = best_behaviour(&mut watch, starts);
        let work = watch.work;
        Ok((best.map(|behaviour| self.suspect(candidate, behaviour, length)), work))
    }

    /// The two commonest ways in which its callers set the registers, and then the plain ways.
    fn starts(&self, candidate: &Candidate) -> Vec<Registers> {
        let cpu = self.routine.cpu();
        let usual = Registers { pc: candidate.entry, ..self.usual };
        let callers = self.calls.callers(candidate).take(CALLERS_READ);
        let all: Vec<Registers> =
            callers.map(|at| set_up(cpu, &self.code.bytes[..at], usual)).collect();
        let mut by_use = all.clone();
        by_use
            .sort_by_key(|one| std::cmp::Reverse(all.iter().filter(|&other| other == one).count()));
        let second = by_use.iter().find(|&other| *other != by_use[0]);
        let modes = MODES.iter().filter(|_| cpu == Cpu::Wdc65816);
        let plain = [usual].into_iter().chain(modes.map(|&flags| Registers { flags, ..usual }));
        let mut starts = Vec::new();
        for start in by_use.first().into_iter().chain(second).copied().chain(plain) {
            if !starts.contains(&start) {
                starts.push(start);
            }
        }
        starts
    }

    /// Runs it again as it did best, to record where it goes.
    fn suspect(&mut self, candidate: &Candidate, behaviour: Behaviour, length: Length) -> Suspect {
        let (addresses, bytes): (Vec<u32>, Vec<u8>) = behaviour.seed.iter().copied().unzip();
        self.routine.restart(behaviour.start);
        self.routine.put(&addresses, &bytes);
        let trace = self.routine.trace();
        let mut watch = Watch { routine: &mut self.routine, length, work: 0 };
        if behaviour.only_counts {
            for _ in 0..behaviour.period.unwrap_or(256) {
                watch.call();
            }
        }
        let (cpu, memory) = (self.routine.cpu(), &self.routine.memory);
        let offset = |&address: &u32| self.code.offset(memory, address).map(|offset| offset as u32);
        let trace: Vec<u32> = trace.iter().filter_map(offset).collect();
        let is_call = |at: u32| call_target(cpu, &self.code.bytes[at as usize..], 0).is_some();
        let mut reads: Vec<u32> = memory.log.reads.iter().filter_map(offset).collect();
        reads.sort_unstable();
        Suspect {
            candidate: candidate.clone(),
            behaviour,
            callees: trace.windows(2).filter(|pair| is_call(pair[0])).map(|pair| pair[1]).collect(),
            path: trace.into_iter().collect(),
            reads,
            starts_a_routine: ends_a_routine(cpu, &self.code.bytes[..candidate.offset as usize]),
        }
    }
}

/// The first convincing behaviour, or else the best of the doubtful ones.
fn best_behaviour(watch: &mut Watch, starts: Vec<Registers>) -> Option<Behaviour> {
    let mut tried = Vec::new();
    let mut best: Option<Behaviour> = None;
    for plain in starts {
        for start in variants(watch.routine, plain) {
            watch.routine.restart(start);
            let is_tidy = watch.call();
            if !watch.routine.has_returned() {
                break;
            }
            let Some(first) =
                FirstCall::of(watch.routine).filter(|first| is_tidy && !tried.contains(first))
            else {
                continue;
            };
            let behaviour =
                first.seedings().find_map(|seeding| watch.run(start, seeding, &first.primed));
            tried.push(first);
            let Some(behaviour) = behaviour.filter(|_| !is_junk(watch.routine)) else { continue };
            if behaviour.reads_plain_data() && has_own_table(watch, start) {
                continue;
            }
            if behaviour.is_pure && !behaviour.reads_plain_data() {
                return Some(behaviour);
            }
            if best.as_ref().is_none_or(|best| behaviour.is_pure && !best.is_pure) {
                best = Some(behaviour);
            }
        }
    }
    best
}

/// Whether the routine would read another table with its own bank as the data bank. That is then
/// the table that it means, and any mixing in this one is chance.
fn has_own_table(watch: &mut Watch, start: Registers) -> bool {
    let mut reads = |data_bank| {
        watch.routine.restart(Registers { data_bank, ..start });
        watch.call().then(|| FirstCall::of(watch.routine)).flatten().map(|first| first.reads)
    };
    reads((start.pc >> 16) as u8).is_some_and(|own| Some(own) != reads(start.data_bank))
}

/// `start`, and the same with the other likely data banks and with a range in the accumulator.
fn variants(routine: &Routine, start: Registers) -> Vec<Registers> {
    let mut variants = vec![start];
    if routine.cpu() == Cpu::Wdc65816 {
        let own = Some((start.pc >> 16) as u8).filter(|&bank| bank != 0);
        let banks = own.into_iter().chain(routine.memory.is_snes().then_some(WORK_RAM_BANK));
        variants.extend(banks.map(|data_bank| Registers { data_bank, ..start }));
    }
    if start.accumulator == 0 {
        let accumulator = if routine.cpu() == Cpu::Mc6809 { RANGE * 0x101 } else { RANGE };
        variants.push(Registers { accumulator, ..start });
    }
    variants
}

/// What a first call touched. Two ways of calling that touch the same are the same.
#[derive(PartialEq)]
struct FirstCall {
    reads: Vec<u32>,
    writes: Vec<u32>,
    /// What to seed before any call, for a routine that does nothing while its state is zero.
    primed: Vec<u32>,
    /// How many of the written bytes it left as they were.
    stuck_bytes: usize,
}

impl FirstCall {
    /// Nothing unless it could have a state that feeds itself.
    fn of(routine: &Routine) -> Option<Self> {
        let (memory, writes) = (&routine.memory, routine.state_addresses());
        let reads = &memory.log.reads;
        let is_variable = |&&at: &&u32| memory.is_spare(at) && !routine.is_on_stack(at);
        let primed: Vec<u32> =
            reads.iter().filter(|_| writes.is_empty()).filter(is_variable).copied().collect();
        let is_likely = match writes.len() {
            0 => (1..=MAX_GUARDED_BYTES).contains(&primed.len()),
            1..=MAX_BYTES_IN_ONE_CALL => reads.iter().any(|at| writes.binary_search(at).is_ok()),
            _ => false,
        };
        let cells = routine.state().iter();
        let stuck_bytes = cells.filter(|cell| memory.stored(cell.address) == cell.initial).count();
        is_likely.then(|| Self { reads: reads.clone(), writes, primed, stuck_bytes })
    }

    fn seedings(&self) -> impl Iterator<Item = Seeding> {
        let seedings = [
            (Seeding::None, !self.writes.is_empty()),
            // With no byte stuck it would repeat the first, and with all of them the last.
            (Seeding::Stuck, (1..self.writes.len()).contains(&self.stuck_bytes)),
            (Seeding::All, true),
        ];
        seedings.into_iter().filter(|&(_, is_needed)| is_needed).map(|(seeding, _)| seeding)
    }
}
