//! The character, the pack and what is on the level.
//!
//! Objects and monsters lie in 40 slots, linked into lists. Nothing here is trusted: a list is
//! followed only through slots, and through each of them once.

use super::data::Data;
use super::item::SavedItem;
use crate::rules::combat::Player;
use crate::rules::level::map::{FLOOR, Grid};
use crate::rules::level::{POOL_SLOTS, Spot};
use crate::rules::restore::POLLS_PER_CLOCK;
use crate::rules::{Class, Species};

// Addresses in the data area.
const DEEPEST: usize = 0x0D90;
const HUNGER_COUNT: usize = 0x0D9C;
const GRIP: usize = 0x0DA0;
const WORN: usize = 0x0DB1;
const LEFT_RING: usize = 0x0DB3;
const RIGHT_RING: usize = 0x0DB5;
const WIELDED: usize = 0x0DB7;
const STRENGTH: usize = 0x10E6;
const EXPERIENCE: usize = 0x10E7;
const RANK: usize = 0x10EB;
const HP: usize = 0x10ED;
const MAX_HP: usize = 0x10F1;
const PACK: usize = 0x10F5;
const OBJECTS: usize = 0x10F7;
const MONSTERS: usize = 0x10F9;
const LEFTOVER: usize = 0x220F;
const POLL_COUNT: usize = 0x2D73;
const CELL_FLAGS: usize = 0x5264;
const SLOTS: usize = 0x5944;
const SLOTS_IN_USE: usize = 0x5E1C;

const SLOT_BYTES: usize = 31;

/// The cell flag that is clear for a secret door or a hidden trap.
const IS_AS_SHOWN: u8 = 0x10;

// Offsets in a slot.
const OBJECT_SPOT: usize = 5;
const MONSTER_SPOT: usize = 4;
const MONSTER_LETTER: usize = 7;
const MONSTER_SYMBOL: usize = 8;
const MONSTER_FLAGS: usize = 13;
const MONSTER_HP: usize = 21;
const MONSTER_PACK: usize = 29;

const AWAKE: u8 = 0x04;

/// A monster of a saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedMonster {
    pub(crate) spot: Spot,
    pub(crate) species: &'static Species,
    pub(crate) hp: u16,
    pub(crate) awake: bool,
    /// The item symbol that a xeroc shows.
    pub(crate) disguise: Option<char>,
    pub(crate) carries: Vec<SavedItem>,
}

/// What is in use, as positions in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InUse {
    pub(crate) wielded: Option<usize>,
    pub(crate) worn: Option<usize>,
    pub(crate) left_ring: Option<usize>,
    pub(crate) right_ring: Option<usize>,
}

/// All of a saved game that changes in play. Lists are in the game's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    /// As saved, and so not always within the ranges that the rules cover.
    pub(super) character: Player,
    pub(crate) pack: Vec<SavedItem>,
    pub(crate) in_use: InUse,
    pub(crate) objects: Vec<(Spot, SavedItem)>,
    pub(crate) monsters: Vec<SavedMonster>,
    pub(crate) secret_doors: Vec<Spot>,
    /// The traps still hidden, each with its kind.
    pub(crate) traps: Vec<(Spot, u8)>,
    pub(crate) deepest: u8,
    pub(crate) hunger_count: u8,
    pub(crate) poll_count: u8,
    /// A flytrap's grip.
    pub(crate) grip: u8,
    /// The damage bonus that the last attack left.
    pub(crate) leftover: i8,
    /// What is wrong, if the game's own tables are damaged.
    pub(crate) damage: Option<&'static str>,
}

impl Contents {
    pub(super) fn read(data: &Data<'_>, cells: &Grid<u8>) -> Self {
        let mut lists = Lists { data, seen: 0, is_broken: false };
        let (addresses, pack): (Vec<usize>, Vec<SavedItem>) =
            lists.follow(PACK, |lists, at| Some((at, lists.item(at)?))).into_iter().unzip();
        let in_use = InUse {
            wielded: lists.position(WIELDED, &addresses),
            worn: lists.position(WORN, &addresses),
            left_ring: lists.position(LEFT_RING, &addresses),
            right_ring: lists.position(RIGHT_RING, &addresses),
        };
        let objects = lists.follow(OBJECTS, Lists::object);
        let monsters = lists.follow(MONSTERS, Lists::monster);
        let (mut secret_doors, mut traps) = (Vec::new(), Vec::new());
        for (spot, &flags) in Spot::all().zip(&data.0[CELL_FLAGS..]) {
            match cells[spot] {
                _ if flags & IS_AS_SHOWN != 0 => {}
                b'-' | b'|' => secret_doors.push(spot),
                FLOOR => traps.push((spot, flags & 7)),
                _ => {}
            }
        }
        let is_overrun = data.0[SLOTS_IN_USE..][..POOL_SLOTS.into()].iter().any(|&used| used > 1);
        let faults = [
            (is_overrun, "the game's stack has run into its table of objects and monsters"),
            (lists.is_broken, "a list of its objects or monsters leads to garbage"),
            (data.0[POLL_COUNT] >= POLLS_PER_CLOCK, "its count of keyboard polls is impossible"),
        ];
        Self {
            character: character(data, &pack, in_use),
            pack,
            in_use,
            objects,
            monsters,
            secret_doors,
            traps,
            deepest: data.0[DEEPEST],
            hunger_count: data.0[HUNGER_COUNT],
            poll_count: data.0[POLL_COUNT],
            grip: data.0[GRIP],
            leftover: data.0[LEFTOVER] as i8,
            damage: faults.into_iter().find(|fault| fault.0).map(|fault| fault.1),
        }
    }

