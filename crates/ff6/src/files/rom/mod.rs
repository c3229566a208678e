//! The tables that luck depends on, read from the user's own ROM.

mod action;
mod formations;
mod items;
mod layout;
mod locate;
mod places;
mod search;
pub(crate) mod text;

use luckwright_core::{Cure, Error, Result, archive};

pub(crate) use formations::FORMATIONS;
pub(crate) use formations::{GuestEntry, GuestRecord, RANDOM_VARIANT, is_colosseum, variants};
use layout::{REQUIRED_REGIONS, Region};
pub(crate) use locate::{Movable, Offsets};
pub use places::{Place, Resident};
pub(crate) use places::{Spot, TERRAINS, VELDT_PACK, WORLDS, ZONES, zone_at};
pub(crate) use search::{MONSTERS, Term, terms};

use crate::generator::Table;
use crate::rules::{Rules, WeightsFault};

/// The largest ROM file, zipped or not. Expanded hacks reach 8 MiB.
pub const MAX_ROM_BYTES: usize = 16 << 20;
const ROM_BYTES: usize = 3 << 20;
const COPIER_HEADER_BYTES: usize = 512;
const TITLE_OFFSET: usize = 0xFFC0;
const COUNTRY_OFFSET: usize = 0xFFD9;
const VERSIONS: [(u32, &str); 2] = [(0xA27F_1C7A, "US 1.0"), (0xC0FA_0464, "US 1.1")];
const JAPAN_CRC32: u32 = 0x45EF_5AC8;
/// Opens an [extract](Rom::extract).
const EXTRACT_MARK: &[u8] = b"Luckwright FF6 tables 1\n";

/// A US ROM of the game, or a hack of one.
#[derive(Clone, Debug)]
pub struct Rom {
    /// Each [`Region`], in order. An older extract lacks the last ones.
    regions: Vec<Vec<u8>>,
    offsets: Offsets,
    rules: Rules,
    crc32: u32,
}

impl Rom {
    /// Reads a ROM, with or without a copier header, zipped or not; or an [extract](Self::extract).
    ///
    /// # Errors
    /// If the file is not FF6, is the Japanese release, or is a hack without a random table.
    pub fn read(file: &[u8]) -> Result<Self> {
        archive::open(file, MAX_ROM_BYTES, |file| match file.strip_prefix(EXTRACT_MARK) {
            Some(extract) => Self::from_extract(extract),
            None => Self::from_file(&file),
        })
    }

