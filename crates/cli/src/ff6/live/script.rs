//! `luckwright ff6 script`.

use std::path::PathBuf;

use luckwright_core::Result;
use luckwright_ff6::live::{Emulator, ScriptRequest};

use crate::report::{Format, Report};
use crate::ui::{self, Exit, Ui};
use crate::{args, files};

const AFTER_HELP: &str = "\
The script reads every table from the running ROM, and needs no socket or permission.

Examples:
  luckwright ff6 script bizhawk
  luckwright ff6 script mesen --offset 49 -o ff6-luck.lua";

/// Write a Lua overlay that draws the next battle and its 60 frames in an emulator
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// bizhawk, mesen or mame
    #[arg(value_parser = args::value::<Emulator>)]
    emulator: Emulator,
    /// The frames from setting off on the last step until the game samples the counter
    #[arg(long, value_name = "FRAMES", value_parser = args::number::<i32>)]
    #[arg(allow_negative_numbers = true)]
    offset: Option<i32>,
    /// Write the script to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[arg(from_global)]
    format: Format,
}

impl Args {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let reply = ui.ask(ScriptRequest { emulator: self.emulator, offset: self.offset })?;
        let mut report = Report::new();
        if let Some(path) = &self.output {
            files::write(path, reply.lua.as_bytes(), self.force)?;
            report.fact("Wrote", files::name(path)).fact("To run it", how_to_run(self.emulator));
        } else if self.format != Format::Json {
            return ui::print_bytes(reply.lua.as_bytes()).map(|()| Exit::Answer);
        }
        ui.show(&reply, report.evidence(reply.evidence))
    }
}

fn how_to_run(emulator: Emulator) -> &'static str {
    match emulator {
        Emulator::BizHawk => "Tools > Lua Console > Script > Open Script",
        Emulator::Mesen => "Debug > Script Window > File > Open, then Run",
        _ => "mame snes -cart GAME -autoboot_script FILE",
    }
}
