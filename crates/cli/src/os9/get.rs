use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result, text};
use luckwright_os9::host_path;
use luckwright_os9::ops::{GetReply, GetRequest};

use super::counted;
use super::image::ImageArgs;
use crate::files::{self, Output};
use crate::report::{Report, Table};
use crate::ui::{self, Exit, Ui};

/// Copy a file, or a whole directory, out of a disk image
#[derive(clap::Args)]
#[command(after_help = "Example:\n  luckwright os9 get game.dsk CMDS/ROGUE -o rogue.bin")]
pub(crate) struct Args {
    #[command(flatten)]
    from: ImageArgs,
    /// A file or directory on the disk, in any case; / is the whole disk
    path: String,
    /// The file or folder to write, or - for standard output [default: its name on the disk]
    #[arg(short, long, value_name = "OUT", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, help_heading = "Output")]
    force: bool,
}

impl Args {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let mut reply = self.from.ask(GetRequest { path: self.path.clone() })?;
        let found = &mut reply.answer;
        if self.output.as_deref() == Some(Path::new("-")) && !found.is_directory {
            let bytes = found.files[0].data_base64.take().unwrap_or_default();
            return ui::print_bytes(&bytes).map(|()| Exit::Answer);
        }
        let outputs = self.outputs(found)?;
        let mut table = Table::new(["Path", "Bytes", "Written to"]);
        for (file, output) in found.files.iter_mut().zip(&outputs) {
            if let Some(folder) = output.parent().filter(|_| found.is_directory) {
                fs::create_dir_all(folder).map_err(|cause| {
                    Error::new(format!("cannot make the folder {}: {cause}", files::name(folder)))
                })?;
            }
            files::write(output, &file.data_base64.take().unwrap_or_default(), self.force)?;
            table.row([(&file.path).into(), file.size.into(), files::name(output).into()]);
        }
        let mut report = Report::new();
        report.table(table);
        if !found.unreadable.is_empty() {
            report.warn(
                found.unreadable.iter().map(|lost| format!("{}: {}", lost.path, lost.damage)),
            );
            report.no_answer(format!(
                "{} could not be read.",
                counted(found.unreadable.len(), "file")
            ));
        }
        ui.show(&reply, &report)
    }

    /// Where each file goes. All are checked before any is written.
    fn outputs(&self, found: &GetReply) -> Result<Vec<PathBuf>> {
        let top = match (&self.output, found.path.rsplit('/').next()) {
            (Some(output), _) if output != Path::new("-") => output.clone(),
            (None, Some(name)) if !name.is_empty() => host_path(name)?,
            _ => {
                return Err(Error::new("a whole directory needs a folder to go to")
                    .with_help("add -o FOLDER"));
            }
        };
        let mut taken = HashSet::new();
        let output_of = |path: &str| {
            let inner = path[found.path.len()..].trim_start_matches('/');
            let output = if found.is_directory { top.join(host_path(inner)?) } else { top.clone() };
            // Most computers would take names that differ only in case for one.
            if !taken.insert(inner.to_ascii_lowercase()) {
                return Err(Error::new(format!("the disk has two files at {}", text::quote(path)))
                    .with_help("extract them one at a time"));
            }
            Output::new(&output, self.force).map(|_| output)
        };
        found.files.iter().map(|file| file.path.as_str()).map(output_of).collect()
    }
}
