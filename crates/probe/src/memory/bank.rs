//! 64 KiB of memory. Each byte has flags, and only its first read and first write take the slow
//! path that records them, so keeping the record costs one test an access.

use super::access::{Access, AccessKind};

/// Known, and already in [`Log::reads`].
pub(super) const READ: u8 = 1;
/// RAM, and already in [`Log::writes`].
const WRITTEN: u8 = 2;
pub(super) const UNKNOWN: u8 = 4;
pub(super) const IO: u8 = 8;
pub(super) const ROM: u8 = 16;
pub(super) const LOADED: u8 = 32;

const SIZE: usize = 0x1_0000;
const TRAIL_LENGTH: usize = 8;
/// How many outside accesses of each kind are listed.
const MAX_ACCESSES: usize = 16;

#[derive(Clone)]
pub(crate) struct Bank {
    pub bytes: [u8; SIZE],
    pub flags: [u8; SIZE],
}

impl Bank {
    #[cold]
    #[inline(never)]
    pub(super) fn new(flags: u8) -> Box<Self> {
        Box::new(Self { bytes: [0; SIZE], flags: [flags; SIZE] })
    }

    #[inline(always)]
    pub(super) fn read(&mut self, address: u32, log: &mut Log) -> u8 {
        let offset = usize::from(address as u16);
        if self.flags[offset] & READ == 0 {
            log.first_read(address, &mut self.flags[offset]);
        }
        self.bytes[offset]
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u32, value: u8, log: &mut Log) {
        let offset = usize::from(address as u16);
        let (byte, flags) = (&mut self.bytes[offset], &mut self.flags[offset]);
        if *flags & WRITTEN != 0 || log.first_write(address, *byte, flags) {
            *byte = value;
        }
    }
}

/// What a byte was before it was first written.
#[derive(Clone, Copy)]
pub(crate) struct FirstWrite {
    pub address: u32,
    pub old_value: u8,
    pub old_flags: u8,
}

/// What has been done with memory.
#[derive(Clone, Default)]
pub(crate) struct Log {
    /// Each address read, code included, once and in order.
    pub reads: Vec<u32>,
    /// Each address written, once and in order.
    pub writes: Vec<FirstWrite>,
    pub accesses: Vec<Access>,
    /// Whether anything of unknown value has been read.
    pub impure: bool,
    /// Whether anything has been written to ROM.
    pub wrote_rom: bool,
    /// A ring of the latest instructions' addresses.
    trail: [u32; TRAIL_LENGTH],
    /// Instructions begun in this call.
    pub steps: u32,
}

impl Log {
    #[inline(always)]
    pub(super) fn begin(&mut self, pc: u32, steps: u32) {
        self.trail[steps as usize % TRAIL_LENGTH] = pc;
        self.steps = steps + 1;
    }

    pub(crate) fn forget_accesses(&mut self) {
        self.accesses.clear();
        (self.impure, self.wrote_rom) = (false, false);
    }

    /// The addresses of this call's latest instructions, oldest first.
    pub(crate) fn trail(&self) -> impl DoubleEndedIterator<Item = u32> {
        let steps = self.steps as usize;
        (steps.saturating_sub(TRAIL_LENGTH)..steps).map(|step| self.trail[step % TRAIL_LENGTH])
    }

    #[cold]
    fn first_read(&mut self, address: u32, flags: &mut u8) {
        if *flags & (IO | UNKNOWN) == 0 {
            *flags |= READ;
            self.reads.push(address);
            return;
        }
        self.impure = true;
        let kind = if *flags & IO == 0 { AccessKind::UnmappedRead } else { AccessKind::IoRead };
        self.note(kind, address);
    }

    /// Says whether the byte can be written.
    #[cold]
    fn first_write(&mut self, address: u32, old_value: u8, flags: &mut u8) -> bool {
        if *flags & IO != 0 {
            self.note(AccessKind::IoWrite, address);
        } else if *flags & ROM == 0 {
            self.writes.push(FirstWrite { address, old_value, old_flags: *flags });
            *flags = *flags & !UNKNOWN | WRITTEN;
        } else {
            self.wrote_rom = true;
        }
        *flags & WRITTEN != 0
    }

    pub(super) fn note(&mut self, kind: AccessKind, address: u32) {
        let mut alike = self.accesses.iter().filter(|access| access.kind == kind);
        if alike.clone().count() < MAX_ACCESSES && alike.all(|access| access.address != address) {
            let pc = self.trail().next_back().unwrap_or_default();
            self.accesses.push(Access { kind, address, pc });
        }
    }
}
