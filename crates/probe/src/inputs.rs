//! Whether what a caller leaves in the registers changes a routine's draws.

use luckwright_core::Result;

use crate::budget::Meter;
use crate::{Place, Routine};

/// The registers that matter, found by making the first calls again with each one changed.
/// `outputs` are those calls' results, and `routine` has just made them.
pub(crate) fn that_matter(
    routine: &Routine,
    outputs: &[u16],
    meter: &mut Meter,
) -> Result<Vec<String>> {
    let mut trial = routine.clone();
    let mut names = Vec::new();
    for place in Place::data_registers(routine.cpu()) {
        trial.rewind();
        trial.start = routine.start;
        if !repeats(&mut trial, place, outputs, meter)? || !same_state(routine, &trial) {
            names.push(place.to_string());
        }
    }
    Ok(names)
}

fn repeats(trial: &mut Routine, place: Place, outputs: &[u16], meter: &mut Meter) -> Result<bool> {
    let usual = place.get(&trial.start, &trial.memory);
    for (call, &output) in (0..).zip(outputs) {
        // Any 255 calls in a row go through every change of the low byte.
        let change = if place.is_flag() {
            1
        } else {
            0x9E37_u16.wrapping_mul(call) & 0xFF00 | (call % 255 + 1)
        };
        trial.set(place, usual ^ change);
        // A fault, too, shows that the register matters.
        if trial.call() != Ok(output) {
            return Ok(false);
        }
        meter.charge_call(trial)?;
    }
    Ok(true)
}

fn same_state(one: &Routine, other: &Routine) -> bool {
    let mut cells = one.state().iter().chain(other.state());
    cells.all(|cell| one.memory.stored(cell.address) == other.memory.stored(cell.address))
}
