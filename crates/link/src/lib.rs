//! Reads a SNES game's work RAM from emulators, consoles and save states. Nothing here can write
//! to a game.
//!
//! ```
//! use luckwright_link::state;
//!
//! let mut file = b"#!s9xsnp:0012\nRAM:131072:".to_vec();
//! file.extend([7; luckwright_link::WORK_RAM_BYTES]);
//! assert_eq!(state::work_ram(&file)?[0x021E], 7);
//! # Ok::<(), luckwright_core::Error>(())
//! ```

mod endpoint;
mod retroarch;
mod sni;
mod source;
pub mod state;
mod state_file;

pub use retroarch::RetroArch;
pub use sni::Sni;
pub use source::{Snapshot, Source, Wanted};
pub use state_file::StateFile;

/// The size of work RAM, which the CPU sees from `$7E0000`.
pub const WORK_RAM_BYTES: usize = luckwright_core::snes_state::WORK_RAM_BYTES;
