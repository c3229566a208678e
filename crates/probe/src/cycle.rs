//! Finding a routine's cycle by running it, in constant memory (Brent's method).

use luckwright_core::Result;

use crate::Routine;
use crate::budget::Meter;
use crate::distribution::Tally;

/// The call after which one checkpoint is kept for good. Most lead-ins are shorter, and the cycle
/// is then seen on its first lap.
const EARLY_CALL: u64 = 1023;

/// A routine's way into its cycle and round it, in calls.
#[derive(Clone, Copy)]
pub(crate) struct Cycle {
    pub lead_in: u64,
    pub period: u128,
}

/// Looks for a difference between two states, first where it last found one.
#[derive(Clone, Default)]
struct Comparer {
    hint: usize,
}

impl Comparer {
    #[inline]
    fn same(&mut self, length: usize, meter: &mut Meter, differs: impl Fn(usize) -> bool) -> bool {
        if self.hint < length && differs(self.hint) {
            return false;
        }
        let found = (0..length).find(|&index| differs(index));
        meter.charge(found.unwrap_or(length));
        self.hint = found.unwrap_or(0);
        found.is_none()
    }
}

/// The state after some call.
#[derive(Clone, Default)]
struct Checkpoint {
    call: u64,
    bytes: Vec<u8>,
    comparer: Comparer,
}

impl Checkpoint {
    fn take(routine: &Routine, call: u64) -> Self {
        let bytes = routine.state().iter().map(|cell| routine.memory.stored(cell.address));
        Self { call, bytes: bytes.collect(), comparer: Comparer::default() }
    }

    #[inline]
    fn recurs(&mut self, routine: &Routine, meter: &mut Meter) -> bool {
        let state = routine.state();
        self.comparer.same(state.len(), meter, |index| {
            // A byte first written since the checkpoint still had its initial value then.
            let then = self.bytes.get(index).copied().unwrap_or(state[index].initial);
            routine.memory.stored(state[index].address) != then
        })
    }
}

/// Watches the calls of a fresh routine for a state that recurs.
#[derive(Default)]
pub(crate) struct Detector {
    calls: u64,
    latest: Checkpoint,
    early: Option<Checkpoint>,
}

impl Detector {
    /// Hears of one more call, and gives the period once it shows.
    #[inline]
    pub(crate) fn observe(&mut self, routine: &Routine, meter: &mut Meter) -> Option<u64> {
        self.calls += 1;
        for checkpoint in std::iter::once(&mut self.latest).chain(&mut self.early) {
            if checkpoint.recurs(routine, meter) {
                return Some(self.calls - checkpoint.call);
            }
        }
        if self.calls > 2 * self.latest.call {
            let old = std::mem::replace(&mut self.latest, Checkpoint::take(routine, self.calls));
            if old.call == EARLY_CALL {
                self.early = Some(old);
            }
        }
        None
    }

    /// A number that lead-in plus period must reach, given that nothing has recurred. Were the
    /// sum no more than a checkpoint's call + 1, that checkpoint would lie on the cycle and recur
    /// within as many calls; the previous checkpoint had its full time, the latest has had some.
    pub(crate) fn lower_bound(&self) -> u64 {
        self.latest.call.div_ceil(2).max(self.calls - self.latest.call) + 1
    }
}

/// Runs `behind` and `ahead` side by side, for at most `max_calls`, until their states agree, and
/// gives the calls that took. `ahead` must have written every byte that `behind` will.
pub(crate) fn converge(
    behind: &mut Routine,
    ahead: &mut Routine,
    max_calls: u64,
    meter: &mut Meter,
    mut outputs: impl FnMut(u16, u16),
) -> Result<Option<u64>> {
    let mut comparer = Comparer::default();
    for calls in 0..=max_calls {
        let state = ahead.state();
        let differs = |index: usize| {
            behind.memory.stored(state[index].address) != ahead.memory.stored(state[index].address)
        };
        if comparer.same(state.len(), meter, differs) {
            return Ok(Some(calls));
        }
        outputs(meter.call(behind)?, meter.call(ahead)?);
    }
    Ok(None)
}

/// Runs one lap of `period` calls to find the lead-in and count the cycle's outputs. Gives
/// nothing if the state does not come round within `max_lead_in` further calls. `routine` is left
/// having run the whole lead-in and cycle.
pub(crate) fn measure(
    routine: &mut Routine,
    period: u64,
    max_lead_in: u64,
    meter: &mut Meter,
) -> Result<Option<(Cycle, Tally)>> {
    routine.rewind();
    let mut behind = routine.clone();
    let mut tally = Tally::default();
    for _ in 0..period {
        tally.add(meter.call(routine)?);
    }
    // Slide the lap along until it has left the lead-in.
    let slide = |old, new| tally.replace(old, new);
    let lead_in = converge(&mut behind, routine, max_lead_in, meter, slide)?;
    Ok(lead_in.map(|lead_in| (Cycle { lead_in, period: period.into() }, tally)))
}
