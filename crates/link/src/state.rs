//! Work RAM out of an emulator's save state.

use luckwright_core::{Result, snes_state};

/// The largest save state, packed or unpacked. Real ones are about 1 MiB.
pub const MAX_STATE_BYTES: usize = snes_state::MAX_STATE_BYTES;

/// The 128 KiB of work RAM in a plain dump, or in a state saved by Snes9x, Mesen 2, or RetroArch
/// with a Snes9x or bsnes-mercury core. It may be zipped or compressed.
///
/// # Errors
/// If it is damaged, too large, or from another emulator.
pub fn work_ram(file: &[u8]) -> Result<Vec<u8>> {
    snes_state::work_ram(file)
}
