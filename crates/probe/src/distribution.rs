//! How often each output occurs.

use schemars::JsonSchema;
use serde::Serialize;

/// What a [`Distribution`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Basis {
    /// One whole cycle, run call by call.
    Cycle,
    /// One whole cycle, worked out from the formula.
    Algebra,
    /// The first calls only, since the cycle is unknown or too long to run.
    Sample,
}

/// How often each output occurs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Distribution {
    /// What was counted.
    pub basis: Basis,
    /// How many calls that is.
    pub calls: u64,
    /// The calls that give each value, from 0 to the largest that the result can hold.
    pub counts: Vec<u64>,
    /// The first and last value of each run of values with a count of 0.
    pub never: Vec<[u16; 2]>,
}

impl Distribution {
    pub(crate) fn new(basis: Basis, counts: Vec<u64>) -> Self {
        let mut never: Vec<[u16; 2]> = Vec::new();
        for (value, _) in (0..=u16::MAX).zip(&counts).filter(|&(_, &count)| count == 0) {
            match never.last_mut() {
                Some([_, last]) if *last + 1 == value => *last = value,
                _ => never.push([value, value]),
            }
        }
        Self { basis, calls: counts.iter().sum(), counts, never }
    }
}

/// Counts of outputs, by value.
#[derive(Default)]
pub(crate) struct Tally(Vec<u64>);

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, output: u16) {
        let index = usize::from(output);
        if index >= self.0.len() {
            self.0.resize((index + 1).next_power_of_two(), 0);
        }
        self.0[index] += 1;
    }

    pub(crate) fn replace(&mut self, old: u16, new: u16) {
        self.add(new);
        // It was counted, unless the routine keeps state where we do not look: in the stack.
        if let Some(count) = self.0.get_mut(usize::from(old)) {
            *count = count.saturating_sub(1);
        }
    }

    pub(crate) fn finish(mut self, basis: Basis, max_output: u16) -> Distribution {
        self.0.resize(self.0.len().max(usize::from(max_output) + 1), 0);
        Distribution::new(basis, self.0)
    }
}
