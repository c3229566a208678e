//! Recognising a generator from its behaviour.
//!
//! A copy of the routine is called on states of our choosing (`lab`). Each family fits its formula
//! to a few of them, `verify` tries hard to refute it, and `order` gives its period. A state that
//! no one formula fits is split into `parts`, or named by a rule that holds but for a carry.

mod additive;
mod binary;
mod bytes;
mod bytewise;
mod carry_quirk;
mod congruential;
mod description;
mod exact;
mod lab;
mod lagged;
mod lookup;
mod matrix;
mod order;
mod output;
mod parts;
mod shifts;
mod table;
mod verify;

use luckwright_core::Result;

pub use self::description::{Family, FamilyKind, Part};
use self::exact::Motion;
use self::lab::{Lab, Sample};
use self::output::Output;
use self::parts::Dependencies;
use crate::budget::Meter;
use crate::census::{self, PackedStep};
use crate::{Distribution, Routine};

/// The most consecutive calls that are recorded for fitting.
const MAX_SAMPLES: usize = 600;
/// The most bytes of state for which calls are recorded.
const MAX_SAMPLED_BYTES: usize = 4096;
/// How often the lab starts again on finding more state.
const MAX_ATTEMPTS: usize = 8;

/// What the experiments showed.
#[derive(Default)]
pub(crate) struct Findings {
    pub family: Option<Family>,
    pub algebra: Option<Algebra>,
    /// The bytes that the next state depends on; none if the state is too large to tell.
    pub live: Vec<u32>,
    /// The formula for a state of three bytes, where it is much faster than the code.
    pub packed_step: Option<PackedStep>,
}

/// What a formula says of the cycle.
pub(crate) struct Algebra {
    pub period: u128,
    /// The routine a whole number of laps after its start, and so on the cycle.
    pub on_cycle: Routine,
    /// State bytes that change somewhere on the cycle.
    pub changing: Vec<u32>,
    pub distribution: Option<Distribution>,
}

/// Recognises a pure routine whose calls so far gave `outputs`, in experiments of at most `work`
/// instructions.
pub(crate) fn recognise(
    routine: &Routine,
    outputs: &[u16],
    work: u64,
    meter: &mut Meter,
) -> Result<Findings> {
    if routine.state().len() > MAX_SAMPLED_BYTES {
        return Ok(Findings::default());
    }
    let walk = table::recognise(routine, outputs.len().min(MAX_SAMPLES), meter)?;
    let mut findings = experiment(routine, outputs.len(), work).unwrap_or_default();
    let named = findings.family.take_if(|family| family.names_every_part());
    let lagged = named.is_none().then(|| lagged::recognise(outputs)).flatten();
    // A plain table walk's index is a counter, but the table is what a reader wants to hear of.
    let walk = walk.filter(|walk| walk.plain || named.is_none()).map(|walk| walk.family);
    findings.family = lagged.or(walk).or(named).or(findings.family);
    Ok(findings)
}

fn experiment(routine: &Routine, calls: usize, work: u64) -> Option<Findings> {
    let mut lab = Lab::new(routine, work);
    for _ in 0..MAX_ATTEMPTS {
        lab.survey()?;
        let findings = experiment_in(&mut lab, calls);
        // Odd states may reach bytes that the first calls did not, such as a counter's top byte.
        if !lab.found_more_state() {
            return findings;
        }
    }
    None
}

fn experiment_in(lab: &mut Lab, calls: usize) -> Option<Findings> {
    let samples = lab.orbit(calls.min(MAX_SAMPLES))?;
    let live = lab.live_addresses().to_vec();
    let Some(Fit { mut family, number, motion }) = fit(lab, &samples, calls) else {
        return Some(Findings { live, ..Findings::default() });
    };
    let output = Output::recognise(&samples, lab.addresses());
    family.formula.extend(match &output {
        Some(output) => Some(output.describe(number.as_deref())),
        None => output::of_two_bytes(&samples, lab.addresses()),
    });
    let is_trusted = live.len() == census::MAX_BYTES && family.untried_branches.is_empty();
    let packed_step =
        motion.as_ref().filter(|_| is_trusted).and_then(|motion| motion.step.packed());
    let algebra = motion.and_then(|Motion { step, orbit }| {
        let orbit = orbit?;
        Some(Algebra {
            period: orbit.period,
            changing: orbit.changing,
            distribution: output.and_then(|output| output.distribution(lab, &*step, orbit.period)),
            on_cycle: lab.routine_after(&orbit.before_start)?,
        })
    });
    Some(Findings { family: Some(family), algebra, live, packed_step })
}

/// A family that fits the live bytes.
struct Fit {
    family: Family,
    /// The addresses of the formula's number `x`, from its lowest byte up.
    number: Option<Vec<u32>>,
    /// Known where the formula is exact.
    motion: Option<Motion>,
}

/// Tries the most exact descriptions first.
fn fit(lab: &mut Lab, samples: &[Sample], calls: usize) -> Option<Fit> {
    let whole = exact::solve(lab, samples, calls);
    let dependencies = Dependencies::of(lab);
    let split = |lab: &mut Lab| {
        let (family, motion) = parts::split(lab, &dependencies, samples, calls)?;
        Some(Fit { family, number: None, motion })
    };
    let in_parts = dependencies.has_groups().then(|| split(lab)).flatten();
    // A congruence fits separate bytes only while one of them is stuck at zero.
    let whole = whole
        .filter(|whole| in_parts.is_none() || whole.family.kind != FamilyKind::LinearCongruential);
    match (whole, in_parts) {
        (Some(whole), Some(Fit { family: Family { name, formula, parts, .. }, .. })) => {
            let family = Family { name, formula, parts, ..whole.family };
            Some(Fit { family, number: None, motion: Some(whole.motion) })
        }
        (Some(whole), None) => {
            Some(Fit { family: whole.family, number: whole.number, motion: Some(whole.motion) })
        }
        (None, Some(in_parts)) => Some(in_parts),
        (None, None) => {
            but_for_carries(lab).or_else(|| (!dependencies.has_groups()).then(|| split(lab))?)
        }
    }
}

fn but_for_carries(lab: &mut Lab) -> Option<Fit> {
    let (family, number) = match carry_quirk::fit(lab) {
        Some((family, number)) => (family, Some(number)),
        None => (additive::fit(lab)?, None),
    };
    Some(Fit { family, number, motion: None })
}
