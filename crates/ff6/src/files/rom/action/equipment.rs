//! A character's stats and weapons, from the actor's record and six items.

use luckwright_core::{Error, Locate, Result};

use super::super::{Region, Rom};
use super::flag;
use crate::files::characters::{Character, NOTHING};
use crate::rules::action::{Elements, Fighter, Hand, Move, Named, Profile, Statuses, WeaponEffect};

const WEAPON: u8 = 1;
const SHIELD: u8 = 3;

/// The records of a character's six items.
struct Equipment<'a>([&'a [u8]; 6]);

impl<'a> Equipment<'a> {
    /// Weapons keep other things in the bytes that armour uses.
    fn armour(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.0.into_iter().filter(|item| item[0] & 7 != WEAPON)
    }

    fn bits(&self, at: usize) -> u8 {
        self.0.iter().fold(0, |bits, item| bits | item[at])
    }

    fn armour_bits(&self, at: usize) -> u8 {
        self.armour().fold(0, |bits, item| bits | item[at])
    }

    fn has(&self, at: usize, bit: u8) -> bool {
        self.bits(at) >> bit & 1 == 1
    }

    /// `base` and each item's change, which is a sign and a size in one nibble.
    fn stat(&self, base: u8, at: usize, shift: u8) -> u8 {
        let change = |item: &&[u8]| match i32::from(item[at] >> shift & 15) {
            up @ ..8 => up,
            down => 8 - down,
        };
        clamped(i32::from(base) + self.0.iter().map(change).sum::<i32>())
    }

    fn magic_block(&self, base: u8) -> u8 {
        let change = |item: &&[u8]| match i32::from(item[26] >> 4) {
            up @ ..=5 => 10 * up,
            down => -10 * (down - 5),
        };
        clamped(i32::from(base) + self.0.iter().map(change).sum::<i32>())
    }

    /// How many different pictures there are among the items that parry with this bit.
    fn parries(&self, bit: u8) -> u8 {
        let parrying = self.0.iter().filter(|item| flag(item, 27, bit));
        parrying.fold(0_u8, |pictures, item| pictures | 1 << (item[27] & 3)).count_ones() as u8
    }
}

fn clamped(value: i32) -> u8 {
    value.clamp(0, 255) as u8
}

/// An item's power or defense. One that is made for imps gives others 1.
fn strength(item: &[u8]) -> u8 {
    if flag(item, 2, 6) { 1 } else { item[20] }
}

impl Rom {
    fn item_record(&self, number: u8) -> &[u8] {
        self.record(Region::Items, number).expect("every extract has all 256 items")
    }

    fn item_type(&self, number: u8) -> Option<u8> {
        (number != NOTHING).then(|| self.item_record(number)[0] & 7)
    }

    /// How much a check can add to an actor's counter for running away, 2 to 5.
    pub fn run_value(&self, actor: u8) -> Option<u8> {
        let record = self.record(Region::Actors, actor).filter(|_| self.has_action_tables())?;
        Some(5 - record[21] % 4)
    }

