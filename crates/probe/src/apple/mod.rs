//! An Apple II's memory, from an AppleWin or LinApple state or a raw dump.

mod yaml;

use std::fmt;

use luckwright_core::{Error, Result, archive};

/// The largest file that is read, zipped or not. A state with a full RamWorks card is 19 MB.
pub const MAX_FILE_BYTES: usize = 32 << 20;

const MEMORY_BYTES: usize = 0x1_0000;
/// RAM below the I/O page; the language card lies above.
const LOW_BYTES: usize = 0xC000;
const BINARY_TAG: &[u8] = b"AWSS";
const BINARY_SWITCHES_OFFSET: usize = 0x68;
const BINARY_MEMORY_OFFSET: usize = 0x70;
const SWITCH_BANK_2: u32 = 0x10;
const SWITCH_RAM_READABLE: u32 = 0x20;

/// The processor that a state names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cpu {
    /// The NMOS 6502 of the II, II+ and first //e.
    Mos6502,
    /// The 65C02 of the enhanced //e.
    Wdc65C02,
}

/// The kind of file that a snapshot came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// AppleWin's `.aws.yaml`.
    AppleWin,
    /// The binary `.aws` of old AppleWin and of LinApple.
    AppleWinBinary,
    /// 64 or 48 KiB in which offset equals address.
    Dump,
}

impl Format {
    /// The format that the bytes claim to have, by their content or else their size.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if yaml::is_state(bytes) {
            Some(Self::AppleWin)
        } else if matches!(bytes.len(), LOW_BYTES | MEMORY_BYTES) {
            Some(Self::Dump)
        } else {
            bytes.starts_with(BINARY_TAG).then_some(Self::AppleWinBinary)
        }
    }
}

/// Main memory at one moment. Auxiliary memory is left out, and no state stores ROM.
///
/// ```
/// use luckwright_probe::apple::Snapshot;
///
/// let mut dump = vec![0; 0x1_0000];
/// dump[0x4AE0] = 0x60;
/// let snapshot = Snapshot::read(&dump)?;
/// assert_eq!((snapshot.memory()[0x4AE0], snapshot.cpu()), (0x60, None));
/// # Ok::<(), luckwright_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot {
    format: Format,
    cpu: Option<Cpu>,
    memory: Box<[u8; MEMORY_BYTES]>,
    has_language_card: bool,
    rom_switched_in: bool,
}

impl Snapshot {
    /// Reads a state or dump, zipped or not, whatever it is called.
    ///
    /// # Errors
    /// If the file is none of these, is damaged, or is over [`MAX_FILE_BYTES`].
    pub fn read(bytes: &[u8]) -> Result<Self> {
        check_size(bytes)?;
        archive::open(bytes, MAX_FILE_BYTES, |bytes| match Format::of(&bytes) {
            Some(format) => Self::read_as(format, &bytes),
            None => {
                Err(Error::new(format!("these {} bytes are no Apple II snapshot", bytes.len()))
                    .with_help("give an AppleWin state, or a dump of 65,536 or 49,152 bytes"))
            }
        })
    }

    #[doc(hidden)]
    pub fn read_as(format: Format, bytes: &[u8]) -> Result<Self> {
        match format {
            Format::AppleWin => yaml::read(bytes),
            Format::AppleWinBinary => Self::binary(bytes),
            Format::Dump => Ok(Self::unbanked(format, bytes)),
        }
    }

    fn binary(bytes: &[u8]) -> Result<Self> {
        let ram = bytes.get(BINARY_MEMORY_OFFSET..BINARY_MEMORY_OFFSET + MEMORY_BYTES);
        let ram = ram.ok_or_else(|| {
            Error::new("the binary AppleWin state is cut short before the end of main memory")
                .with_help("save the state again")
        })?;
        // Both switches that matter are in the low byte.
        Ok(Self::banked(Format::AppleWinBinary, ram, bytes[BINARY_SWITCHES_OFFSET].into()))
    }

    /// From at most 64 KiB in which offset equals address.
    fn unbanked(format: Format, ram: &[u8]) -> Self {
        let mut memory = Box::new([0; MEMORY_BYTES]);
        memory[..ram.len()].copy_from_slice(ram);
        let has_language_card = ram.len() > LOW_BYTES;
        Self { format, cpu: None, memory, has_language_card, rom_switched_in: !has_language_card }
    }

    /// From RAM as AppleWin keeps it, with bank 1 of $D000 stored where the I/O page would be.
    fn banked(format: Format, ram: &[u8], switches: u32) -> Self {
        let mut snapshot = Self::unbanked(format, ram);
        if switches & SWITCH_BANK_2 == 0 {
            snapshot.memory.copy_within(0xC000..0xD000, 0xD000);
        }
        snapshot.memory[0xC000..0xD000].fill(0);
        snapshot.rom_switched_in |= switches & SWITCH_RAM_READABLE == 0;
        snapshot
    }

    /// The 64 KiB that the CPU addresses. From a state, $C000-$CFFF (I/O) is zero and $D000-$DFFF
    /// is the selected bank. $D000-$FFFF is the language card even when
    /// [ROM is switched in](Self::rom_switched_in), and zero if there is no card.
    pub fn memory(&self) -> &[u8; MEMORY_BYTES] {
        &self.memory
    }

    /// The processor, where the file says.
    pub fn cpu(&self) -> Option<Cpu> {
        self.cpu
    }

    /// The kind of file that was read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether the file holds the top 16 KiB: the language card.
    pub fn has_language_card(&self) -> bool {
        self.has_language_card
    }

    /// Whether the CPU would read ROM at $D000-$FFFF, and so not what [`Self::memory`] has there.
    pub fn rom_switched_in(&self) -> bool {
        self.rom_switched_in
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Snapshot");
        shown.field("format", &self.format).field("cpu", &self.cpu).finish_non_exhaustive()
    }
}

#[doc(hidden)]
pub fn check_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Error::limit(format!("the file is over {} MiB", MAX_FILE_BYTES >> 20))
        .with_help("no Apple II state or floppy is that large; check that it is the right file"))
}
