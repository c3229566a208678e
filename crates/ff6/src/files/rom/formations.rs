//! Monsters, formations and the guests that they bring.

use std::ops::Range;

use luckwright_core::{Error, Result};

use super::{Region, Rom, text, word};
use crate::rules::battle::{BattleType, Formation, MONSTER_SLOTS, Monster, Statuses};

/// How many formations a ROM has.
pub(crate) const FORMATIONS: u16 = 576;
/// Set in a formation word, it asks for that formation or one of the next three.
pub(crate) const RANDOM_VARIANT: u16 = 0x8000;
const NO_MONSTER: u16 = 511;

/// The formations that a word may turn out to be.
pub(crate) fn variants(word: u16) -> Range<u16> {
    let first = word & !RANDOM_VARIANT;
    first..first + if word & RANDOM_VARIANT == 0 { 1 } else { 4 }
}

pub(crate) fn is_colosseum(id: u16) -> bool {
    matches!(id, 574 | 575)
}

pub(crate) struct GuestRecord {
    pub(crate) removes_party: bool,
    pub(crate) entries: Vec<GuestEntry>,
}

#[derive(Clone, Copy)]
pub(crate) struct GuestEntry {
    pub(crate) actor: u8,
    pub(crate) enemy: bool,
    pub(crate) hidden: bool,
}

impl Rom {
    /// Formation `id`. In the Colosseum's, the opponent's slots are left empty.
    ///
    /// # Errors
    /// If there is no such formation, or it holds a monster that the ROM does not have.
    pub fn formation(&self, id: u16) -> Result<Formation> {
        self.formation_against(id, None)
    }

    pub(crate) fn formation_against(&self, id: u16, opponent: Option<u8>) -> Result<Formation> {
        let records =
            self.record(Region::Formations, id).zip(self.record(Region::FormationFlags, id));
        let (record, flags) = records.ok_or_else(|| {
            Error::new(format!("there is no formation {id}"))
                .with_help(format!("use 0 to {}", FORMATIONS - 1))
        })?;
        let monster = |slot: u8| {
            let high = u16::from(record[14] >> slot & 1);
            let number = match is_colosseum(id) && high == 0 {
                true => opponent?.into(),
                false => high << 8 | u16::from(record[2 + usize::from(slot)]),
            };
            let hidden = record[1] >> slot & 1 == 0;
            (number != NO_MONSTER).then(|| Ok(Monster { slot, hidden, ..self.monster(number)? }))
        };
        let allowed = |kind: &BattleType| flags[0] >> (4 + *kind as u8) & 1 == 0;
        Ok(Formation {
            id: Some(id),
            types: BattleType::ALL.into_iter().filter(allowed).collect(),
            hide_start_messages: flags[3] & 4 != 0,
            monsters: (0..MONSTER_SLOTS as u8).filter_map(monster).collect::<Result<_>>()?,
            ..Formation::default()
        })
    }

    fn monster(&self, number: u16) -> Result<Monster> {
        let record = self.record(Region::Monsters, number).ok_or_else(|| {
            Error::new(format!("the formation holds monster {number}, past the table's end"))
                .with_help("list its monsters by hand")
        })?;
        let statuses =
            |at: usize| Statuses::from_bytes([record[at], record[at + 1], record[at + 2]]);
        Ok(Monster {
            id: Some(number),
            name: self.monster_name(number),
            first_strike: record[19] & 2 != 0,
            immune: statuses(20).to_list(),
            status: statuses(27).to_list(),
            ..Monster::new(0, record[0])
        })
    }

    /// Whether a battle against it adds it to the Veldt list (`C2/49E0`).
    pub(crate) fn joins_veldt(&self, id: u16) -> bool {
        let flags = self.record(Region::FormationFlags, id);
        let is_allowed = id < 512 && flags.is_some_and(|flags| flags[3] & 2 == 0);
        is_allowed && self.monsters_of(id).any(|number| number < 256)
    }

    /// The experience of all its monsters, before it is shared (`C2/5DB0`).
    pub(crate) fn experience(&self, id: u16) -> u32 {
        let records = self.monsters_of(id).filter_map(|id| self.record(Region::Monsters, id));
        records.map(|record| u32::from(word(record, 6))).sum()
    }

    /// The numbers of its monsters, hidden ones too.
    pub(crate) fn monsters_of(&self, id: u16) -> impl Iterator<Item = u16> {
        let monsters = self.formation(id).into_iter().flat_map(|formation| formation.monsters);
        monsters.filter_map(|monster| monster.id)
    }

    /// Whether a monster is hard to run from, and whether running from it is impossible.
    pub(crate) fn monster_run_flags(&self, number: u16) -> (bool, bool) {
        let flags = self.record(Region::Monsters, number).map_or(0, |record| record[19]);
        (flags & 1 != 0, flags & 8 != 0)
    }

    /// How a formation's monsters enter, and whether it ignores L and R.
    pub(crate) fn formation_run_flags(&self, id: u16) -> Option<(u8, bool)> {
        self.record(Region::FormationFlags, id).map(|flags| (flags[0] & 15, flags[3] & 1 != 0))
    }

    pub(super) fn monster_name(&self, number: u16) -> Option<String> {
        text::name(self.record(Region::MonsterNames, number)?)
    }

    pub(crate) fn needs_opponent(&self, id: u16) -> bool {
        let record = self.record(Region::Formations, id);
        is_colosseum(id) && record.is_some_and(|record| record[14] & 0x3F != 0x3F)
    }

    /// The word that the game fights in place of `asked`, given the swaps in force (`$1DCF`).
    pub(crate) fn swapped(&self, asked: u16, swaps: u8) -> u16 {
        let active = (0..8u8).rev().filter(|swap| swaps >> swap & 1 == 1);
        let records = active.filter_map(|swap| self.record(Region::Swaps, swap));
        records.fold(asked, |now, swap| if now == word(swap, 0) { word(swap, 1) } else { now })
    }

    /// The game looks only at the low byte of the last monster slot.
    pub(crate) fn has_room_for_gau(&self, id: u16) -> bool {
        self.record(Region::Formations, id).is_some_and(|record| record[7] == 0xFF)
    }

    pub(crate) fn guest_record_number(&self, id: u16) -> Option<u8> {
        let flags = self.record(Region::FormationFlags, id)?;
        (flags[1] & 0x80 != 0).then_some(flags[2])
    }

    pub(crate) fn guest_record(&self, number: u8) -> Result<GuestRecord> {
        let record = self.record(Region::Guests, number).ok_or_else(|| {
            Error::new(format!(
                "the formation asks for guest record {number}, past the table's end"
            ))
            .with_help("list the party and monsters by hand")
        })?;
        let entry = |byte: u8| GuestEntry {
            actor: byte & 0x3F,
            enemy: byte & 0x40 != 0,
            hidden: byte & 0x80 != 0,
        };
        let used = [4, 9, 14, 19].map(|at| record[at]).into_iter().filter(|&byte| byte != 0xFF);
        Ok(GuestRecord { removes_party: record[0] & 0x80 != 0, entries: used.map(entry).collect() })
    }
}
