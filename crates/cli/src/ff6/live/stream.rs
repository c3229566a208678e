//! The view in a pipe: each change on standard output, and each message once on standard error.

use std::collections::HashSet;

use luckwright_core::Result;
use luckwright_ff6::live::View;

use super::mismatches::Mismatches;
use super::update::{Problem, Status, Update};
use super::{Feed, view};
use crate::report::{Cell, Format, Report, Table};
use crate::ui::{self, Exit, Ui};

const COLUMNS: &str = "status scene map steps danger step_index step_salt pack_index pack_salt \
                       veldt_index next_step next_formation next_title";

/// Prints until nobody reads any more. Only JSON follows the frame counter.
pub(super) fn show(
    feed: &Feed,
    mismatches: &mut Mismatches,
    format: Format,
    ui: &Ui,
) -> Result<Exit> {
    let (mut last, mut messages) = (String::new(), MessagePrinter::default());
    loop {
        let reading = feed.next();
        mismatches.collect(&reading).inspect(|done| ui::tell("note", done));
        let gist = if format == Format::Json { reading.to_json() + "\n" } else { gist(&reading) };
        if gist != last {
            match format {
                Format::Json => ui::print_bytes(gist.as_bytes())?,
                Format::Csv => ui::print_bytes(csv_row(&reading, last.is_empty()).as_bytes())?,
                _ => {
                    ui.show(&reading, &view::compact(&reading))?;
                    ui::print_bytes(b"\n")?;
                }
            }
            last = gist;
        }
        messages.tell(&reading);
    }
}

/// What has to change for a report to be printed again.
fn gist(reading: &Update) -> String {
    let Some(view) = reading.view.as_deref().filter(|_| reading.status != Status::Saved) else {
        return reading.to_json();
    };
    let View { state, screen, map, battles, no_battles, route, checks, warnings, .. } = view;
    let place = (state, screen, map, battles, no_battles, route, checks, warnings);
    format!("{:?} {place:?}", reading.status)
}

/// The whole stream is one table, so only its first row has the header.
fn csv_row(reading: &Update, is_first: bool) -> String {
    let status = serde_json::json!(reading.status);
    let mut row: Vec<Cell> = vec![Cell::maybe(status.as_str())];
    if let Some(view) = &reading.view {
        let state = view.state;
        row.extend([view.scene.name().into(), view.map.into(), view.steps.into()]);
        row.extend([state.danger.into(), state.step_index.into(), state.step_salt.into()]);
        row.extend([state.pack_index, state.pack_salt, state.veldt_index].map(Cell::from));
        if let Some(next) = view.battles.first() {
            row.extend([Cell::maybe(next.step), next.formation.into(), (&next.title).into()]);
        }
    }
    let mut table = Table::new(COLUMNS.split(' '));
    table.row(row);
    let csv = Report::new().table(table).to_csv();
    csv.split_inclusive('\n').skip(usize::from(!is_first)).collect()
}

/// Writes a reading's messages to standard error.
#[derive(Default)]
pub(super) struct MessagePrinter {
    /// It is told again if it goes away and comes back.
    problem: Option<Problem>,
    /// Warnings and notes can come and go with each frame, so they are told only once.
    told: HashSet<String>,
}

impl MessagePrinter {
    pub(super) fn tell(&mut self, reading: &Update) {
        if reading.status != Status::Late && reading.problem != self.problem {
            self.problem.clone_from(&reading.problem);
            if let Some(Problem { message, help }) = &self.problem {
                ui::tell("warning", message);
                help.iter().for_each(|help| ui::tell("help", help));
            }
        }
        let Some(view) = &reading.view else { return };
        for (label, messages) in [("warning", &view.warnings), ("note", &view.notes)] {
            let news = messages.iter().filter(|&message| self.told.insert(message.clone()));
            news.for_each(|message| ui::tell(label, message));
        }
    }
}
