//! The spell table, and the moves of Rages and Dances.

use luckwright_core::{Error, Result, number};

use super::super::{Region, Rom};
use super::flag;
use crate::rules::Pick;
use crate::rules::action::{Elements, Move, Named, Profile, Status, Statuses, left_out};

/// Only the first monsters have a Rage.
const RAGES: u16 = 256;

impl Rom {
    /// The move as it acts on `target`.
    pub(crate) fn spell(&self, number: u8, target: &Profile) -> Result<Move> {
        let record = self.record(Region::Spells, number);
        let record = record.ok_or_else(|| Error::new(format!("there is no spell {number}")))?;
        let named = self.move_named(number);
        let spell = Move {
            to_look_up: None,
            name: named.only_name(),
            id: Some(number),
            power: record[6],
            hit_rate: record[8],
            elements: Elements(record[1]),
            status: Statuses::from_bytes([record[10], record[11], record[12], record[13]]),
            physical: flag(record, 2, 0),
            death: flag(record, 2, 1),
            ignores_defense: flag(record, 2, 5),
            ignores_reflect: flag(record, 3, 1),
            heals: flag(record, 4, 0),
            stamina_check: flag(record, 4, 4),
            unblockable: flag(record, 4, 5),
            fraction: flag(record, 4, 7),
            status_only: flag(record, 7, 0),
            multi: record[0] & 0x2C != 0,
        };
        match obstacle(record, &spell, target) {
            Some(reason) => Err(left_out(&format!("{}, which {reason},", named.label("move")))),
            None => Ok(spell),
        }
    }

    pub(crate) fn targeting(&self, number: u8) -> u8 {
        self.record(Region::Spells, number).map_or(0, |record| record[0])
    }

    /// Whether it cannot be aimed at one of several.
    pub(crate) fn hits_a_group(&self, number: u8) -> bool {
        self.targeting(number) & 0x0C != 0
    }

    pub(crate) fn rage(&self, monster: &Pick) -> Result<[Named; 2]> {
        Ok(self.moves_at(Region::Rages, self.find_monster_below(monster, RAGES)?))
    }

    pub(crate) fn dance(&self, dance: u8) -> [Named; 4] {
        self.moves_at(Region::Dances, dance.into())
    }

    /// The dance that cannot stumble on this background.
    pub(crate) fn home_dance(&self, background: u8) -> Result<u8> {
        Ok(self.table(Region::HomeDances)[usize::from(number::within(background, 0..=63)?)])
    }

    pub(super) fn moves_at<const N: usize>(&self, region: Region, number: u16) -> [Named; N] {
        let record = self.record(region, number).unwrap_or(&[0; N]);
        std::array::from_fn(|position| self.move_named(record[position]))
    }
}

/// What takes a spell outside the rules, if anything does.
fn obstacle(record: &[u8], spell: &Move, target: &Profile) -> Option<&'static str> {
    let victim = &target.fighter;
    let turns_on_undead = spell.heals || spell.status.has(Status::Dead);
    let is_plain = match record[9] {
        255 | 35 => true,
        37 => !victim.status.has(Status::Float),
        53 => !target.is_undead,
        _ => false,
    };
    let reasons = [
        (flag(record, 2, 2), "revives"),
        (flag(record, 2, 4), "picks its own target"),
        (flag(record, 3, 6), "kills its caster"),
        (flag(record, 3, 7), "acts on MP"),
        (flag(record, 4, 1), "drains"),
        (flag(record, 4, 2), "cures statuses"),
        (flag(record, 4, 6), "goes by multiples of the level"),
        (flag(record, 2, 7) && !victim.monster, "spares characters"),
        (flag(record, 4, 3) && victim.status.meets(spell.status), "would lift the target's status"),
        (flag(record, 2, 3) && target.is_undead && turns_on_undead, "is reversed on the undead"),
        (target.is_runic && !spell.physical, "this target may absorb as Runic does"),
        (!is_plain, "has an effect of its own"),
    ];
    reasons.into_iter().find(|&(applies, _)| applies).map(|(_, reason)| reason)
}
