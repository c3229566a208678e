//! Patches, against known patches, other implementations and their own inverses.

mod copier_headers;
mod known;
mod peers;
mod properties;

use luckwright_core::Result;
use luckwright_patch::Patch;

fn apply(patch: &[u8], input: &[u8]) -> Result<Vec<u8>> {
    Ok(Patch::read(patch)?.apply(input, None)?.output)
}

/// Bytes without a pattern, the same for the same seed.
fn noise(length: usize, seed: u64) -> Vec<u8> {
    let mix = |index: u64| (index ^ index >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (0..length as u64).map(|index| (mix(mix(seed << 32 | index)) >> 56) as u8).collect()
}

/// Gives a BPS or UPS patch the right CRC of its own.
fn resealed(mut patch: Vec<u8>) -> Vec<u8> {
    patch.truncate(patch.len().saturating_sub(4));
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}
