//! The warnings that go with an answer.

use luckwright_core::words::{counted, list};

use crate::hex::ranges;
use crate::{Access, AccessKind, Address, Analysis, Checked, Method, OnCycle};

/// A longer list of addresses is given by its ends.
const MAX_RANGES: usize = 8;

/// What to say of a missing seed, a short cycle, cycles that were not listed, and empty inputs.
pub fn analysis_notes(analysis: &Analysis) -> Vec<String> {
    let is_index = |name: &&String| matches!(name.as_str(), "x" | "y" | "u");
    let indexes = list(analysis.inputs_that_matter.iter().filter(is_index));
    let seed = seed_note(&analysis.needs_seed).map(|note| match indexes.as_str() {
        "" => note,
        _ => format!("{note}. But first set the `registers` {indexes} as its callers do: they may select the state"),
    });
    let short_cycle = analysis.cycles.as_ref().filter(|_| seed.is_none()).and_then(|cycles| {
        let (current, longest) = (cycles.current()?, cycles.lengths.first()?);
        (2 * current <= longest.length).then(|| {
            format!(
                "this seed leads to a cycle of {}, and others to one of {}: the game's own seed \
                 decides",
                counted(current, "call"),
                longest.length
            )
        })
    });
    let unlisted = (analysis.budget_for_cycles)
        .map(|needed| format!("listing every cycle needs a `budget` of {needed}"));
    let empty = (!analysis.empty_reads.is_empty()).then(|| {
        format!(
            "the routine also reads {}, which it never writes, so all this holds only while that \
             is 0. If the game keeps a frame counter, an argument or a table there, give it in \
             `memory`",
            places(&analysis.empty_reads)
        )
    });
    [seed, short_cycle, unlisted, empty].into_iter().flatten().collect()
}

pub(super) fn seed_note(stuck: &[u32]) -> Option<String> {
    let first = Address(*stuck.first()?);
    Some(format!(
        "a seed is needed: the state at {} is all zero and stays so. Give it the game's own \
         values in `memory`, or any to start with, such as 01 at {first}",
        places(stuck)
    ))
}

pub(super) fn lap_note(cycle: OnCycle) -> String {
    let period = counted(cycle.period, "call");
    format!("the search stopped after one lap: each match on the cycle comes again every {period}")
}

/// What to say of a stand-in that is unlike the real generator, or could not be compared with it.
pub(super) fn stand_in_note(checked: &Checked) -> Option<String> {
    let Some(real) = &checked.mismatch else {
        let unchecked = "the generator itself could not be run, so it is taken on trust that it \
            can return every byte";
        return (!checked.generator_was_run).then(|| unchecked.to_owned());
    };
    let difference = match (real.least, real.most) {
        (least, most) if least == most => {
            format!("only ever leaves {least} there, so `generator_result` may be wrong")
        }
        (least, most @ 256..) => format!("returns {least} to {most}"),
        (least, most) => {
            let given = 256 - real.bytes_never_given;
            format!("returns only {given} values, from {least} to {most}, so it may take a range")
        }
    };
    let bytes = match &real.deciding_bytes[..] {
        [] => "its state".to_owned(),
        bytes => format!("its state at {}", places(bytes)),
    };
    Some(format!(
        "these odds are not the game's: the stand-in returns each byte from 0 to 255, but the real \
         generator {difference}. To count with the real one, `vary` {bytes}"
    ))
}

fn places(addresses: &[u32]) -> String {
    match &ranges(addresses)[..] {
        all @ [first, .., last] if all.len() > MAX_RANGES => format!("{first} ... {last}"),
        all => list(all),
    }
}

/// The warning for a period that rests on some code never being reached.
pub fn algebra_doubt(analysis: &Analysis) -> Option<String> {
    let family = analysis.family.as_ref().filter(|_| analysis.method == Some(Method::Algebra))?;
    let branches: Vec<String> =
        family.untried_branches.iter().map(|&at| Address(at).to_string()).collect();
    (!branches.is_empty()).then(|| {
        format!(
            "the period assumes that the branch at {} always goes the one way: no state was found \
             that takes the other",
            branches.join(", ")
        )
    })
}

/// A warning for each kind of access to what the memory does not describe.
pub fn access_notes(accesses: &[Access]) -> Vec<String> {
    let untrusted = "so it is not a pure function of the given memory: 0 was read, and the \
        results are not to be trusted";
    let kinds = [
        (AccessKind::IoRead, "reads I/O", untrusted),
        (AccessKind::UnmappedRead, "reads unmapped memory", untrusted),
        (
            AccessKind::IoWrite,
            "writes I/O",
            "which had no effect here but may have one on the real machine",
        ),
    ];
    let note = |(kind, does, meaning)| {
        let alike = accesses.iter().filter(|access| access.kind == kind);
        let places: Vec<String> = alike
            .map(|access| format!("{} (from {})", Address(access.address), Address(access.pc)))
            .collect();
        (!places.is_empty())
            .then(|| format!("the routine {does} at {}, {meaning}", places.join(", ")))
    };
    kinds.into_iter().filter_map(note).collect()
}
