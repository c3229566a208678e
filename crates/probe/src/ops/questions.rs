//! `probe.run`, `probe.find` and `probe.check`.

use crate::{
    Access, AccessKind, Address, Analysis, Budget, Check, Checked, Condition, Cpu, Found, Method,
    Place, analyze, check, find,
};
use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Program;
use super::program::{Loaded, place_or_a};
use luckwright_request::Request;

/// `probe.run`: a generator's next outputs, state, family, cycle and distribution.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RunRequest {
    /// The generator.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub program: Program,
    /// How many outputs to list. The default is 16.
    pub count: Option<usize>,
    /// The most instructions to spend looking for a cycle. The default is 1,000,000,000.
    pub budget: Option<u64>,
}

/// `probe.find`: the calls until a generator's outputs fit a pattern.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FindRequest {
    /// The generator.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub program: Program,
    /// A condition for each of some outputs in a row: `"37"`, `"10..19"`, `"<16"`, `"%100<25"`,
    /// `"&1=0"` or `"any"`.
    pub pattern: Vec<String>,
    /// How many matches to list. The default is 1.
    pub limit: Option<usize>,
    /// The most instructions to spend. The default is 1,000,000,000.
    pub budget: Option<u64>,
}

/// `probe.check`: the exact odds of a routine that calls a generator.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CheckRequest {
    /// The routine.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub program: Program,
    /// The generator's address; in a module, its offset.
    pub generator: Option<u32>,
    /// Where the generator leaves its byte, written as `result` is. The default is `a`.
    pub generator_result: Option<String>,
    /// Where the routine takes its input, written as `result` is, if it takes one.
    pub input: Option<String>,
    /// The first input. The default is 0.
    pub from: Option<u16>,
    /// The last input. The default is 255, or 1 for a flag.
    pub to: Option<u16>,
    /// The results that count as success, as one condition of a `pattern`.
    pub success: Option<String>,
    /// The most instructions to spend. The default is 1,000,000,000.
    pub budget: Option<u64>,
}

/// An answer, and what it was got from.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reply<T> {
    /// The answer's own keys.
    #[serde(flatten)]
    pub answer: T,
    /// The processor that was run.
    pub cpu: Cpu,
    /// How memory was set up, in words.
    pub source: String,
    /// `original-code`, or `assumed` if the routine read anything of unknown value or its period
    /// rests on an untried branch.
    pub evidence: Evidence,
    /// Why `probe.find` has no match, if it has none.
    pub no_answer: Option<String>,
    /// Warnings.
    pub notes: Vec<String>,
}

/// The reply to a [`RunRequest`].
pub type RunReply = Reply<Analysis>;
/// The reply to a [`FindRequest`].
pub type FindReply = Reply<Found>;
/// The reply to a [`CheckRequest`].
pub type CheckReply = Reply<Checked>;

impl<T> Reply<T> {
    fn new(answer: T, cpu: Cpu, source: String, accesses: fn(&T) -> &[Access]) -> Self {
        let notes = access_notes(accesses(&answer));
        let pure = accesses(&answer).iter().all(|access| access.kind == AccessKind::IoWrite);
        let evidence = if pure { Evidence::OriginalCode } else { Evidence::Assumed };
        Self { answer, cpu, source, evidence, no_answer: None, notes }
    }
}

impl Request for RunRequest {
    const OP: &'static str = "probe.run";
    type Reply = RunReply;

    fn answer(self, progress: &dyn Progress) -> Result<RunReply> {
        let Loaded { routine, description, .. } = self.program.load()?;
        let cpu = routine.cpu();
        let analysis = analyze(routine, self.count.unwrap_or(16), budget(self.budget)?, progress)?;
        let mut reply = Reply::new(analysis, cpu, description, |analysis| &analysis.accesses);
        if let Some(doubt) = algebra_doubt(&reply.answer) {
            reply.evidence = Evidence::Assumed;
            reply.notes.push(doubt);
        }
        Ok(reply)
    }
}

impl Request for FindRequest {
    const OP: &'static str = "probe.find";
    type Reply = FindReply;

