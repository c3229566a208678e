//! `rogue save`

use std::path::PathBuf;

use luckwright_core::{Result, archive};
use luckwright_os9::MAX_UNPACKED_BYTES;
use luckwright_rogue::ops::{
    PackItem, SaveReply, SaveRequest, SavedGame, SetDebugReply, SetDebugRequest,
};

use super::views;
use crate::files::Written;
use crate::os9::edit::{Destination, Saved};
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// Show all that a saved game holds: character, pack, level and every item's identity
#[derive(clap::Args)]
#[command(after_help = "Examples:
  luckwright rogue save game.dsk --path rogue.dat --set-debug -o debug.dsk
  luckwright rogue save rogue.sav")]
pub(crate) struct Args {
    /// A saved game, rogue.dat, or an OS-9 disk image that holds them; it may be zipped
    file: PathBuf,
    /// Which file of the disk, by path or by name
    #[arg(long)]
    path: Option<String>,
    /// Which file of a zip, where several would do
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
    /// Set the debug flag: in the saved game or, if there is none, in rogue.dat
    #[arg(long, group = "change")]
    set_debug: bool,
    /// Clear the debug flag
    #[arg(long, group = "change")]
    clear_debug: bool,
    /// Write the result to this file
    #[arg(short, long, value_name = "OUT", requires = "change", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Replace FILE itself, and keep the old one as FILE.bak
    #[arg(long, conflicts_with = "output", requires = "change", help_heading = "Output")]
    in_place: bool,
    /// Only show what would change
    #[arg(long, requires = "change", help_heading = "Output")]
    dry_run: bool,
    /// Replace OUT if it exists
    #[arg(long, requires = "output", help_heading = "Output")]
    force: bool,
}

impl Args {
    pub(super) fn run(self, ui: &mut Ui) -> Result<Exit> {
        let file_base64 = ui.blob("file_base64", &self.file, MAX_UNPACKED_BYTES)?;
        let Self { member, path, clear_debug: clear, .. } = self;
        if !self.set_debug && !clear {
            let reply = ui.ask(SaveRequest { file_base64, member, path })?;
            return ui.show(&reply, &contents(&reply));
        }
        let Self { in_place, dry_run, force, .. } = self;
        let output = Destination { output: self.output.as_deref(), in_place, dry_run, force }
            .open(&self.file, archive::is_wrapped(&file_base64))?;
        let mut reply = ui.ask(SetDebugRequest { file_base64, member, path, clear })?;
        let file = std::mem::take(&mut reply.output_base64);
        let is_idle = dry_run || in_place && reply.old == reply.new;
        let to = match output.filter(|_| !is_idle) {
            Some(output) => output.stage(&file[..])?.finish()?,
            None => Written::default(),
        };
        let report = change(&reply, &to);
        ui.show(&Saved { reply, to }, &report)
    }
}

fn lock(flag: u8) -> &'static str {
    if flag == 0 { "off" } else { "on" }
}

fn contents(reply: &SaveReply) -> Report {
    let mut report = Report::new();
    match &reply.saves[..] {
        [] => {
            match &reply.no_answer {
                Some(reason) => report.no_answer(reason),
                None => report.text("There is no saved game here, only the data for new games."),
            };
        }
        [save] => game(&mut report, save),
        saves => {
            let mut table = Table::new(["Path", "Name", "Level", "Gold", "Debug flag", "Seed"]);
            for save in saves {
                let path = save.path.as_deref().unwrap_or_default();
                report.warn(save.warnings.iter().map(|warning| format!("{path}: {warning}")));
                table.row([
                    Cell::maybe(save.path.as_ref()),
                    (&save.name).into(),
                    save.depth.into(),
                    save.gold.into(),
                    lock(save.debug_flag).into(),
                    Cell::maybe(save.seed.map(views::seed)),
                ]);
            }
            report.table(table).text("Choose one with --path to see its items and its map.");
        }
    }
    for data in &reply.data_files {
        let path = data.path.as_deref().unwrap_or("rogue.dat");
        report.text(format!("{path}: the debug flag is {} for new games.", lock(data.debug_flag)));
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}

fn game(report: &mut Report, save: &SavedGame) {
    if let Some(path) = &save.path {
        report.fact("Path", path);
    }
    let character = &save.character;
    if save.damaged {
        report
            .fact("Damaged", Cell::new("yes: what follows may be incomplete or wrong", Tone::Red));
    }
    report
        .fact("Name", &save.name)
        .fact("Character", &character.summary)
        .fact("Experience", character.experience)
        .fact("Gold", save.gold)
        .fact("Level", save.depth)
        .fact("Deepest level", save.deepest)
        .fact(
            "Position",
            views::spot(save.player) + if save.on_stairs { ", on the stairs" } else { "" },
        )
        .fact("Debug flag", lock(save.debug_flag))
        .fact("Build", save.build.map_or("not known".to_owned(), |build| views::builds(&[build])))
        .fact("Seed", save.seed.map_or("none of user 0 in a known build".into(), views::seed))
        .fact("Generator", save.state.to_string());
    report.heading("Pack").table(pack(&save.pack)).heading("Level");
    views::map(report, &save.level.view, &save.level.legend);
    report.table(views::things(&save.level.things)).text(&save.searching.advice);
    report.heading("Identities").warn(&save.warnings).warn(views::restore_cure(save.build));
    let mut table = Table::new(views::IDENTITY_HEADERS.into_iter().chain(["Identified"]));
    for identity in &save.tables.identities {
        let known = save.identified.contains(identity.class, identity.kind);
        let mark = known.then(|| Cell::new("yes", Tone::Green));
        table.row(views::identity_row(identity).into_iter().chain(mark));
    }
    report.main_table(table);
}

fn pack(items: &[PackItem]) -> Table {
    let mut table = Table::new(["Letter", "Item", "In use", "Looks like"]);
    for item in items {
        let name = Cell::new(&item.name, views::tone(item.symbol));
        let known = if item.identified == Some(true) { " (identified)" } else { "" };
        let look = item.appearance.as_ref().map(|look| format!("{look}{known}"));
        table.row([item.letter.into(), name, Cell::maybe(item.in_use), Cell::maybe(look)]);
    }
    table
}

fn change(reply: &SetDebugReply, to: &Written) -> Report {
    let SetDebugReply { offset, old, new, .. } = *reply;
    let what = if reply.is_save { "the saved game" } else { "the data that new games start from" };
    let already = if old == new { ", as it was already" } else { "" };
    let mut report = Report::new();
    report.fact("Wrote", to.written.as_deref().unwrap_or("nothing"));
    if let Some(backup) = &to.backup {
        report.fact("Backup", backup);
    }
    report
        .fact("In", reply.path.as_ref().map_or(what.to_owned(), |path| format!("{path}, {what}")))
        .fact(
            "Debug flag",
            format!("{}{already} (${old:02X} to ${new:02X} at ${offset:04X})", lock(new)),
        );
    if new != 0 {
        report.fact("In play", reply.open_keys);
    }
    report.evidence(reply.evidence).warn(&reply.notes);
    report
}
