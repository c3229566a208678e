//! Whatever holds a player's game: a save file, an emulator's state, or a dump of work RAM.

use luckwright_core::snes_state::{self, Content, WORK_RAM_BYTES};
use luckwright_core::{Cure, Error, Result};

use super::save::{Save, SaveFile};

const FRAME: usize = 0x021E;
/// The bank of the vertical-blank handler, which tells which part of the game is running.
const VERTICAL_BLANK_BANK: usize = 0x1503;
/// The field, a battle, the menu and the world map.
const SCENE_BANKS: [u8; 4] = [0xC0, 0xC1, 0xC3, 0xEE];
const ACTIVE_PARTY: usize = 0x1A6D;

/// A file that holds a game, known by its content.
#[derive(Clone, Debug)]
pub(crate) enum GameFile {
    /// The cartridge's saves, none of which has been loaded yet.
    Cartridge(SaveFile),
    /// A game in play.
    Running(WorkRam),
}

impl GameFile {
    /// Reads a save file, a state, or a whole dump of work RAM, wrapped or not.
    pub(crate) fn read(file: &[u8]) -> Result<Self> {
        snes_state::open(file, |content| match content {
            Content::State(memory) => WorkRam::in_play(memory.work_ram).map(Self::Running),
            // An emulator may pad a save to the size of work RAM, but then it has the save's mark.
            Content::Other(bytes)
                if bytes.len() == WORK_RAM_BYTES && !SaveFile::is_marked(bytes) =>
            {
                WorkRam::in_play(bytes.to_vec()).map(Self::Running)
            }
            Content::Other(bytes) => SaveFile::from_cartridge_ram(bytes).map(Self::Cartridge),
        })
    }
}

/// The work RAM of FF6 in play: from address 0, and at least 8 KiB.
#[derive(Clone, Debug)]
pub(crate) struct WorkRam {
    bytes: Vec<u8>,
    save: Save,
}

impl WorkRam {
    /// Reads a state, or a dump that may stop early, wrapped or not.
    pub(crate) fn read(file: &[u8]) -> Result<Self> {
        snes_state::open(file, |content| match content {
            Content::State(memory) => Self::in_play(memory.work_ram),
            Content::Other(bytes) if SaveFile::is_marked(bytes) => {
                Err(Error::new("this is the game's own save file, not an emulator's state")
                    .with_help("give it as the save")
                    .with_cure(Cure::SetKey("save_base64")))
            }
            Content::Other(dump) if dump.len() == WORK_RAM_BYTES => Self::in_play(dump.to_vec()),
            Content::Other(part) if part.len() < WORK_RAM_BYTES => Self::in_play(part.to_vec())
                .map_err(|error| {
                    let message = format!(
                        "it is no save state of a known kind; taken as a dump, {}",
                        error.message()
                    );
                    error.reworded(message)
                }),
            Content::Other(_) => Err(snes_state::unknown()),
        })
    }

    fn in_play(bytes: Vec<u8>) -> Result<Self> {
        let Some(save) = Save::from_work_ram(&bytes) else {
            return Err(
                Error::new("work RAM is cut short").with_help("give a state, or 8 KiB or more")
            );
        };
        let has_party = (1..=4).contains(&save.party_size());
        let has_scene = SCENE_BANKS.contains(&bytes[VERTICAL_BLANK_BANK]);
        let no_game =
            (!has_party && !has_scene).then_some("it has no party, and is in no known scene");
        match doubt(&bytes, &save).or(no_game) {
            None => Ok(Self { bytes, save }),
            Some(reason) => Err(not_in_play(reason)),
        }
    }

    /// From `$7E0000`. A dump may stop anywhere past `$7E1FFF`.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The part that saving would copy.
    pub(crate) fn save(&self) -> &Save {
        &self.save
    }
}

/// Why 8 KiB or more of work RAM cannot be FF6 in play, if it cannot. The words leave out the
/// values, which in another game can change with each frame.
pub(crate) fn doubt(work_ram: &[u8], save: &Save) -> Option<&'static str> {
    if !(1..=60).contains(&work_ram[FRAME]) {
        Some("its frame counter is not 1 to 60")
    } else if save.battle_speed() > 6 {
        Some("its battle speed is not 1 to 6")
    } else {
        (work_ram[ACTIVE_PARTY] > 7).then_some("its party number is not 0 to 7")
    }
}

fn not_in_play(reason: &str) -> Error {
    Error::new(format!("this is not FF6 in play: {reason}"))
        .with_help("give a state of Final Fantasy VI, made after starting or loading a game")
}
