//! How each of the four routines is called, and what the model says it gives.

use crate::generator::{BattleGenerator, Table};
use luckwright_core::Result;
use luckwright_probe::{Cpu, Memory, Place, Routine};
use schemars::JsonSchema;
use serde::Serialize;

use luckwright_probe::ops::access_notes;

/// P with 8-bit index registers, and an 8-bit or a 16-bit accumulator.
const SHORT: u16 = 0x30;
const LONG: u16 = 0x10;
const INDEX: &str = "$7E00BE";
/// Some twenty times what the game's longest routine needs for all its cases.
const MAX_INSTRUCTIONS: u64 = 300_000_000;
const REPORT_EVERY: u64 = 256;
/// The cases and the instructions a call with which a routine is sought.
const TRIAL_CASES: usize = 29;
const TRIAL_INSTRUCTIONS: u32 = 2000;

/// One call: the index, the flags and the accumulator that it starts with.
#[derive(Clone, Copy)]
struct Case {
    index: u8,
    flags: u16,
    input: u16,
}

pub(super) struct Contract {
    name: &'static str,
    /// In the US releases.
    pub address: u32,
    cases: fn() -> Vec<Case>,
    /// The result, from the accumulator and the carry on return.
    result: fn(u16, u16) -> u16,
    model: fn(&mut BattleGenerator<'_>, u16) -> u16,
    keeps_a: bool,
}

pub(super) const CONTRACTS: [Contract; 4] = [
    Contract {
        name: "coin",
        address: 0xC2_4B53,
        cases: || at_every_index(&[SHORT, SHORT | 1], &[0x00, 0xA5]),
        result: |_, carry| carry,
        model: |generator, _| generator.coin().into(),
        keeps_a: true,
    },
    Contract {
        name: "byte",
        address: 0xC2_4B5A,
        cases: || at_every_index(&[SHORT, SHORT | 1], &[0x00, 0xA5]),
        result: |a, _| a & 0xFF,
        model: |generator, _| generator.byte().into(),
        keeps_a: false,
    },
    Contract {
        name: "below",
        address: 0xC2_4B65,
        cases: || at_every_index(&[SHORT, LONG], &Vec::from_iter(0..=0xFF)),
        result: |a, _| a & 0xFF,
        model: |generator, n| generator.below(n as u8).into(),
        keeps_a: false,
    },
    Contract {
        name: "bit pick",
        address: 0xC2_522A,
        cases: mask_cases,
        result: |a, _| a,
        model: |generator, mask| generator.pick_bit(mask),
        keeps_a: false,
    },
];

fn at_every_index(flags: &[u16], inputs: &[u16]) -> Vec<Case> {
    let starts = flags.iter().flat_map(|&flags| inputs.iter().map(move |&input| (flags, input)));
    starts
        .flat_map(|(flags, input)| (0..=255).map(move |index| Case { index, flags, input }))
        .collect()
}

/// Each number of set bits at every index, and every mask at one index.
fn mask_cases() -> Vec<Case> {
    let runs: Vec<u16> = (0..=16).map(|bits| ((1_u32 << bits) - 1) as u16).collect();
    let masks = (0..=u16::MAX).map(|input| Case { index: (input % 257) as u8, flags: LONG, input });
    at_every_index(&[LONG], &runs).into_iter().chain(masks).collect()
}

/// A call in which the ROM and the model differ.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// The index ($BE) before the call.
    pub index: u8,
    /// The accumulator before the call.
    pub input: u16,
    /// What differs: `result`, `index`, or the `accumulator` that should have been kept.
    pub what: &'static str,
    /// The model's value.
    pub expected: u16,
    /// The ROM's value.
    pub found: u16,
}

/// How one routine compares with the model.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// `coin`, `byte`, `below` or `bit pick`.
    pub name: &'static str,
    /// The CPU address at which it was run.
    pub address: u32,
    /// Its address in the US releases. If the two differ, it has moved.
    pub usual_address: u32,
    /// Whether it agrees in every case.
    pub agrees: bool,
    /// The calls that were compared.
    pub calls: u64,
    /// Those that differed.
    pub differences: u64,
    /// The first of them.
    pub first_difference: Option<Difference>,
    /// Why the comparison stopped early: a fault, or a read of I/O or unmapped memory.
    pub failure: Option<String>,
}

