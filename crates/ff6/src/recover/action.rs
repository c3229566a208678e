//! From what an action was seen to do, to the index that it began at.

use std::collections::HashMap;

use crate::rules::action::{ActionOutcome, Want};

/// The even delays or the odd ones.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(crate) is_odd: bool,
    /// What may have to be added to a delay to get the index that the action begins at.
    pub(crate) bases: Vec<u8>,
    pub(crate) tries: usize,
}

impl Series {
    pub(crate) fn new(is_odd: bool) -> Self {
        Self { is_odd, bases: (0..=u8::MAX).collect(), tries: 0 }
    }

    /// Keeps the bases under which a try after `delay` frames shows what was `seen`.
    pub(crate) fn observe(&mut self, outcomes: &[ActionOutcome], delay: u8, seen: &Want) {
        self.bases.retain(|base| seen.holds(&outcomes[usize::from(base.wrapping_add(delay))]));
        self.tries += 1;
    }

    pub(crate) fn only_base(&self) -> Option<u8> {
        self.bases.first().copied().filter(|_| self.bases.len() == 1)
    }

    /// The delay whose result is expected to leave the fewest bases; `None` if none tells any two
    /// apart. `looks` numbers the outcomes by index, alike where the screen shows the same.
    pub(crate) fn best_delay(&self, looks: &[usize]) -> Option<u8> {
        let pairs_alike = |delay: u8| {
            let mut counts: HashMap<usize, usize> = HashMap::new();
            for base in &self.bases {
                *counts.entry(looks[usize::from(base.wrapping_add(delay))]).or_default() += 1;
            }
            counts.values().map(|count| count * count).sum::<usize>()
        };
        let delays = (u8::from(self.is_odd)..=u8::MAX).step_by(2);
        let (pairs, delay) = delays.map(|delay| (pairs_alike(delay), delay)).min()?;
        (pairs < self.bases.len().pow(2)).then_some(delay)
    }
}

/// Numbers the outcomes so that those which look the same on screen share a number.
pub(crate) fn looks(outcomes: &[ActionOutcome]) -> Vec<usize> {
    let mut numbers: HashMap<String, usize> = HashMap::new();
    let mut looks = Vec::new();
    for outcome in outcomes {
        let next = numbers.len();
        looks.push(*numbers.entry(outcome.on_screen().words()).or_insert(next));
    }
    looks
}
