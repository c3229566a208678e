//! Modules wherever they lie: in the files of a disk, or in a bare module file.

use std::collections::HashSet;

use luckwright_core::{Error, Result, text};
use schemars::JsonSchema;
use serde::Serialize;

use crate::disk::bad_sector;
use crate::module::{self, Contents, MAX_MODULES, Module, PARITY_OFFSET};
use crate::{BOOT_TRACK_PATH, Change, Disk, Entry, MAX_FILE_BYTES, Purpose};

/// Something that holds modules.
#[derive(Clone, Debug)]
pub enum Image<'a> {
    /// A disk image.
    Disk(Box<Disk<'a>>),
    /// A bare module file.
    File(&'a [u8]),
}

impl<'a> From<Disk<'a>> for Image<'a> {
    fn from(disk: Disk<'a>) -> Self {
        Self::Disk(Box::new(disk))
    }
}

/// A file that starts with a module.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ModuleFile {
    /// Its path on the disk; none for a bare module file.
    pub path: Option<String>,
    /// Its modules.
    #[serde(flatten)]
    pub contents: Contents,
    /// The first of its sectors that a DMK or SDF image records with a bad CRC.
    pub bad_sector: Option<u32>,
    #[serde(skip)]
    pub(crate) entry: Option<Entry>,
    #[serde(skip)]
    bytes: Vec<u8>,
}

impl ModuleFile {
    fn new(entry: Option<&Entry>, bytes: Vec<u8>, bad_sector: Option<u32>) -> Result<Self> {
        let (path, contents) = (entry.map(|entry| entry.path.clone()), module::split(&bytes)?);
        Ok(Self { path, contents, bad_sector, entry: entry.cloned(), bytes })
    }

    /// What is wrong with it besides its modules' parity and CRC.
    pub fn damage(&self) -> Option<String> {
        let sector = self.bad_sector.map(|lsn| bad_sector(lsn).message().to_owned());
        self.contents.damage.clone().or(sector)
    }

    pub(crate) fn bytes_of(&self, module: &Module) -> &[u8] {
        &self.bytes[module.range()]
    }

    /// What to call it in an error.
    pub(crate) fn label(&self) -> String {
        self.path.as_deref().map_or("the file".to_owned(), text::quote)
    }
}

/// A file or directory that could not be searched for modules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Unreadable {
    /// Its path on the disk.
    pub path: String,
    /// What is wrong with it.
    pub damage: String,
}

/// The module files of an image.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Survey {
    /// The files that start with a module.
    pub files: Vec<ModuleFile>,
    /// What could not be searched.
    pub unreadable: Vec<Unreadable>,
}

impl Survey {
    /// Every module, with its file.
    pub fn modules(&self) -> impl Iterator<Item = (&ModuleFile, &Module)> {
        (self.files.iter())
            .flat_map(|file| file.contents.modules.iter().map(move |module| (file, module)))
    }

    /// Whether everything could be read and every module is good.
    pub fn is_good(&self) -> bool {
        self.unreadable.is_empty()
            && self.files.iter().all(|file| file.damage().is_none())
            && self.modules().all(|(_, module)| module.is_good())
    }
}

