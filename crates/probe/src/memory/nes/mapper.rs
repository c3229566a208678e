//! How NES boards choose the PRG ROM that the CPU sees.

/// The smallest part of PRG ROM that a board switches.
pub(crate) const PAGE_BYTES: usize = 0x2000;
/// MMC1 switches within 256 KiB. A larger board picks the half with a CHR register.
const MMC1_PAGES: usize = 32;

/// The page at each of $8000, $A000, $C000 and $E000, before it is wrapped to the ROM's size.
pub(super) type Windows = [Option<usize>; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mapper {
    Nrom,
    Mmc1,
    Uxrom,
    Cnrom,
    Mmc3,
    Axrom,
    Other(u16),
}

impl Mapper {
    pub(crate) fn numbered(number: u16) -> Self {
        match number {
            0 => Self::Nrom,
            1 => Self::Mmc1,
            2 => Self::Uxrom,
            3 => Self::Cnrom,
            4 => Self::Mmc3,
            7 => Self::Axrom,
            _ => Self::Other(number),
        }
    }

    pub(crate) fn name(self) -> String {
        let (number, board) = match self {
            Self::Nrom => (0, "NROM"),
            Self::Mmc1 => (1, "MMC1"),
            Self::Uxrom => (2, "UxROM"),
            Self::Cnrom => (3, "CNROM"),
            Self::Mmc3 => (4, "MMC3"),
            Self::Axrom => (7, "AxROM"),
            Self::Other(number) => return format!("mapper {number}"),
        };
        format!("mapper {number} ({board})")
    }

    pub(crate) fn switches_prg(self) -> bool {
        !matches!(self, Self::Nrom | Self::Cnrom)
    }

    /// The pages in one of its banks. Other boards' banks are counted as the header counts them.
    pub(super) fn bank_pages(self) -> usize {
        match self {
            Self::Mmc3 => 1,
            Self::Axrom => 4,
            _ => 2,
        }
    }

    /// What emulators map at power-on, for a ROM of so many `pages`.
    pub(super) fn power_on(self, pages: usize) -> Windows {
        let end = match self {
            Self::Other(_) => return [None; 4],
            Self::Nrom | Self::Cnrom | Self::Axrom => 4,
            Self::Mmc1 => pages.clamp(2, MMC1_PAGES),
            Self::Uxrom | Self::Mmc3 => pages.max(2),
        };
        [0, 1, end - 2, end - 1].map(Some)
    }
}

/// A mapper's registers, and the windows that follow from them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Switches {
    pub windows: Windows,
    /// MMC1's control register, or MMC3's bank select.
    control: u8,
    /// MMC1's bank within the half.
    bank: usize,
    /// MMC1's half, as its first page.
    half: usize,
    /// MMC1's serial port: the bits so far, above a marker bit.
    port: u8,
}

const EMPTY_PORT: u8 = 0x10;
const MMC1_FIXED_LAST: u8 = 0x0C;
const MMC1_FIXED_FIRST: u8 = 0x08;
const MMC3_SWAPPED: u8 = 0x40;

impl Switches {
    /// The registers that would give `windows`.
    pub(super) fn showing(mapper: Mapper, windows: Windows, pages: usize) -> Self {
        let [low, _, high, _] = windows.map(Option::unwrap_or_default);
        let (control, switched) = match mapper {
            Mapper::Mmc1 if (high + 2) % pages.min(MMC1_PAGES) == 0 => (MMC1_FIXED_LAST, low),
            Mapper::Mmc1 if low % MMC1_PAGES == 0 => (MMC1_FIXED_FIRST, high),
            Mapper::Mmc3 if low + 2 == pages && high + 2 != pages => (MMC3_SWAPPED, high),
            _ => (0, low),
        };
        let (half, bank) = (switched & MMC1_PAGES, switched % MMC1_PAGES / 2);
        Self { windows, control, bank, half, port: EMPTY_PORT }
    }

    /// Takes a write to $8000-$FFFF. Bus conflicts are not modelled: games avoid them.
    pub(super) fn write(&mut self, mapper: Mapper, address: u32, value: u8, pages: usize) {
        let number = usize::from(value);
        match mapper {
            Mapper::Uxrom => self.show(0, 2 * number, 2),
            Mapper::Axrom => self.show(0, 4 * (number & 0x0F), 4),
            Mapper::Mmc1 => self.write_mmc1(address, value, pages),
            Mapper::Mmc3 if address < 0xA000 => self.write_mmc3(address, value),
            _ => {}
        }
    }

    pub(super) fn show(&mut self, window: usize, first_page: usize, pages: usize) {
        for page in 0..pages {
            self.windows[window + page] = Some(first_page + page);
        }
    }

    fn write_mmc3(&mut self, address: u32, value: u8) {
        let swapped = self.control & MMC3_SWAPPED != 0;
        let page = usize::from(value & 0x3F);
        match (address & 1, self.control & 7) {
            (0, _) => {
                if (self.control ^ value) & MMC3_SWAPPED != 0 {
                    self.windows.swap(0, 2);
                }
                self.control = value;
            }
            (_, 6) => self.show(if swapped { 2 } else { 0 }, page, 1),
            (_, 7) => self.show(1, page, 1),
            _ => {}
        }
    }

    /// A register is written a bit at a time, and the fifth write's address says which.
    fn write_mmc1(&mut self, address: u32, value: u8, pages: usize) {
        let is_fifth = self.port & 1 == 1;
        let bits = self.port >> 1 | (value & 1) << 4;
        let is_reset = value & 0x80 != 0;
        self.port = if is_reset || is_fifth { EMPTY_PORT } else { bits };
        match address >> 13 & 3 {
            _ if is_reset => self.control |= MMC1_FIXED_LAST,
            0 if is_fifth => self.control = bits,
            1 if is_fifth && pages > MMC1_PAGES => self.half = 2 * usize::from(bits & 0x10),
            3 if is_fifth => self.bank = usize::from(bits & 0x0F),
            _ => return,
        }
        let (low, high) = match self.control & MMC1_FIXED_LAST {
            MMC1_FIXED_LAST => (self.bank, pages.clamp(2, MMC1_PAGES) / 2 - 1),
            MMC1_FIXED_FIRST => (0, self.bank),
            _ => (self.bank & !1, self.bank | 1),
        };
        self.show(0, self.half + 2 * low, 2);
        self.show(2, self.half + 2 * high, 2);
    }
}
