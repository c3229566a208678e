//! A monster's stats, and what can be got from it.

use luckwright_core::{Error, Result};

use super::super::{MONSTERS, Region, Rom};
use super::flag;
use crate::rules::action::{Elements, Fighter, Loot, Named, Profile, Statuses};

impl Rom {
    /// A monster as it enters a battle, but for its vigor, which is drawn then.
    pub(crate) fn monster_profile(&self, id: u16) -> Result<Profile> {
        let record = self.record(Region::Monsters, id).ok_or_else(|| {
            Error::new(format!("there is no monster {id}"))
                .with_help(format!("use 0 to {}", MONSTERS - 1))
        })?;
        let hp = u16::from_le_bytes([record[8], record[9]]);
        // The third byte's first bit is Dance for anyone else, and Float here.
        let fourth_byte = (record[29] & 1) << 7 | record[30] & 4;
        let starting = Statuses::from_bytes([record[27], record[28], record[29] & !1, fourth_byte]);
        let immune = Statuses::from_bytes([record[20], record[21], record[22], 0]);
        let mut fighter = Fighter {
            monster: true,
            name: self.monster_name(id),
            level: record[16],
            hp,
            max_hp: hp,
            power: record[1],
            hit_rate: record[2],
            mblock: record[4],
            defense: record[5],
            magic_defense: record[6],
            magic: record[7],
            stamina: (16 + hp / 512).min(40) as u8,
            absorbs: Elements(record[23]),
            ignores: Elements(record[24]),
            weak: Elements(record[25]),
            steal: self.loot(id, 0),
            morph_level: record[17] >> 5,
            morph_items: self.morph_items(record[17]),
            sketches: Some(self.moves_at(Region::Sketches, id)),
            human: flag(record, 18, 4),
            no_sketch: flag(record, 19, 5),
            no_control: flag(record, 19, 7),
            ..Fighter::default()
        };
        fighter.start_with(starting, immune);
        Ok(Profile {
            fighter,
            id: Some(id),
            special: Some(record[31]),
            is_undead: flag(record, 18, 7),
            is_runic: flag(record, 30, 1),
            ..Profile::default()
        })
    }

    pub(crate) fn monster_speed(&self, id: u16) -> u8 {
        self.record(Region::Monsters, id).map_or(0, |record| record[0])
    }

    pub(crate) fn drops(&self, id: u16) -> Loot {
        self.loot(id, 2)
    }

    fn loot(&self, id: u16, at: usize) -> Loot {
        let item = |at: usize| self.held_item(self.record(Region::MonsterItems, id)?[at]);
        Loot { rare: item(at), common: item(at + 1) }
    }

    /// The items of the record that the low five bits of `byte` choose.
    pub(crate) fn morph_items(&self, byte: u8) -> Option<[Named; 4]> {
        let record = self.record(Region::MorphItems, byte & 0x1F)?;
        Some(std::array::from_fn(|position| self.item_named(record[position])))
    }
}
