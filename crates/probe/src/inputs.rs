//! Whether what a caller leaves in the registers changes a routine's draws.

use std::collections::BTreeSet;

use luckwright_core::Result;

use crate::budget::Meter;
use crate::noise::Noise;
use crate::{Place, Routine};

/// The calls that are compared from a random state.
const SEEDED_CALLS: usize = 255;
/// More instructions than the first calls may take. A register that makes them so slow matters.
const MAX_WORK: u64 = 25_000_000;

/// The registers that matter, found by making the first calls again with each one changed. An
/// all-zero state can hide every difference, so two random states are tried too. `routine` has just
/// made its first `calls` calls.
pub(crate) fn that_matter(
    routine: &Routine,
    calls: usize,
    meter: &mut Meter,
) -> Result<Vec<String>> {
    let state = routine.state_addresses();
    let seed = Noise::default().bytes(state.len());
    let opposite: Vec<u8> = seed.iter().map(|byte| !byte).collect();
    let few = calls.min(SEEDED_CALLS);
    let starts = [(&[][..], calls), (&seed[..], few), (&opposite[..], few)];
    let places: Vec<Place> = Place::data_registers(routine.cpu()).collect();
    let mut matters = vec![false; places.len()];
    let mut trial = routine.clone();
    for (seed, calls) in starts {
        let mut observe = |changed| {
            trial.rewind();
            trial.start = routine.start;
            trial.put(&state, seed);
            Behaviour::of(&mut trial, changed, calls, meter)
        };
        let Some(usual) = observe(None)? else { continue };
        for (&place, matters) in places.iter().zip(&mut matters).filter(|(_, known)| !**known) {
            // A fault, too, shows that the register matters.
            *matters = observe(Some(place))?.as_ref() != Some(&usual);
        }
    }
    let places = places.iter().zip(matters).filter(|&(_, matters)| matters);
    Ok(places.map(|(place, _)| place.to_string()).collect())
}

/// What some calls gave, and which memory they used: a register may select the state.
#[derive(PartialEq)]
struct Behaviour {
    outputs: Vec<u16>,
    reads: BTreeSet<u32>,
    state_addresses: Vec<u32>,
    state: Vec<u8>,
}

impl Behaviour {
    /// Nothing if a call fails. The register `changed` gets another value for each call.
    fn of(
        routine: &mut Routine,
        changed: Option<Place>,
        calls: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let usual = changed.map(|place| (place, place.get(&routine.start, &routine.memory)));
        let (mut outputs, allowed) = (Vec::new(), meter.used() + MAX_WORK);
        for call in 0..calls as u16 {
            if let Some((place, usual)) = usual {
                // Any 255 calls in a row go through every change of the low byte.
                let change = 0x9E37_u16.wrapping_mul(call) & 0xFF00 | (call % 255 + 1);
                routine.set(place, usual ^ if place.is_flag() { 1 } else { change });
            }
            let Some(output) = routine.call().ok().filter(|_| meter.used() < allowed) else {
                return Ok(None);
            };
            meter.charge_call(routine)?;
            outputs.push(output);
        }
        let state_addresses = routine.state_addresses();
        let reads = routine.memory.log.reads.iter().copied().collect();
        Ok(Some(Self { outputs, reads, state: routine.bytes(&state_addresses), state_addresses }))
    }
}