impl<'a> Image<'a> {
    /// Opens a disk image or a bare module file, known by content.
    ///
    /// # Errors
    /// If it is neither.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        match Disk::open(bytes) {
            Ok(disk) => Ok(disk.into()),
            Err(error) if !module::starts(bytes) => Err(error),
            Err(_) if bytes.len() > MAX_FILE_BYTES => {
                Err(Error::limit(format!("a module file is at most {} MiB", MAX_FILE_BYTES >> 20)))
            }
            Err(_) => Ok(Self::File(bytes)),
        }
    }

    /// The disk, unless this is a bare module file.
    pub fn disk(&self) -> Option<&Disk<'a>> {
        match self {
            Self::Disk(disk) => Some(disk),
            Self::File(_) => None,
        }
    }

    /// Reads the modules of the file at `path`, or of every file under it if it is a directory.
    /// Without a path, reads them all. [`BOOT_TRACK_PATH`] is a path too.
    ///
    /// # Errors
    /// If `path` is not found, or is a file that cannot be read or is no module.
    pub fn survey(&self, path: Option<&str>) -> Result<Survey> {
        let file = match (self, path) {
            (Self::File(_), None) => self.module_file(None)?,
            (Self::File(_), Some(_)) => {
                return Err(Error::new("a path was given, but this is a module file, not a disk")
                    .with_help("leave the path out"));
            }
            (Self::Disk(disk), Some(BOOT_TRACK_PATH)) => {
                let no_boot_track = || Error::new("the disk has no boot track");
                module_file(disk, &disk.boot_track().ok_or_else(no_boot_track)?)?
            }
            (Self::Disk(disk), _) => match disk.find(path.unwrap_or_default())? {
                top if top.is_directory => return survey_under(disk, &top),
                entry => module_file(disk, &entry)?,
            },
        };
        Ok(Survey { files: vec![file], unreadable: Vec::new() })
    }

    /// As [`Self::survey`], and of a whole disk its boot track too, under [`BOOT_TRACK_PATH`].
    ///
    /// # Errors
    /// As [`Self::survey`].
    pub fn survey_with_boot_track(&self, path: Option<&str>) -> Result<Survey> {
        let mut survey = self.survey(path)?;
        if let Some(disk) = self.disk()
            && disk.find(path.unwrap_or_default()).is_ok_and(|top| top.path.is_empty())
            && let Some(track) = disk.boot_track()
        {
            let file = module_file(disk, &track)?;
            // `OS` alone may be the start of a deleted text.
            if !file.contents.modules.is_empty() || file.contents.damage.is_some() {
                survey.files.insert(0, file);
            }
        }
        Ok(survey)
    }

    /// The bare file, or a disk's file by its entry: a path takes a search, and may name two.
    pub(crate) fn module_file(&self, entry: Option<&Entry>) -> Result<ModuleFile> {
        match (self, entry) {
            (Self::File(bytes), None) => ModuleFile::new(None, bytes.to_vec(), None),
            (Self::Disk(disk), Some(entry)) => module_file(disk, entry),
            _ => Err(Error::new("this is another kind of image than the one that was planned for")),
        }
    }

    /// Plans to give modules new bytes of the same length.
    pub(crate) fn rewrite(&self, edits: &[(&ModuleFile, &Module, Vec<u8>)]) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        // A merged file's modules may share a sector, whose CRC must see all of their changes.
        for in_file in edits.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            let file = in_file[0].0;
            let differing = in_file.iter().flat_map(|(_, module, new)| {
                module.range().zip(new.iter().copied()).filter(|&(at, new)| file.bytes[at] != new)
            });
            changes.extend(self.overwrite(file, differing)?.into_iter().map(|c| labelled(file, c)));
        }
        changes.sort_by_key(|change| change.offset);
        Ok(changes)
    }

    fn overwrite(
        &self,
        file: &ModuleFile,
        bytes: impl Iterator<Item = (usize, u8)>,
    ) -> Result<Vec<Change>> {
        if let (Some(disk), Some(entry)) = (self.disk(), &file.entry) {
            return disk.overwrite(entry, bytes);
        }
        let change = |(offset, new)| Change {
            offset,
            old: file.bytes[offset],
            new,
            purpose: Purpose::Data,
            sector: None,
            file_offset: Some(offset),
        };
        Ok(bytes.map(change).collect())
    }
}

/// Tells a module's parity and CRC from its other bytes.
fn labelled(file: &ModuleFile, change: Change) -> Change {
    let Some(at) = change.file_offset else { return change };
    let modules = &file.contents.modules;
    let module = &modules[modules.partition_point(|module| module.range().end <= at)];
    let purpose = match at - module.offset {
        PARITY_OFFSET => Purpose::Parity,
        offset if offset >= module.crc_offset() => Purpose::ModuleCrc,
        _ => Purpose::Data,
    };
    Change { purpose, ..change }
}

/// A bad sector CRC is noted, not refused: the module's own CRC judges the bytes.
fn module_file(disk: &Disk, entry: &Entry) -> Result<ModuleFile> {
    let (bytes, bad_sector) = disk.salvage(entry)?;
    if entry.path == BOOT_TRACK_PATH && entry.descriptor_lsn == 0 {
        let contents = module::split_boot_track(&bytes);
        let path = Some(entry.path.clone());
        return Ok(ModuleFile { path, contents, bad_sector, entry: Some(entry.clone()), bytes });
    }
    if !module::starts(&bytes) {
        let path = text::quote(&entry.path);
        return Err(Error::new(format!("{path} is not a module: it does not start with $87CD")));
    }
    ModuleFile::new(Some(entry), bytes, bad_sector)
}

fn survey_under(disk: &Disk, top: &Entry) -> Result<Survey> {
    let mut survey = Survey::default();
    let mut seen = HashSet::new();
    let mut budget_bytes = disk.reading_budget().min(MAX_FILE_BYTES);
    let mut modules = 0;
    for entry in std::iter::once(top).chain(disk.under(top)?) {
        let unreadable = |damage| Unreadable { path: entry.path.clone(), damage };
        if let Some(damage) = &entry.damage {
            survey.unreadable.push(unreadable(damage.clone()));
            continue;
        }
        // A first sector that is lost may have been a module's.
        let is_module = entry.size > 0 && disk.head(entry).is_none_or(module::starts);
        if entry.is_directory || !is_module || !seen.insert(entry.descriptor_lsn) {
            continue;
        }
        budget_bytes = budget_bytes.checked_sub(entry.size).ok_or_else(|| {
            Error::limit("the disk's module files overlap, or are too large to read together")
                .with_help("give the path of one")
        })?;
        match module_file(disk, entry) {
            Ok(file) => {
                modules += file.contents.modules.len();
                survey.files.push(file);
            }
            Err(error) => survey.unreadable.push(unreadable(error.message().to_owned())),
        }
        if modules > MAX_MODULES {
            return Err(module::too_many());
        }
    }
    Ok(survey)
}
