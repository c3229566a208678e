//! `probe.run`, `probe.find` and `probe.check`.

use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use luckwright_request::Request;
use schemars::JsonSchema;
use serde::Deserialize;

use super::notes::{
    access_notes, algebra_doubt, analysis_notes, lap_note, seed_note, stand_in_note,
};
use super::program::{About, Program, place_or_a};
use super::reply::{Reply, budget};
use crate::find::find_in_one_lap;
use crate::{
    Access, AccessKind, Analysis, Check, Checked, Condition, Cpu, Found, Place, analyze, check,
};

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
    /// How many matches to list, from one lap of the cycle at most. The default is 1.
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
    /// In place of `generator`: the addresses of up to three bytes of its state. Each gets every
    /// value in turn, and the real generator runs.
    pub vary: Vec<u32>,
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

/// The reply to a [`RunRequest`].
pub type RunReply = Reply<Analysis>;
/// The reply to a [`FindRequest`].
pub type FindReply = Reply<Found>;
/// The reply to a [`CheckRequest`].
pub type CheckReply = Reply<Checked>;

impl<T> Reply<T> {
    fn new(answer: T, about: About, accesses: fn(&T) -> &[Access]) -> Self {
        let About { cpu, description: source, mut notes, .. } = about;
        notes.extend(access_notes(accesses(&answer)));
        let pure = accesses(&answer).iter().all(|access| access.kind == AccessKind::IoWrite);
        let evidence = if pure { Evidence::OriginalCode } else { Evidence::Assumed };
        Self { answer, cpu, source, evidence, no_answer: None, notes }
    }
}

impl Request for RunRequest {
    const OP: &'static str = "probe.run";
    type Reply = RunReply;

    fn answer(self, progress: &dyn Progress) -> Result<RunReply> {
        let (routine, about) = self.program.load()?;
        let analysis = analyze(routine, self.count.unwrap_or(16), budget(self.budget)?, progress)?;
        let mut reply = Reply::new(analysis, about, |analysis| &analysis.accesses);
        reply.notes.extend(analysis_notes(&reply.answer));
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
        let (routine, about) = self.program.load()?;
        let (limit, budget) = (self.limit.unwrap_or(1), budget(self.budget)?);
        let found = find_in_one_lap(routine, &pattern, limit, budget, progress)?;
        let no_answer = found.matches.is_empty().then(|| match found.exhausted {
            true => "The pattern never occurs: the whole cycle was searched.".to_owned(),
            false => format!(
                "No match in {} calls. One may come later; raise the budget to look on.",
                found.calls
            ),
        });
        let mut reply = Reply { no_answer, ..Reply::new(found, about, |found| &found.accesses) };
        let is_short = reply.answer.matches.len() < limit && !reply.answer.exhausted;
        reply.notes.extend(reply.answer.cycle.filter(|_| is_short).map(lap_note));
        reply.notes.extend(seed_note(&reply.answer.needs_seed));
        Ok(reply)
    }
}

impl Request for CheckRequest {
    const OP: &'static str = "probe.check";
    type Reply = CheckReply;

    fn answer(self, progress: &dyn Progress) -> Result<CheckReply> {
        let (routine, about) = self.program.load()?;
        let question = self.question(about.cpu, about.origin)?;
        let checked = check(routine, &question, budget(self.budget)?, progress)?;
        let mut reply = Reply::new(checked, about, |checked| &checked.accesses);
        reply.notes.extend(stand_in_note(&reply.answer));
        if reply.answer.mismatch.is_some() {
            reply.evidence = Evidence::Assumed;
        }
        Ok(reply)
    }
}

impl CheckRequest {
    fn question(&self, cpu: Cpu, origin: u32) -> Result<Check> {
        let byte = place_or_a(cpu, self.generator_result.as_deref()).at("generator_result")?;
        let mut question = match self.generator {
            _ if !self.vary.is_empty() => Check::varying(cpu, self.vary.clone()),
            Some(generator) => Check::new(generator.saturating_add(origin), byte),
            None => {
                return Err(Error::new("the generator is not given")
                    .with_help("give its address, or the bytes of its state to `vary`")
                    .at("generator"));
            }
        };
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
