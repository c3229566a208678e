//! OS-9 memory modules: their headers, parity and CRC.
//!
//! ```
//! let hi = b"\x87\xCD\x00\x14\x00\x0D\x11\x81\x3C\x00\x10\x01\x00H\xE9\x01\x39\xE8\x66\xC9";
//! let module = luckwright_os9::module::read(hi)?;
//! assert_eq!((module.name.as_str(), module.entry, module.is_good()), ("Hi", Some(0x10), true));
//! # Ok::<(), luckwright_core::Error>(())
//! ```

use std::ops::Range;

use crc::{CRC_24_OS_9, Crc};
use luckwright_core::{Cure, Error, Result, text};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{big_endian, name};

/// The most modules that are read from one file or disk.
pub(crate) const MAX_MODULES: usize = 100_000;

pub(crate) const PARITY_OFFSET: usize = 8;
const SYNC: [u8; 2] = [0x87, 0xCD];
const HEADER_BYTES: usize = 9;
const CRC_BYTES: usize = 3;
pub(crate) const MAX_NAME_BYTES: usize = 64;
/// After `OS`, a branch and two more bytes.
const BOOT_TRACK_FIRST_MODULE: usize = 6;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_24_OS_9);

/// A module's header, and whether its two checks hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Module {
    /// Its name, which need not be its file's; empty if the header points outside the module.
    pub name: String,
    /// Where it starts in its file.
    pub offset: usize,
    /// Its length in bytes, header and CRC included.
    pub size: usize,
    /// Header byte 6: the type in the high nibble, the language in the low one.
    pub type_language: u8,
    /// Header byte 7: bit 7 is set if it is re-entrant; the low nibble is the revision.
    pub attributes_revision: u8,
    /// The byte after the name, by custom the edition.
    pub edition: Option<u8>,
    /// Where execution starts, from the start of the module; none for a type without code.
    pub entry: Option<u16>,
    /// The size of its data area; none for a type without code.
    pub data_size: Option<u16>,
    /// The stored header parity.
    pub parity: u8,
    /// Whether that parity fits the header.
    pub parity_ok: bool,
    /// The stored CRC.
    pub crc: u32,
    /// Whether that CRC fits the module.
    pub crc_ok: bool,
}

impl Module {
    /// Whether parity and CRC both hold, so that OS-9 would load it.
    pub fn is_good(&self) -> bool {
        self.parity_ok && self.crc_ok
    }

    /// Where it lies in its file.
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.size
    }

    /// Its type in words.
    pub fn type_name(&self) -> &'static str {
        match self.type_language >> 4 {
            0x1 => "program",
            0x2 => "subroutine",
            0x4 => "data",
            0xC => "system",
            0xD => "file manager",
            0xE => "driver",
            0xF => "descriptor",
            _ => "other",
        }
    }

    /// Its language in words.
    pub fn language_name(&self) -> &'static str {
        match self.type_language & 0x0F {
            0 => "none",
            1 => "6809",
            2 => "Basic09",
            7 => "6309",
            _ => "other",
        }
    }

    /// Where its CRC starts, from the start of the module.
    pub(crate) fn crc_offset(&self) -> usize {
        self.size - CRC_BYTES
    }

    /// Refuses a bad module, since a new CRC would hide the damage.
    pub(crate) fn require_good(&self) -> Result<()> {
        let fault = match (self.parity_ok, self.crc_ok) {
            (true, true) => return Ok(()),
            (false, _) => "bad header parity",
            (true, false) => "a bad CRC",
        };
        Err(Error::new(format!("module {} has {fault}", text::quote(&self.name)))
            .with_help("start from an undamaged copy; if you edited it yourself, renew its checks")
            .with_cure(Cure::Ask("os9.repair")))
    }
}

/// The modules of a file, which simply follow one another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Contents {
    /// Each whole module, in order.
    pub modules: Vec<Module>,
    /// How many bytes follow the last of them.
    pub trailing_bytes: usize,
    /// What is wrong, if those bytes start as a module but are not a whole one.
    pub damage: Option<String>,
}

/// Whether the bytes start with a module's `$87CD`.
pub fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(&SYNC)
}

