//! `deathlord.rng`: the game's unpublished generator, run from the user's own snapshot.

mod percent;
mod phase;

use crate::files::snapshot::Snapshot;
use luckwright_core::{Evidence, Locate, Progress, Result};
use luckwright_probe::{Analysis, Cpu, Place, Routine, analyze};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use percent::{PercentCheck, PercentReading};
pub use phase::{Mark, Phase};

use luckwright_probe::ops::{access_notes, algebra_doubt, analysis_notes, apple_memory, budget};
use luckwright_request::{Blob, Request};

const UNTRIED: &str = "this has never been tried on a real Deathlord snapshot: the addresses come from \
    published notes, and that the draw is left in A is a guess";
const SPENDING: &str = "the list does not say which draw an action will get: how many are spent each turn, \
    or while the game waits for a key, is not published";

/// `deathlord.rng`: the next draws, the period, and how this copy makes its percent check.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RngRequest {
    /// An AppleWin state, or a dump of 48 or 64 KiB.
    pub file_base64: Blob,
    /// The phase to assume, whatever memory looks like.
    pub phase: Option<Phase>,
    /// The generator's address, if not the published one.
    pub entry: Option<u32>,
    /// Where it leaves the draw: a register's name or an address. The default is `a`.
    pub result: Option<String>,
    /// The processor. The default is the state's own, or else the 65C02.
    pub cpu: Option<Cpu>,
    /// How many draws to list. The default is 16.
    pub count: Option<usize>,
    /// The most instructions to spend looking for a cycle. The default is 1,000,000,000.
    pub budget: Option<u64>,
}

/// The reply to a [`RngRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RngReply {
    /// The phase that the snapshot was taken to be in.
    pub phase: Phase,
    /// The signs of that phase, and which were found.
    pub marks: Vec<Mark>,
    /// The processor that was run.
    pub cpu: Cpu,
    /// The address that was called.
    pub entry: u32,
    /// The keys of a `probe.run` reply.
    #[serde(flatten)]
    pub generator: Analysis,
    /// What the percent check does. Absent during creation, or if it could not be run.
    pub percent_check: Option<PercentCheck>,
    /// Where memory holds the published table of search thresholds, if it does.
    pub search_table: Option<u32>,
    /// During play, the byte at $93D0, which should be lock picking's limit of 97.
    pub lockpick_cap: Option<u8>,
    /// Always `assumed`, until the method has met a real snapshot.
    pub evidence: Evidence,
    /// Warnings.
    pub notes: Vec<String>,
}

impl Request for RngRequest {
    const OP: &'static str = "deathlord.rng";
    type Reply = RngReply;

    fn answer(self, progress: &dyn Progress) -> Result<RngReply> {
        let snapshot = Snapshot::read(&self.file_base64).at("file_base64")?;
        let phase = self.phase.map_or_else(|| Phase::of(&snapshot), Ok).at("file_base64")?;
        let marks = phase.marks(&snapshot);
        let memory = apple_memory(&snapshot.0, self.cpu)?;
        let (cpu, entry) = (memory.cpu(), self.entry.unwrap_or(phase.generator()));
        let result = Place::parse(cpu, self.result.as_deref().unwrap_or("a")).at("result")?;
        let routine = Routine::new(memory.clone(), entry).at("entry")?.with_result(result);
        let generator = analyze(routine, self.count.unwrap_or(16), budget(self.budget)?, progress)
            .map_err(|error| phase::explain(error, &marks))?;

        let mut notes = vec![UNTRIED.to_owned(), SPENDING.to_owned()];
        notes.extend(phase::missing(&marks));
        notes.extend(access_notes(&generator.accesses));
        notes.extend(analysis_notes(&generator));
        notes.extend(algebra_doubt(&generator));
        if !generator.inputs_that_matter.is_empty() {
            let names = generator.inputs_that_matter.join(", ");
            notes.push(format!("the generator depends on what its caller leaves in {names}, so the list is not to be trusted"));
        }
        let playing = phase == Phase::Play;
        let percent_check =
            playing.then(|| PercentCheck::run(&memory, entry, result, &mut notes)).flatten();
        Ok(RngReply {
            phase,
            marks,
            cpu,
            entry,
            generator,
            percent_check,
            search_table: percent::search_table(&snapshot),
            lockpick_cap: playing.then(|| percent::lockpick_cap(&snapshot)),
            evidence: Evidence::Assumed,
            notes,
        })
    }
}
