//! `luckwright ff6 chain`.

use luckwright_core::{Error, Result};
use luckwright_ff6::ops::{ChainMove, ChainRequest, Fights};
use luckwright_ff6::rules::battle::Frame;

use super::frames_view::{name, opening};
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
    /// The frame counter where the first fight's frames are measured from, in place of the file's
    #[arg(long, value_name = "N", value_parser = args::value::<Frame>)]
    now: Option<Frame>,
    #[command(flatten)]
    files: GameFiles,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let mut fights: Fights = ui.document(&self.chain)?.ok_or_else(|| {
            Error::new("there are no fights").with_help("give a file, or try --example ff6-chain")
        })?;
        fights.now = self.now.or(fights.now);
        if self.files.has_save() {
            (fights.party, fights.battle_speed) = (Vec::new(), None);
        }
        let mut report = Report::new();
        if let Some(title) = &fights.title {
            report.heading(title);
        }
        let request = ChainRequest(self.files.around(fights, ui)?);
        let reply = ui.ask(request)?;
        if let Some(cost) = reply.cost {
            report.fact("Total cost", duration(cost)).table(moves(&reply.moves)).text(
                "The frames between fights are taken as measured. If a new start changes how long \
                 a fight lasts, measure again and plan again.",
            );
        }
        if let Some(reason) = &reply.no_answer {
            report.no_answer(format!("No plan exists: {reason}."));
        }
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

fn moves(moves: &[ChainMove]) -> Table {
    let mut table =
        Table::new(["No.", "Fight", "Shifts", "Wait", "Cost", "Frame", "Start", "Ready first"]);
    for (number, made) in moves.iter().enumerate() {
        let first = made.start.ready_order.first().map(|&entity| name(&made.lineup, entity));
        table.row([
            number.into(),
            (&made.title).into(),
            Cell::new(list(&made.shifts), Tone::Green),
            Cell::new(made.wait, Tone::Green),
            made.cost.into(),
            made.start.start.frame.get().into(),
            opening(&made.start.start),
            Cell::maybe(first),
        ]);
    }
    table
}
