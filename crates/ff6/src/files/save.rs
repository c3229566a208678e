//! Save files (`.srm`), and the part of work RAM that they copy.

use luckwright_core::snes_state::{self, Content};
use luckwright_core::{Cure, Error, Result, number};

use crate::files::rom::{Rom, text};
pub(crate) use crate::rules::battle::ACTOR_NAMES;
use crate::rules::battle::Member;

/// The most that emulators and flash carts pad the game's 8 KiB to. A state may be larger.
pub const MAX_SAVE_BYTES: usize = 256 << 10;
const FILE_BYTES: usize = 0x2000;
const SLOTS: u8 = 3;
const SLOT_BYTES: usize = 0xA00;
const LAST_SAVED_OFFSET: usize = 0x1FF0;
const SEED_OFFSET: usize = 0x1FF1;
/// Hacks that need more room move the last 16 bytes to the end of 32 KiB.
const EXPANDED_FILE_BYTES: usize = 0x8000;
/// Cartridge RAM ends with the marker, four times.
const MARKERS_BYTES: usize = 8;
const MARKER: [u8; 2] = 0xE41B_u16.to_le_bytes();

// Work RAM addresses. A slot is a copy of $1600-$1FFF.
const CHARACTERS: usize = 0x1600;
const CHARACTER_BYTES: usize = 37;
const CHARACTER_COUNT: usize = 16;
const PLACES_IN_PARTY: usize = 0x1850;
const STEPS: usize = 0x1866;
const ACTIVE_PARTY: usize = 0x1A6D;
const CONFIG: usize = 0x1D4D;
const SWAPS: usize = 0x1DCF;
const VELDT_LIST: usize = 0x1DDD;
const ROSTER_HIGH: usize = 0x1EDF;
const WORLD_POSITION: usize = 0x1F60;
const MAP: usize = 0x1F64;
const FIELD_POSITION: usize = 0x1FC0;
const EVENT_INDEX: usize = 0x1F6D;
const CHECKSUM: usize = 0x1FFE;

/// A cartridge's three save slots and its seed byte.
#[derive(Clone, Debug)]
pub struct SaveFile(Vec<u8>);

impl SaveFile {
    /// Reads a save file, zipped, compressed or not; or the one inside an emulator's state.
    ///
    /// # Errors
    /// If it is not one that the game has saved to.
    pub fn read(file: &[u8]) -> Result<Self> {
        snes_state::open(file, |content| match content {
            Content::Other(bytes) => Self::from_cartridge_ram(bytes),
            Content::State(memory) => Self::from_cartridge_ram(&memory.cartridge_ram)
                .map_err(|_| not_a_save("it is an emulator's state, and its cartridge holds none")),
        })
    }

    pub(super) fn from_cartridge_ram(bytes: &[u8]) -> Result<Self> {
        if Self::is_marked(bytes) {
            return Ok(Self(bytes[..FILE_BYTES].to_vec()));
        }
        if has_mark(bytes, EXPANDED_FILE_BYTES) {
            let message = "this save has a hack's expanded layout, with 32 KiB and larger slots, \
                           which is not read";
            return Err(Error::new(message)
                .with_help("load it in the emulator, and give a save state in its place"));
        }
        Err(match bytes.len() {
            size @ ..FILE_BYTES => not_a_save(&format!("it has {size} bytes, and a save has 8192")),
            _ => not_a_save("it lacks the mark that saving leaves"),
        })
    }

    /// Whether the game has saved to these bytes of cartridge RAM.
    pub(super) fn is_marked(bytes: &[u8]) -> bool {
        has_mark(bytes, FILE_BYTES)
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

fn has_mark(bytes: &[u8], ram_bytes: usize) -> bool {
    let markers = bytes.get(ram_bytes - MARKERS_BYTES..ram_bytes).unwrap_or_default();
    markers.chunks(2).any(|word| word == MARKER)
}

fn not_a_save(reason: &str) -> Error {
    Error::new(format!("this is not a Final Fantasy VI save: {reason}"))
        .with_help("give the emulator's .srm file, after saving in the game")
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

    /// How many characters are in the active party.
    pub(crate) fn party_size(&self) -> usize {
        let active = self.byte(ACTIVE_PARTY);
        let places = self.from(PLACES_IN_PARTY).iter().take(CHARACTER_COUNT);
        places.filter(|&&place| active != 0 && place & 7 == active).count()
    }

    /// The character whose record holds this actor number, in or out of the party.
    pub(crate) fn character(&self, rom: &Rom, actor: u8) -> Option<Member> {
        self.records().find(|record| record[0] == actor).map(|record| member(rom, record))
    }

    fn records(&self) -> impl Iterator<Item = &[u8]> {
        self.from(CHARACTERS).chunks_exact(CHARACTER_BYTES).take(CHARACTER_COUNT)
    }

    /// The menu's battle speed, which runs from 1 to 6.
    pub fn battle_speed(&self) -> u8 {
        (self.byte(CONFIG) & 7) + 1
    }

    /// The menu's message speed, which runs from 1 to 6.
    pub(crate) fn message_speed(&self) -> u8 {
        (self.byte(CONFIG) >> 4 & 7) + 1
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

    /// The party's x and y on that map, in tiles, as of the last time the menu was opened.
    pub fn position(&self) -> (u8, u8) {
        let at = if self.map() < 2 { WORLD_POSITION } else { FIELD_POSITION };
        (self.byte(at), self.byte(at + 1))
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
