//! `probe.scan`.

use std::collections::BTreeMap;

use luckwright_core::words::counted;
use luckwright_core::{Evidence, Locate, Progress, Result, Silent, number};
use luckwright_request::Request;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::machine::{Kind, Machine, Segment};
use super::program::place_or_a;
use super::reply::{Reply, budget};
use super::setup::Setup;
use crate::analysis::{Depth, analyze_to};
use crate::memory::nes::NamedBank;
use crate::noise::Noise;
use crate::scan::{Code, Finding, MIN_PERIOD, Output, Table, scan};
use crate::{Address, Analysis, Budget, Family, Place, Routine, hex};

const USUAL_LIMIT: usize = 10;
const MAX_LIMIT: usize = 100;
/// So many of the likeliest are studied even if fewer are listed, since a family raises the rank.
const MIN_STUDIED: usize = 6;
const FAMILY_BONUS: f32 = 4.0;
/// The instructions for finding the period of each of the first two routines, and of each other.
const PERIOD_WORK: [u64; 2] = [20_000_000, 3_000_000];
/// Each study keeps several copies of memory.
const STUDIES_AT_ONCE: usize = 2;

/// `probe.scan`: the routines of a file that behave like random generators, and its shuffled tables.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ScanRequest {
    /// The file, and how it lies in memory.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub machine: Machine,
    /// How many routines to list, up to 100. The default is 10.
    pub limit: Option<usize>,
    /// The most instructions to spend on a round of trials. The default is 1,000,000,000.
    pub budget: Option<u64>,
}

/// What a scan found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Scanned {
    /// Likeliest first.
    pub routines: Vec<ScannedRoutine>,
    /// Each 256 bytes that hold every value once, in no order. At most 64 are listed.
    pub tables: Vec<ShuffledTable>,
    /// The targets of calls that there are to try.
    pub candidates: usize,
}

/// A routine that behaves like a generator.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ScannedRoutine {
    /// Its address, as `probe.run` takes it; in a module, its offset.
    pub entry: u32,
    /// Its bank: of PRG ROM on the NES, of the address on the SNES.
    pub bank: Option<u16>,
    /// Where it is in the unzipped file, unless that is a save state.
    pub file_offset: Option<usize>,
    /// The call instructions that name it. Data that looks like one is counted too.
    pub callers: u32,
    /// The bytes that it writes outside the stack, in rising order.
    pub state_addresses: Vec<u32>,
    /// The register or byte that most looks like its result.
    pub result: String,
    /// The kind of generator, if it was recognised.
    pub family: Option<Family>,
    /// Its period from the memory that `run` gives, if a short search established it.
    pub period: Option<u128>,
    /// Where it did not: lead-in plus period is at least this.
    pub lower_bound: Option<u64>,
    /// False if it reads I/O or unmapped memory.
    pub pure: bool,
    /// The entry of the generator that it only uses, is a part of, or enters at another point.
    pub belongs_to: Option<u32>,
    /// The keys to add to this request's machine, to go on with `probe.run`.
    pub run: RunKeys,
    /// The same as a command. Only the command line gives it.
    pub command: Option<String>,
}

/// Keys of a `probe.run` request.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RunKeys {
    /// The routine's address; in a module, its offset.
    pub entry: u32,
    /// What its callers put in the registers that matter.
    pub registers: BTreeMap<String, u16>,
    /// Where its result is.
    pub result: String,
    /// The NES banks that it needs.
    pub banks: Vec<NamedBank>,
    /// The request's own bytes, and then a random seed if memory as it is leaves the routine stuck.
    pub memory: Vec<Segment>,
    /// Whether the memory around the file must be taken as zeroed.
    pub zeroed: bool,
}

/// 256 bytes that hold every value once, in no order.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShuffledTable {
    /// Its address; in a module, its offset. None in a NES bank that is not mapped at the start.
    pub address: Option<u32>,
    /// Its bank: of PRG ROM on the NES, of the address on the SNES.
    pub bank: Option<u16>,
    /// Where it is in the unzipped file, unless that is a save state.
    pub file_offset: Option<usize>,
    /// The entries of the routines that walk through it.
    pub read_by: Vec<u32>,
}

