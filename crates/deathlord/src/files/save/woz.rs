//! WOZ images, versions 1 and 2, which keep each track as a circle of bits or, from 2.1, of times
//! between flux changes.

use luckwright_core::{Error, Result};

use super::disk::{self, PARTY_TRACK};
use super::nibble::{self, WRONG_DISK_HELP};
use super::{Container, Save};

const HEADER_BYTES: usize = 12;
const BLOCK_BYTES: usize = 512;
const V1_RECORD_BYTES: usize = 6656;
const V1_BIT_COUNT_OFFSET: usize = 6648;
const ABSENT: u8 = 0xFF;
const DISK_TYPE_3_5_INCH: u8 = 2;
/// Five times a real track.
const MAX_TRACK_BITS: usize = 256_000;
/// A flux tick is 125 ns, and a bit lasts 4 µs.
const TICKS_PER_BIT: usize = 32;

pub(super) fn is_woz(bytes: &[u8]) -> bool {
    bytes.starts_with(b"WOZ1") || bytes.starts_with(b"WOZ2")
}

pub(super) fn read(image: &[u8]) -> Result<Save> {
    if chunk(image, "INFO").is_ok_and(|info| info.get(1) == Some(&DISK_TYPE_3_5_INCH)) {
        return Err(Error::new("this is a 3.5-inch disk, so it is of another game")
            .with_help(WRONG_DISK_HELP));
    }
    let nibbles = match (party_track_index(image, "FLUX"), party_track_index(image, "TMAP")?) {
        (Ok(Some(index)), _) => {
            let (bytes, count) = track(image, index)?;
            latch(&bits_of_flux(bytes.get(..count).ok_or_else(impossible_track)?)?)
        }
        (_, Some(index)) => {
            let (bytes, count) = track(image, index)?;
            if count > MAX_TRACK_BITS.min(8 * bytes.len()) {
                return Err(impossible_track());
            }
            latch(&(0..count).map(|at| bytes[at / 8] >> (7 - at % 8) & 1).collect::<Vec<_>>())
        }
        (_, None) => {
            return Err(Error::new(
                "the WOZ image has no track 19, where Deathlord saves the party",
            )
            .with_help(WRONG_DISK_HELP));
        }
    };
    let mut save = disk::read_track(Container::Woz, &nibbles)?;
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

/// Where a map, which has an entry for each quarter track, puts track 19 in `TRKS`.
fn party_track_index(image: &[u8], map: &str) -> Result<Option<usize>> {
    let index = chunk(image, map)?.get(4 * usize::from(PARTY_TRACK));
    let index = *index.ok_or_else(|| damaged(&format!("its {map} chunk is too short")))?;
    Ok((index != ABSENT).then_some(index.into()))
}

/// The bytes from a track's start on, and its length: in bits, or for a flux track in bytes.
fn track(image: &[u8], index: usize) -> Result<(&[u8], usize)> {
    let tracks = chunk(image, "TRKS")?;
    let located = || {
        if image.starts_with(b"WOZ1") {
            let record = tracks.chunks_exact(V1_RECORD_BYTES).nth(index)?;
            return Some((record, little_endian(record, V1_BIT_COUNT_OFFSET, 2)?));
        }
        let entry = tracks.chunks_exact(8).nth(index)?;
        let start = little_endian(entry, 0, 2)? * BLOCK_BYTES;
        Some((image.get(start..)?, little_endian(entry, 4, 4)?))
    };
    located().ok_or_else(impossible_track)
}

/// Each byte is the time to the next 1 bit, except that 255 is added to the byte after it.
fn bits_of_flux(flux: &[u8]) -> Result<Vec<u8>> {
    let mut bits = Vec::new();
    for interval in flux.split_inclusive(|&ticks| ticks != u8::MAX) {
        let ticks: usize = interval.iter().map(|&ticks| usize::from(ticks)).sum();
        let cells = ((ticks + TICKS_PER_BIT / 2) / TICKS_PER_BIT).max(1);
        if bits.len() + cells > MAX_TRACK_BITS {
            return Err(impossible_track());
        }
        bits.resize(bits.len() + cells - 1, 0);
        bits.push(1);
    }
    Ok(bits)
}

/// Reads as the disk controller does, twice round: a nibble is complete when its top bit is set.
fn latch(bits: &[u8]) -> Vec<u8> {
    let mut nibbles = Vec::with_capacity(bits.len() / 4);
    let mut latch = 0u8;
    for bit in bits.iter().chain(bits) {
        latch = latch << 1 | bit;
        if latch & 0x80 != 0 {
            nibbles.push(std::mem::take(&mut latch));
        }
    }
    nibbles
}

fn impossible_track() -> Error {
    damaged("the place or length of track 19 is impossible")
}

fn little_endian(bytes: &[u8], offset: usize, length: usize) -> Option<usize> {
    let field = bytes.get(offset..offset + length)?;
    Some(field.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte)))
}

fn damaged(why: &str) -> Error {
    Error::new(format!("the WOZ image is damaged: {why}")).with_help(nibble::DAMAGE_HELP)
}
