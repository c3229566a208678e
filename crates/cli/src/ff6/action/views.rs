//! An action from one index, and the indexes that fit what was seen.

use luckwright_ff6::ops::{ActionRecoverReply, ActionReply};

use super::parts::{heading, outcomes, with_flags};
use crate::ff6::battle::explanation;
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone};

pub(super) fn prediction(reply: &ActionReply, index: Option<u8>) -> Report {
    let mut report = heading(&reply.heading);
    if let Some(index) = index {
        report.fact("Index", index);
    }
    report.fact("Outcome", Cell::new(&reply.words, Tone::Strong));
    if let Some(wanted) = reply.wanted {
        report.fact("Wanted", if wanted { "yes" } else { "no" });
    }
    if let Some(spin) = &reply.spin {
        report.fact("Reels halt on", list(spin.stops)).fact("Slots' index after", spin.slot_index);
    }
    if let Some(outcome) = &reply.outcome {
        if let Some(attack) = &outcome.attack {
            report.fact("HP left", attack.hp);
        }
        report
            .fact("Draws", format!("{}, ending at index {}", outcome.rng_calls, outcome.rng_index));
        if let Some(escape) = outcome.escape.as_ref().filter(|escape| !escape.checks.is_empty()) {
            let mut table = Table::new(["Check on tick", "Slot", "Counter"]);
            for &(tick, slot, counter) in &escape.checks {
                table.row([tick.into(), slot.into(), counter.into()]);
            }
            report.table(table);
        }
    }
    if let Some(draws) = reply.draws.as_ref().filter(|draws| !draws.is_empty()) {
        report.main_table(explanation(draws));
    }
    report.evidence(reply.evidence).warn(reply.notes.iter().map(with_flags));
    report
}

pub(super) fn recovery(reply: &ActionRecoverReply) -> Report {
    let mut report = heading(&reply.heading);
    if !reply.indexes.is_empty() {
        let fitting = list(reply.indexes.iter().map(|row| row.index));
        report.fact("Indexes that fit", Cell::new(fitting, Tone::Strong));
        report.table(outcomes(&reply.indexes));
    }
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("Nothing fits: {reason}."));
    }
    for sentence in &reply.advice {
        report.caveat(with_flags(sentence));
    }
    report.evidence(reply.evidence).warn(reply.notes.iter().map(with_flags));
    report
}
