//! The bytes that a scan looks through, and where the CPU sees each.

use std::ops::Range;

use luckwright_core::{Error, Result};

use crate::Memory;

const MAX_BYTES: usize = 4 << 20;
const SNES_PART_BYTES: usize = 0x8000;

/// A cartridge's ROM, or the part of memory that a file fills. Offsets count from its start.
pub(crate) struct Code {
    pub bytes: Vec<u8>,
    /// The address of each part, in rising order. A NES's banks have none of their own.
    parts: Vec<u32>,
    part_bytes: usize,
}

impl Code {
    /// `span` is what the file fills, unless it is a cartridge.
    pub(crate) fn of(memory: &Memory, span: Range<u32>) -> Result<Self> {
        if let Some(board) = memory.board() {
            return Ok(Self { bytes: board.prg().to_vec(), parts: Vec::new(), part_bytes: 1 });
        }
        let (parts, part_bytes) = match memory.snes_rom_parts() {
            parts if parts.is_empty() => (vec![span.start], span.len().max(1)),
            parts => (parts, SNES_PART_BYTES),
        };
        if part_bytes > MAX_BYTES {
            return Err(Error::limit("a scan takes at most 4 MiB of code")
                .with_help("give a file, or a part of it"));
        }
        let addresses = parts.iter().flat_map(|&start| start..start + part_bytes as u32);
        Ok(Self { bytes: addresses.map(|at| memory.stored(at)).collect(), parts, part_bytes })
    }

    /// The resolved address of a byte, unless that depends on the banks.
    pub(super) fn address(&self, offset: usize) -> Option<u32> {
        Some(self.parts.get(offset / self.part_bytes)? + (offset % self.part_bytes) as u32)
    }

    /// The byte that `address` names, with the banks that `memory` starts a call with.
    pub(super) fn offset(&self, memory: &Memory, address: u32) -> Option<usize> {
        if let Some(board) = memory.board() {
            return board.offset_of(address);
        }
        let address = memory.resolve(address);
        let part = self.parts.partition_point(|&start| start <= address).checked_sub(1)?;
        let within = (address - self.parts[part]) as usize;
        (within < self.part_bytes).then_some(part * self.part_bytes + within)
    }

    /// Whether the bytes at `offset` are unused space, in which no routine starts.
    pub(super) fn is_padding(&self, offset: usize) -> bool {
        let bytes = &self.bytes[offset..self.bytes.len().min(offset + 12)];
        let run = bytes.iter().take_while(|&&byte| byte == bytes[0]).count();
        run == 12 || run >= 3 && matches!(bytes[0], 0x00 | 0xFF)
    }
}
