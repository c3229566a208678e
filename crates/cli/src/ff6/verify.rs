//! `ff6 verify`.

use std::path::PathBuf;

use luckwright_core::Result;
use luckwright_ff6::files::rom::MAX_ROM_BYTES;
use luckwright_ff6::verify::{Verdict, VerifyReply, VerifyRequest, listed};

use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// Run a ROM's own random routines and say whether they agree with the model
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 verify --rom ff6.sfc")]
pub(crate) struct Args {
    /// Your ROM or hack
    #[arg(long, env = "LUCKWRIGHT_FF6_ROM", value_name = "FILE")]
    rom: PathBuf,
}

impl Args {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let rom_base64 = ui.blob("rom_base64", &self.rom, MAX_ROM_BYTES)?;
        let reply = ui.ask(VerifyRequest { rom_base64 })?;
        ui.show(&reply, &report(&reply))
    }
}

fn report(reply: &VerifyReply) -> Report {
    let mut table = Table::new(["Routine", "Address", "Calls", "Verdict"]);
    for routine in &reply.routines {
        let address = listed(routine.address);
        table.row([routine.name.into(), address.into(), routine.calls.into(), verdict(routine)]);
    }
    let mut report = Report::new();
    let original = if reply.original_table {
        "the original"
    } else {
        "changed; give this ROM to every other command too"
    };
    if !reply.routines.is_empty() {
        report.table(table).fact("Random table", original);
    }
    for (line, change) in reply.moved.iter().enumerate() {
        report.fact(if line == 0 { "Layout" } else { "" }, change);
    }
    match &reply.no_answer {
        Some(reason) => report.no_answer(reason),
        None => report.text(
            "All four routines agree with the model. The code that calls them was not checked.",
        ),
    };
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}

fn verdict(routine: &Verdict) -> Cell {
    match (&routine.failure, &routine.first_difference) {
        (Some(failure), _) => Cell::new(format!("fails: {failure}"), Tone::Red),
        (_, Some(first)) => Cell::new(
            format!(
                "differs in {}; at index {} with A = {}, the {} is {}, not {}",
                routine.differences,
                first.index,
                first.input,
                first.what,
                first.found,
                first.expected
            ),
            Tone::Red,
        ),
        _ => Cell::new("agrees", Tone::Green),
    }
}
