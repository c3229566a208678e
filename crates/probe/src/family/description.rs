//! What is said of a recognised generator.

use luckwright_core::Odds;
use schemars::JsonSchema;
use serde::Serialize;

/// The families that can be recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FamilyKind {
    /// `x' = (a * x + c) mod m`.
    LinearCongruential,
    /// Each new bit is an XOR of old bits: LFSRs and xorshifts.
    Gf2Linear,
    /// Each new byte is a sum of multiples of old bytes, mod 256.
    ByteAffine,
    /// An index moves through a table.
    TableWalk,
    /// Linear congruential, but for a carry that is added or lost in some states.
    CongruentialWithCarry,
    /// Each new value is a sum of earlier ones, and perhaps of a carry.
    AdditiveFibonacci,
    /// The state has `parts` that follow rules of their own.
    Combined,
}

impl FamilyKind {
    /// Its name in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::LinearCongruential => "linear congruential",
            Self::Gf2Linear => "linear over GF(2)",
            Self::ByteAffine => "affine over bytes",
            Self::TableWalk => "table walk",
            Self::CongruentialWithCarry => "linear congruential with a carry quirk",
            Self::AdditiveFibonacci => "additive Fibonacci",
            Self::Combined => "combined",
        }
    }
}

/// A recognised generator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Family {
    /// Which family it is.
    pub kind: FamilyKind,
    /// The family in words, with what is special about this member of it.
    pub name: String,
    /// The rule, a line each, with `'` for the value after a call.
    pub formula: Vec<String>,
    /// The calls of the running code that it was compared with.
    pub checked_calls: u64,
    /// Whether those calls started from every state that there is.
    pub exhaustive: bool,
    /// States for which the code does something else, such as a guard against zero.
    pub exceptions: Vec<String>,
    /// Branches to code that no state was found to reach. The formula is unchecked there.
    pub untried_branches: Vec<u32>,
    /// For a carry quirk: the checked states in which the code differs from the plain formula.
    pub differing_states: Option<Odds>,
    /// The parts of the state, if it has several.
    pub parts: Vec<Part>,
}

impl Family {
    pub(super) fn new(kind: FamilyKind, formula: Vec<String>, checked_calls: u64) -> Self {
        Self {
            kind,
            name: kind.name().to_owned(),
            formula,
            checked_calls,
            exhaustive: false,
            exceptions: Vec::new(),
            untried_branches: Vec::new(),
            differing_states: None,
            parts: Vec::new(),
        }
    }

    pub(crate) fn names_every_part(&self) -> bool {
        self.parts.iter().all(|part| part.kind.is_some())
    }
}

/// Some bytes of a state, and the rule that they follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Part {
    /// Its bytes, in rising order.
    pub addresses: Vec<u32>,
    /// False if its next value depends on another part.
    pub moves_alone: bool,
    /// Its family, if that was recognised.
    pub kind: Option<FamilyKind>,
    /// Its rule, a line each.
    pub formula: Vec<String>,
    /// Its own period from the given memory, if established.
    pub period: Option<u128>,
}
