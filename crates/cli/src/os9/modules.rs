//! `os9 ident` and `os9 verify`.

use luckwright_core::Result;
use luckwright_os9::module::Module;
use luckwright_os9::ops::{IdentRequest, ModulesReply, RepairRequest, VerifyRequest};
use luckwright_os9::{BOOT_TRACK_PATH, ModuleFile, Survey};

use super::counted;
use super::edit::{self, OutputArgs};
use super::image::ImageArgs;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// Show the header of each module, in merged files too
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright os9 ident game.dsk CMDS/ROGUE")]
pub(crate) struct IdentArgs {
    #[command(flatten)]
    from: ImageArgs,
    /// A file or directory on the disk, in any case [default: the whole disk]
    path: Option<String>,
}

impl IdentArgs {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let reply = self.from.ask(IdentRequest { path: self.path })?;
        let survey = &reply.answer.survey;
        let mut report = Report::new();
        report.table(headers(survey));
        report.warn(damage(survey).map(|(path, damage)| format!("{path}: {damage}")));
        // A boot track is always longer than its modules.
        let is_whole_file =
            |file: &&ModuleFile| file.contents.damage.is_none() && path(file) != BOOT_TRACK_PATH;
        for file in survey.files.iter().filter(is_whole_file) {
            let trailing = Some(file.contents.trailing_bytes).filter(|&count| count > 0);
            report.warn(trailing.map(|count| {
                format!("{}: it has {} after its last module", path(file), counted(count, "byte"))
            }));
        }
        ui.show(&reply, &report)
    }
}

/// Check or renew each module's parity and CRC, the boot track's too; exits 1 if one is bad
#[derive(clap::Args)]
#[command(mut_group("writing", |group| group.requires("repair")))]
#[command(after_help = "Examples:\n  luckwright os9 verify game.dsk\n  \
                        luckwright os9 verify game.dsk CMDS/ROGUE --repair -o fixed.dsk")]
pub(crate) struct VerifyArgs {
    #[command(flatten)]
    from: ImageArgs,
    /// A file or directory on the disk, in any case [default: the whole disk]
    path: Option<String>,
    /// Renew bad parity and CRCs. It mends no damage, but hides it: use it after your own edits
    #[arg(long)]
    repair: bool,
    #[command(flatten)]
    to: OutputArgs,
}

impl VerifyArgs {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        if !self.repair {
            let reply = self.from.ask(VerifyRequest { path: self.path })?;
            return ui.show(&reply, &verdicts(&reply.answer));
        }
        let saved = self.to.run(&self.from, RepairRequest { path: self.path })?;
        let repair = &saved.reply.answer;
        let mut report = Report::new();
        if repair.plan.modules.is_empty() {
            report.text("No module has bad parity or a bad CRC.");
        } else {
            report.table(edit::modules(&repair.plan));
        }
        saved.describe(&repair.plan, &mut report);
        if !repair.unrepaired.is_empty() {
            let files = counted(repair.unrepaired.len(), "file");
            report.warn(&repair.unrepaired).no_answer(format!("{files} cannot be repaired."));
        }
        ui.show(&saved, &report)
    }
}

fn path(file: &ModuleFile) -> &str {
    file.path.as_deref().unwrap_or("-")
}

/// Each file's path and fault, where that is not a module's parity or CRC.
fn damage(survey: &Survey) -> impl Iterator<Item = (&str, String)> {
    let damaged = survey.files.iter().filter_map(|file| Some((path(file), file.damage()?)));
    damaged.chain(survey.unreadable.iter().map(|lost| (lost.path.as_str(), lost.damage.clone())))
}

fn check(module: &Module) -> Cell {
    match (module.parity_ok, module.crc_ok) {
        (true, true) => Cell::new("good", Tone::Green),
        (true, false) => Cell::new("bad CRC", Tone::Red),
        (false, true) => Cell::new("bad parity", Tone::Red),
        (false, false) => Cell::new("bad parity and CRC", Tone::Red),
    }
}

fn headers(survey: &Survey) -> Table {
    let mut table = Table::new([
        "File", "Module", "Offset", "Bytes", "Type", "At/Rv", "Ed.", "Entry", "Data", "CRC",
        "Check",
    ]);
    let word = |value: Option<u16>| Cell::maybe(value.map(|value| format!("${value:04X}")));
    for (file, module) in survey.modules() {
        let kind = match (module.language_name(), module.type_name()) {
            ("other", _) | (_, "other") => format!("${:02X}", module.type_language),
            ("none", kind) => kind.to_owned(),
            (language, kind) => format!("{language} {kind}"),
        };
        table.row([
            path(file).into(),
            (&module.name).into(),
            format!("${:04X}", module.offset).into(),
            module.size.into(),
            kind.into(),
            format!("${:02X}", module.attributes_revision).into(),
            Cell::maybe(module.edition),
            word(module.entry),
            word(module.data_size),
            format!("${:06X}", module.crc).into(),
            check(module),
        ]);
    }
    table
}

fn verdicts(modules: &ModulesReply) -> Report {
    let survey = &modules.survey;
    let mut table = Table::new(["File", "Module", "Check"]);
    for (file, module) in survey.modules() {
        table.row([path(file).into(), (&module.name).into(), check(module)]);
    }
    for (path, damage) in damage(survey) {
        table.row([path.into(), Cell::default(), Cell::new(damage, Tone::Red)]);
    }
    let mut report = Report::new();
    report.table(table);
    match modules.good {
        true => report.text(&modules.summary),
        false => report.no_answer(&modules.summary),
    };
    report
}
