//! `luckwright ff6 chain`.

use luckwright_core::{Error, Result};
use luckwright_ff6::ops::{ChainPlan, ChainRequest, Fights};
use luckwright_ff6::rules::battle::Frame;

use super::parts::{name, opening};
use crate::args;
use crate::ff6::files::GameFiles;
use crate::ff6::{duration, list};
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, FileOrExample, Ui};

/// The waits of least total cost for several fights in a row
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 chain --example ff6-chain")]
pub(crate) struct Args {
    #[command(flatten)]
    chain: FileOrExample,
    /// The frame counter that the first fight is timed from, in place of the file's
    #[arg(long, value_name = "N", value_parser = args::value::<Frame>)]
    now: Option<Frame>,
    /// $0047 mod 4 at that counter, for a first fight on a field map [default: a plan for each]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    phase: Option<u8>,
    #[command(flatten)]
    files: GameFiles,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let mut fights: Fights = ui.document(&self.chain)?.ok_or_else(|| {
            Error::new("there are no fights").with_help("give a file, or try --example ff6-chain")
        })?;
        // A phase belongs to the counter that it was read at.
        if self.now.is_some() || self.phase.is_some() {
            fights.phase = self.phase;
        }
        fights.now = self.now.or(fights.now);
        if self.files.has_save() {
            fights.party.clear();
            fights.battle_speed = None;
        }
        let mut report = Report::new();
        if let Some(title) = &fights.title {
            report.heading(title);
        }
        let request = ChainRequest(self.files.around(fights, ui)?);
        let reply = ui.ask(request)?;
        if let Some(reason) = &reply.plan.no_answer {
            report.no_answer(format!("No plan exists: {reason}."));
        } else if reply.phases.is_empty() {
            show(&mut report, &reply.plan, None);
        } else {
            for (plan, phase) in reply.phases.iter().zip(0..) {
                show(report.heading(format!("At phase {phase}")), plan, Some(phase));
            }
        }
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

fn show(report: &mut Report, plan: &ChainPlan, phase: Option<u8>) {
    let Some(cost) = plan.cost else {
        report.fact("No plan", Cell::maybe(plan.no_answer.as_ref()));
        return;
    };
    report.fact("Total cost", duration(cost));
    let has_presses = plan.moves.iter().any(|made| made.press.is_some());
    let headers = ["No.", "Fight", "Shifts", "Wait", "Cost", "Frame", "Start", "Ready first"];
    let headers = headers.into_iter().chain(has_presses.then_some("Press"));
    let mut table = Table::new(headers.chain(phase.map(|_| "Phase")));
    for (number, made) in plan.moves.iter().enumerate() {
        report.fact(&format!("Fight {number}"), &made.advice);
        let first = made.start.ready_order.first().map(|&entity| name(&made.lineup, entity));
        let press = made.press.map(|[first, last]| match first == last {
            true => first.to_string(),
            false => format!("{first} to {last}"),
        });
        let cells = [
            number.into(),
            (&made.title).into(),
            Cell::new(list(&made.shifts), Tone::Green),
            Cell::new(made.wait, Tone::Green),
            made.cost.into(),
            made.start.start.frame.get().into(),
            opening(&made.start.start),
            Cell::maybe(first),
        ];
        let press = has_presses.then(|| Cell::maybe(press));
        table.row(cells.into_iter().chain(press).chain(phase.map(Cell::from)));
    }
    report.table(table);
}
