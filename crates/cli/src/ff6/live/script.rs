//! `luckwright ff6 script`.

use std::path::{Path, PathBuf};

use luckwright_core::{Error, Locate, Result};
use luckwright_ff6::live::{Emulator, ScriptRequest};

use super::action_args::TimedAction;
use crate::ff6::files::GameFiles;
use crate::report::{Format, Report};
use crate::ui::{self, Exit, Ui};
use crate::{args, files};

const AFTER_HELP: &str = "\
The script reads every table from the running ROM, and needs no socket. To record, Mesen must
allow scripts access to I/O and OS functions.

Examples:
  luckwright ff6 script bizhawk
  luckwright ff6 script mame --record play.jsonl -o ff6-record.lua
  luckwright ff6 script bizhawk --action-example ff6-steal -o ff6-steal.lua
  luckwright ff6 script mesen --want preemptive -o ff6-luck.lua";

/// Write a Lua overlay that draws the next battle, and when to press for it, in an emulator
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// bizhawk, mesen or mame
    #[arg(value_parser = args::value::<Emulator>)]
    emulator: Emulator,
    /// The openings to say when to press for [default: "preemptive or side"]
    #[arg(long, value_name = "CONDITION")]
    want: Vec<String>,
    /// Have the script record the game to this file, for `ff6 record`; it never replaces one
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// For a hack: the frames from setting off on the last step until the game samples the counter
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
    #[command(flatten)]
    files: GameFiles,
    #[command(flatten)]
    action: TimedAction,
}

impl Args {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let record = self.record.as_deref().map(from_root).transpose().at("record")?;
        let action = self.action.read(ui)?;
        if action.is_none() && self.files.has_save() {
            let error = Error::new("a save serves only to fill in an action");
            return Err(error.with_help("add --action, or leave the save out"));
        }
        let action = action.map(|action| self.files.around(action, ui)).transpose()?;
        let Self { emulator, offset, want, .. } = self;
        let reply = ui.ask(ScriptRequest { emulator, offset, want, record, action })?;
        let mut report = Report::new();
        if let Some(path) = &self.output {
            files::write(path, reply.lua.as_bytes(), self.force)?;
            report.fact("Wrote", files::name(path)).fact("To run it", how_to_run(self.emulator));
        } else if self.format != Format::Json {
            for note in &reply.notes {
                ui::tell("note", note);
            }
            return ui::print_bytes(reply.lua.as_bytes()).map(|()| Exit::Answer);
        }
        ui.show(&reply, report.evidence(reply.evidence).warn(&reply.notes))
    }
}

/// The emulator will run the script in a folder of its own.
fn from_root(path: &Path) -> Result<String> {
    let whole = std::path::absolute(path).map_err(|cause| Error::new(cause.to_string()))?;
    let not_text = || Error::new("the file's path is not Unicode text").with_help("choose another");
    whole.to_str().map(str::to_owned).ok_or_else(not_text)
}

fn how_to_run(emulator: Emulator) -> &'static str {
    match emulator {
        Emulator::BizHawk => "Tools > Lua Console > Script > Open Script",
        Emulator::Mesen => "Debug > Script Window > File > Open, then Run",
        _ => "mame snes -cart GAME -autoboot_script FILE",
    }
}