    /// A character as a battle begins. A save does not give `max_hp`, which is left at 0.
    pub(crate) fn character_profile(&self, character: &Character) -> Result<Profile> {
        let actor = self.record(Region::Actors, character.actor).ok_or_else(|| {
            Error::new(format!("there is no actor {}", character.actor)).with_help("use 0 to 63")
        })?;
        let worn = Equipment(character.items.map(|number| self.item_record(number)));
        let [vigor, _, stamina, magic] = character.base.unwrap_or_default();
        let vigor = worn.stat(vigor, 16, 0);
        let hands = self.hands(character.items, actor[10], worn.has(12, 3));
        let mut fighter = Fighter {
            name: character.name.clone(),
            level: character.level,
            hp: character.hp,
            vigor: if worn.has(11, 7) { vigor.saturating_add(vigor / 2) } else { vigor },
            stamina: worn.stat(stamina, 17, 0),
            magic: worn.stat(magic, 17, 4),
            defense: worn.armour().map(strength).fold(actor[11], u8::saturating_add),
            magic_defense: worn.armour().map(|item| item[21]).fold(actor[12], u8::saturating_add),
            mblock: worn.magic_block(actor[14]),
            absorbs: Elements(worn.armour_bits(22)),
            ignores: Elements(worn.armour_bits(23)),
            weak: Elements(worn.armour_bits(24)),
            halves: Elements(worn.armour_bits(15)),
            blocks: worn.parries(2),
            magic_blocks: worn.parries(3),
            earrings: worn.0.iter().filter(|item| flag(item, 9, 1)).count().min(2) as u8,
            atlas_armlet: worn.has(9, 0),
            sneak_ring: worn.has(11, 0),
            beret: worn.has(11, 2),
            coronet: worn.has(11, 3),
            sniper_sight: worn.has(11, 4),
            black_belt: worn.has(12, 1),
            lone_genji_glove: worn.has(12, 4) && hands.len() < 2,
            back_row: character.back_row,
            desperation: Move::desperation_of(character.actor),
            hands,
            ..Fighter::default()
        };
        // The third byte's first bit is Float here, as it is for a monster.
        let third = worn.bits(8);
        let starting = Statuses::from_bytes([0, worn.armour_bits(25), third & !1, third << 7]);
        fighter.status = character.status;
        fighter.start_with(starting, Statuses::from_bytes([worn.bits(6), worn.bits(7), 0, 0]));
        Ok(Profile {
            fighter,
            actor: Some(character.actor),
            is_undead: worn.has(13, 7),
            has_offering: worn.has(12, 0),
            has_true_knight: worn.has(12, 6),
            ..Profile::default()
        })
    }

    /// With no weapon, one empty hand strikes.
    fn hands(&self, items: [u8; 6], own_power: u8, has_gauntlet: bool) -> Vec<Hand> {
        let hand = |number: u8, other: u8| {
            let weapon = self.item_record(number);
            Hand {
                name: self.held_item(number).and_then(|item| item.only_name()),
                power: own_power.saturating_add(strength(weapon)),
                hit_rate: weapon[21],
                elements: Elements(weapon[15]),
                any_row: flag(weapon, 19, 5),
                two_handed: flag(weapon, 19, 6) && has_gauntlet && other == NOTHING,
                spell: Hand::spell_of(weapon[18]),
                effect: WeaponEffect::from_byte(weapon[27]),
            }
        };
        let pairs = [(items[0], items[1]), (items[1], items[0])].into_iter();
        let armed = pairs.filter(|&(own, _)| self.item_type(own) == Some(WEAPON));
        let hands: Vec<Hand> = armed.map(|(own, other)| hand(own, other)).collect();
        if hands.is_empty() { vec![hand(NOTHING, NOTHING)] } else { hands }
    }

    /// Items in any order, with weapons and shields put into the hands.
    pub(crate) fn arrange_equipment(&self, given: &[Named]) -> Result<[u8; 6]> {
        let mut items = [NOTHING; 6];
        for (position, item) in given.iter().enumerate() {
            let number = self.find_item(item).at(position)?.number.unwrap_or(NOTHING);
            let (places, problem) = match self.item_type(number) {
                None => continue,
                Some(WEAPON | SHIELD) => (&mut items[..2], "a character has only two hands"),
                Some(_) => (&mut items[2..], "a character wears only four things"),
            };
            let full = || Error::new(problem).with_help("leave this one out").at(position);
            *places.iter_mut().find(|place| **place == NOTHING).ok_or_else(full)? = number;
        }
        Ok(items)
    }

    /// Puts a weapon in place of the first one held, or else into an empty hand.
    pub(crate) fn swap_weapon(&self, items: &mut [u8; 6], weapon: &Named) -> Result<()> {
        let weapon = self.find_item(weapon)?;
        let number = weapon.number.unwrap_or(NOTHING);
        if self.item_type(number) != Some(WEAPON) {
            let error = Error::new(format!("{} is no weapon", weapon.label("item")));
            return Err(error.with_help("give other equipment as `items`"));
        }
        let hand_with = |held| items[..2].iter().position(|&item| self.item_type(item) == held);
        items[hand_with(Some(WEAPON)).or(hand_with(None)).unwrap_or(0)] = number;
        Ok(())
    }
}
