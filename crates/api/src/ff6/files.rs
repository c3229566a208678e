//! The user's ROM and save, which most operations can take.

use luckwright_core::{Error, Locate, Result};
use luckwright_ff6::Rules;
use luckwright_ff6::battle::{Fight, Scenario};
use luckwright_ff6::rom::Rom;
use luckwright_ff6::save::{Save, SaveFile};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Blob;

/// A scenario or route, and the files that fill it in.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct WithFiles<T> {
    /// A ROM of the game or of a hack.
    pub rom_base64: Option<Blob>,
    /// A save file (`.srm`).
    pub save_base64: Option<Blob>,
    /// The save's slot, 1 to 3; by default the one last saved to.
    pub save_slot: Option<u8>,
    /// The scenario or route itself.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub subject: T,
}

/// The files of a request, read.
pub(super) struct Game {
    pub(super) rom: Option<Rom>,
    pub(super) save: Option<Save>,
}

impl Game {
    pub(super) fn of_rom(rom: Option<&Blob>) -> Result<Self> {
        Ok(Self { rom: rom.map(read_rom).transpose()?, save: None })
    }

    pub(super) fn rules(&self) -> &Rules {
        self.rom.as_ref().map_or(&Rules::ORIGINAL, Rom::rules)
    }

    pub(super) fn notes(&self) -> Vec<String> {
        self.rom.iter().filter_map(Rom::note).collect()
    }
}

pub(super) fn read_rom(rom: &Blob) -> Result<Rom> {
    Rom::read(rom).at("rom_base64")
}

impl<T> WithFiles<T> {
    pub(super) fn game(&self) -> Result<Game> {
        let game = Game::of_rom(self.rom_base64.as_ref())?;
        let save = match (&self.save_base64, self.save_slot) {
            (Some(file), slot) => {
                Some(SaveFile::read(file).and_then(|file| file.slot(slot)).at("save_base64")?)
            }
            (None, Some(_)) => {
                let error = Error::new("there is no save file to take a slot from");
                return Err(error.with_help("give the save file too").at("save_slot"));
            }
            (None, None) => None,
        };
        Ok(Game { save, ..game })
    }
}

impl WithFiles<Scenario> {
    /// The fight, and all that the user should be told of it.
    pub(super) fn fight(&self) -> Result<(Fight, Vec<String>)> {
        let game = self.game()?;
        let fight = self.subject.fight(game.rom.as_ref(), game.save.as_ref())?;
        let notes = [game.notes(), fight.notes().to_vec()].concat();
        Ok((fight, notes))
    }
}