/// A routine, and the places that its calling convention uses.
struct Caller {
    routine: Routine,
    flags: Place,
    accumulator: Place,
    carry: Place,
    index: Place,
}

impl Caller {
    fn new(memory: &Memory, address: u32) -> Result<Self> {
        let place = |name| Place::parse(Cpu::Wdc65816, name);
        let accumulator = place("c")?;
        let routine = Routine::new(memory.clone(), address)?.with_registers([("db", 0x7E)])?;
        let (flags, carry, index) = (place("p")?, place("carry")?, place(INDEX)?);
        Ok(Self { routine: routine.with_result(accumulator), flags, accumulator, carry, index })
    }

    /// The accumulator, the carry and the index after the call.
    fn call(&mut self, case: Case) -> Result<[u16; 3]> {
        self.routine.set(self.flags, case.flags);
        self.routine.set(self.accumulator, case.input);
        self.routine.set(self.index, case.index.into());
        let accumulator = self.routine.call()?;
        Ok([accumulator, self.routine.get(self.carry), self.routine.get(self.index)])
    }
}

impl Contract {
    /// Those of the `entries` that agree with the model in a few cases.
    pub(super) fn seem_to_agree(
        &self,
        memory: &Memory,
        table: &Table,
        entries: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<u32>> {
        let all = (self.cases)();
        let cases: Vec<Case> = all.iter().rev().copied().step_by(all.len() / TRIAL_CASES).collect();
        let mut caller = Caller::new(memory, self.address)?;
        let agrees = |&entry: &u32| {
            caller.routine.turn_to(entry, TRIAL_INSTRUCTIONS);
            let holds = |&case: &Case| {
                caller.call(case).is_ok_and(|after| self.compare(case, table, after).is_none())
            };
            cases.iter().all(holds) && caller.routine.is_pure()
        };
        Ok(entries.into_iter().filter(agrees).collect())
    }

    /// Compares the routine at `address` with the model in every case.
    pub(super) fn verify(
        &self,
        memory: &Memory,
        address: u32,
        table: &Table,
        report: impl Fn() -> Result<()>,
    ) -> Result<Verdict> {
        let mut caller = Caller::new(memory, address)?;
        let mut verdict =
            Verdict { name: self.name, address, usual_address: self.address, ..Verdict::default() };
        let mut instructions = 0;
        for case in (self.cases)() {
            if verdict.calls.is_multiple_of(REPORT_EVERY) {
                report()?;
            }
            let outcome = caller.call(case);
            let routine = &caller.routine;
            instructions += routine.instructions();
            verdict.failure = match outcome {
                Err(error) => Some(error.message().to_owned()),
                Ok(_) if !routine.is_pure() => Some(access_notes(routine.accesses()).join("; ")),
                Ok(_) if instructions > MAX_INSTRUCTIONS => {
                    Some("it is far slower than the game's own".to_owned())
                }
                Ok(after) => {
                    verdict.add(self.compare(case, table, after));
                    continue;
                }
            };
            break;
        }
        Ok(Verdict { agrees: verdict.differences == 0 && verdict.failure.is_none(), ..verdict })
    }

    fn compare(
        &self,
        case: Case,
        table: &Table,
        [a, carry, index]: [u16; 3],
    ) -> Option<Difference> {
        let mut generator = BattleGenerator::new(table, case.index);
        let pairs = [
            ("result", (self.model)(&mut generator, case.input), (self.result)(a, carry)),
            ("index", generator.index().into(), index),
            ("accumulator", if self.keeps_a { case.input } else { a & 0xFF }, a & 0xFF),
        ];
        let (what, expected, found) =
            pairs.into_iter().find(|(_, expected, found)| expected != found)?;
        Some(Difference { index: case.index, input: case.input, what, expected, found })
    }
}

impl Verdict {
    fn add(&mut self, difference: Option<Difference>) {
        self.calls += 1;
        self.differences += u64::from(difference.is_some());
        self.first_difference = self.first_difference.take().or(difference);
    }
}
