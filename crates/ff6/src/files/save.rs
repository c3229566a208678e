//! Save files (`.srm`), and the part of work RAM that they copy.

use luckwright_core::{Cure, Error, Result, archive, number};

use crate::files::rom::{Rom, text};
use crate::rules::battle::Member;

/// The playable characters, by actor number.
pub(crate) const ACTOR_NAMES: [&str; 14] = [
    "Terra", "Locke", "Cyan", "Shadow", "Edgar", "Sabin", "Celes", "Strago", "Relm", "Setzer",
    "Mog", "Gau", "Gogo", "Umaro",
];

/// The largest save file. The game's is 8 KiB, which some emulators and flash carts pad.
pub const MAX_SAVE_BYTES: usize = 256 << 10;
const FILE_BYTES: usize = 0x2000;
const SLOTS: u8 = 3;
const SLOT_BYTES: usize = 0xA00;
const LAST_SAVED_OFFSET: usize = 0x1FF0;
const SEED_OFFSET: usize = 0x1FF1;
const MARKERS_OFFSET: usize = 0x1FF8;
const MARKER: [u8; 2] = 0xE41B_u16.to_le_bytes();

// Work RAM addresses. A slot is a copy of $1600-$1FFF.
const CHARACTERS: usize = 0x1600;
const CHARACTER_BYTES: usize = 37;
const PLACES_IN_PARTY: usize = 0x1850;
const STEPS: usize = 0x1866;
const ACTIVE_PARTY: usize = 0x1A6D;
const CONFIG: usize = 0x1D4D;
const SWAPS: usize = 0x1DCF;
const VELDT_LIST: usize = 0x1DDD;
const ROSTER_HIGH: usize = 0x1EDF;
const MAP: usize = 0x1F64;
const EVENT_INDEX: usize = 0x1F6D;
const CHECKSUM: usize = 0x1FFE;

/// A cartridge's three save slots and its seed byte.
#[derive(Clone, Debug)]
pub struct SaveFile(Vec<u8>);

impl SaveFile {
    /// Reads a save file, zipped or not.
    ///
    /// # Errors
    /// If it is not one that the game has saved to.
    pub fn read(file: &[u8]) -> Result<Self> {
        let refusal = |reason: &str| {
            Error::new(format!("this is not a Final Fantasy VI save: {reason}"))
                .with_help("give the emulator's .srm file, after saving in the game")
        };
        archive::open(file, MAX_SAVE_BYTES, |file| {
            let size = || refusal(&format!("it has {} bytes, and a save has 8192", file.len()));
            let bytes = file.get(..FILE_BYTES).ok_or_else(size)?;
            if !bytes[MARKERS_OFFSET..].chunks(2).any(|word| word == MARKER) {
                return Err(refusal("it lacks the mark that saving leaves"));
            }
            Ok(Self(bytes.to_vec()))
        })
    }

    /// The seed byte as it is stored. The next load adds 14.
    pub fn seed(&self) -> u8 {
        self.0[SEED_OFFSET]
    }

    /// The slot last saved to, 1 to 3.
    pub fn last_saved_slot(&self) -> u8 {
        self.0[LAST_SAVED_OFFSET]
    }

    /// The slots that the game would offer to load.
    pub fn valid_slots(&self) -> Vec<u8> {
        (1..=SLOTS).filter(|&slot| self.unchecked(slot).is_valid()).collect()
    }

    /// Slot 1, 2 or 3; by default the one last saved to.
    ///
    /// # Errors
    /// If there is no such slot, or it is empty or has a bad checksum.
    pub fn slot(&self, slot: Option<u8>) -> Result<Save> {
        let slot =
            number::within(slot.unwrap_or(self.last_saved_slot().clamp(1, SLOTS)), 1..=SLOTS)?;
        let save = self.unchecked(slot);
        if save.is_valid() {
            return Ok(save);
        }
        let message = match save.0.iter().all(|&byte| byte == save.0[0]) {
            true => format!("save slot {slot} is empty"),
            false => format!(
                "save slot {slot} has a bad checksum: it stores ${:04X}, but adds up to ${:04X}",
                save.word(CHECKSUM),
                save.checksum()
            ),
        };
        let others: Vec<String> = self.valid_slots().iter().map(u8::to_string).collect();
        let error = Error::new(message);
        if others.is_empty() {
            return Err(error.with_help("no slot is sound, so save again in the game"));
        }
        let help = format!("save again in the game, or use slot {}", others.join(" or "));
        Err(error.with_help(help).with_cure(Cure::SetKey("save_slot")))
    }

