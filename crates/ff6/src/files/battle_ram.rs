//! The fighters of a battle under way, read from work RAM.

use super::characters::Character;
use super::rom::Rom;
use crate::rules::action::{
    Elements, Fighter, Hand, Loot, Move, Profile, Status, Statuses, WeaponEffect,
};
use crate::rules::battle::{MONSTER_SLOTS, PARTY_SLOTS};

/// The battle's variables end here.
const END: usize = 0x4000;
const SLOT_INDEX: usize = 0x0072;
const INDEX: usize = 0x00BE;
const FORMATION: usize = 0x11E0;
const BACKGROUND: usize = 0x11E2;
const GAU_MAY_APPEAR: usize = 0x11E4;
const VERTICAL_BLANK_BANK: usize = 0x1503;
const MONSTERS: usize = 0x2001;
const BATTLE_TYPE: usize = 0x201F;
const FACING: usize = 0x2F50;
const TICKS: usize = 0x3A3E;
const STORY_FLAGS: usize = 0x3EBD;
const DESPERATION_USED: usize = 0x3F2F;

// Each of these begins a table with two bytes for every entity.
const SPECIAL: usize = 0x322D;
const COUNTER_SCRIPT_HIGH: usize = 0x3269;
const STEAL: usize = 0x3308;
const CAN_GAIN: [usize; 2] = [0x331C, 0x3330];
const PRESENCE: usize = 0x3AA0;
const STANCE: usize = 0x3AA1;
const LEVEL: usize = 0x3B18;
const VIGOR: usize = 0x3B2C;
const STAMINA: usize = 0x3B40;
const MAGIC: usize = 0x3B41;
const HIT_FACTOR: usize = 0x3B55;
const POWER: usize = 0x3B68;
const HIT_RATE: usize = 0x3B7C;
const ELEMENTS: usize = 0x3B90;
const GRIP: usize = 0x3BA4;
const DEFENSE: usize = 0x3BB8;
const MAGIC_DEFENSE: usize = 0x3BB9;
const ABSORBS: usize = 0x3BCC;
const IGNORES: usize = 0x3BCD;
const WEAK: usize = 0x3BE0;
const HALVES: usize = 0x3BE1;
const HP: usize = 0x3BF4;
const MAX_HP: usize = 0x3C1C;
const DAMAGE_RELICS: usize = 0x3C44;
const SKILL_RELICS: usize = 0x3C45;
const WEAPON_RELICS: usize = 0x3C58;
const MONSTER_FLAGS: usize = 0x3C80;
const METAMORPH: usize = 0x3C94;
const NATURE: usize = 0x3C95;
const EFFECT: usize = 0x3CBC;
const BLOCKS: usize = 0x3CE4;
const MAGIC_BLOCKS: usize = 0x3CE5;
const WEAPON_SPELL: usize = 0x3D34;
const STATUS: [usize; 2] = [0x3EE4, 0x3EF8];

const FRONT: u8 = 0;
const PINCER: u8 = 2;
const SIDE: u8 = 3;

/// Work RAM from address 0, while a battle is on.
#[derive(Clone, Copy)]
pub(crate) struct BattleRam<'a>(&'a [u8]);

impl<'a> BattleRam<'a> {
    /// `None` outside a battle, or if `work_ram` stops short of the battle's variables.
    pub(crate) fn new(work_ram: &'a [u8]) -> Option<Self> {
        (work_ram.len() >= END && work_ram[VERTICAL_BLANK_BANK] == 0xC1).then_some(Self(work_ram))
    }

    fn word(self, address: usize) -> u16 {
        u16::from_le_bytes([self.0[address], self.0[address + 1]])
    }

    fn byte_of(self, entity: usize, table: usize) -> u8 {
        self.0[table + 2 * entity]
    }

    fn bit_of(self, entity: usize, table: usize, bit: u8) -> bool {
        self.byte_of(entity, table) >> bit & 1 == 1
    }

    fn status_bits(self, entity: usize, [low, high]: [usize; 2]) -> u32 {
        u32::from(self.word(high + 2 * entity)) << 16 | u32::from(self.word(low + 2 * entity))
    }

    pub(crate) fn index(self) -> u8 {
        self.0[INDEX]
    }

    pub(crate) fn slot_index(self) -> u8 {
        self.0[SLOT_INDEX]
    }

    pub(crate) fn formation(self) -> u16 {
        self.word(FORMATION) & 0x7FFF
    }

    pub(crate) fn background(self) -> u8 {
        self.0[BACKGROUND]
    }

    pub(crate) fn ticks(self) -> u16 {
        self.word(TICKS)
    }

    pub(crate) fn gau_is_waiting(self) -> bool {
        self.0[GAU_MAY_APPEAR] & 1 == 1 && self.0[BATTLE_TYPE] == FRONT
    }

    pub(crate) fn lets_shadow_leave(self) -> bool {
        self.0[BATTLE_TYPE] == FRONT && self.0[STORY_FLAGS] & 8 == 0
    }

    pub(crate) fn is_present(self, entity: usize) -> bool {
        self.bit_of(entity, PRESENCE, 0)
    }

    pub(crate) fn status(self, entity: usize) -> Statuses {
        Statuses(self.status_bits(entity, STATUS))
    }

    pub(crate) fn has_counter_script(self, entity: usize) -> bool {
        self.byte_of(entity, COUNTER_SCRIPT_HIGH) < 128
    }

