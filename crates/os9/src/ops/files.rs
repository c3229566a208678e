//! `os9.ls` and `os9.get`.

use crate::{Container, Disk, Entry, Image, MAX_FILE_BYTES, Unreadable, Volume};
use luckwright_core::{Cure, Error, Evidence, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Question;
use luckwright_request::Blob;

/// List a disk's files.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LsRequest {
    /// A file, or a directory with all that is under it; the whole disk if left out.
    pub path: Option<String>,
}

/// A disk's files.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LsReply {
    /// The format of the image.
    pub container: Container,
    /// What the disk's first sector says.
    pub volume: Volume,
    /// The files and directories, each directory before its contents.
    pub entries: Vec<Entry>,
    /// What is wrong with the listed directory itself, which may hide some of its files.
    pub damage: Option<String>,
    /// How the image differs from a plain row of the volume's sectors.
    pub notes: Vec<String>,
    /// How the formats are known.
    pub evidence: Evidence,
}

impl Question for LsRequest {
    const OP: &'static str = "os9.ls";
    type Answer = LsReply;

    fn ask(self, image: &Image) -> Result<LsReply> {
        let disk = disk(image)?;
        let top = disk.find(self.path.as_deref().unwrap_or_default())?;
        let (entries, damage) = if top.is_directory {
            (disk.under(&top)?.cloned().collect(), top.damage.clone())
        } else {
            (vec![top], None)
        };
        let (container, volume) = (disk.container(), disk.volume().clone());
        let notes = disk.notes();
        Ok(LsReply { container, volume, entries, damage, notes, evidence: Evidence::Published })
    }
}

/// Take files off a disk.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetRequest {
    /// A file, or a directory with all that is under it; `/` is the whole disk.
    pub path: String,
}

/// One file off a disk.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Extracted {
    /// Its path on the disk. It is a stranger's text, unfit for a host path.
    pub path: String,
    /// Its length in bytes.
    pub size: usize,
    /// Its bytes. A caller that has saved them may take them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_base64: Option<Blob>,
}

/// Files off a disk.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GetReply {
    /// The path that was asked for, in stored case.
    pub path: String,
    /// Whether that is a directory.
    pub is_directory: bool,
    /// The file, or every file under the directory that can be read.
    pub files: Vec<Extracted>,
    /// What under the directory cannot be read.
    pub unreadable: Vec<Unreadable>,
    /// How the formats are known.
    pub evidence: Evidence,
}

impl Question for GetRequest {
    const OP: &'static str = "os9.get";
    type Answer = GetReply;

    fn ask(self, image: &Image) -> Result<GetReply> {
        let disk = disk(image)?;
        let top = disk.find(&self.path)?;
        let (files, unreadable) = if top.is_directory {
            extract_under(disk, &top)?
        } else {
            (vec![extract(disk, &top)?], vec![])
        };
        let Entry { path, is_directory, .. } = top;
        Ok(GetReply { path, is_directory, files, unreadable, evidence: Evidence::Published })
    }
}

fn disk<'a>(image: &'a Image<'a>) -> Result<&'a Disk<'a>> {
    image.disk().ok_or_else(|| {
        Error::new("this is a module file, not a disk image")
            .with_help("list its modules")
            .with_cure(Cure::Ask("os9.ident"))
    })
}

fn extract(disk: &Disk, file: &Entry) -> Result<Extracted> {
    let data_base64 = Some(disk.read(file)?.into());
    Ok(Extracted { path: file.path.clone(), size: file.size, data_base64 })
}

fn extract_under(disk: &Disk, top: &Entry) -> Result<(Vec<Extracted>, Vec<Unreadable>)> {
    let is_sound_file = |entry: &&Entry| !entry.is_directory && entry.damage.is_none();
    let total: u64 = disk.under(top)?.filter(is_sound_file).map(|file| file.size as u64).sum();
    if total > MAX_FILE_BYTES as u64 {
        return Err(Error::limit(format!("the files come to over {} MiB", MAX_FILE_BYTES >> 20))
            .with_help("extract a directory or a file at a time"));
    }
    let (mut files, mut unreadable) = (Vec::new(), Vec::new());
    for entry in std::iter::once(top).chain(disk.under(top)?) {
        let lost =
            |damage: &str| Unreadable { path: entry.path.clone(), damage: damage.to_owned() };
        match &entry.damage {
            Some(damage) => unreadable.push(lost(damage)),
            None if entry.is_directory => {}
            None => match extract(disk, entry) {
                Ok(file) => files.push(file),
                Err(error) => unreadable.push(lost(error.message())),
            },
        }
    }
    Ok((files, unreadable))
}
