//! The user's ROM and save, which most operations can take.

use crate::files::game::{GameFile, WorkRam};
use crate::files::rom::Rom;
use crate::files::save::{Save, SaveFile};
use crate::live::Screen;
use crate::rules::Rules;
use crate::rules::battle::{Fight, Scenario};
use crate::rules::field::{Counters, Start};
use luckwright_core::{Error, Locate, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use luckwright_request::Blob;

const MENU_NOTE: &str = "the state was made in the menu; if that was on the save screen, it may \
                         hold a saved slot in place of the game in play";

/// A scenario or route, and the files that fill it in.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct WithFiles<T> {
    /// A ROM of the game or of a hack.
    pub rom_base64: Option<Blob>,
    /// A save file (`.srm`); or a save state or a whole dump of work RAM, for the game in play.
    pub save_base64: Option<Blob>,
    /// The save's slot, 1 to 3; by default the one last saved to.
    pub save_slot: Option<u8>,
    /// In place of a save file: a save state, or work RAM from `$0000`, 8 KiB or more.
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
    /// If the save is a game in play.
    pub(crate) work_ram: Option<WorkRam>,
}

impl Game {
    pub(crate) fn of_rom(rom: Option<&Blob>) -> Result<Self> {
        let rom = rom.map(read_rom).transpose()?;
        Ok(Self { rom, save: None, start: None, work_ram: None })
    }

    /// With the game that a `save_base64` holds. A slot is one of the cartridge's, in a state too.
    pub(crate) fn with_save(self, file: &Blob, slot: Option<u8>) -> Result<Self> {
        let file = match slot {
            Some(_) => GameFile::Cartridge(SaveFile::read(file).at("save_base64")?),
            None => read_game_file(file)?,
        };
        match file {
            GameFile::Running(work_ram) => Ok(self.in_play(work_ram)),
            GameFile::Cartridge(file) => {
                let save = file.slot(slot).at("save_base64")?;
                let start = Start::loaded(file.seed(), Counters::of(&save).danger);
                Ok(Self { save: Some(save), start: Some(start), ..self })
            }
        }
    }

    fn in_play(self, work_ram: WorkRam) -> Self {
        let save = work_ram.save().clone();
        let start = Start { state: Counters::of(&save), seed: None };
        Self { save: Some(save), start: Some(start), work_ram: Some(work_ram), ..self }
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.rom.as_ref().map_or(&Rules::ORIGINAL, Rom::rules)
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let is_in_menu = |work_ram: &&WorkRam| Screen::of(work_ram.bytes()) == Screen::Menu;
        let menu = self.work_ram.iter().filter(is_in_menu).map(|_| MENU_NOTE.to_owned());
        self.rom.iter().filter_map(Rom::note).chain(menu).collect()
    }
}

pub(crate) fn read_rom(rom: &Blob) -> Result<Rom> {
    rom.parse_once(Rom::read).at("rom_base64")
}

pub(crate) fn read_game_file(file: &Blob) -> Result<GameFile> {
    let game = file.parse_once(GameFile::read).at("save_base64")?;
    if let GameFile::Running(work_ram) = &game {
        require_loaded(work_ram).at("save_base64")?;
    }
    Ok(game)
}

pub(crate) fn read_work_ram(file: &Blob) -> Result<WorkRam> {
    let work_ram = file.parse_once(WorkRam::read).at("work_ram_base64")?;
    require_loaded(&work_ram).at("work_ram_base64")?;
    Ok(work_ram)
}

/// Until a game is loaded, work RAM holds the one from before the reset, or any save slot.
fn require_loaded(work_ram: &WorkRam) -> Result<()> {
    match Screen::of(work_ram.bytes()) {
        Screen::Title | Screen::Load => {
            Err(Error::new("this is not FF6 in play: the state is of the title or the load screen")
                .with_help("make the state after loading the game, or give the save file"))
        }
        _ => Ok(()),
    }
}

impl<T> WithFiles<T> {
    pub(crate) fn game(&self) -> Result<Game> {
        let game = Game::of_rom(self.rom_base64.as_ref())?;
        match (&self.save_base64, self.save_slot, &self.work_ram_base64) {
            (None, None, None) => Ok(game),
            (Some(file), slot, None) => game.with_save(file, slot),
            (None, None, Some(file)) => Ok(game.in_play(read_work_ram(file)?)),
            (None, Some(_), _) => {
                let error = Error::new("there is no save file to take a slot from");
                Err(error.with_help("give the save file too").at("save_slot"))
            }
            (Some(_), _, Some(_)) => {
                let error = Error::new("there is both a save file and work RAM");
                Err(error.with_help("give one of them").at("work_ram_base64"))
            }
        }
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
