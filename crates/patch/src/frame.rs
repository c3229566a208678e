//! What BPS and UPS share: their numbers, and the sizes and CRCs around their bodies.

use std::fmt;

use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Format, damaged, within_limit};

/// The size and CRC-32 by which a patch knows a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Fingerprint {
    /// Its length in bytes.
    pub size: usize,
    /// Its CRC-32, as zip computes it.
    pub crc32: u32,
}

impl Fingerprint {
    /// The fingerprint of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        Self { size: bytes.len(), crc32: crc32fast::hash(bytes) }
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes, CRC-32 {:08X}", self.size, self.crc32)
    }
}

/// The unread rest of a patch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn take(&mut self, count: u64) -> Result<&'a [u8]> {
        let count = usize::try_from(count).map_err(|_| cut_short())?;
        self.0.split_off(..count).ok_or_else(cut_short)
    }

    /// Groups of 7 bits, low first, with bit 7 on the last. Unlike LEB128, each further group adds
    /// its own weight, so that no number has two spellings.
    pub(crate) fn number(&mut self) -> Result<u64> {
        let mut value = 0;
        // Eight groups hold far more than any file that is accepted, and cannot overflow.
        for weight in (0..8).map(|group| 1u64 << (7 * group)) {
            let byte = self.take(1)?[0];
            value += u64::from(byte & 0x7F) * weight;
            if byte & 0x80 != 0 {
                return Ok(value);
            }
            value += weight << 7;
        }
        Err(damaged("it holds an impossibly large number"))
    }
}

pub(crate) fn cut_short() -> Error {
    damaged("it is cut short")
}

pub(crate) fn write_number(patch: &mut Vec<u8>, mut value: usize) {
    while value > 0x7F {
        patch.push(value as u8 & 0x7F);
        value = (value >> 7) - 1;
    }
    patch.push(value as u8 | 0x80);
}

/// A BPS or UPS patch whose own CRC holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<'a> {
    pub(crate) source: Fingerprint,
    pub(crate) target: Fingerprint,
    pub(crate) body: Reader<'a>,
}

impl<'a> Frame<'a> {
    pub(crate) fn read(format: Format, patch: &'a [u8]) -> Result<Self> {
        let inner = &patch[format.signature().len()..];
        let (body, footer) = inner.split_last_chunk::<12>().ok_or_else(cut_short)?;
        let crc = |index: usize| u32::from_le_bytes(footer.as_chunks().0[index]);
        if crc(2) != crc32fast::hash(&patch[..patch.len() - 4]) {
            return Err(damaged("its own CRC-32 is wrong"));
        }
        let mut body = Reader(body);
        let source = Fingerprint { size: within_limit(body.number()?)?, crc32: crc(0) };
        let target = Fingerprint { size: within_limit(body.number()?)?, crc32: crc(1) };
        Ok(Self { source, target, body })
    }
}

/// Starts a patch, up to its body.
pub(crate) fn begin(format: Format, source: &[u8], target: &[u8]) -> Vec<u8> {
    let mut patch = format.signature().to_vec();
    write_number(&mut patch, source.len());
    write_number(&mut patch, target.len());
    patch
}

/// Ends a patch, after its body.
pub(crate) fn finish(mut patch: Vec<u8>, source: &[u8], target: &[u8]) -> Vec<u8> {
    patch.extend(crc32fast::hash(source).to_le_bytes());
    patch.extend(crc32fast::hash(target).to_le_bytes());
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The spellings are those that other implementations write.
    #[test]
    fn numbers_change_length_at_128_and_16512() {
        let spellings: [(usize, &[u8]); 5] = [
            (0, &[0x80]),
            (127, &[0xFF]),
            (128, &[0x00, 0x80]),
            (16511, &[0x7F, 0xFF]),
            (16512, &[0x00, 0x00, 0x80]),
        ];
        for (value, bytes) in spellings {
            let mut written = Vec::new();
            write_number(&mut written, value);
            assert_eq!((&written[..], Reader(bytes).number()), (bytes, Ok(value as u64)));
        }
        assert!(Reader(&[0x7F; 30]).number().is_err());
    }
}
