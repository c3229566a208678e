//! The frames that fit a battle, or the offsets that fit several.

use luckwright_ff6::ops::BattleRecoverReply;

use super::frames_view::frames;
use super::parts::heading;
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone};

pub(super) fn report(title: Option<String>, reply: &BattleRecoverReply) -> Report {
    let mut report = heading(title, &reply.lineups);
    if !reply.frames.is_empty() {
        let fitting = list(reply.frames.iter().map(|start| start.start.frame));
        report.fact("Frames that fit", Cell::new(fitting, Tone::Strong));
        report.table(frames(&reply.lineups, &reply.frames));
    }
    if !reply.trials.is_empty() {
        let mut table = Table::new(["Trial", "Counter", "Offsets left", "Frames that fit"]);
        for (trial, number) in reply.trials.iter().zip(1..) {
            let (counter, left) = (trial.counter.get(), trial.offsets_left);
            table.row([number.into(), counter.into(), left.into(), list(&trial.frames).into()]);
        }
        report.table(table);
    }
    if let Some(advice) = &reply.advice {
        report.text(advice);
    }
    if let [offset] = reply.offsets[..] {
        report.fact("To plan with it", format!("add --offset {offset}"));
    }
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("Nothing fits: {reason}."));
    }
    for suspect in &reply.suspects {
        let label = format!("Offsets without trial {}", suspect.trial + 1);
        report.fact(&label, list(&suspect.offsets));
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}
