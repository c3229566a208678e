//! When to press, and what one press gives.

use luckwright_ff6::ops::{FramesReply, PhasePlan, Pressed, TimingReply, WaitPlan, width_in_words};
use luckwright_ff6::plan::wait::Window;

use super::parts::{first_ready, heading, opening, wanted_mark};
use super::running;
use crate::ff6::list;
use crate::report::{Cell, Report, Table, Tone};

pub(super) fn waits(report: &mut Report, reply: &FramesReply, plan: &WaitPlan) {
    for (position, advice) in plan.advice.iter().enumerate() {
        let tone = if position == 0 { Tone::Strong } else { Tone::Plain };
        report.fact(&advice.label, Cell::new(&advice.text, tone));
    }
    if plan.phases.is_empty() {
        report.table(windows(&plan.windows));
    } else {
        report.table(presses(reply, &plan.phases));
    }
    report.text("Each window comes round again 60 frames later.");
}

fn windows(windows: &[Window]) -> Table {
    let mut table = Table::new(["Wait", "Counter", "Open for", "Starts on frames"]);
    for window in windows {
        table.row([
            window.wait.into(),
            window.counter.get().into(),
            width_in_words(window).into(),
            list(&window.frames).into(),
        ]);
    }
    table
}

/// All 15 frames in reach at a known phase. Of 60 frames, only those wanted, if any are.
fn presses(reply: &FramesReply, phases: &[PhasePlan]) -> Table {
    let is_marked = reply.wanted.is_some();
    let shows_all = !is_marked || matches!(phases, [PhasePlan { phase: Some(_), .. }]);
    let by_phase = (phases.len() > 1).then_some("Phase");
    let headers = by_phase.into_iter().chain(["Wait", "Press from", "To", "Frame"]);
    let headers = headers.chain(is_marked.then_some("Want"));
    let last = if reply.escapes.is_some() { "Running away" } else { "Ready first" };
    let headers = headers.chain(["Start", last]);
    let mut table = Table::new(headers);
    for plan in phases {
        for press in plan.presses.iter().filter(|press| shows_all || press.wanted) {
            let position = usize::from(press.frame.get() - 1);
            let start = &reply.frames[position];
            let mut row: Vec<Cell> = by_phase.iter().map(|_| Cell::maybe(plan.phase)).collect();
            row.push(press.wait.into());
            row.extend([press.counter, press.last_counter, press.frame].map(|at| at.get().into()));
            row.extend(start.wanted.map(wanted_mark));
            row.push(opening(&start.start));
            row.push(match &reply.escapes {
                Some(escapes) => running::outcome(&escapes.frames[position]),
                None => first_ready(&reply.lineups, start),
            });
            table.row(row);
        }
    }
    table
}

pub(super) fn one_press(title: Option<String>, reply: &TimingReply) -> Report {
    let mut report = heading(title, &reply.lineups);
    if let Some(reason) = &reply.no_answer {
        report.no_answer(format!("The start is not known: {reason}."));
    } else {
        let is_marked = reply.phases.iter().any(|pressed| pressed.start.wanted.is_some());
        let headers = ["Phase", "Sets off", "Frame"].into_iter().chain(is_marked.then_some("Want"));
        let mut table = Table::new(headers.chain(["Start", "Ready first"]));
        for Pressed { phase, set_off, start } in &reply.phases {
            let mut row = vec![Cell::maybe(*phase), set_off.get().into()];
            row.push(start.start.frame.get().into());
            row.extend(start.wanted.map(wanted_mark));
            row.extend([opening(&start.start), first_ready(&reply.lineups, start)]);
            table.row(row);
        }
        report.table(table);
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}
