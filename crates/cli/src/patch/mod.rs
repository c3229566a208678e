//! The `patch` commands.

use std::path::PathBuf;

use clap::Subcommand;
use luckwright_core::Result;
use luckwright_patch::ops::{ApplyRequest, CreateRequest, InfoRequest};
use luckwright_patch::snes::Form;
use luckwright_patch::{Format, Info, MAX_FILE_BYTES, Outcome};
use luckwright_request::Blob;

use crate::report::{Cell, Report, Tone};
use crate::ui::{Exit, Ui};
use crate::{args, files};

#[derive(Subcommand)]
pub(crate) enum Command {
    Create(CreateArgs),
    Apply(ApplyArgs),
    /// Check a patch, and show what it holds and which file it is for
    #[command(after_help = "Example:\n  luckwright patch info change.bps")]
    Info {
        /// An IPS, EBP, BPS or UPS patch, zipped or not
        patch: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self, ui: &mut Ui) -> Result<Exit> {
        match self {
            Self::Create(args) => args.run(ui),
            Self::Apply(args) => args.run(ui),
            Self::Info { patch } => {
                let patch_base64 = ui.blob("patch_base64", &patch, MAX_FILE_BYTES)?;
                let reply = ui.ask(InfoRequest { patch_base64 })?;
                ui.show(&reply, &describe(&reply.info))
            }
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct OutputArgs {
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

impl OutputArgs {
    /// Refuses a bad output before any work is done.
    fn check(&self) -> Result<()> {
        files::Output::new(&self.output, self.force).map(drop)
    }

    /// Takes the file out of a reply and writes it.
    fn write(&self, file: &mut Option<Blob>, report: &mut Report) -> Result<()> {
        files::write(&self.output, &file.take().unwrap_or_default(), self.force)?;
        report.text(format!("Wrote {}.", files::name(&self.output)));
        Ok(())
    }
}

/// Make a patch from a file before and after a change
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright patch create game.dsk debug.dsk -o change.bps")]
pub(crate) struct CreateArgs {
    /// The file before the change
    source: PathBuf,
    /// The file after it
    target: PathBuf,
    /// The format: bps, ips or ups [default: as OUT ends, or bps]
    #[arg(long, value_name = "KIND", value_parser = args::value::<Format>)]
    emit: Option<Format>,
    /// The form of SNES ROM to make it for: headered or unheadered [default: unheadered]
    #[arg(long, value_name = "FORM", value_parser = args::value::<Form>)]
    made_for: Option<Form>,
    #[command(flatten)]
    to: OutputArgs,
}

impl CreateArgs {
    fn run(self, ui: &mut Ui) -> Result<Exit> {
        let request = CreateRequest {
            source_base64: ui.blob("source_base64", &self.source, MAX_FILE_BYTES)?,
            target_base64: ui.blob("target_base64", &self.target, MAX_FILE_BYTES)?,
            emit: self.emit.or_else(|| files::by_extension(&self.to.output)).unwrap_or_default(),
            made_for: self.made_for,
        };
        self.to.check()?;
        let mut reply = ui.ask(request)?;
        let mut report = describe(&reply.info);
        made_for(&mut report, reply.made_for);
        self.to.write(&mut reply.output_base64, &mut report)?;
        ui.show(&reply, report.warn(&reply.notes))
    }
}

/// Apply a patch to a copy of a file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright patch apply change.bps game.dsk -o changed.dsk")]
pub(crate) struct ApplyArgs {
    /// An IPS, EBP, BPS or UPS patch, zipped or not
    patch: PathBuf,
    /// The file to patch, zipped or not; it is never changed
    input: PathBuf,
    /// The form of SNES ROM that an IPS patch was made for: headered or unheadered
    #[arg(long, value_name = "FORM", value_parser = args::value::<Form>)]
    made_for: Option<Form>,
    #[command(flatten)]
    to: OutputArgs,
}

impl ApplyArgs {
    fn run(self, ui: &mut Ui) -> Result<Exit> {
        let request = ApplyRequest {
            patch_base64: ui.blob("patch_base64", &self.patch, MAX_FILE_BYTES)?,
            input_base64: ui.blob("input_base64", &self.input, MAX_FILE_BYTES)?,
            made_for: self.made_for,
        };
        self.to.check()?;
        let mut reply = ui.ask(request)?;
        let tone = if reply.outcome == Outcome::Patched { Tone::Green } else { Tone::Yellow };
        let mut report = Report::new();
        report
            .fact("Format", reply.format.to_string())
            .fact("Outcome", Cell::new(reply.summary, tone))
            .fact("Result", reply.output.to_string());
        made_for(&mut report, reply.made_for);
        self.to.write(&mut reply.output_base64, &mut report)?;
        ui.show(&reply, report.warn(&reply.notes))
    }
}

fn made_for(report: &mut Report, form: Option<Form>) {
    match form {
        Some(Form::Headered) => report.fact("Made for", "a SNES ROM with a copier header"),
        Some(Form::Unheadered) => report.fact("Made for", "a SNES ROM without a copier header"),
        None => report,
    };
}

fn describe(info: &Info) -> Report {
    let facts = [
        ("Format", Some(format!("{}, {} bytes", info.format, info.size))),
        ("Source", Some(info.source.map_or("not stated".to_owned(), |file| file.to_string()))),
        ("Target", info.target.map(|file| file.to_string())),
        ("Records", Some(info.records.to_string())),
        ("New bytes", Some(info.new_bytes.to_string())),
        ("Offsets", info.offsets.map(|[first, last]| format!("${first:06X} to ${last:06X}"))),
        ("Truncates to", info.truncates_to.map(|size| format!("{size} bytes"))),
        ("Metadata", info.metadata.clone()),
    ];
    let mut report = Report::new();
    for (label, value) in facts {
        if let Some(value) = value {
            report.fact(label, value);
        }
    }
    report
}