    fn answer(self, progress: &dyn Progress) -> Result<FindReply> {
        let conditions =
            self.pattern.iter().enumerate().map(|(index, typed)| typed.parse().at(index));
        let pattern: Vec<Condition> = conditions.collect::<Result<_>>().at("pattern")?;
        let Loaded { routine, description, .. } = self.program.load()?;
        let cpu = routine.cpu();
        let found =
            find(routine, &pattern, self.limit.unwrap_or(1), budget(self.budget)?, progress)?;
        let no_answer = found.matches.is_empty().then(|| match found.exhausted {
            true => "The pattern never occurs: the whole cycle was searched.".to_owned(),
            false => format!(
                "No match in {} calls. One may come later; raise the budget to look on.",
                found.calls
            ),
        });
        Ok(Reply { no_answer, ..Reply::new(found, cpu, description, |found| &found.accesses) })
    }
}

impl Request for CheckRequest {
    const OP: &'static str = "probe.check";
    type Reply = CheckReply;

    fn answer(self, progress: &dyn Progress) -> Result<CheckReply> {
        let Loaded { routine, origin, description } = self.program.load()?;
        let cpu = routine.cpu();
        let checked = check(routine, &self.question(cpu, origin)?, budget(self.budget)?, progress)?;
        Ok(Reply::new(checked, cpu, description, |checked| &checked.accesses))
    }
}

impl CheckRequest {
    fn question(&self, cpu: Cpu, origin: u32) -> Result<Check> {
        let missing = || Error::new("the generator is not given").with_help("give its address");
        let generator = self.generator.ok_or_else(missing).at("generator")?.saturating_add(origin);
        let byte = place_or_a(cpu, self.generator_result.as_deref()).at("generator_result")?;
        let mut question = Check::new(generator, byte);
        question.success = self.success.as_deref().map(str::parse).transpose().at("success")?;
        if let Some(input) = &self.input {
            let place = Place::parse(cpu, input).at("input")?;
            let to = self.to.unwrap_or(if place.is_flag() { 1 } else { 255 });
            question.input = Some((place, self.from.unwrap_or(0)..=to));
        } else if self.from.or(self.to).is_some() {
            return Err(Error::new("a range of inputs is given, but not where they go")
                .with_help("name the register or address")
                .at("input"));
        }
        Ok(question)
    }
}

/// The budget that a request asks for, or the usual one.
pub fn budget(instructions: Option<u64>) -> Result<Budget> {
    instructions.map_or(Ok(Budget::default()), Budget::new).at("budget")
}

/// The warning for a period that rests on some code never being reached.
pub fn algebra_doubt(analysis: &Analysis) -> Option<String> {
    let family = analysis.family.as_ref().filter(|_| analysis.method == Some(Method::Algebra))?;
    let branches: Vec<String> =
        family.untried_branches.iter().map(|&at| Address(at).to_string()).collect();
    (!branches.is_empty()).then(|| {
        format!(
            "the period assumes that the branch at {} always goes the one way: no state was found \
             that takes the other",
            branches.join(", ")
        )
    })
}

/// A warning for each kind of access to what the memory does not describe.
pub fn access_notes(accesses: &[Access]) -> Vec<String> {
    let untrusted = "so it is not a pure function of the given memory: 0 was read, and the \
        results are not to be trusted";
    let kinds = [
        (AccessKind::IoRead, "reads I/O", untrusted),
        (AccessKind::UnmappedRead, "reads unmapped memory", untrusted),
        (
            AccessKind::IoWrite,
            "writes I/O",
            "which had no effect here but may have one on the real machine",
        ),
    ];
    let note = |(kind, does, meaning)| {
        let alike = accesses.iter().filter(|access| access.kind == kind);
        let places: Vec<String> = alike
            .map(|access| format!("{} (from {})", Address(access.address), Address(access.pc)))
            .collect();
        (!places.is_empty())
            .then(|| format!("the routine {does} at {}, {meaning}", places.join(", ")))
    };
    kinds.into_iter().filter_map(note).collect()
}
