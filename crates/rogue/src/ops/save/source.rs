//! Finding saved games and `rogue.dat` in whatever the user gave.

use crate::files::save;
use crate::files::save::{DATA_DEBUG_FLAG, SAVE_BYTES, Save};
use crate::rules::Build;
use luckwright_core::{Error, Locate, Result, archive, text};
use luckwright_os9::{Change, Disk, Entry, MAX_UNPACKED_BYTES, apply, unpack};
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) const FILE_KEY: &str = "file_base64";

/// The most saved games that are read from one disk.
const MAX_FILES: usize = 100;

/// A shorter file lacks part of the signature, and is more likely text than a cut-off save.
const MIN_SAVE_BYTES: usize = SAVE_BYTES - save::DATA_BYTES;

/// A transfer may pad a saved game to whole blocks, but not beyond this.
const MAX_SAVE_BYTES: usize = SAVE_BYTES + 1024;

/// A saved game, or `rogue.dat`.
pub(super) struct GameFile {
    entry: Option<Entry>,
    /// None for `rogue.dat`.
    pub(super) save: Option<Save>,
    pub(super) debug_flag: u8,
}

impl GameFile {
    fn read(bytes: &[u8], entry: Option<&Entry>) -> Result<Self> {
        let save = if save::is_data_file(bytes) { None } else { Some(Save::read(bytes)?) };
        let debug_flag =
            save.as_ref().map_or_else(|| bytes[DATA_DEBUG_FLAG], |save| save.debug_flag);
        Ok(Self { entry: entry.cloned(), save, debug_flag })
    }

    pub(super) fn path(&self) -> Option<String> {
        self.entry.as_ref().map(|entry| entry.path.clone())
    }
}

/// Which saved game of a zip or a disk.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SaveChoice {
    /// Which file of a zip.
    pub member: Option<String>,
    /// Which file of a disk: its path, or its name alone.
    pub path: Option<String>,
}

/// A saved game to predict from.
pub(crate) struct Loaded {
    pub(crate) save: Save,
    /// Its path, if it is on a disk.
    pub(crate) path: Option<String>,
    /// The build that saved it, if that can be told.
    pub(crate) build: Option<Build>,
}

impl SaveChoice {
    pub(crate) fn load(&self, file: &[u8]) -> Result<Loaded> {
        let given = GivenFile::open(file.to_vec(), self.member.as_deref())?;
        let file = given.only_file(self.path.as_deref())?;
        let path = file.path();
        let Some(save) = file.save else {
            let error = Error::new("there is no saved game here, only the data for new games");
            return Err(error
                .with_help("give the file that the game's S command writes")
                .at(FILE_KEY));
        };
        Ok(Loaded { build: save.build(save.seed()), save, path })
    }
}

impl Loaded {
    /// Why nothing is predicted from it.
    pub(crate) fn refusal(&self) -> Option<String> {
        let damage = self.save.contents.damage?;
        Some(format!("Nothing is predicted from a damaged saved game: {damage}."))
    }

    /// What must be said about its build, or about the one `chosen` in its place.
    pub(crate) fn build_notes(&self, chosen: Option<Build>) -> Vec<String> {
        let doubt = match (chosen, self.build) {
            (None, None) => Some(
                "No NitrOS-9 build wrote this saved game, so the retail build is assumed."
                    .to_owned(),
            ),
            (Some(chosen), Some(own)) if chosen != own => {
                Some(format!("This game was saved by the {own} build, not by {chosen}."))
            }
            _ => None,
        };
        let cannot_restore =
            [chosen, self.build].into_iter().flatten().find_map(Build::restore_warning);
        cannot_restore.into_iter().chain(doubt).collect()
    }
}

/// A game file or a disk image, out of its zip.
pub(super) struct GivenFile(Vec<u8>);

impl GivenFile {
    pub(super) fn open(file: Vec<u8>, member: Option<&str>) -> Result<Self> {
        let bytes = if member.is_some() {
            unpack(&file, member).at("member")?.bytes.into_owned()
        } else if archive::is_wrapped(&file) {
            let accept =
                |bytes: std::borrow::Cow<'_, [u8]>| disk(&bytes).map(drop).map(|()| bytes.to_vec());
            archive::open(&file, MAX_UNPACKED_BYTES, accept).at(FILE_KEY)?
        } else {
            file
        };
        Ok(Self(bytes))
    }

