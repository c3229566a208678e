//! A copy of a routine, to be called on states of our choosing.

use std::collections::BTreeSet;

use crate::Routine;
use crate::noise::Noise;

/// The most state bytes, scratch included, that a formula is sought for.
const MAX_CELLS: usize = 96;
const LIVENESS_TRIALS: usize = 12;

/// One call: all the state bytes before and after it, and its result.
pub(super) struct Sample {
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    pub output: u16,
}

pub(super) struct Lab<'a> {
    /// The routine after its warm-up, untouched.
    original: &'a Routine,
    routine: Routine,
    /// The state bytes, in rising order.
    addresses: Vec<u32>,
    /// Those that the next state depends on. The rest are scratch. A `state` is their values.
    live: Vec<u32>,
    work_left: u64,
    noise: Noise,
}

impl<'a> Lab<'a> {
    /// All its experiments together may take `work` instructions.
    pub(super) fn new(original: &'a Routine, work: u64) -> Self {
        let routine = original.clone();
        Self {
            original,
            routine,
            addresses: Vec::new(),
            live: Vec::new(),
            work_left: work,
            noise: Noise::default(),
        }
    }

    /// Takes stock of the state bytes and finds the live ones. Fails if there are none or too many.
    pub(super) fn survey(&mut self) -> Option<()> {
        loop {
            self.addresses =
                Some(self.routine.state_addresses()).filter(|all| all.len() <= MAX_CELLS)?;
            let length = self.addresses.len();
            let mut bases =
                vec![self.original.bytes(&self.addresses), vec![0; length], vec![0xFF; length]];
            bases.resize_with(LIVENESS_TRIALS, || self.random_bytes(length));
            let mut live = vec![false; length];
            for base in &bases {
                self.mark_live(base, &mut live);
            }
            self.live = self
                .addresses
                .iter()
                .zip(live)
                .filter(|(_, live)| *live)
                .map(|(&at, _)| at)
                .collect();
            if !self.found_more_state() {
                return (!self.live.is_empty()).then_some(());
            }
        }
    }

    fn mark_live(&mut self, base: &[u8], live: &mut [bool]) {
        let Some(usual) = self.call_with_all(base) else { return };
        for (index, live) in live.iter_mut().enumerate().filter(|(_, live)| !**live) {
            let mut changed = base.to_vec();
            changed[index] ^= self.noise.byte().max(1);
            *live = self.call_with_all(&changed).as_ref() != Some(&usual);
        }
    }

    pub(super) fn found_more_state(&self) -> bool {
        self.routine.state().len() > self.addresses.len()
    }

    pub(super) fn addresses(&self) -> &[u32] {
        &self.addresses
    }

    pub(super) fn live_addresses(&self) -> &[u32] {
        &self.live
    }

    /// Runs `study` as if only the live bytes at `positions` were live. The rest get noise.
    pub(super) fn with_only<T>(
        &mut self,
        positions: &[usize],
        study: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let part = positions.iter().map(|&position| self.live[position]).collect();
        let all = std::mem::replace(&mut self.live, part);
        let findings = study(self);
        self.live = all;
        findings
    }

    /// The number of live bytes.
    pub(super) fn width(&self) -> usize {
        self.live.len()
    }

    /// The state after the warm-up.
    pub(super) fn anchor(&self) -> Vec<u8> {
        self.original.bytes(&self.live)
    }

    pub(super) fn max_result(&self) -> u16 {
        self.original.max_result()
    }

    /// Whether there is work left for `calls` more calls like the last.
    pub(super) fn affords(&self, calls: u64) -> bool {
        self.work_left >= calls * self.call_cost()
    }

    fn call_cost(&self) -> u64 {
        self.routine.instructions() + self.addresses.len() as u64
    }

    /// Every address read so far, code included. It grows when a call takes a new path.
    pub(super) fn reads(&self) -> &[u32] {
        &self.routine.memory.log.reads
    }

    pub(super) fn forget_reads(&mut self) {
        self.routine.memory.forget_reads();
    }

    /// The first `limit` bytes read that are not state: the code and its constants.
    pub(super) fn constants(&self, limit: usize) -> Vec<u8> {
        let fixed = self.reads().iter().filter(|address| !self.addresses.contains(address));
        fixed.take(limit).map(|&address| self.routine.memory.stored(address)).collect()
    }

    pub(super) fn random_bytes(&mut self, length: usize) -> Vec<u8> {
        self.noise.bytes(length)
    }

    /// Gives the output, or nothing if the call fails, is impure or cannot be afforded.
    fn call(&mut self) -> Option<u16> {
        if self.work_left == 0 {
            return None;
        }
        self.routine.memory.log.impure = false;
        let output = self.routine.call();
        self.work_left = self.work_left.saturating_sub(self.call_cost());
        output.ok().filter(|_| self.routine.is_pure())
    }

    fn call_with_all(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        self.routine.put(&self.addresses, bytes);
        self.call()?;
        Some(self.routine.bytes(&self.addresses))
    }

    /// The state that follows `state`. Scratch bytes get noise, so a use of them shows.
    pub(super) fn next(&mut self, state: &[u8]) -> Option<Vec<u8>> {
        if self.addresses.len() > self.live.len() {
            let noise = self.random_bytes(self.addresses.len());
            self.routine.put(&self.addresses, &noise);
        }
        self.routine.put(&self.live, state);
        self.call()?;
        Some(self.routine.bytes(&self.live))
    }

    /// The calls that follow the warm-up.
    pub(super) fn orbit(&mut self, calls: usize) -> Option<Vec<Sample>> {
        self.routine.put(&self.addresses, &self.original.bytes(&self.addresses));
        let sample = |_| {
            let before = self.routine.bytes(&self.addresses);
            let output = self.call()?;
            Some(Sample { before, after: self.routine.bytes(&self.addresses), output })
        };
        (0..calls).map(sample).collect()
    }

    /// The live bytes among the values of all state bytes.
    pub(super) fn live_part(&self, all: &[u8]) -> Vec<u8> {
        let cells = self.addresses.iter().zip(all);
        cells.filter(|(address, _)| self.live.contains(address)).map(|(_, &byte)| byte).collect()
    }

    /// The output of a call from `state`.
    pub(super) fn output(&mut self, state: &[u8]) -> Option<u16> {
        self.routine.put(&self.live, state);
        self.call()
    }

    /// The branches that lead to code which no call from `states` runs.
    pub(super) fn untried_branches(&mut self, states: &[Vec<u8>]) -> Vec<u32> {
        let mut run = BTreeSet::new();
        for state in states {
            self.routine.put(&self.live, state);
            // A state on which the call fails is already listed as an exception.
            run.extend(self.routine.trace());
        }
        let memory = &self.routine.memory;
        let untried = |&pc: &u32| {
            let exits = memory.cpu().branch_exits(pc, |address| memory.peek(address));
            exits.into_iter().flatten().any(|exit| !run.contains(&memory.resolve(exit)))
        };
        run.iter().copied().filter(untried).collect()
    }

    /// A copy of the routine after a call from `state`.
    pub(super) fn routine_after(&mut self, state: &[u8]) -> Option<Routine> {
        self.next(state).map(|_| self.routine.clone())
    }

    /// The bytes that a call from `state` leaves different from their first values.
    pub(super) fn changed_after(&mut self, state: &[u8]) -> Option<Vec<u32>> {
        self.next(state)?;
        let changed = self
            .routine
            .state()
            .iter()
            .filter(|cell| self.routine.memory.stored(cell.address) != cell.initial);
        Some(changed.map(|cell| cell.address).collect())
    }
}
