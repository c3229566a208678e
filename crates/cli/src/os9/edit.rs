//! The flags and the report of every command that changes an image.

use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result};
use luckwright_os9::Change;
use luckwright_os9::ops::{Emit, Inspected, Planner};
use luckwright_os9::poke::Plan;
use serde::Serialize;

use super::image::ImageArgs;
use crate::files::{Output, Written};
use crate::report::{Cell, Report, Table};
use crate::{args, files};

#[derive(clap::Args)]
#[group(id = "writing")]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// Write the result to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace the image itself, and keep the old one as IMAGE.bak
    #[arg(long, conflicts_with_all = ["output", "emit"])]
    in_place: bool,
    /// Only show what would change
    #[arg(long)]
    dry_run: bool,
    /// What OUT is to hold: image, bps, ips, ups or modpatch [default: as OUT ends, or image]
    #[arg(long, value_name = "KIND", value_parser = args::value::<Emit>)]
    emit: Option<Emit>,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

/// An edit's reply, and where its result went.
#[derive(Serialize)]
pub(crate) struct Saved<R> {
    #[serde(flatten)]
    pub(crate) reply: R,
    #[serde(flatten)]
    pub(crate) to: Written,
}

/// The flags that say where a changed file goes.
pub(crate) struct Destination<'a> {
    pub(crate) output: Option<&'a Path>,
    pub(crate) in_place: bool,
    pub(crate) dry_run: bool,
    pub(crate) force: bool,
}

impl Destination<'_> {
    /// None for a dry run that names no file.
    pub(crate) fn open(self, input: &Path, is_wrapped: bool) -> Result<Option<Output>> {
        match self.output {
            Some(path) => Output::new(path, self.force).map(Some),
            None if self.in_place => Output::in_place(input, is_wrapped).map(Some),
            None if self.dry_run => Ok(None),
            None => Err(Error::new("there is nowhere to put the result")
                .with_help("add -o OUT, --in-place or --dry-run")),
        }
    }
}

impl OutputArgs {
    /// Plans an edit and writes its result where the flags say.
    pub(crate) fn run<Q: Planner>(
        &self,
        from: &ImageArgs,
        question: Q,
    ) -> Result<Saved<Inspected<Q::Answer>>> {
        let image = from.open()?;
        let Self { in_place, dry_run, force, .. } = *self;
        let output = Destination { output: self.output.as_deref(), in_place, dry_run, force }
            .open(&from.image, image.is_wrapped())?;
        let reply = image.ask(question)?;
        let plan = Q::plan(&reply.answer);
        let is_idle = dry_run || in_place && plan.changes.is_empty();
        let emit = self.emit.or_else(|| files::by_extension(self.output.as_ref()?));
        let to = match (output.filter(|_| !is_idle), emit.unwrap_or_default()) {
            (None, _) => Written::default(),
            (Some(output), Emit::Image) => image.write(plan, output)?,
            (Some(output), emit) => {
                output.stage(&image.with_bytes(|bytes| emit.file(bytes, plan))?[..])?.finish()?
            }
        };
        Ok(Saved { reply, to })
    }
}

impl<R> Saved<R> {
    /// Adds each changed byte, and where the result went.
    pub(crate) fn describe(&self, plan: &Plan, report: &mut Report) {
        if !plan.changes.is_empty() {
            report.main_table(changes(&plan.changes));
        }
        report.text(match (&self.to.written, &self.to.backup) {
            (Some(name), Some(backup)) => format!("Changed {name}; the old one is {backup}."),
            (Some(name), None) if plan.changes.is_empty() => {
                format!("Wrote {name}, an equal copy.")
            }
            (Some(name), None) => format!("Wrote {name}."),
            (None, _) => "Nothing was written.".to_owned(),
        });
    }
}

/// The modules of a plan, with their CRCs.
pub(super) fn modules(plan: &Plan) -> Table {
    let mut table = Table::new(["File", "Module", "Old CRC", "New CRC"]);
    for module in &plan.modules {
        let (old, new) = (format!("${:06X}", module.old_crc), format!("${:06X}", module.new_crc));
        let path = module.path.as_deref().unwrap_or("-");
        table.row([path.into(), (&module.name).into(), old.into(), new.into()]);
    }
    table
}

fn changes(changes: &[Change]) -> Table {
    let mut table = Table::new(["Image offset", "Sector", "File offset", "Old", "New", "What"]);
    for change in changes {
        table.row([
            format!("${:06X}", change.offset).into(),
            Cell::maybe(change.sector),
            Cell::maybe(change.file_offset.map(|offset| format!("${offset:04X}"))),
            format!("${:02X}", change.old).into(),
            format!("${:02X}", change.new).into(),
            change.purpose.label().into(),
        ]);
    }
    table
}