/// The reply to a [`ScanRequest`].
pub type ScanReply = Reply<Scanned>;

impl Request for ScanRequest {
    const OP: &'static str = "probe.scan";
    type Reply = ScanReply;

    fn answer(self, progress: &dyn Progress) -> Result<ScanReply> {
        let limit = number::within(self.limit.unwrap_or(USUAL_LIMIT), 1..=MAX_LIMIT).at("limit")?;
        let (budget, mut machine) = (budget(self.budget)?, self.machine);
        let mut setup = Setup::of(&machine)?;
        // A raw file seldom holds its own variables.
        if setup.kind == Kind::Raw && setup.span.len() <= setup.memory.cpu().last_address() as usize
        {
            machine.zeroed = true;
            setup = Setup::of(&machine)?;
        }
        let code = Code::of(&setup.memory, setup.span.clone()).at("file_base64")?;
        let found = scan(&setup.memory, &code, &machine.banks, budget, progress)?;

        let studied = &found.routines[..found.routines.len().min(limit.max(MIN_STUDIED))];
        let mut routines = Vec::new();
        for findings in studied.chunks(STUDIES_AT_ONCE) {
            progress.report(800 + 200 * routines.len() as u64 / studied.len() as u64, 1000)?;
            let budget = Budget::new(PERIOD_WORK[usize::from(!routines.is_empty())])?;
            let study = |finding| study(finding, &setup, &machine, budget);
            routines.extend(findings.par_iter().map(study).collect::<Result<Vec<_>>>()?);
        }
        routines.sort_by(|(one, one_score), (other, other_score)| {
            let by_kind = one.belongs_to.is_some().cmp(&other.belongs_to.is_some());
            by_kind.then(other_score.total_cmp(one_score))
        });
        let routines: Vec<_> =
            routines.into_iter().map(|(routine, _)| routine).take(limit).collect();

        let mut notes = Vec::new();
        if found.routines.len() > routines.len() {
            let more = counted(found.routines.len() - routines.len(), "less likely routine");
            notes.push(format!("the `limit` leaves out {more}"));
        }
        if found.untried > 0 {
            let untried = counted(found.untried, "candidate");
            notes.push(format!("the `budget` ran out with {untried} untried; raise it to try all"));
        }
        let no_answer = routines.is_empty().then(|| {
            format!(
                "No routine behaves like a generator, among {}. One that is inline, is reached only \
                 by a jump or a pointer, or takes its luck from hardware is not found this way.",
                counted(found.candidates, "call target")
            )
        });
        let is_pure = routines.first().is_none_or(|routine| routine.pure);
        let evidence = if is_pure { Evidence::OriginalCode } else { Evidence::Assumed };
        let tables = found.tables.into_iter().map(|table| place_table(table, &setup)).collect();
        let answer = Scanned { routines, tables, candidates: found.candidates };
        let (cpu, source) = (setup.memory.cpu(), setup.description);
        Ok(Reply { answer, cpu, source, evidence, no_answer, notes })
    }
}

