//! Apple II programs: AppleSingle files and DOS 3.3 binaries.

use luckwright_core::{Error, Result};

const SINGLE_MAGIC: &[u8] = b"\x00\x05\x16\x00";
const COUNT_OFFSET: usize = 24;
const ENTRY_BYTES: usize = 12;
const DATA_FORK: usize = 1;
const PRODOS_INFO: usize = 11;
/// ProDOS starts a system program here, whatever its auxiliary type.
const SYSTEM_TYPE: usize = 0xFF;
const SYSTEM_ADDRESS: usize = 0x2000;
const DOS_HEADER_BYTES: usize = 4;

/// A program, and its load address if the file gives one.
pub(crate) struct Binary<'a> {
    pub address: Option<u32>,
    pub bytes: &'a [u8],
    /// Where those start in the file.
    pub offset: usize,
}

pub(crate) fn is_apple_single(file: &[u8]) -> bool {
    file.starts_with(SINGLE_MAGIC)
}

/// It has no magic, so only a length that fits exactly tells one.
pub(crate) fn is_dos(file: &[u8]) -> bool {
    dos(file).is_ok_and(|binary| DOS_HEADER_BYTES + binary.bytes.len() == file.len())
}

/// What follows the stated length is the rest of the last sector, and is left out.
pub(crate) fn dos(file: &[u8]) -> Result<Binary<'_>> {
    let binary = file.split_first_chunk().and_then(|(&[a0, a1, l0, l1], rest)| {
        let bytes = rest.get(..u16::from_le_bytes([l0, l1]).into())?;
        let address = Some(u16::from_le_bytes([a0, a1]).into());
        (!bytes.is_empty()).then_some(Binary { address, bytes, offset: DOS_HEADER_BYTES })
    });
    binary.ok_or_else(|| {
        Error::new("the file does not hold the length that a DOS 3.3 binary's header would give")
            .with_help("if it has no such header, load it as a raw file")
    })
}

pub(crate) fn apple_single(file: &[u8]) -> Result<Binary<'_>> {
    if !is_apple_single(file) {
        return Err(Error::new("the file has no AppleSingle header")
            .with_help("leave the kind out, or load it as a raw file"));
    }
    let (offset, bytes) =
        entry(file, DATA_FORK)?.filter(|(_, fork)| !fork.is_empty()).ok_or_else(|| {
            Error::new("the AppleSingle file has no data fork").with_help("give a program's file")
        })?;
    let address = entry(file, PRODOS_INFO)?.and_then(|(_, info)| {
        let is_system = big_endian(info, 2, 2)? == SYSTEM_TYPE;
        if is_system { Some(SYSTEM_ADDRESS) } else { big_endian(info, 4, 4) }
    });
    Ok(Binary { address: address.map(|address| address as u32), bytes, offset })
}

/// The offset and contents of the first entry with that id.
fn entry(file: &[u8], id: usize) -> Result<Option<(usize, &[u8])>> {
    let damaged = || {
        Error::new("the AppleSingle file is cut short, or its list of entries is damaged")
            .with_help("build or copy it again")
    };
    let count = big_endian(file, COUNT_OFFSET, 2).ok_or_else(damaged)?;
    let list = file[COUNT_OFFSET + 2..].get(..count * ENTRY_BYTES).ok_or_else(damaged)?;
    let contents = |entry| {
        let offset = big_endian(entry, 4, 4)?;
        Some((offset, file.get(offset..)?.get(..big_endian(entry, 8, 4)?)?))
    };
    let found = list.chunks(ENTRY_BYTES).find(|entry| big_endian(entry, 0, 4) == Some(id));
    found.map(|entry| contents(entry).ok_or_else(damaged)).transpose()
}

fn big_endian(bytes: &[u8], offset: usize, length: usize) -> Option<usize> {
    let digits = bytes.get(offset..offset + length)?;
    Some(digits.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}
