//! Running away: its flags, and its table.

use luckwright_core::{Error, Result};
use luckwright_ff6::ops::{EscapeStop, Escapes, FrameEscape, FramesReply};
use luckwright_ff6::rules::battle::Scenario;

use super::parts::{opening, wanted_mark};
use super::typed_lists;
use crate::args;
use crate::list::List;
use crate::report::{Cell, Report, Table, Tone};

#[derive(clap::Args)]
#[command(next_help_heading = "Running away")]
pub(super) struct RunningArgs {
    /// Show who gets away on each frame, with L and R held from the start
    #[arg(long, conflicts_with_all = ["frame", "seen", "trials", "press"])]
    run_away: bool,
    /// Without a ROM: each character's run value, 2 to 5, from the top
    #[arg(long, value_name = "LIST", value_parser = typed_lists::numbers)]
    #[arg(conflicts_with_all = ["save", "state"])]
    run_values: Vec<List<u8>>,
    /// The Config menu's message speed, 1 to 6 [default: 3]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    message_speed: Option<u8>,
    /// The frames by which the clock leads the main loop, as measured with no start message
    #[arg(long, value_name = "FRAMES", value_parser = args::number::<u16>)]
    lead: Option<u16>,
}

impl RunningArgs {
    pub(super) fn apply(self, scenario: &mut Scenario) -> Result<()> {
        scenario.run_away |= self.run_away;
        scenario.message_speed = self.message_speed.or(scenario.message_speed);
        scenario.lead = self.lead.or(scenario.lead);
        let values = List::join(self.run_values);
        let members = scenario.party.len();
        if !values.is_empty() && values.len() != members {
            let error =
                Error::new(format!("the party has {members}, and the list {}", values.len()));
            return Err(error.with_help("give one run value for each character").at("run_values"));
        }
        for (member, run) in scenario.party.iter_mut().zip(values) {
            let run = luckwright_core::number::within(run, 2..=5);
            member.run = Some(run.map_err(|error| error.at("run_values"))?);
        }
        Ok(())
    }
}

pub(super) fn outcome(escape: &FrameEscape) -> Cell {
    let tone = match escape.attempt.stop {
        EscapeStop::Run if escape.attempt.everyone => Tone::Green,
        EscapeStop::Run => Tone::Cyan,
        EscapeStop::Monster => Tone::Plain,
        EscapeStop::Impossible => Tone::Red,
        EscapeStop::Unknown => Tone::Dim,
    };
    Cell::new(&escape.attempt.text, tone)
}

pub(super) fn frames(report: &mut Report, reply: &FramesReply, escapes: &Escapes) {
    let headers = ["Frame"].into_iter().chain(reply.wanted.as_ref().map(|_| "Want"));
    let headers = headers.chain(["Start", "Running away", "Tick", "Away", "With a lead 1 less"]);
    let mut table = Table::new(headers).last_only_in_csv(3);
    for (start, escape) in reply.frames.iter().zip(&escapes.frames) {
        let mut row = vec![Cell::from(escape.frame.get())];
        row.extend(start.wanted.map(wanted_mark));
        row.extend([opening(&start.start), outcome(escape), Cell::maybe(escape.attempt.tick)]);
        let is_known = matches!(escape.attempt.stop, EscapeStop::Run | EscapeStop::Impossible);
        row.push(Cell::maybe(is_known.then_some(escape.attempt.leave.len())));
        row.push(Cell::maybe(escape.one_less.as_ref().map(|other| &other.text)));
        table.row(row);
    }
    report.table(table).caveat(&escapes.text);

    let mut others = Table::new(["Frame", "In 1 battle in 100, whose lead is 1 less"]);
    let mut by_text: Vec<(&str, Vec<u8>)> = Vec::new();
    for escape in &escapes.frames {
        let Some(other) = &escape.one_less else { continue };
        match by_text.iter_mut().find(|(text, _)| *text == other.text) {
            Some((_, frames)) => frames.push(escape.frame.get()),
            None => by_text.push((&other.text, vec![escape.frame.get()])),
        }
    }
    for (text, frames) in &by_text {
        others.row([crate::ff6::list(frames).into(), (*text).into()]);
    }
    if !by_text.is_empty() {
        report.table(others);
    }
}
