//! The party in an Apple II's memory. The probe reads the states and dumps themselves.

use luckwright_core::{Error, Result};
use luckwright_probe::apple;
pub use luckwright_probe::apple::{Cpu, Format, MAX_FILE_BYTES};

use crate::rules::party::{Party, layout};

/// Main memory at one moment: an [`apple::Snapshot`] that may hold a party.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot(pub(crate) apple::Snapshot);

impl Snapshot {
    /// Reads a state or dump, zipped or not, whatever it is called.
    ///
    /// # Errors
    /// If the file is none of these, is damaged, or is over [`MAX_FILE_BYTES`].
    pub fn read(bytes: &[u8]) -> Result<Self> {
        apple::Snapshot::read(bytes).map(Self)
    }

    /// The 64 KiB that the CPU addresses, as [`apple::Snapshot::memory`] describes.
    pub fn memory(&self) -> &[u8; 0x1_0000] {
        self.0.memory()
    }

    /// The processor, where the file says.
    pub fn cpu(&self) -> Option<Cpu> {
        self.0.cpu()
    }

    /// The kind of file that was read.
    pub fn format(&self) -> Format {
        self.0.format()
    }

    /// Whether the CPU would read ROM at $D000-$FFFF, and so not what [`Self::memory`] has there.
    pub fn rom_switched_in(&self) -> bool {
        self.0.rom_switched_in()
    }

    /// The Deathlord party in memory.
    ///
    /// # Errors
    /// If there is none; the error says what rules it out.
    pub fn party(&self) -> Result<Party> {
        let help = match self.format() {
            Format::Dump => "dump all 64 KiB of main RAM (bank 0, not ROM) during play",
            _ => "save a state during play, with the party on the map",
        };
        if !self.0.has_language_card() {
            let message = "the file holds only 48 KiB of memory, but the party lives above that, \
                           in the language card";
            return Err(Error::new(message).with_help(help));
        }
        layout::in_memory(self.memory()).map_err(|reason| {
            Error::new(format!("the memory holds no party: {reason}")).with_help(help)
        })
    }
}
