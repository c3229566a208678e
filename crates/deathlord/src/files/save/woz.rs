//! WOZ images, versions 1 and 2, which keep each track as a circle of bits.

use luckwright_core::{Error, Result};

use super::disk::{self, PARTY_TRACK, WRONG_DISK_HELP};
use super::{Container, Save, nibble};

const HEADER_BYTES: usize = 12;
const BLOCK_BYTES: usize = 512;
const V1_RECORD_BYTES: usize = 6656;
const V1_BIT_COUNT_OFFSET: usize = 6648;
const ABSENT: u8 = 0xFF;
const DISK_TYPE_3_5_INCH: u8 = 2;
/// Five times a real track.
const MAX_TRACK_BITS: usize = 256_000;

pub(super) fn is_woz(bytes: &[u8]) -> bool {
    bytes.starts_with(b"WOZ1") || bytes.starts_with(b"WOZ2")
}

pub(super) fn read(image: &[u8]) -> Result<Save> {
    if chunk(image, "INFO").is_ok_and(|info| info.get(1) == Some(&DISK_TYPE_3_5_INCH)) {
        return Err(Error::new("this is a 3.5-inch disk, so it is of another game")
            .with_help(WRONG_DISK_HELP));
    }
    // The map has an entry for each quarter track.
    let index = chunk(image, "TMAP")?.get(4 * usize::from(PARTY_TRACK));
    let index = *index.ok_or_else(|| damaged("its TMAP chunk is too short"))?;
    if index == ABSENT {
        return Err(Error::new("the WOZ image has no track 19, where Deathlord saves the party")
            .with_help(WRONG_DISK_HELP));
    }
    let (bits, count) = track(image, chunk(image, "TRKS")?, index.into())
        .filter(|&(bits, count)| count <= MAX_TRACK_BITS && count.div_ceil(8) <= bits.len())
        .ok_or_else(|| damaged("the place or length of track 19 is impossible"))?;
    let mut save = disk::read_track(Container::Woz, &nibbles(bits, count))?;
    // Not an error: the sectors' own checksums held, and an emulator may save without updating it.
    let crc = little_endian(image, 8, 4).filter(|&crc| crc != 0);
    if crc.is_some_and(|crc| crc != crc32fast::hash(&image[HEADER_BYTES..]) as usize) {
        save.warnings
            .push("the WOZ image fails its CRC, though the party's sectors read well".into());
    }
    Ok(save)
}

fn chunk<'a>(image: &'a [u8], name: &str) -> Result<&'a [u8]> {
    let mut rest = image.get(HEADER_BYTES..).unwrap_or_default();
    while let Some(length) = little_endian(rest, 4, 4) {
        let (contents, after) =
            rest[8..].split_at_checked(length).ok_or_else(|| damaged("it is cut short"))?;
        if rest.starts_with(name.as_bytes()) {
            return Ok(contents);
        }
        rest = after;
    }
    Err(damaged(&format!("it has no {name} chunk")))
}

/// The bytes from a track's start on, and how many of their bits belong to it.
fn track<'a>(image: &'a [u8], tracks: &'a [u8], index: usize) -> Option<(&'a [u8], usize)> {
    if image.starts_with(b"WOZ1") {
        let record = tracks.chunks_exact(V1_RECORD_BYTES).nth(index)?;
        return Some((record, little_endian(record, V1_BIT_COUNT_OFFSET, 2)?));
    }
    let entry = tracks.chunks_exact(8).nth(index)?;
    Some((image.get(little_endian(entry, 0, 2)? * BLOCK_BYTES..)?, little_endian(entry, 4, 4)?))
}

/// Reads as the disk controller does, twice round: a nibble is complete when its top bit is set.
fn nibbles(bits: &[u8], count: usize) -> Vec<u8> {
    let mut nibbles = Vec::with_capacity(count / 4);
    let mut latch = 0u8;
    for at in (0..count).chain(0..count) {
        latch = latch << 1 | (bits[at / 8] >> (7 - at % 8)) & 1;
        if latch & 0x80 != 0 {
            nibbles.push(std::mem::take(&mut latch));
        }
    }
    nibbles
}

fn little_endian(bytes: &[u8], offset: usize, length: usize) -> Option<usize> {
    let field = bytes.get(offset..offset + length)?;
    Some(field.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte)))
}

fn damaged(why: &str) -> Error {
    Error::new(format!("the WOZ image is damaged: {why}")).with_help(nibble::DAMAGE_HELP)
}