    pub(crate) fn has_amulet(&self) -> bool {
        self.pack.iter().any(|item| item.class == Class::Amulet)
    }
}

fn character(data: &Data<'_>, pack: &[SavedItem], in_use: InUse) -> Player {
    let item = |position: Option<usize>| position.map(|position| pack[position]);
    let armor = item(in_use.worn).filter(|item| item.class == Class::Armor);
    Player {
        rank: data.0[RANK],
        strength: data.0[STRENGTH],
        hp: data.word(HP).into(),
        max_hp: data.word(MAX_HP).into(),
        experience: u32::from(data.word(EXPERIENCE)) << 16 | u32::from(data.word(EXPERIENCE + 2)),
        armor: armor.and_then(|armor| armor.armor).unwrap_or(Player::UNARMORED),
        armor_kind: armor.and_then(|armor| armor.kind),
        weapon: item(in_use.wielded).and_then(|item| item.weapon()),
        left_ring: item(in_use.left_ring).and_then(|item| item.ring()),
        right_ring: item(in_use.right_ring).and_then(|item| item.ring()),
        ..Player::default()
    }
}

/// Follows the lists of slots, and notes whether any went astray.
struct Lists<'a> {
    data: &'a Data<'a>,
    /// A bit for each slot that some list has passed through.
    seen: u64,
    is_broken: bool,
}

impl Lists<'_> {
    /// Reads each slot of the list whose first pointer is at `head`, up to any that is garbage.
    fn follow<T>(&mut self, head: usize, read: impl Fn(&mut Self, usize) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        let mut address = usize::from(self.data.word(head));
        while address != 0 {
            let Some(entry) = self.enter(address).and_then(|()| read(self, address)) else {
                self.is_broken = true;
                break;
            };
            found.push(entry);
            address = self.data.word(address).into();
        }
        found
    }

    /// Passes if `address` starts a slot that no list has been through.
    fn enter(&mut self, address: usize) -> Option<()> {
        let offset = address.checked_sub(SLOTS).filter(|offset| offset % SLOT_BYTES == 0)?;
        let number = Some(offset / SLOT_BYTES).filter(|&number| number < POOL_SLOTS.into())?;
        let is_new = self.seen >> number & 1 == 0;
        self.seen |= 1 << number;
        is_new.then_some(())
    }

    /// Where in the pack the pointer at `pointer` leads.
    fn position(&mut self, pointer: usize, pack: &[usize]) -> Option<usize> {
        let address = usize::from(self.data.word(pointer));
        let position = pack.iter().position(|&own| own == address);
        self.is_broken |= address != 0 && position.is_none();
        position
    }

    fn spot(&self, address: usize) -> Option<Spot> {
        Some(Spot(self.data.0[address], self.data.0[address + 1])).filter(|spot| spot.is_on_map())
    }

    fn item(&mut self, address: usize) -> Option<SavedItem> {
        SavedItem::read(&self.data.0[address..][..SLOT_BYTES])
    }

    fn object(&mut self, address: usize) -> Option<(Spot, SavedItem)> {
        Some((self.spot(address + OBJECT_SPOT)?, self.item(address)?))
    }

    fn monster(&mut self, address: usize) -> Option<SavedMonster> {
        let slot = &self.data.0[address..][..SLOT_BYTES];
        Some(SavedMonster {
            spot: self.spot(address + MONSTER_SPOT)?,
            species: Species::ALL.get(usize::from(slot[MONSTER_LETTER].wrapping_sub(b'A')))?,
            hp: self.data.word(address + MONSTER_HP),
            awake: slot[MONSTER_FLAGS] & AWAKE != 0,
            disguise: super::data::symbol(slot[MONSTER_SYMBOL]).map(char::from),
            carries: self.follow(address + MONSTER_PACK, Self::item),
        })
    }
}
