//! `luckwright ff6 import`.

use std::path::PathBuf;

use luckwright_core::Result;
use luckwright_ff6::ops::ImportRequest;
use luckwright_request::MAX_DOCUMENT_BYTES;

use crate::ff6::files::RomArg;
use crate::files;
use crate::report::{Format, Report};
use crate::ui::{self, Exit, Ui};

/// Turn a route file of encrouter into a route file for these commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright ff6 import route.txt --rom ff6.sfc -o run.toml")]
pub(crate) struct Args {
    /// encrouter's file, or - for standard input
    file: PathBuf,
    /// Write the route to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    rom: RomArg,
    #[arg(from_global)]
    format: Format,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let file_base64 = ui.blob("file_base64", &self.file, MAX_DOCUMENT_BYTES)?;
        let rom_base64 = self.rom.require(ui, "the packs that the file names")?;
        let reply = ui.ask(ImportRequest { file_base64, rom_base64 })?;
        let mut report = Report::new();
        if let Some(path) = &self.output {
            files::write(path, reply.toml.as_bytes(), self.force)?;
            report.fact("Wrote", files::name(path)).fact("Legs", reply.route.legs.len());
        } else if self.format != Format::Json {
            ui::print_bytes(reply.toml.as_bytes())?;
            for assumption in &reply.assumptions {
                ui::tell("assumed", assumption);
            }
            for note in &reply.notes {
                ui::tell("note", note);
            }
            return Ok(Exit::Answer);
        }
        for assumption in &reply.assumptions {
            report.fact("Assumed", assumption);
        }
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}
