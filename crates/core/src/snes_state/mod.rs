//! A SNES's memory, out of an emulator's save state or a plain dump.

mod bsnes;
mod mesen;
mod snes9x;

use std::cell::RefCell;

use crate::archive::{self, Unpacker};
use crate::fields::{counted, take};
use crate::{Error, Result};

/// The size of work RAM, which the CPU sees from `$7E0000`.
pub const WORK_RAM_BYTES: usize = 128 << 10;
/// The largest save state, packed or unpacked. Real ones are about 1 MiB.
pub const MAX_STATE_BYTES: usize = 16 << 20;

const RETROARCH_MAGIC: &[u8] = b"RASTATE";
/// States that are known but not read, by their first bytes.
const UNREAD: [(&[u8], &str); 4] = [
    (b"ZSNES Save State", "ZSNES"),
    (b"MAMESAVE", "MAME"),
    (b"MDFNSVST", "Mednafen"),
    (b"#!snes9x:", "Snes9x 1.51 or older"),
];

/// What a state holds.
#[derive(Clone, Debug)]
pub struct Memory {
    /// All 128 KiB.
    pub work_ram: Vec<u8>,
    /// The cartridge's battery-backed RAM, perhaps padded. A dump has none.
    pub cartridge_ram: Vec<u8>,
}

/// The work RAM of a state or a whole dump, wrapped or not.
///
/// # Errors
/// If it is damaged, too large, or of a kind that is not read.
pub fn work_ram(file: &[u8]) -> Result<Vec<u8>> {
    open(file, |content| match content {
        Content::State(memory) => Ok(memory.work_ram),
        Content::Other(dump) if dump.len() == WORK_RAM_BYTES => Ok(dump.to_vec()),
        Content::Other(_) => Err(unknown()),
    })
}

/// As [`work_ram`], but a dump may stop early.
///
/// # Errors
/// As [`work_ram`].
pub fn work_ram_or_part(file: &[u8]) -> Result<Vec<u8>> {
    open(file, |content| match content {
        Content::State(memory) => Ok(memory.work_ram),
        Content::Other(dump) if dump.len() <= WORK_RAM_BYTES => Ok(dump.to_vec()),
        Content::Other(_) => Err(unknown()),
    })
}

/// A file without its wrappers.
#[derive(Debug)]
pub enum Content<'a> {
    /// An emulator's state.
    State(Memory),
    /// Anything else, such as a dump or a cartridge's save.
    Other(&'a [u8]),
}

/// As [`archive::open`], but a state reaches `read` as its memory.
///
/// # Errors
/// Those of [`archive::open`], and for a state that is damaged or of a kind that is not read.
pub fn open<T>(file: &[u8], read: impl Fn(Content<'_>) -> Result<T>) -> Result<T> {
    if is_bizhawk(file) {
        return Err(Error::new("this is a BizHawk state, in which work RAM cannot be found")
            .with_help(
                "give a dump of work RAM: in Tools > Hex Editor, choose the WRAM domain under \
                 Options > Memory Domains, then File > Save as Binary",
            ));
    }
    if file.len() > MAX_STATE_BYTES {
        let message = format!("the save state is larger than the limit of {MAX_STATE_BYTES} bytes");
        return Err(Error::limit(message).with_help("check that this is the right file"));
    }
    // The members of a zip share the limit.
    let unpacker = RefCell::new(Unpacker::new(MAX_STATE_BYTES));
    let outcome = archive::open(file, MAX_STATE_BYTES, |file| {
        let state = parse(&file, &mut unpacker.borrow_mut());
        match state {
            Some(Err(_)) if file.len() == WORK_RAM_BYTES => read(Content::Other(&file)),
            Some(memory) => read(Content::State(memory?)),
            None => read(Content::Other(&file)),
        }
    });
    // A dump's first bytes are the game's, and may spell a wrapper's magic by chance.
    if outcome.is_err() && file.len() == WORK_RAM_BYTES && archive::is_wrapped(file) {
        return read(Content::Other(file)).or(outcome);
    }
    outcome
}

/// Whether a file starts as a state of any known kind does, read or not. A gzip may be anything.
pub fn is_state(file: &[u8]) -> bool {
    let read = [b"#RZIPv", RETROARCH_MAGIC, snes9x::MAGIC, bsnes::MAGIC];
    let mut magics = read.into_iter().chain(UNREAD.map(|(magic, _)| magic));
    magics.any(|magic| file.starts_with(magic)) || mesen::is_state(file) || is_bizhawk(file)
}

/// The error for a file that is neither a state nor a dump.
pub fn unknown() -> Error {
    unread("this is not a save state of a known kind, nor a dump of work RAM (131072 bytes)")
}

fn is_bizhawk(file: &[u8]) -> bool {
    let is_its_own = |name: &String| name.starts_with("BizState") || name.starts_with("Core.bin");
    archive::is_zip(file) && archive::file_names(file).is_ok_and(|all| all.iter().any(is_its_own))
}

/// `None` if the file is no state.
fn parse(file: &[u8], unpacker: &mut Unpacker) -> Option<Result<Memory>> {
    let Some(blocks) = file.strip_prefix(RETROARCH_MAGIC) else {
        return parse_core(file, unpacker);
    };
    let Some(core) = retroarch_core(blocks) else { return Some(Err(damaged())) };
    let other_core =
        || Err(unread("this RetroArch state is from a core whose layout is not known"));
    Some(parse_core(core, unpacker).unwrap_or_else(other_core))
}

fn parse_core(state: &[u8], unpacker: &mut Unpacker) -> Option<Result<Memory>> {
    if state.starts_with(snes9x::MAGIC) {
        return Some(snes9x::read(state).ok_or_else(damaged));
    }
    if state.starts_with(bsnes::MAGIC) {
        return Some(bsnes::read(state));
    }
    if mesen::is_state(state) {
        return Some(mesen::read(state, unpacker));
    }
    let (_, emulator) = UNREAD.iter().find(|(magic, _)| state.starts_with(magic))?;
    Some(Err(unread(&format!("this is a state of {emulator}, whose layout is not read"))))
}

/// A version byte, then tagged blocks, each padded to a multiple of 8.
fn retroarch_core(blocks: &[u8]) -> Option<&[u8]> {
    let mut rest = blocks.strip_prefix(&[1])?;
    loop {
        let tag = take::<4>(&mut rest)?;
        let data = counted(&mut rest)?;
        if tag == *b"MEM " {
            return Some(data);
        }
        rest = rest.get(data.len().next_multiple_of(8) - data.len()..)?;
    }
}

fn unread(message: &str) -> Error {
    Error::new(message).with_help(
        "give a dump of work RAM from the emulator's memory viewer, or a state saved by Snes9x, \
         Mesen 2, or RetroArch with the Snes9x or bsnes-mercury core",
    )
}

fn damaged() -> Error {
    Error::new("the save state is damaged or cut short").with_help("save it again")
}
