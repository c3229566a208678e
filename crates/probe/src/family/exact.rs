//! Fitting the formulas that give every next state exactly, and so give a period.

use std::rc::Rc;

use super::binary::Binary;
use super::bytes::show_state;
use super::bytewise::Bytewise;
use super::congruential::Congruential;
use super::description::Family;
use super::lab::{Lab, Sample};
use super::order::{Formula, Named, Step, Wording};
use super::verify::Trial;
use crate::census::PackedStep;

/// A formula that has stood up to the running code.
pub(super) struct Solution {
    pub family: Family,
    /// The addresses of the number `x`, from its lowest byte up, if the formula has one.
    pub number: Option<Vec<u32>>,
    pub motion: Motion,
}

/// How a state moves.
pub(super) struct Motion {
    /// The step, with its exceptions.
    pub step: Rc<dyn Step>,
    pub orbit: Option<Orbit>,
}

/// The cycle that the routine's own state is on.
pub(super) struct Orbit {
    pub period: u128,
    /// The step backward.
    pub back: Rc<dyn Step>,
    /// The state on the cycle that is a whole number of laps from one call before the start.
    pub before_start: Vec<u8>,
    /// State bytes that change somewhere on the cycle.
    pub changing: Vec<u32>,
}

impl Orbit {
    /// For a routine that has made `calls` calls. `back` is `formula` to the power `period - 1`.
    pub(super) fn new<F: Formula>(
        lab: &mut Lab,
        formula: &F,
        back: F,
        period: u128,
        calls: usize,
    ) -> Option<Self> {
        let before_start = back.power(calls as u128 + 1).apply(&lab.anchor());
        let leap = formula.power((period / 97) | 1);
        let (mut state, mut changing) = (lab.anchor(), Vec::new());
        for _ in 0..100 {
            state = leap.apply(&state);
            changing.extend(lab.changed_after(&state)?);
        }
        Some(Self { period, back: Rc::new(back), before_start, changing })
    }
}

/// The formula with the fewest exceptions, for the lab's live bytes.
pub(super) fn solve(lab: &mut Lab, samples: &[Sample], calls: usize) -> Option<Solution> {
    let mut solutions = Vec::new();
    for formula in Congruential::fit(lab, samples) {
        solutions.extend(conclude(lab, formula, samples, calls));
    }
    let is_open = |solutions: &[Solution]| {
        solutions.iter().all(|solution| !solution.family.exceptions.is_empty())
    };
    if is_open(&solutions) {
        solutions
            .extend(Binary::fit(lab).and_then(|formula| conclude(lab, formula, samples, calls)));
    }
    if is_open(&solutions) {
        solutions
            .extend(Bytewise::fit(lab).and_then(|formula| conclude(lab, formula, samples, calls)));
    }
    solutions.into_iter().min_by_key(|solution| solution.family.exceptions.len())
}

/// Checks a fitted formula and, if it stands, draws out what follows from it.
fn conclude<F: Named>(
    lab: &mut Lab,
    formula: F,
    samples: &[Sample],
    calls: usize,
) -> Option<Solution> {
    let mut trial = Trial::new(lab, &formula);
    trial.try_broadly(samples)?;
    let period = formula.period(&trial.lab.anchor());
    let back = period.map(|period| formula.power(period - 1));
    trial.try_every_path(back.as_ref().map(|back| back as &dyn Step))?;
    let verdict = trial.finish();

    let Wording { name, lines, number } = formula.describe(lab.live_addresses());
    let exceptions = verdict.exceptions.iter();
    let family = Family {
        name: name.unwrap_or(F::KIND.name()).to_owned(),
        exhaustive: verdict.exhaustive,
        untried_branches: verdict.untried_branches,
        exceptions: exceptions.map(|state| show_state(lab.live_addresses(), state)).collect(),
        ..Family::new(F::KIND, lines, verdict.calls)
    };
    // An exception with another period lies on another cycle, so the routine never meets it.
    let period = period.filter(|&period| {
        verdict.exceptions.iter().all(|state| formula.period(state) != Some(period))
    });
    let orbit =
        period.zip(back).and_then(|(period, back)| Orbit::new(lab, &formula, back, period, calls));
    let with_next = |state: Vec<u8>| (lab.next(&state), state);
    let exceptions = verdict.exceptions.into_iter().map(with_next).collect();
    let step = Rc::new(WithExceptions { formula, exceptions });
    Some(Solution { family, number, motion: Motion { step, orbit } })
}

struct WithExceptions<F> {
    formula: F,
    /// What follows each, unless the call fails; and the state itself.
    exceptions: Vec<(Option<Vec<u8>>, Vec<u8>)>,
}

impl<F: Formula> Step for WithExceptions<F> {
    fn apply(&self, state: &[u8]) -> Vec<u8> {
        let exception = self.exceptions.iter().find(|(_, odd)| odd == state);
        exception.and_then(|(next, _)| next.clone()).unwrap_or_else(|| self.formula.apply(state))
    }

    fn admit(&self, state: &[u8]) -> Vec<u8> {
        self.formula.admit(state)
    }

    fn packed(&self) -> Option<PackedStep> {
        let pack = |state: &[u8]| super::bytes::number(state) as u32;
        let pairs =
            self.exceptions.iter().map(|(next, odd)| Some((pack(odd), pack(next.as_ref()?))));
        let pairs: Vec<(u32, u32)> = pairs.collect::<Option<_>>()?;
        let usual = self.formula.packed()?;
        Some(Box::new(move |state| {
            pairs.iter().find(|&&(odd, _)| odd == state).map_or_else(|| usual(state), |pair| pair.1)
        }))
    }
}
