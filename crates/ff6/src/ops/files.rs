//! The user's ROM and save, which most operations can take.

use crate::files::rom::Rom;
use crate::files::save::{Save, SaveFile};
use crate::rules::Rules;
use crate::rules::battle::{Fight, Scenario};
use crate::rules::field::{Counters, Start};
use luckwright_core::{Error, Locate, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use luckwright_request::Blob;

/// A scenario or route, and the files that fill it in.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct WithFiles<T> {
    /// A ROM of the game or of a hack.
    pub rom_base64: Option<Blob>,
    /// A save file (`.srm`).
    pub save_base64: Option<Blob>,
    /// The save's slot, 1 to 3; by default the one last saved to.
    pub save_slot: Option<u8>,
    /// In place of a save file: the running game's work RAM from `$0000`, 8 KiB or more.
    pub work_ram_base64: Option<Blob>,
    /// The scenario or route itself.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub subject: T,
}

/// The files of a request, read.
pub(crate) struct Game {
    pub(crate) rom: Option<Rom>,
    pub(crate) save: Option<Save>,
    /// Where a walk from that save begins.
    pub(crate) start: Option<Start>,
}

impl Game {
    pub(crate) fn of_rom(rom: Option<&Blob>) -> Result<Self> {
        Ok(Self { rom: rom.map(read_rom).transpose()?, save: None, start: None })
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.rom.as_ref().map_or(&Rules::ORIGINAL, Rom::rules)
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        self.rom.iter().filter_map(Rom::note).collect()
    }
}

pub(crate) fn read_rom(rom: &Blob) -> Result<Rom> {
    rom.parse_once(Rom::read).at("rom_base64")
}

pub(crate) fn read_work_ram(work_ram: &Blob) -> Result<Save> {
    let short = || Error::new("work RAM is cut short").with_help("give 8 KiB or more");
    Save::from_work_ram(work_ram).ok_or_else(short).at("work_ram_base64")
}

impl<T> WithFiles<T> {
    pub(crate) fn game(&self) -> Result<Game> {
        let game = Game::of_rom(self.rom_base64.as_ref())?;
        let (save, start) = match (&self.save_base64, self.save_slot, &self.work_ram_base64) {
            (None, None, None) => return Ok(game),
            (Some(file), slot, None) => {
                let file = SaveFile::read(file).at("save_base64")?;
                let save = file.slot(slot).at("save_base64")?;
                let start = Start::loaded(file.seed(), Counters::of(&save).danger);
                (save, start)
            }
            (None, None, Some(work_ram)) => {
                let save = read_work_ram(work_ram)?;
                let start = Start { state: Counters::of(&save), seed: None };
                (save, start)
            }
            (None, Some(_), _) => {
                let error = Error::new("there is no save file to take a slot from");
                return Err(error.with_help("give the save file too").at("save_slot"));
            }
            (Some(_), _, Some(_)) => {
                let error = Error::new("there is both a save file and work RAM");
                return Err(error.with_help("give one of them").at("work_ram_base64"));
            }
        };
        Ok(Game { save: Some(save), start: Some(start), ..game })
    }
}

impl WithFiles<Scenario> {
    /// The fight, and all that the user should be told of it.
    pub(crate) fn fight(&self) -> Result<(Fight, Vec<String>)> {
        let game = self.game()?;
        let fight = self.subject.fight(game.rom.as_ref(), game.save.as_ref())?;
        let notes = [game.notes(), fight.notes().to_vec()].concat();
        Ok((fight, notes))
    }
}
