//! What every `probe` request and reply share.

use luckwright_core::{Evidence, Locate, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Budget, Cpu};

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
    /// `original-code`, or `assumed` if the routine read anything of unknown value, its period
    /// rests on an untried branch, or a stand-in is unlike the real generator.
    pub evidence: Evidence,
    /// Why there is no match or no routine, if there is none.
    pub no_answer: Option<String>,
    /// Warnings.
    pub notes: Vec<String>,
}

/// The budget that a request asks for, or the usual one.
pub fn budget(instructions: Option<u64>) -> Result<Budget> {
    instructions.map_or(Ok(Budget::default()), Budget::new).at("budget")
}
