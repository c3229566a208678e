//! Generators that are stuck at zero because nothing has seeded them.

use luckwright_core::Result;

use crate::Routine;
use crate::budget::Meter;
use crate::noise::Noise;

/// Enough to go twice round a table of 256 bytes.
const CALLS: usize = 600;
const MAX_WORK: u64 = 5_000_000;
/// A scratch byte changes once when it is seeded, and a counter's top byte may carry once.
const MIN_CHANGES: u32 = 3;

/// The state bytes that are 0 at the start and stay so, but keep moving once they are seeded.
/// `routine` has made its first calls.
pub(crate) fn missing(routine: &Routine, meter: &mut Meter) -> Result<Vec<u32>> {
    let is_zero = |address| routine.memory.stored(address) == 0;
    let zeros = routine.state().iter().filter(|cell| cell.initial == 0 && is_zero(cell.address));
    let mut zeros: Vec<u32> = zeros.map(|cell| cell.address).collect();
    if zeros.is_empty() {
        return Ok(zeros);
    }
    zeros.sort_unstable();
    let mut trial = routine.clone();
    let stuck = select(&zeros, changes(&mut trial, &zeros, meter)?, |changes| changes == 0);
    trial.put(&stuck, &Noise::default().bytes(stuck.len()));
    let changes = changes(&mut trial, &stuck, meter)?;
    if stuck.iter().all(|&address| trial.memory.stored(address) == 0) {
        return Ok(Vec::new());
    }
    // Each entry of a long table moves seldom, but together they move all the time.
    let is_table = changes.iter().filter(|&&changes| changes >= 2).count() > 64;
    Ok(select(&stuck, changes, |changes| changes >= MIN_CHANGES || is_table && changes >= 2))
}

/// How often each byte changes over the next calls.
fn changes(routine: &mut Routine, addresses: &[u32], meter: &mut Meter) -> Result<Vec<u32>> {
    let mut changes = vec![0; addresses.len()];
    let mut before = routine.bytes(addresses);
    let allowed = meter.used() + MAX_WORK;
    for _ in 0..CALLS {
        if addresses.is_empty() || meter.used() > allowed || routine.call().is_err() {
            break;
        }
        meter.charge_call(routine)?;
        meter.charge(addresses.len());
        let after = routine.bytes(addresses);
        for ((changes, old), new) in changes.iter_mut().zip(&before).zip(&after) {
            *changes += u32::from(old != new);
        }
        before = after;
    }
    Ok(changes)
}

fn select(addresses: &[u32], changes: Vec<u32>, wanted: impl Fn(u32) -> bool) -> Vec<u32> {
    let pairs = addresses.iter().zip(changes);
    pairs.filter(|&(_, changes)| wanted(changes)).map(|(&address, _)| address).collect()
}