    /// The game files, or the one at `path`; and what is wrong with those that cannot be read.
    pub(super) fn files(&self, path: Option<&str>) -> Result<(Vec<GameFile>, Vec<String>)> {
        let file = match (disk(&self.0).at(FILE_KEY)?, path) {
            (None, None) => GameFile::read(&self.0, None).at(FILE_KEY)?,
            (None, Some(_)) => {
                let error = Error::new("a path was given, but the file is not a disk image");
                return Err(error.with_help("leave the path out").at("path"));
            }
            (Some(disk), Some(path)) => {
                let entry = find(&disk, path).at("path")?;
                disk.read(&entry)
                    .and_then(|bytes| GameFile::read(&bytes, Some(&entry)))
                    .at("path")?
            }
            (Some(disk), None) => return scan(&disk).at(FILE_KEY),
        };
        Ok((vec![file], Vec::new()))
    }

    /// The file at `path`, or else the one saved game, or else the one `rogue.dat`.
    pub(super) fn only_file(&self, path: Option<&str>) -> Result<GameFile> {
        let (mut files, unreadable) = self.files(path)?;
        // The file that cannot be read may be the one that was meant.
        if let Some(problem) = unreadable.first() {
            return Err(Error::new(problem)
                .with_help("give the path of the file that you mean")
                .at("path"));
        }
        if files.iter().any(|file| file.save.is_some()) {
            files.retain(|file| file.save.is_some());
        }
        if files.len() > 1 {
            let paths: Vec<String> = files.iter().filter_map(GameFile::path).collect();
            let error = Error::new(format!("the disk has {} files to choose from", files.len()));
            return Err(error
                .with_help(format!("give the path of one: {}", paths.join(", ")))
                .at("path"));
        }
        files
            .pop()
            .ok_or_else(|| Error::new("the disk has no saved game and no rogue.dat").at(FILE_KEY))
    }

    /// Sets one byte of `file`, and gives the whole given file with the changes to a disk.
    pub(super) fn poke(
        self,
        file: &GameFile,
        offset: usize,
        value: u8,
    ) -> Result<(Vec<u8>, Vec<Change>)> {
        let Self(mut bytes) = self;
        let Some(entry) = &file.entry else {
            bytes[offset] = value;
            return Ok((bytes, Vec::new()));
        };
        let edit = (file.debug_flag != value).then_some((offset, value));
        let changes = Disk::open(&bytes)?.overwrite(entry, edit)?;
        apply(&mut bytes, &changes)?;
        Ok((bytes, changes))
    }
}

fn is_game_file(bytes: &[u8]) -> bool {
    save::is_save(bytes) || save::is_data_file(bytes)
}

/// The disk, or none for a bare game file.
fn disk(bytes: &[u8]) -> Result<Option<Disk<'_>>> {
    if is_game_file(bytes) {
        return Ok(None);
    }
    Disk::open(bytes).map(Some).map_err(|cause| {
        Error::new(format!("this is not a saved game of Rogue, and {}", cause.message()))
            .with_help("give the file that the game's S command writes, or the disk that it is on")
    })
}

/// The entry at `path`, or else the only one with that name.
fn find(disk: &Disk<'_>, path: &str) -> Result<Entry> {
    disk.find(path).or_else(|error| {
        let mut named =
            disk.entries()?.iter().filter(|entry| entry.name().eq_ignore_ascii_case(path));
        named.next().filter(|_| named.next().is_none()).cloned().ok_or(error)
    })
}

/// A game can be saved under any name, so files are known by content.
fn scan(disk: &Disk<'_>) -> Result<(Vec<GameFile>, Vec<String>)> {
    let (mut files, mut unreadable) = (Vec::new(), Vec::new());
    for entry in
        disk.entries()?.iter().filter(|entry| !entry.is_directory && entry.size <= MAX_SAVE_BYTES)
    {
        let file = match disk.read(entry) {
            Ok(bytes) if bytes.len() >= MIN_SAVE_BYTES && is_game_file(&bytes) => {
                GameFile::read(&bytes, Some(entry))
            }
            Err(error) if entry.size == SAVE_BYTES => Err(error),
            _ => continue,
        };
        match file {
            Ok(file) => files.push(file),
            Err(error) => {
                unreadable.push(format!("{}: {}", text::quote(&entry.path), error.message()))
            }
        }
        if files.len() + unreadable.len() > MAX_FILES {
            let error = Error::limit(format!("the disk has more than {MAX_FILES} saved games"));
            return Err(error.with_help("give the path of one"));
        }
    }
    Ok((files, unreadable))
}