    fn unchecked(&self, slot: u8) -> Save {
        Save(self.0[usize::from(slot - 1) * SLOT_BYTES..][..SLOT_BYTES].to_vec())
    }
}

/// One saved game: a copy of work RAM `$1600`-`$1FFF`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save(Vec<u8>);

impl Save {
    /// The game as it stands in work RAM, given from address 0. `None` if that is too short.
    pub fn from_work_ram(work_ram: &[u8]) -> Option<Self> {
        work_ram.get(CHARACTERS..CHARACTERS + SLOT_BYTES).map(|bytes| Self(bytes.to_vec()))
    }

    fn from(&self, address: usize) -> &[u8] {
        &self.0[address - CHARACTERS..]
    }

    pub(crate) fn byte(&self, address: usize) -> u8 {
        self.from(address)[0]
    }

    pub(crate) fn word(&self, address: usize) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address + 1)])
    }

    /// What the slot adds up to, which in a sound one is the word that it stores last.
    pub fn checksum(&self) -> u16 {
        self.0[..CHECKSUM - CHARACTERS].iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
    }

    fn is_valid(&self) -> bool {
        self.word(CHECKSUM) == self.checksum() && self.checksum() != 0
    }

    /// The active party, with what its equipment gives it.
    pub fn party(&self, rom: &Rom) -> Vec<Member> {
        let mut party: Vec<Member> = Vec::new();
        for (record, &place) in self.records().zip(self.from(PLACES_IN_PARTY)) {
            let (number, slot) = (place & 7, place >> 3 & 3);
            if number != 0 && number == self.byte(ACTIVE_PARTY) {
                party.push(Member { slot, ..member(rom, record) });
            }
        }
        party.sort_by_key(|member| member.slot);
        party
    }

    /// The character whose record holds this actor number, in or out of the party.
    pub(crate) fn character(&self, rom: &Rom, actor: u8) -> Option<Member> {
        self.records().find(|record| record[0] == actor).map(|record| member(rom, record))
    }

    fn records(&self) -> impl Iterator<Item = &[u8]> {
        self.from(CHARACTERS).chunks_exact(CHARACTER_BYTES).take(16)
    }

    /// The menu's battle speed, which runs from 1 to 6.
    pub fn battle_speed(&self) -> u8 {
        (self.byte(CONFIG) & 7) + 1
    }

    /// The formation swaps in force, a bit for each.
    pub fn swaps(&self) -> u8 {
        self.byte(SWAPS)
    }

    /// Whether Gau is in the roster.
    pub fn gau_joined(&self) -> bool {
        self.byte(ROSTER_HIGH) & 8 != 0
    }

    /// The map that the party is on; 0 and 1 are the world maps.
    pub fn map(&self) -> u16 {
        self.word(MAP) & 0x1FF
    }

    /// The index of event luck, which the Lete River reads.
    pub fn event_index(&self) -> u8 {
        self.byte(EVENT_INDEX)
    }

    /// The steps walked, as the menu shows them.
    pub fn steps(&self) -> u32 {
        u32::from(self.word(STEPS)) | u32::from(self.byte(STEPS + 2)) << 16
    }

    /// The formations that the Veldt can give, in rising order.
    pub fn veldt_formations(&self) -> Vec<u16> {
        let met = |id: &u16| self.byte(VELDT_LIST + usize::from(id / 8)) >> (id % 8) & 1 == 1;
        (0..512).filter(met).collect()
    }
}

fn member(rom: &Rom, record: &[u8]) -> Member {
    Member {
        name: text::name(&record[2..8]),
        actor: Some(record[0]),
        ..rom.equip(record[27], record[20], &record[31..37])
    }
}
