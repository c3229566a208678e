//! Work RAM out of an emulator's save state. The wrappers are peeled off by their magic.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::Read;

use flate2::read::{GzDecoder, ZlibDecoder};
use luckwright_core::{Error, Result, archive};

use crate::WORK_RAM_BYTES;

/// The largest save state, packed or unpacked. Real ones are about 1 MiB.
pub const MAX_STATE_BYTES: usize = 16 << 20;
/// A stream counts as at least this much, since starting one takes time too.
const MIN_STREAM_BYTES: usize = 1 << 10;

const BSNES_VERSION: u32 = 27;
/// bsnes-mercury's states have no tags: work RAM lies this far past the cartridge's RAM.
const BSNES_WORK_RAM_OFFSET: usize = 0x2AA3;
/// A state's size with no cartridge RAM, for the performance and the balanced core.
const BSNES_BARE_BYTES: [usize; 2] = [320_941, 375_848];
/// The sizes of cartridge RAM that the offset was checked with. FF6 has 8 KiB.
const BSNES_CARTRIDGE_RAM_BYTES: [usize; 4] = [0, 2 << 10, 8 << 10, 32 << 10];

/// The 128 KiB of work RAM in a state saved by Snes9x, or by RetroArch with a Snes9x or
/// bsnes-mercury core. It may be zipped.
///
/// # Errors
/// If it is damaged, too large, or from another emulator.
pub fn work_ram(file: &[u8]) -> Result<Vec<u8>> {
    if file.len() > MAX_STATE_BYTES {
        return Err(too_large());
    }
    // The members of a zip share the limit.
    let room = Cell::new(MAX_STATE_BYTES);
    archive::open(file, MAX_STATE_BYTES, |file| {
        let unpacked = unpack(&file, &room)?;
        let core = match unpacked.strip_prefix(b"RASTATE") {
            Some(blocks) => retroarch_core(blocks).ok_or_else(damaged)?,
            None => &unpacked,
        };
        if let Some(rest) = core.strip_prefix(b"#!s9xsnp:") {
            return snes9x(rest).map(<[u8]>::to_vec).ok_or_else(damaged);
        }
        if core.starts_with(b"BST1") {
            return bsnes_mercury(core).map(<[u8]>::to_vec);
        }
        Err(unsupported("this is not a save state of a known kind"))
    })
}

fn unpack<'a>(file: &'a [u8], room: &Cell<usize>) -> Result<Cow<'a, [u8]>> {
    let mut unpacked = Vec::new();
    if file.starts_with(&[0x1F, 0x8B]) {
        inflate(GzDecoder::new(file), &mut unpacked, room)?;
    } else if let Some(rest) = file.strip_prefix(b"#RZIPv\x01#") {
        rzip(rest, &mut unpacked, room)?;
    } else {
        return Ok(file.into());
    }
    Ok(unpacked.into())
}

/// A stated size may lie, so the limit is held while unpacking.
fn inflate(stream: impl Read, unpacked: &mut Vec<u8>, room: &Cell<usize>) -> Result<()> {
    let before = unpacked.len();
    let read = stream.take(room.get() as u64 + 1).read_to_end(unpacked);
    let left = room.get().checked_sub((unpacked.len() - before).max(MIN_STREAM_BYTES));
    room.set(left.unwrap_or(0));
    left.ok_or_else(too_large)?;
    read.map(drop).map_err(|_| damaged())
}

/// The chunk size, the total size, and then zlib streams, each after its length.
fn rzip(mut rest: &[u8], unpacked: &mut Vec<u8>, room: &Cell<usize>) -> Result<()> {
    let [_, _, _, _, total @ ..] = take::<12>(&mut rest).ok_or_else(damaged)?;
    let total = u64::from_le_bytes(total);
    if total > MAX_STATE_BYTES as u64 {
        return Err(too_large());
    }
    while (unpacked.len() as u64) < total {
        let (before, chunk) = (unpacked.len(), counted(&mut rest).ok_or_else(damaged)?);
        inflate(ZlibDecoder::new(chunk), unpacked, room)?;
        if unpacked.len() == before {
            return Err(damaged());
        }
    }
    if unpacked.len() as u64 == total { Ok(()) } else { Err(damaged()) }
}

/// A version byte, then tagged blocks, each padded to a multiple of 8.
fn retroarch_core(blocks: &[u8]) -> Option<&[u8]> {
    let mut rest = blocks.strip_prefix(&[1])?;
    loop {
        let (tag, data) = (take::<4>(&mut rest)?, counted(&mut rest)?);
        if tag == *b"MEM " {
            return Some(data);
        }
        rest = rest.get(data.len().next_multiple_of(8) - data.len()..)?;
    }
}

/// Four digits and a newline, then blocks that open as `RAM:131072:` does.
fn snes9x(after_magic: &[u8]) -> Option<&[u8]> {
    let mut rest = after_magic.get(5..)?;
    loop {
        let [a, b, c, b':', digits @ .., b':'] = take::<11>(&mut rest)? else { return None };
        let length = match digits {
            [b'-', b'-', binary @ ..] => u32::from_be_bytes(binary) as usize,
            _ => str::from_utf8(&digits).ok()?.parse().ok()?,
        };
        let data = rest.split_off(..length)?;
        if [a, b, c] == *b"RAM" {
            return (length == WORK_RAM_BYTES).then_some(data);
        }
    }
}

/// The state does not say how much RAM the cartridge has, but its size does.
fn bsnes_mercury(state: &[u8]) -> Result<&[u8]> {
    let version = u32::from_le_bytes(take(&mut &state[4..]).ok_or_else(damaged)?);
    if version != BSNES_VERSION {
        return Err(unsupported(&format!(
            "this is a bsnes state of version {version}, and only the layout of \
             {BSNES_VERSION} is known"
        )));
    }
    let fits = |ram: &usize| BSNES_BARE_BYTES.iter().any(|bare| bare + ram == state.len());
    let cartridge_ram = BSNES_CARTRIDGE_RAM_BYTES.into_iter().find(fits).ok_or_else(|| {
        unsupported(&format!(
            "the layout of a bsnes state of {} bytes is not known: it is cut short, or from \
             another build, or its cartridge has an extra chip or more RAM",
            state.len()
        ))
    })?;
    Ok(&state[BSNES_WORK_RAM_OFFSET + cartridge_ram..][..WORK_RAM_BYTES])
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

/// Bytes that follow their own 32-bit length.
fn counted<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(take(rest)?);
    rest.split_off(..length as usize)
}

fn unsupported(message: &str) -> Error {
    Error::new(message).with_help(
        "give a state saved by Snes9x, or by RetroArch with the Snes9x core or bsnes-mercury's \
         performance or balanced core",
    )
}

fn damaged() -> Error {
    Error::new("the save state is damaged or cut short").with_help("save it again")
}

fn too_large() -> Error {
    Error::limit(format!("the save state is larger than the limit of {MAX_STATE_BYTES} bytes"))
        .with_help("check that this is the right file")
}

#[cfg(test)]
mod tests {
    use flate2::{Compression, read::GzEncoder};

    use super::*;

    #[test]
    fn files_share_the_room_and_a_tiny_one_takes_a_kibibyte() {
        for size in [1, 1024] {
            let mut file = Vec::new();
            GzEncoder::new(&vec![0; size][..], Compression::fast()).read_to_end(&mut file).unwrap();
            let room = Cell::new(2048);
            let sizes = [(); 3].map(|()| unpack(&file, &room).map(|bytes| bytes.len()));
            assert_eq!(sizes, [Ok(size), Ok(size), Err(too_large())]);
        }
    }
}
