//! The characters of a save, as far as an action needs them.

use super::rom::text;
use super::save::{ACTOR_NAMES, Save};
use crate::rules::action::{Status, Statuses};

const RECORDS: usize = 0x1600;
const RECORD_BYTES: usize = 37;
const PLACES_IN_PARTY: usize = 0x1850;
const ACTIVE_PARTY: usize = 0x1A6D;
const ROSTER_LOW: usize = 0x1EDE;
pub(crate) const SHADOW: u8 = 3;
/// The number of an empty hand or slot, and of an unused record's actor.
pub(crate) const NOTHING: u8 = 255;

/// A character before equipment is counted.
#[derive(Clone, Debug)]
pub(crate) struct Character {
    pub(crate) actor: u8,
    pub(crate) name: Option<String>,
    pub(crate) level: u8,
    pub(crate) hp: u16,
    /// Those that last from one battle to the next.
    pub(crate) status: Statuses,
    /// Vigor, speed, stamina and magic; unknown without a save.
    pub(crate) base: Option<[u8; 4]>,
    /// The two hands, then the rest.
    pub(crate) items: [u8; 6],
    /// In the active party.
    pub(crate) slot: Option<u8>,
    pub(crate) back_row: bool,
}

impl Character {
    pub(crate) fn all(save: &Save) -> Vec<Self> {
        (0..16).map(|number| Self::read(save, number)).filter(|one| one.actor != NOTHING).collect()
    }

    fn read(save: &Save, number: usize) -> Self {
        let record: [u8; RECORD_BYTES] =
            std::array::from_fn(|at| save.byte(RECORDS + RECORD_BYTES * number + at));
        let place = save.byte(PLACES_IN_PARTY + number);
        let is_in_party = place & 7 != 0 && place & 7 == save.byte(ACTIVE_PARTY);
        Self {
            actor: record[0],
            name: text::name(&record[2..8]),
            level: record[8],
            hp: u16::from_le_bytes([record[9], record[10]]),
            // Of the last status byte, only Interceptor and Float last.
            status: Statuses::from_bytes([record[20], 0, 0, record[21] & 0xC0]),
            base: Some([record[26], record[27], record[28], record[29]]),
            items: std::array::from_fn(|position| record[31 + position]),
            slot: is_in_party.then_some(place >> 3 & 3),
            back_row: place & 0x20 != 0,
        }
    }

    /// Someone of whom no save tells. Shadow has his dog, as he does on joining.
    pub(crate) fn unsaved(actor: u8) -> Self {
        Self {
            actor,
            name: ACTOR_NAMES.get(usize::from(actor)).map(|&name| name.to_owned()),
            level: 0,
            hp: 0,
            status: if actor == SHADOW { Status::Interceptor.into() } else { Statuses::default() },
            base: None,
            items: [NOTHING; 6],
            slot: None,
            back_row: false,
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.base.is_some()
    }
}

/// Whether Shadow is on the roster, without which he never leaves after a battle.
pub(crate) fn shadow_is_available(save: &Save) -> bool {
    save.byte(ROSTER_LOW) & 8 != 0
}
