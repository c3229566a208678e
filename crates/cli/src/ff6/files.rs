//! `--rom`, `--save` and `--state`.

use std::path::{Path, PathBuf};

use luckwright_core::Result;
use luckwright_core::snes_state::MAX_STATE_BYTES;
use luckwright_ff6::files::rom;
use luckwright_ff6::ops::WithFiles;
use luckwright_request::Blob;

use crate::args;
use crate::ui::Ui;

#[derive(clap::Args)]
pub(crate) struct RomArg {
    /// Your ROM of the game or of a hack; it may be zipped or have a copier header
    #[arg(long, env = "LUCKWRIGHT_FF6_ROM", value_name = "FILE", help_heading = "Game files")]
    rom: Option<std::ffi::OsString>,
}

impl RomArg {
    pub(crate) fn read(&self, ui: &mut Ui) -> Result<Option<Blob>> {
        // An empty variable is how a shell script unsets one for a single command.
        let path = self.rom.as_ref().filter(|path| !path.is_empty());
        path.map(|path| ui.blob("rom_base64", path.as_ref(), rom::MAX_ROM_BYTES)).transpose()
    }

    pub(crate) fn require(&self, ui: &mut Ui, purpose: &str) -> Result<Blob> {
        self.read(ui)?.ok_or_else(|| rom::needed(purpose))
    }
}

#[derive(clap::Args)]
pub(crate) struct GameFiles {
    #[command(flatten)]
    rom: RomArg,
    /// A save file (.srm), in place of what the TOML file says of the player's game
    #[arg(long, value_name = "FILE", help_heading = "Game files")]
    save: Option<PathBuf>,
    /// A save state (Snes9x, RetroArch, Mesen 2) or a dump of work RAM, in place of --save
    #[arg(long, value_name = "FILE", conflicts_with = "save", help_heading = "Game files")]
    state: Option<PathBuf>,
    /// The save's slot, 1 to 3 [default: the one last saved to]
    #[arg(long, value_name = "N", value_parser = args::number::<u8>, help_heading = "Game files")]
    save_slot: Option<u8>,
}

impl GameFiles {
    pub(crate) fn has_save(&self) -> bool {
        self.save.is_some() || self.state.is_some()
    }

    pub(crate) fn around<T>(&self, subject: T, ui: &mut Ui) -> Result<WithFiles<T>> {
        Ok(WithFiles {
            rom_base64: self.rom.read(ui)?,
            save_base64: self.save.as_deref().map(|path| read_save(path, ui)).transpose()?,
            save_slot: self.save_slot,
            work_ram_base64: self.state.as_deref().map(|path| read_state(path, ui)).transpose()?,
            subject,
        })
    }
}

pub(crate) fn read_save(path: &Path, ui: &mut Ui) -> Result<Blob> {
    ui.blob("save_base64", path, MAX_STATE_BYTES)
}

pub(super) fn read_state(path: &Path, ui: &mut Ui) -> Result<Blob> {
    ui.blob("work_ram_base64", path, MAX_STATE_BYTES)
}
