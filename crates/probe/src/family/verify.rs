//! Trying to refute a formula with the running code.

use super::lab::{Lab, Sample};
use super::order::Step;

/// With more states that break it, a formula is just wrong.
const MAX_EXCEPTIONS: usize = 4;
const RANDOM_STATES: u64 = 4096;
/// States of up to this many bytes are all tried.
const EXHAUSTIVE_BYTES: usize = 2;
/// The most states whose neighbours are tried.
const MAX_LEADS: usize = 48;
const MAX_CONSTANTS: usize = 256;
/// The work that is kept for drawing conclusions, in calls.
const RESERVE_CALLS: u64 = 1024;

#[derive(Default)]
pub(super) struct Verdict {
    pub calls: u64,
    pub exhaustive: bool,
    pub exceptions: Vec<Vec<u8>>,
    pub untried_branches: Vec<u32>,
}

/// Its methods give `None` once the formula is refuted.
pub(super) struct Trial<'a, 'b> {
    pub lab: &'a mut Lab<'b>,
    formula: &'a dyn Step,
    verdict: Verdict,
    /// States that took the code somewhere new.
    leads: Vec<Vec<u8>>,
}

impl<'a, 'b> Trial<'a, 'b> {
    pub(super) fn new(lab: &'a mut Lab<'b>, formula: &'a dyn Step) -> Self {
        // Paths that earlier experiments took must count as new again, or they would give no lead.
        lab.forget_reads();
        let leads = vec![lab.anchor(), vec![0; lab.width()], vec![0xFF; lab.width()]];
        Self { lab, formula, verdict: Verdict::default(), leads }
    }

    pub(super) fn finish(mut self) -> Verdict {
        if !self.verdict.exhaustive {
            let leads: Vec<_> = self.leads.iter().map(|lead| self.formula.admit(lead)).collect();
            self.verdict.untried_branches = self.lab.untried_branches(&leads);
        }
        self.verdict
    }

    /// Tries the routine's own next states, then all states or random ones.
    pub(super) fn try_broadly(&mut self, samples: &[Sample]) -> Option<()> {
        for sample in samples {
            let state = self.lab.live_part(&sample.before);
            (self.formula.admit(&state) == state).then_some(())?;
            self.attempt(&state)?;
        }
        let width = self.lab.width();
        if width <= EXHAUSTIVE_BYTES && self.lab.affords((1 << (8 * width)) + RESERVE_CALLS) {
            self.verdict.calls = 0;
            self.verdict.exhaustive = true;
            let states = (0..1_u32 << (8 * width)).map(u32::to_le_bytes);
            let formula = self.formula;
            let mut admitted =
                states.filter(|state| formula.admit(&state[..width]) == state[..width]);
            return admitted.try_for_each(|state| self.attempt(&state[..width]));
        }
        (0..RANDOM_STATES).try_for_each(|_| {
            let state = self.lab.random_bytes(width);
            self.attempt(&state)
        })
    }

    /// Hunts for special cases that random states would miss, as a fuzzer does: it tries the
    /// neighbours of each state that reached new code, so it works through a comparison byte by
    /// byte. The code may test the new state instead of the old, so `back`, the formula's inverse,
    /// serves to try the neighbours of that too.
    pub(super) fn try_every_path(&mut self, back: Option<&dyn Step>) -> Option<()> {
        let mut done = 0;
        while !self.verdict.exhaustive && done < self.leads.len() {
            let lead = self.formula.admit(&self.leads[done]);
            done += 1;
            let constants = self.lab.constants(MAX_CONSTANTS);
            let image = self.formula.apply(&lead);
            let preimages = back.into_iter().flat_map(|back| {
                neighbours(&image, &constants).map(|state| back.apply(&back.admit(&state)))
            });
            for state in neighbours(&lead, &constants).chain(preimages) {
                if !self.lab.affords(RESERVE_CALLS) {
                    return Some(());
                }
                self.attempt(&state)?;
            }
        }
        Some(())
    }

    fn attempt(&mut self, state: &[u8]) -> Option<()> {
        let state = self.formula.admit(state);
        let known_reads = self.lab.reads().len();
        let agrees = self.lab.next(&state) == Some(self.formula.apply(&state));
        self.verdict.calls += 1;
        if self.lab.reads().len() > known_reads && self.leads.len() < MAX_LEADS {
            self.leads.push(state.clone());
        }
        if !agrees && !self.verdict.exceptions.contains(&state) {
            self.verdict.exceptions.push(state);
        }
        (self.verdict.exceptions.len() <= MAX_EXCEPTIONS).then_some(())
    }
}

/// `state` with any one byte changed, or any two in a row replaced by a word from the code.
fn neighbours<'a>(state: &'a [u8], constants: &'a [u8]) -> impl Iterator<Item = Vec<u8>> + 'a {
    let with =
        move |at: usize, bytes: &[u8]| [&state[..at], bytes, &state[at + bytes.len()..]].concat();
    let bytes = (0..state.len()).flat_map(move |at| (0..=255).map(move |byte| with(at, &[byte])));
    let words = (0..state.len() - 1)
        .flat_map(move |at| constants.windows(2).map(move |word| with(at, word)));
    bytes.chain(words)
}