    /// The image in an unzipped ROM file: without its copier header, so that an offset in it is
    /// the CPU address less `$C00000`.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn image(file: &[u8]) -> Result<&[u8]> {
        let (image, offsets) = Self::survey(file)?;
        offsets.of(Movable::Random).map(|_| image).ok_or_else(replaced_generator)
    }

    /// The image, and where its movable tables are. The random table may be missing.
    pub(crate) fn survey(file: &[u8]) -> Result<(&[u8], Offsets)> {
        let header = if file.len() % 1024 == COPIER_HEADER_BYTES { COPIER_HEADER_BYTES } else { 0 };
        let image = &file[header..];
        if image.len() < ROM_BYTES {
            return Err(not_ff6(&format!("it has {} bytes, and the game has 3 MiB", file.len())));
        }
        if image[TITLE_OFFSET..].starts_with(b"FINAL FANTASY 6") && image[COUNTRY_OFFSET] == 0 {
            return Err(japanese());
        }
        let offsets = Offsets::find(image);
        Ok((image, offsets.ok_or_else(|| not_ff6("the random table is not at offset 0xFD00"))?))
    }

    fn from_file(file: &[u8]) -> Result<Self> {
        let (image, offsets) = Self::survey(file)?;
        offsets.of(Movable::Random).ok_or_else(replaced_generator)?;
        let crc32 = crc32fast::hash(image);
        if crc32 == JAPAN_CRC32 {
            return Err(japanese());
        }
        let mut regions = Vec::from(Region::ALL.map(|region| image[region.range()].to_vec()));
        for table in Movable::ALL {
            let mut bytes = &image[offsets.of(table).unwrap_or(table.usual_offset())..];
            for &region in table.regions() {
                let own;
                (own, bytes) = bytes.split_at(region.range().len());
                regions[region as usize] = own.to_vec();
            }
        }
        regions[Region::Offsets as usize] = offsets.to_bytes();
        Self::new(regions, crc32)
    }

    fn from_extract(extract: &[u8]) -> Result<Self> {
        let cut = || not_ff6("it is a damaged extract of one");
        let (crc32, mut rest) = extract.split_first_chunk().ok_or_else(cut)?;
        let mut regions = Vec::new();
        for region in Region::ALL {
            if rest.is_empty() && regions.len() >= REQUIRED_REGIONS {
                break;
            }
            regions.push(rest.split_off(..region.range().len()).ok_or_else(cut)?.to_vec());
        }
        Self::new(regions, u32::from_le_bytes(*crc32))
    }

    fn new(regions: Vec<Vec<u8>>, crc32: u32) -> Result<Self> {
        let region = |region: Region| regions.get(region as usize).map_or(&[][..], Vec::as_slice);
        let offsets = Offsets::from_bytes(region(Region::Offsets));
        let words = |table: Movable| {
            let bytes = offsets.of(table).map(|_| region(table.regions()[0]))?;
            Some(std::array::from_fn(|position| word(bytes, position)))
        };
        let weights = offsets.of(Movable::Weights).ok_or(WeightsFault::NotFound);
        let weights = weights.and_then(|_| type_weights(region(Region::TypeWeights)));
        let rules = Rules {
            table: Table::new(region(Region::Random)).ok_or_else(|| not_ff6("it has no table"))?,
            type_weights: weights.unwrap_or(Rules::ORIGINAL.type_weights),
            weights_fault: weights.err(),
            field_increments: words(Movable::FieldRates),
            world_increments: words(Movable::WorldRates),
        };
        Ok(Self { regions, offsets, rules, crc32 })
    }

    /// Only the tables, some 75 KB, which [`read`](Self::read) takes in place of the ROM. They
    /// are still the game's data, and not for sharing.
    pub fn extract(&self) -> Vec<u8> {
        [EXTRACT_MARK, &self.crc32.to_le_bytes(), &self.regions.concat()].concat()
    }

    /// Its random table, battle-type weights and encounter rates.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The CRC32 of the image, without a copier header.
    pub fn crc32(&self) -> u32 {
        self.crc32
    }

    /// `US 1.0` or `US 1.1`; `None` for a hack.
    pub fn version(&self) -> Option<&'static str> {
        VERSIONS.iter().find(|&&(crc32, _)| crc32 == self.crc32).map(|&(_, name)| name)
    }

    /// What to tell the user about a ROM that is no known release, and about its moved tables.
    pub fn note(&self) -> Option<String> {
        self.version().is_none().then(|| {
            let note = format!(
                "CRC32 {:08X} is no known release; the ROM's own tables are used, and its code is \
                 taken to be the original's",
                self.crc32
            );
            [vec![note], self.offsets.changes()].concat().join("; ")
        })
    }

    /// Empty if this is an extract from before the table was read.
    fn table(&self, region: Region) -> &[u8] {
        self.regions.get(region as usize).map_or(&[], Vec::as_slice)
    }

    /// Record `number` of a table, if the table is that long.
    fn record(&self, region: Region, number: impl Into<usize>) -> Option<&[u8]> {
        self.table(region).chunks_exact(region.record_bytes()).nth(number.into())
    }
}

/// The little-endian word at `position`, counted in words.
fn word(bytes: &[u8], position: usize) -> u16 {
    u16::from_le_bytes([bytes[2 * position], bytes[2 * position + 1]])
}

/// The ROM holds each weight less 1.
fn type_weights(stored: &[u8]) -> Result<[u8; 4], WeightsFault> {
    match stored.iter().map(|&weight| u16::from(weight) + 1).sum() {
        ..=255 => Ok(std::array::from_fn(|position| stored[position] + 1)),
        total => Err(WeightsFault::TooHeavy(total)),
    }
}

pub(crate) fn replaced_generator() -> Error {
    Error::new(
        "this is a hack of Final Fantasy VI whose generator was replaced: the random table is not \
         at offset 0xFD00, and was not found elsewhere",
    )
    .with_help("no prediction holds for it, but the probe may find its own generator")
    .with_cure(Cure::Ask("probe.scan"))
}

fn not_ff6(reason: &str) -> Error {
    Error::new(format!("this is not a Final Fantasy VI ROM: {reason}"))
        .with_help("give the SNES game (Final Fantasy III in the US) or a hack of it")
}

fn japanese() -> Error {
    Error::new("this is the Japanese release, which keeps some of its tables elsewhere")
        .with_help("give a US ROM: the rules are the same")
}

/// The error for asking without a ROM what only a ROM can tell.
pub fn needed(what: &str) -> Error {
    Error::new(format!("a ROM is needed for {what}"))
        .with_help("give your ROM")
        .with_cure(Cure::SetKey("rom_base64"))
}
