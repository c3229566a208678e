//! `rogue.save` and `rogue.set-debug`: saved games and `rogue.dat`, bare or on a disk.

mod contents;
mod source;

use crate::files::save;
use crate::files::save::Save;
use crate::generator::Rng;
use crate::rules::level;
use crate::rules::level::{LegendEntry, Spot};
use crate::rules::{Build, Class, Seed, debug};
use luckwright_core::{Evidence, Locate, Progress, Result};
use luckwright_os9::Change;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) use self::contents::warnings;
pub use self::contents::{FullMap, PackItem, Searching};
pub(super) use self::source::Loaded;
pub use self::source::SaveChoice;
use self::source::{FILE_KEY, GivenFile};
use super::character::Character;
use super::new_game::Tables;
use luckwright_request::{Blob, Request};

/// Reads a saved game, or all those on a disk.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveRequest {
    /// A saved game, `rogue.dat` or an OS-9 disk image; any of them may be zipped.
    pub file_base64: Blob,
    /// Which file of a zip.
    pub member: Option<String>,
    /// Which file of a disk: its path, or its name alone.
    pub path: Option<String>,
}

/// The kinds that the player has identified.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Identified {
    /// Scrolls.
    pub scrolls: Vec<u8>,
    /// Potions.
    pub potions: Vec<u8>,
    /// Rings.
    pub rings: Vec<u8>,
    /// Wands and staffs.
    pub sticks: Vec<u8>,
}

impl Identified {
    /// Whether this kind is among them.
    pub fn contains(&self, class: Class, kind: u8) -> bool {
        let lists = [&self.scrolls, &self.potions, &self.rings, &self.sticks];
        Class::DISGUISED
            .into_iter()
            .zip(lists)
            .any(|(own, kinds)| own == class && kinds.contains(&kind))
    }
}

/// One saved game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SavedGame {
    /// Its path, if it is on a disk.
    pub path: Option<String>,
    /// The player's name.
    pub name: String,
    /// The level that the player is on.
    pub depth: u8,
    /// The purse.
    pub gold: u16,
    /// Where the player stands.
    pub player: Spot,
    /// The generator when the game was saved. A restore stirs the clock into it.
    pub state: Rng,
    /// Not 0 if the debug mode is unlocked.
    pub debug_flag: u8,
    /// The seed that the game began with, if it is one of user 0 in a known build.
    pub seed: Option<Seed>,
    /// What each item looks like.
    #[serde(flatten)]
    pub tables: Tables,
    /// What the player knows already.
    pub identified: Identified,
    /// Rows 1 to 21 of the level, with the player but without monsters and what is still hidden.
    pub view: Vec<String>,
    /// The symbols in `view`.
    pub legend: Vec<LegendEntry>,
    /// The release that saved it, where its seed or its pointers tell.
    pub build: Option<Build>,
    /// Whether the game has damaged its own tables. The lists below may then be incomplete.
    pub damaged: bool,
    /// What its owner must know: that it is damaged, or that its build cannot restore it.
    pub warnings: Vec<String>,
    /// The deepest level reached.
    pub deepest: u8,
    /// Whether the player stands on the stairs, as `rogue.next` needs.
    pub on_stairs: bool,
    /// The player's figures and equipment.
    pub character: Character,
    /// The pack.
    pub pack: Vec<PackItem>,
    /// The level with its objects, monsters, traps and secret doors.
    pub level: FullMap,
    /// How long it takes to find what is hidden.
    pub searching: Searching,
}

impl SavedGame {
    pub(super) fn new(save: &Save, path: Option<String>) -> Self {
        let [scrolls, potions, rings, sticks] =
            Class::DISGUISED.map(|class| save.identified(class).to_vec());
        let view = save.view();
        let seed = save.seed();
        let build = save.build(seed);
        Self {
            path,
            name: save.name.clone(),
            depth: save.depth,
            gold: save.gold,
            player: save.player,
            state: save.state,
            debug_flag: save.debug_flag,
            seed,
            tables: Tables::from(&save.looks),
            identified: Identified { scrolls, potions, rings, sticks },
            legend: level::legend(&view),
            view,
            build,
            damaged: save.contents.damage.is_some(),
            warnings: warnings(save, build),
            deepest: save.contents.deepest,
            on_stairs: save.stairs() == Some(save.player),
            character: Character::from(&save.character()),
            pack: contents::pack(save),
            level: FullMap::of(save),
            searching: Searching::of(save),
        }
    }
}