    /// Whether the attacker's side surrounds the other, and the two face the same way.
    pub(crate) fn is_from_behind(self, attacker: usize, target: usize) -> bool {
        let is_character = |entity: usize| entity < PARTY_SLOTS;
        let facing = |entity: usize| {
            self.word(FACING) >> (if is_character(entity) { entity } else { entity + 4 }) & 1
        };
        let surrounding = if is_character(attacker) { SIDE } else { PINCER };
        self.0[BATTLE_TYPE] == surrounding && facing(attacker) == facing(target)
    }

    /// What characters and monsters keep alike.
    fn fighter(self, entity: usize) -> Fighter {
        let byte = |table| self.byte_of(entity, table);
        let mut immune = Statuses(!self.status_bits(entity, CAN_GAIN)).without(Status::Dead.into());
        if self.bit_of(entity, STANCE, 2) {
            immune = immune.with(Status::Dead.into());
        }
        Fighter {
            level: byte(LEVEL),
            hp: self.word(HP + 2 * entity),
            max_hp: self.word(MAX_HP + 2 * entity),
            stamina: byte(STAMINA),
            defense: byte(DEFENSE),
            magic_defense: byte(MAGIC_DEFENSE),
            // RAM holds 256 less twice the magic block, kept within 1 to 255.
            mblock: match byte(HIT_FACTOR) {
                0 | 1 => 128,
                factor => factor.wrapping_neg() / 2,
            },
            status: self.status(entity),
            immune,
            absorbs: Elements(byte(ABSORBS)),
            ignores: Elements(byte(IGNORES)),
            halves: Elements(byte(HALVES)),
            weak: Elements(byte(WEAK)),
            back_row: self.bit_of(entity, STANCE, 5),
            defending: self.bit_of(entity, STANCE, 1),
            ..Fighter::default()
        }
    }

    /// Those in the monsters' slots, the fallen and the hidden too.
    pub(crate) fn monsters(self, rom: &Rom) -> Vec<Profile> {
        let monster = |slot: usize| {
            let recorded = rom.monster_profile(self.word(MONSTERS + 2 * slot)).ok()?;
            Some(self.monster(rom, PARTY_SLOTS + slot, recorded))
        };
        (0..MONSTER_SLOTS).filter_map(monster).collect()
    }

    fn monster(self, rom: &Rom, entity: usize, recorded: Profile) -> Profile {
        let byte = |table| self.byte_of(entity, table);
        let fighter = Fighter {
            monster: true,
            name: recorded.fighter.name.clone(),
            sketches: recorded.fighter.sketches,
            vigor: byte(VIGOR),
            // RAM holds half as much again, rounded down.
            magic: (2 * u16::from(byte(MAGIC))).div_ceil(3) as u8,
            power: byte(POWER),
            hit_rate: byte(HIT_RATE),
            steal: Loot {
                rare: rom.held_item(byte(STEAL)),
                common: rom.held_item(byte(STEAL + 1)),
            },
            morph_level: byte(METAMORPH) >> 5,
            morph_items: rom.morph_items(byte(METAMORPH)),
            human: self.bit_of(entity, NATURE, 4),
            no_sketch: self.bit_of(entity, MONSTER_FLAGS, 5),
            no_control: self.bit_of(entity, MONSTER_FLAGS, 7),
            ..self.fighter(entity)
        };
        Profile {
            fighter,
            entity: Some(entity),
            special: Some(byte(SPECIAL)),
            is_undead: self.bit_of(entity, NATURE, 7),
            ..recorded
        }
    }

    pub(crate) fn character(self, slot: usize, character: &Character) -> Profile {
        let byte = |table| self.byte_of(slot, table);
        let bit = |table, bit| self.bit_of(slot, table, bit);
        let hands = [0, 1].into_iter().filter_map(|hand| self.hand(slot, hand));
        let fighter = Fighter {
            name: character.name.clone(),
            // RAM holds twice the vigor, at most 255.
            vigor: byte(VIGOR).div_ceil(2),
            magic: byte(MAGIC),
            hands: hands.collect(),
            blocks: (byte(BLOCKS) & 15).count_ones() as u8,
            magic_blocks: (byte(MAGIC_BLOCKS) & 15).count_ones() as u8,
            earrings: if bit(DAMAGE_RELICS, 1) { 2 } else { bit(SKILL_RELICS, 1).into() },
            atlas_armlet: bit(DAMAGE_RELICS, 0),
            sneak_ring: bit(SKILL_RELICS, 0),
            beret: bit(SKILL_RELICS, 2),
            coronet: bit(SKILL_RELICS, 3),
            sniper_sight: bit(SKILL_RELICS, 4),
            black_belt: bit(WEAPON_RELICS, 1),
            lone_genji_glove: bit(WEAPON_RELICS, 4),
            desperation: Move::desperation_of(character.actor),
            desperation_used: self.0[DESPERATION_USED] >> slot & 1 == 1,
            ..self.fighter(slot)
        };
        Profile {
            fighter,
            actor: Some(character.actor),
            entity: Some(slot),
            is_undead: bit(NATURE, 7),
            has_offering: bit(WEAPON_RELICS, 0),
            has_true_knight: bit(WEAPON_RELICS, 6),
            ..Profile::default()
        }
    }

    /// A hand that does not strike has no power.
    fn hand(self, slot: usize, hand: usize) -> Option<Hand> {
        let byte = |table: usize| self.byte_of(slot, table + hand);
        (byte(POWER) > 0).then(|| Hand {
            name: None,
            power: byte(POWER),
            hit_rate: byte(HIT_RATE),
            elements: Elements(byte(ELEMENTS)),
            any_row: byte(GRIP) & 0x20 != 0,
            two_handed: byte(GRIP) & 0x40 != 0,
            spell: Hand::spell_of(byte(WEAPON_SPELL)),
            effect: WeaponEffect::from_byte(byte(EFFECT)),
        })
    }
}