/// Runs a finding as `probe.run` would, and gives its score in the light of that.
fn study(
    finding: &Finding,
    setup: &Setup,
    machine: &Machine,
    budget: Budget,
) -> Result<(ScannedRoutine, f32)> {
    let Finding { behaviour, .. } = finding;
    let result = match behaviour.output {
        Output::Register(name) => name.to_owned(),
        Output::Byte(address) => Address(address).to_string(),
    };
    let (cpu, pc) = (setup.memory.cpu(), behaviour.start.pc);
    let mut memory = setup.memory.clone();
    memory.name_banks(&finding.banks)?;
    let mut routine = Routine::new(memory, pc)?.with_result(place_or_a(cpu, Some(&result))?);
    let usual = std::mem::replace(&mut routine.start, behaviour.start);
    let analyze = |seed: &BTreeMap<u32, u8>| -> Result<Analysis> {
        let mut routine = routine.clone();
        segments(seed).iter().try_for_each(|segment| segment.lay_into(&mut routine.memory))?;
        // A routine that fails only after many calls is still worth a look.
        let unknown = Analysis { pure: behaviour.is_pure, ..Analysis::default() };
        Ok(analyze_to(Depth::Brief, routine, 0, budget, &Silent).unwrap_or(unknown))
    };
    let mut seed = BTreeMap::from_iter(behaviour.seed.iter().copied());
    let mut analysis = analyze(&seed)?;
    // One part of a generator may pass the scan while another is stuck at zero.
    if !analysis.needs_seed.is_empty() {
        let stuck = analysis.needs_seed;
        seed.extend(stuck.iter().copied().zip(Noise::default().bytes(stuck.len())));
        analysis = analyze(&seed)?;
    }
    let mut registers = BTreeMap::new();
    let matters = analysis.inputs_that_matter.iter().map(String::as_str);
    for name in matters.chain(["p", "db"]) {
        let Ok(place) = Place::parse(cpu, name) else { continue };
        let [value, usual] = [behaviour.start, usual].map(|start| place.get(&start, &setup.memory));
        registers.extend((value != usual).then(|| (name.to_owned(), value)));
    }
    let is_named = analysis.family.as_ref().is_some_and(Family::names_every_part);
    let bonus = if is_named { FAMILY_BONUS } else { 0.0 };
    let dies_out = analysis.period.is_some_and(|period| period < MIN_PERIOD as u128);
    let bonus = if dies_out { -FAMILY_BONUS } else { bonus };
    let entry = pc - setup.origin;
    let memory = [machine.memory.clone(), segments(&seed)].concat();
    let (banks, zeroed) = (finding.banks.clone(), machine.zeroed);
    let routine = ScannedRoutine {
        entry,
        bank: finding.bank.or(setup.memory.is_snes().then_some((pc >> 16) as u16)),
        file_offset: setup.file_offset.map(|start| start + finding.offset),
        callers: finding.callers,
        state_addresses: analysis.state_addresses,
        result: result.clone(),
        family: analysis.family,
        period: analysis.period,
        lower_bound: analysis.lower_bound,
        pure: analysis.pure,
        belongs_to: finding.belongs_to.map(|leader| leader - setup.origin),
        run: RunKeys { entry, registers, result, banks, memory, zeroed },
        command: None,
    };
    Ok((routine, finding.score + bonus))
}

fn segments(bytes: &BTreeMap<u32, u8>) -> Vec<Segment> {
    let addresses = Vec::from_iter(bytes.keys().copied());
    let segment = |run: &[u32]| {
        let values: Vec<u8> = run.iter().map(|address| bytes[address]).collect();
        Segment { address: run[0], hex: hex::text(&values) }
    };
    addresses.chunk_by(|one, next| one + 1 == *next).map(segment).collect()
}

fn place_table(table: Table, setup: &Setup) -> ShuffledTable {
    let (address, bank) = match setup.memory.board() {
        Some(board) => {
            let (bank, within) =
                (table.offset / board.bank_bytes(), table.offset % board.bank_bytes());
            let mapped = board.banks().into_iter().rfind(|mapped| usize::from(mapped.bank) == bank);
            (mapped.map(|mapped| mapped.address + within as u32), Some(bank as u16))
        }
        None => {
            let bank = table.address.filter(|_| setup.memory.is_snes()).map(|at| (at >> 16) as u16);
            (table.address.map(|address| address - setup.origin), bank)
        }
    };
    let read_by = table.read_by.iter().map(|entry| entry - setup.origin).collect();
    let file_offset = setup.file_offset.map(|start| start + table.offset);
    ShuffledTable { address, bank, file_offset, read_by }
}
