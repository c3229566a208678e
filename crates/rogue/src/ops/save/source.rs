//! Finding saved games and `rogue.dat` in whatever the user gave.

use crate::files::save;
use crate::files::save::{DATA_DEBUG_FLAG, SAVE_BYTES, Save};
use luckwright_core::{Error, Locate, Result, archive, text};
use luckwright_os9::{Change, Disk, Entry, MAX_UNPACKED_BYTES, apply, unpack};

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

/// A game file or a disk image, out of its zip.
pub(super) struct Source(Vec<u8>);

impl Source {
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
                .with_help("give the path of the file to change")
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

    /// Sets one byte of `file`, and gives the whole source with the changes to a disk.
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
