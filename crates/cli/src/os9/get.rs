use std::collections::HashMap;
use std::path::{Path, PathBuf};

use luckwright_core::{Error, Result, text};
use luckwright_os9::ops::{Extracted, GetReply, GetRequest, Inspected};
use luckwright_os9::{Unreadable, host_path};
use serde::Serialize;

use super::counted;
use super::image::ImageArgs;
use crate::files;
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

/// The reply, less the files that this computer cannot hold under their names.
#[derive(Serialize)]
struct Copied {
    #[serde(flatten)]
    reply: Inspected<GetReply>,
    skipped: Vec<Skipped>,
}

#[derive(Serialize)]
struct Skipped {
    path: String,
    reason: String,
}

impl Args {
    pub(super) fn run(self, ui: &Ui) -> Result<Exit> {
        let mut reply = self.from.ask(GetRequest { path: self.path.clone() })?;
        let found = &mut reply.answer;
        if self.output.as_deref() == Some(Path::new("-")) && !found.is_directory {
            return ui::print_bytes(bytes(&found.files[0])).map(|()| Exit::Answer);
        }
        let top = self.destination(found)?;
        let (outputs, skipped) = match found.is_directory {
            true => self.write_directory(found, &top)?,
            false => {
                files::write(&top, bytes(&found.files[0]), self.force)?;
                (vec![top], Vec::new())
            }
        };
        let mut table = Table::new(["Path", "Bytes", "Written to"]);
        for (file, output) in found.files.iter_mut().zip(&outputs) {
            file.data_base64 = None;
            table.row([(&file.path).into(), file.size.into(), files::name(output).into()]);
        }
        let mut report = Report::new();
        report.table(table);
        tell_losses(&found.unreadable, &skipped, &mut report);
        ui.show(&Copied { reply, skipped }, &report)
    }

    fn destination(&self, found: &GetReply) -> Result<PathBuf> {
        match (&self.output, found.path.rsplit('/').next()) {
            (Some(output), _) if output != Path::new("-") => Ok(output.clone()),
            (None, Some(name)) if !name.is_empty() => host_path(name),
            _ => {
                Err(Error::new("a whole directory needs a folder to go to")
                    .with_help("add -o FOLDER"))
            }
        }
    }

    /// Writes the files that can have their names, and takes the others out of the reply.
    fn write_directory(
        &self,
        found: &mut GetReply,
        folder: &Path,
    ) -> Result<(Vec<PathBuf>, Vec<Skipped>)> {
        let inner_paths = inner_paths(found);
        if let Some(Err(refusal)) = inner_paths.first()
            && inner_paths.iter().all(Result::is_err)
        {
            return Err(refusal.clone());
        }
        let mut outputs = Vec::new();
        let mut skipped = Vec::new();
        for (file, inner) in std::mem::take(&mut found.files).into_iter().zip(inner_paths) {
            match inner {
                Ok(inner) => {
                    outputs.push(folder.join(inner));
                    found.files.push(file);
                }
                Err(error) => skipped.push(Skipped { path: file.path, reason: error.to_string() }),
            }
        }
        let contents = outputs.iter().map(PathBuf::as_path).zip(found.files.iter().map(bytes));
        files::write_all(&contents.collect::<Vec<_>>(), self.force)?;
        Ok((outputs, skipped))
    }
}

fn bytes(file: &Extracted) -> &[u8] {
    file.data_base64.as_deref().unwrap_or_default()
}

/// Each file's path inside the folder, or why it can have none.
fn inner_paths(found: &GetReply) -> Vec<Result<PathBuf>> {
    // Most computers take names that differ only in case for one, and a folder needs its name too.
    let mut uses: HashMap<String, usize> = HashMap::new();
    for file in &found.files {
        let path = file.path.to_ascii_lowercase();
        for (end, _) in path.match_indices('/') {
            *uses.entry(path[..end].to_owned()).or_default() += 1;
        }
        *uses.entry(path).or_default() += 1;
    }
    let inner_path = |file: &Extracted| {
        if uses[&file.path.to_ascii_lowercase()] > 1 {
            let message = format!("the disk has two files at {}", text::quote(&file.path));
            return Err(Error::new(message).with_help("extract them one at a time"));
        }
        host_path(file.path[found.path.len()..].trim_start_matches('/'))
    };
    found.files.iter().map(inner_path).collect()
}

fn tell_losses(unreadable: &[Unreadable], skipped: &[Skipped], report: &mut Report) {
    report.warn(unreadable.iter().map(|lost| format!("{}: {}", lost.path, lost.damage)));
    report.warn(skipped.iter().map(|file| &file.reason));
    let losses = [(unreadable.len(), "could not be read"), (skipped.len(), "left out")];
    let losses = losses.into_iter().filter(|&(count, _)| count > 0);
    let losses: Vec<_> =
        losses.map(|(count, how)| format!("{} {how}", counted(count, "file"))).collect();
    if !losses.is_empty() {
        report.no_answer(format!("{}.", losses.join("; ")));
    }
}
