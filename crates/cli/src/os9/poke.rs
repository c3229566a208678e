use std::path::PathBuf;

use luckwright_core::{Error, Result, number, text};
use luckwright_os9::ops::PokeRequest;
use luckwright_os9::poke;

use super::edit::{self, OutputArgs};
use super::image::ImageArgs;
use crate::report::Report;
use crate::ui::{Exit, Ui};
use crate::{args, files};

const MAX_SCRIPT_BYTES: usize = 4 << 20;

/// Change bytes of modules, with the old values checked, and renew their parity and CRC
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    luckwright os9 poke game.dsk --script debug.mp --in-place\n  \
    luckwright os9 poke game.dsk CMDS/ROGUE --at 0x4AA9 --old 0x26 --new 0x20 -o new.dsk")]
pub(crate) struct Args {
    #[command(flatten)]
    from: ImageArgs,
    /// The file or directory that holds the modules [default: the whole disk]
    path: Option<String>,
    /// The module's name, if there is more than one
    #[arg(long, value_name = "NAME")]
    module: Option<String>,
    /// An offset from the module's start; repeat it with --old and --new for more places
    #[arg(long, value_name = "OFFSET", value_parser = args::number::<u16>)]
    #[arg(required_unless_present = "script")]
    at: Vec<u16>,
    /// The bytes that must be there, such as 0x26 or 0x26,0x01
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    old: Vec<Bytes>,
    /// The bytes to put there
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    new: Vec<Bytes>,
    /// Take the changes from a modpatch script
    #[arg(long, value_name = "FILE", conflicts_with_all = ["module", "at", "old", "new"])]
    script: Option<PathBuf>,
    #[command(flatten)]
    to: OutputArgs,
}

type Bytes = Box<[u8]>;

fn bytes(typed: &str) -> Result<Bytes> {
    let items = typed.split(|c: char| matches!(c, ',' | ';') || c.is_whitespace());
    let bytes: Bytes =
        items.filter(|item| !item.is_empty()).map(number::parse).collect::<Result<_>>()?;
    match bytes.is_empty() {
        true => Err(Error::new("there is no byte").with_help("write 0x26 or 0x26,0x01")),
        false => Ok(bytes),
    }
}

impl Args {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let script = self.script.as_deref().map(|path| {
            let decoded = text::decode(&files::read(path, MAX_SCRIPT_BYTES)?);
            decoded.map_err(|error| files::about(&files::name(path), &error))
        });
        let poke = PokeRequest {
            path: self.path.clone(),
            pokes: self.pokes()?,
            script: script.transpose()?,
        };
        // The keys of the request mean nothing to someone who typed flags.
        let at_fault = files::name(self.script.as_ref().unwrap_or(&self.from.image));
        let saved = self.to.run(&self.from, poke).map_err(|error| match error.path() {
            [] => error,
            _ => files::about(&at_fault, &error),
        })?;
        let plan = &saved.reply.answer.plan;
        let mut report = Report::new();
        saved.describe(plan, report.table(edit::modules(plan)));
        ui.show(&saved, &report)
    }

    fn pokes(&self) -> Result<Vec<poke::Poke>> {
        if self.old.len() != self.at.len() || self.new.len() != self.at.len() {
            return Err(Error::new("each --at needs one --old and one --new")
                .with_help("write --at 0x4AA9 --old 0x26 --new 0x20"));
        }
        let mut pokes = Vec::new();
        for ((&start, old), new) in self.at.iter().zip(&self.old).zip(&self.new) {
            if old.len() != new.len() {
                return Err(Error::new(format!(
                    "--old and --new differ in length at ${start:04X}"
                ))
                .with_help("give as many new bytes as old ones"));
            }
            for (offset, (&old, &new)) in (i128::from(start)..).zip(old.iter().zip(new)) {
                let offset = number::narrow(offset).map_err(|error| error.at("at"))?;
                pokes.push(poke::Poke { module: self.module.clone(), offset, old, new });
            }
        }
        Ok(pokes)
    }
}
