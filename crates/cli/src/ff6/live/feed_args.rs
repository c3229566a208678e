//! The flags that name a game to follow.

use std::path::PathBuf;

use luckwright_core::{Error, Locate, Result};
use luckwright_ff6::files::rom::Rom;
use luckwright_ff6::live::Watcher;
use luckwright_ff6::rules::Pick;
use luckwright_link::{Source, StateFile};

use super::action_args::TimedAction;
use super::feed::{Feed, Link};
use super::source_args::{HEADING as SOURCE, SourceArgs};
use crate::args;
use crate::ff6::files::RomArg;
use crate::ui::{self, FileOrExample, Ui};

const PLAN: &str = "Live plan";

// Each is optional, so that `serve` can do without a game.
#[derive(clap::Args)]
pub(crate) struct FeedArgs {
    #[command(flatten)]
    running: SourceArgs,
    /// Read it from a Snes9x, RetroArch or bsnes-mercury save state, each time that is saved
    #[arg(long, value_name = "FILE", group = "source", help_heading = SOURCE)]
    state: Option<PathBuf>,
    /// Say when to press to start the next battle so, as `ff6 battle --want` does
    #[arg(long, value_name = "CONDITION", requires = "source", help_heading = PLAN)]
    want: Vec<String>,
    /// For a hack or console: the frames from setting off until the game samples the counter
    #[arg(long, value_name = "FRAMES", value_parser = args::number::<i32>, requires = "source")]
    #[arg(allow_negative_numbers = true, help_heading = PLAN)]
    offset: Option<i32>,
    /// A route's TOML file: plan it again from wherever the player is
    #[arg(long, value_name = "FILE", group = "journey", requires = "source", help_heading = PLAN)]
    route: Option<PathBuf>,
    /// Use this embedded route in place of a file
    #[arg(long, value_name = "NAME", group = "journey", requires = "source", help_heading = PLAN)]
    example: Option<String>,
    /// The leg that the player is on, by name or number [default: the first on this map]
    #[arg(long, value_name = "LEG", requires = "journey", help_heading = PLAN)]
    leg: Option<String>,
    /// The steps already taken on that leg
    #[arg(long, value_name = "N", value_parser = args::number::<u32>, requires = "leg")]
    #[arg(help_heading = PLAN)]
    step: Option<u32>,
    #[command(flatten)]
    rom: RomArg,
    #[command(flatten)]
    action: TimedAction,
}

impl FeedArgs {
    /// Starts reading; `None` if no source is named.
    pub(crate) fn start(&self, ui: &mut Ui) -> Result<Option<Feed>> {
        Ok(self.link(ui)?.map(Feed::follow))
    }

    /// `None` if no source is named.
    pub(super) fn link(&self, ui: &mut Ui) -> Result<Option<Link>> {
        let Some(source) = self.source()? else { return Ok(None) };
        let rom = self.rom.read(ui)?.as_deref().map(Rom::read).transpose().at("rom_base64")?;
        let has_rom = rom.is_some();
        let mut watcher = Watcher::new(rom, self.want.clone(), self.offset)?;
        if let Some(action) = self.action.read(ui)? {
            watcher.set_action(action)?;
        }
        let from = FileOrExample { file: self.route.clone(), example: self.example.clone() };
        if let Some(route) = ui.document(&from)? {
            watcher.set_route(route)?;
        }
        watcher.set_position(self.leg.as_deref().map(Pick::from).as_ref(), self.step)?;
        let mut link = Link { source, is_file: self.state.is_some(), watcher };
        // An emulator may yet be started, but a wrong file stays wrong.
        if link.is_file {
            link.read().at("state")?;
        }
        if !has_rom {
            ui::tell("help", "to see the next battles, add --rom FILE or set LUCKWRIGHT_FF6_ROM");
        }
        Ok(Some(link))
    }

    fn source(&self) -> Result<Option<Box<dyn Source>>> {
        let Some(path) = &self.state else { return self.running.open() };
        if path.as_os_str() == "-" {
            let error = Error::new("a state on standard input cannot be read again");
            return Err(error.with_help("give the file's name").at("state"));
        }
        Ok(Some(Box::new(StateFile::new(path))))
    }
}
