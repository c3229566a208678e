//! The 512 bytes that old copiers put before a SNES ROM, which shift every offset of a patch.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The length of a copier header.
pub const COPIER_HEADER_BYTES: usize = 512;

/// Where the ROM's own header may lie, with the map that it should state there.
const INTERNAL_HEADERS: [(usize, u8); 3] = [(0x7FC0, 0), (0xFFC0, 1), (0x40_FFC0, 5)];
/// Hacks often have a wrong checksum, so one of a header's four signs may be missing.
const MIN_SIGNS: usize = 3;

/// Whether a ROM file has a copier header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// With the 512 bytes.
    Headered,
    /// Without them.
    Unheadered,
}

impl Form {
    /// The form of a file that is known to be a ROM.
    pub(crate) fn by_size(file: &[u8]) -> Self {
        if file.len() % 1024 == COPIER_HEADER_BYTES { Self::Headered } else { Self::Unheadered }
    }

    /// The form of a file, if it looks like a SNES ROM. Size alone would mislead: a 35-track
    /// floppy image is also 512 bytes over a whole number of KiB.
    pub fn of(file: &[u8]) -> Option<Self> {
        internal_header(rom(file)).map(|_| Self::by_size(file))
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Headered => Self::Unheadered,
            Self::Unheadered => Self::Headered,
        }
    }

    /// A ROM file in this form. A header that must be made up is all zeros.
    pub(crate) fn convert(self, file: &[u8]) -> Cow<'_, [u8]> {
        match (Self::by_size(file), self) {
            (Self::Unheadered, Self::Headered) => [&[0; COPIER_HEADER_BYTES], file].concat().into(),
            (Self::Headered, Self::Unheadered) => rom(file).into(),
            _ => file.into(),
        }
    }
}

/// Two files to make a patch from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prepared<'a> {
    /// The file before the change.
    pub source: Cow<'a, [u8]>,
    /// The file after it.
    pub target: Cow<'a, [u8]>,
    /// The form that both are now in, if they are taken for ROMs.
    pub form: Option<Form>,
}

/// Brings two files into the form that a patch is to be made for. Without `made_for`, SNES ROMs
/// lose their copier headers and other files stay as they are.
pub fn prepare<'a>(source: &'a [u8], target: &'a [u8], made_for: Option<Form>) -> Prepared<'a> {
    let form = made_for.or(Form::of(source).map(|_| Form::Unheadered));
    let convert = |file| form.map_or(Cow::Borrowed(file), |form| form.convert(file));
    Prepared { source: convert(source), target: convert(target), form }
}

fn rom(file: &[u8]) -> &[u8] {
    match Form::by_size(file) {
        Form::Headered => &file[COPIER_HEADER_BYTES..],
        Form::Unheadered => file,
    }
}

fn word(header: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([header[at], header[at + 1]])
}

fn internal_header(rom: &[u8]) -> Option<&[u8]> {
    let scored = INTERNAL_HEADERS.into_iter().filter_map(|(offset, map)| {
        let header = rom.get(offset..offset + 0x40)?;
        let signs = [
            word(header, 0x1C) == !word(header, 0x1E),
            header[0x15] & !0x10 == 0x20 | map,
            word(header, 0x3C) >= 0x8000,
            header[..0x15].iter().all(|byte| (b' '..=b'~').contains(byte)),
        ];
        Some((signs.into_iter().filter(|&sign| sign).count(), header))
    });
    let best = scored.max_by_key(|&(signs, _)| signs);
    best.filter(|&(signs, _)| signs >= MIN_SIGNS).map(|(_, header)| header)
}

/// The sum of `bytes`, repeated to fill `length`, a power of two.
fn mirrored_sum(bytes: &[u8], length: usize) -> u16 {
    let (whole, rest) = bytes.split_at(1 << bytes.len().ilog2());
    let mut sum = whole.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    if !rest.is_empty() {
        sum = sum.wrapping_add(mirrored_sum(rest, whole.len()));
    }
    sum.wrapping_mul((length / bytes.len().next_power_of_two()) as u16)
}

/// Whether `after` has a new checksum that is right, which a patch applied 512 bytes off cannot give.
pub(crate) fn checksum_was_renewed(before: &[u8], after: &[u8]) -> bool {
    let stored = |file| internal_header(rom(file)).map(|header| word(header, 0x1E));
    let rom = rom(after);
    stored(after).is_some_and(|new| {
        Some(new) != stored(before) && new == mirrored_sum(rom, rom.len().next_power_of_two())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uneven_rom_is_summed_as_the_console_mirrors_it() {
        assert_eq!(mirrored_sum(&[1, 2, 100], 4), 3 + 2 * 100);
        assert_eq!(mirrored_sum(&[1, 1, 1, 1, 100], 8), 4 + 4 * 100);
        assert_eq!(mirrored_sum(&[1, 1, 1, 1, 10, 10, 100], 8), 4 + 20 + 2 * 100);
    }
}