/// A copy of `rogue.dat`, from which every new game starts.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DataFile {
    /// Its path, if it is on a disk.
    pub path: Option<String>,
    /// Not 0 if new games have the debug mode unlocked.
    pub debug_flag: u8,
}

/// What the file holds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SaveReply {
    /// The saved games. A disk may have none.
    pub saves: Vec<SavedGame>,
    /// The copies of `rogue.dat`.
    pub data_files: Vec<DataFile>,
    /// Set if a disk has neither.
    pub no_answer: Option<String>,
    /// The files of a disk that may be saved games, but cannot be read.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}

impl Request for SaveRequest {
    const OP: &'static str = "rogue.save";
    type Reply = SaveReply;

    fn answer(self, _: &dyn Progress) -> Result<SaveReply> {
        let given = GivenFile::open(self.file_base64.into(), self.member.as_deref())?;
        let (files, notes) = given.files(self.path.as_deref())?;
        let mut reply = SaveReply {
            saves: Vec::new(),
            data_files: Vec::new(),
            no_answer: files
                .is_empty()
                .then(|| "The disk has no saved game that can be read.".to_owned()),
            notes,
            evidence: Evidence::OriginalCode,
        };
        for file in files {
            match &file.save {
                Some(save) => reply.saves.push(SavedGame::new(save, file.path())),
                None => reply
                    .data_files
                    .push(DataFile { path: file.path(), debug_flag: file.debug_flag }),
            }
        }
        Ok(reply)
    }
}

/// Makes a copy in which the debug mode is unlocked, or locked again.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetDebugRequest {
    /// A saved game, `rogue.dat` or an OS-9 disk image; any of them may be zipped.
    pub file_base64: Blob,
    /// Which file of a zip.
    pub member: Option<String>,
    /// Which file of a disk; by default its one saved game or, if it has none, `rogue.dat`.
    pub path: Option<String>,
    /// Whether to clear the flag instead.
    #[serde(default)]
    pub clear: bool,
}

/// The changed copy.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SetDebugReply {
    /// The copy, out of its zip if it was in one.
    #[serde(skip_serializing_if = "<[u8]>::is_empty")]
    pub output_base64: Blob,
    /// The file that has the flag, if it is on a disk.
    pub path: Option<String>,
    /// Whether that is a saved game, not `rogue.dat`.
    pub is_save: bool,
    /// Where the flag is in that file.
    pub offset: usize,
    /// The flag before.
    pub old: u8,
    /// The flag now.
    pub new: u8,
    /// For a disk, each byte of the image that changed.
    pub changes: Vec<Change>,
    /// The keys that open the debug mode.
    pub open_keys: &'static str,
    /// That the saved game is damaged, or that its build cannot restore it.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}

impl Request for SetDebugRequest {
    const OP: &'static str = "rogue.set-debug";
    type Reply = SetDebugReply;

    fn answer(self, _: &dyn Progress) -> Result<SetDebugReply> {
        let given = GivenFile::open(self.file_base64.into(), self.member.as_deref())?;
        let file = given.only_file(self.path.as_deref())?;
        let is_save = file.save.is_some();
        let offset = if is_save { save::SAVE_DEBUG_FLAG } else { save::DATA_DEBUG_FLAG };
        let new = u8::from(!self.clear);
        let (copy, changes) = given.poke(&file, offset, new).at(FILE_KEY)?;
        Ok(SetDebugReply {
            output_base64: copy.into(),
            path: file.path(),
            is_save,
            offset,
            old: file.debug_flag,
            new,
            changes,
            open_keys: debug::OPEN_KEYS,
            notes: file
                .save
                .iter()
                .flat_map(|save| warnings(save, save.build(save.seed())))
                .collect(),
            evidence: Evidence::OriginalCode,
        })
    }
}
