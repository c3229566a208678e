use luckwright_core::Result;
use luckwright_os9::ops::{LsReply, LsRequest};

use super::image::ImageArgs;
use crate::report::{Cell, Report, Table, Tone};
use crate::ui::{Exit, Ui};

/// List the files of a disk image
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright os9 ls game.dsk CMDS")]
pub(crate) struct Args {
    #[command(flatten)]
    from: ImageArgs,
    /// A file or directory on the disk, in any case [default: the whole disk]
    path: Option<String>,
}

impl Args {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let reply = self.from.ask(LsRequest { path: self.path })?;
        ui.show(&reply, &report(&reply.answer))
    }
}

fn report(listing: &LsReply) -> Report {
    let volume = &listing.volume;
    let mut report = Report::new();
    report
        .fact("Volume", &volume.name)
        .fact("Image", format!("{}, {} sectors", listing.container, volume.total_sectors))
        .fact("Created", &volume.created)
        .warn(&listing.notes)
        .warn(listing.damage.iter().map(|damage| format!("the directory is damaged: {damage}")));
    let mut table = Table::new(["Path", "Bytes", "Attributes", "Owner", "Modified", "Sector"]);
    for entry in &listing.entries {
        let path = match (entry.is_directory, &entry.damage) {
            (_, Some(_)) => Cell::new(&entry.path, Tone::Red),
            (true, None) => Cell::new(format!("{}/", entry.path), Tone::Blue),
            (false, None) => (&entry.path).into(),
        };
        table.row([
            path,
            Cell::maybe((!entry.is_directory).then_some(entry.size)),
            entry.attribute_letters().into(),
            entry.owner.into(),
            (&entry.modified).into(),
            entry.descriptor_lsn.into(),
        ]);
        report.warn(entry.damage.iter().map(|damage| format!("{}: {damage}", entry.path)));
    }
    report.table(table);
    report
}