/// Reads the module at the start of `bytes`. Bad parity or a bad CRC is reported, not refused.
///
/// # Errors
/// If no module starts there, or it is cut short.
pub fn read(bytes: &[u8]) -> Result<Module> {
    let body = whole(bytes)?;
    let (checked, stored_crc) = body.split_at(body.len() - CRC_BYTES);
    let word = |at: usize| checked.get(at..at + 2).map(|pair| big_endian(pair) as u16);
    let from_name = checked.get(big_endian(&body[4..6]) as usize..).unwrap_or_default();
    let name_field = &from_name[..from_name.len().min(MAX_NAME_BYTES)];
    let name_end = name_field.iter().position(|byte| byte & 0x80 != 0);
    let has_code = matches!(body[6] >> 4, 0x1 | 0x2 | 0xC..=0xE);
    Ok(Module {
        name: name::text(name_field),
        offset: 0,
        size: body.len(),
        type_language: body[6],
        attributes_revision: body[7],
        edition: name_end.and_then(|end| from_name.get(end + 1).copied()),
        entry: word(9).filter(|_| has_code),
        data_size: word(11).filter(|_| has_code),
        parity: body[PARITY_OFFSET],
        parity_ok: body[PARITY_OFFSET] == parity(body),
        crc: big_endian(stored_crc),
        crc_ok: big_endian(stored_crc) == CRC.checksum(checked),
    })
}

fn whole(bytes: &[u8]) -> Result<&[u8]> {
    if !starts(bytes) {
        return Err(Error::new("this is not an OS-9 module: it does not start with $87CD"));
    }
    let size = bytes.get(2..4).map_or(HEADER_BYTES + CRC_BYTES, |size| big_endian(size) as usize);
    if size < HEADER_BYTES + CRC_BYTES {
        return Err(Error::new(format!("a module's header gives an impossible length of {size}")));
    }
    bytes.get(..size).ok_or_else(|| {
        Error::new(format!("a module is cut short: it has {} of its {size} bytes", bytes.len()))
    })
}

/// Reads every module of a file. It steps by their lengths, as `$87CD` also occurs inside code.
///
/// # Errors
/// If there are more than 100,000.
pub fn split(file: &[u8]) -> Result<Contents> {
    let mut contents = Contents { modules: Vec::new(), trailing_bytes: 0, damage: None };
    let mut offset = 0;
    while starts(&file[offset..]) {
        match read(&file[offset..]) {
            Ok(_) if contents.modules.len() == MAX_MODULES => return Err(too_many()),
            Ok(module) => {
                let module = Module { offset, ..module };
                offset += module.size;
                contents.modules.push(module);
            }
            Err(error) => {
                contents.damage = Some(error.message().to_owned());
                break;
            }
        }
    }
    contents.trailing_bytes = file.len() - offset;
    Ok(contents)
}

/// Reads the modules of a boot track, which has a loader's code before them and perhaps padding
/// between. A module that does not follow another is known by its header's parity too.
pub(crate) fn split_boot_track(track: &[u8]) -> Contents {
    let mut contents = Contents { modules: Vec::new(), trailing_bytes: track.len(), damage: None };
    let mut expected = BOOT_TRACK_FIRST_MODULE;
    let mut offset = 0;
    while let Some(rest) = track.get(offset..).filter(|rest| rest.len() >= HEADER_BYTES) {
        if !starts(rest) || (offset != expected && rest[PARITY_OFFSET] != parity(rest)) {
            offset += 1;
            continue;
        }
        match read(rest) {
            Ok(module) => {
                contents.damage = contents.damage.or_else(|| lost_module(track, expected..offset));
                let module = Module { offset, ..module };
                offset += module.size;
                expected = offset;
                contents.modules.push(module);
            }
            Err(error) => {
                contents.damage = Some(error.message().to_owned());
                break;
            }
        }
    }
    contents.damage = contents.damage.or_else(|| lost_module(track, expected..track.len()));
    contents.trailing_bytes = track.len().saturating_sub(expected);
    contents
}

/// The damage, if a gap between modules would be a good one with `$87CD` for its first two bytes.
fn lost_module(track: &[u8], gap: Range<usize>) -> Option<String> {
    let mended = [&SYNC, track.get(gap.start + SYNC.len()..gap.end)?].concat();
    let module = read(&mended).ok().filter(Module::is_good)?;
    Some(format!("module {} does not start with $87CD", text::quote(&module.name)))
}

pub(crate) fn too_many() -> Error {
    Error::limit(format!("there are more than {MAX_MODULES} modules"))
}

fn parity(module: &[u8]) -> u8 {
    module[..PARITY_OFFSET].iter().fold(0xFF, |parity, byte| parity ^ byte)
}

/// Renews the parity and then the CRC of one whole module.
pub(crate) fn seal(module: &mut [u8]) {
    module[PARITY_OFFSET] = parity(module);
    let (checked, stored) = module.split_at_mut(module.len() - CRC_BYTES);
    stored.copy_from_slice(&CRC.checksum(checked).to_be_bytes()[1..]);
}
