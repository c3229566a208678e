//! The parts of work RAM that are read, and what they mean.

use std::ops::Range;

use crate::files::game::doubt;
use crate::files::save::Save;
use crate::rules::Pick;
use crate::rules::battle::{BattleType, Frame};
use crate::rules::field::{Counters, Leg, LegKind};
use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::Seen;
use super::address::{
    BATTLE_FLAGS, BATTLE_TYPE, EVENT_FLAGS, FIELD_MAP, FIELD_RELICS as CHARMS, FORMATION, FRAME,
    GAU_MAY_APPEAR, MONSTERS, TERRAIN, VERTICAL_BLANK_BANK, VIGOR, ZONE,
};

/// All of work RAM that a reading needs. The frame counter ages fastest, so it comes last.
pub const SPANS: [Range<usize>; 3] = [CHARMS..BATTLE_TYPE + 1, VIGOR..END, FIELD_MAP..FRAME + 1];
/// The map and the encounter counters. While they hold still, the spans belong together.
pub const WITNESS: Range<usize> = ZONE..0x1FA6;

const END: usize = VIGOR + 12;

/// Which part of the game is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scene {
    /// A town or dungeon.
    Field,
    /// The world map, on foot or in a vehicle.
    World,
    /// A battle.
    Battle,
    /// The menu.
    Menu,
    /// Anything else.
    Cutscene,
}

impl Scene {
    /// Its name in replies.
    pub fn name(self) -> &'static str {
        ["field", "world", "battle", "menu", "cutscene"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reading {
    ram: Vec<u8>,
    pub(super) save: Save,
}

impl Reading {
    pub(super) fn new(work_ram: &[u8]) -> Result<Self> {
        let parts = work_ram.get(..END).zip(Save::from_work_ram(work_ram));
        parts.map(|(ram, save)| Self { ram: ram.to_vec(), save }).ok_or_else(|| {
            Error::new(format!("this work RAM has only {} bytes", work_ram.len()))
                .with_help(format!("give at least the first {END}, from $7E0000"))
        })
    }

    fn word(&self, address: usize) -> u16 {
        u16::from_le_bytes([self.ram[address], self.ram[address + 1]])
    }

    fn bit(&self, address: usize, bit: u8) -> bool {
        self.ram[address] >> bit & 1 == 1
    }

    pub(super) fn frame_byte(&self) -> u8 {
        self.ram[FRAME]
    }

    pub(super) fn frame(&self) -> Option<Frame> {
        Frame::new(self.frame_byte().into()).ok()
    }

    pub(super) fn counters(&self) -> Counters {
        Counters::of(&self.save)
    }

    pub(super) fn steps(&self) -> u32 {
        self.save.steps()
    }

    pub(super) fn scene(&self) -> Scene {
        match self.ram[VERTICAL_BLANK_BANK] {
            0xC0 => Scene::Field,
            0xC1 => Scene::Battle,
            0xC3 => Scene::Menu,
            0xEE => Scene::World,
            _ => Scene::Cutscene,
        }
    }

    /// `$82` means something else outside the field's own code.
    pub(super) fn map(&self) -> u16 {
        if self.scene() == Scene::Field { self.word(FIELD_MAP) & 0x1FF } else { self.save.map() }
    }

    pub(super) fn is_outdoors(&self) -> bool {
        self.scene() != Scene::Field && self.map() < 2
    }

    /// Why this cannot be FF6 in play, if it cannot.
    pub(super) fn doubt(&self) -> Option<&'static str> {
        doubt(&self.ram, &self.save)
    }

    /// So many steps where the party stands, or why steps cannot start a battle now.
    pub(super) fn leg(&self, steps: u32) -> Result<Leg, &'static str> {
        let mut leg = Leg::new(if self.is_outdoors() { LegKind::World } else { LegKind::Field });
        if self.is_outdoors() {
            leg.world = Some(Pick::Number(self.map()));
            (leg.x, leg.y) = (Some(self.ram[ZONE]), Some(self.ram[ZONE + 1]));
            leg.terrain = Some(Pick::Number((self.ram[TERRAIN] & 7).into()));
        } else if self.scene() == Scene::World {
            return Err("the party is on a ride");
        } else if self.bit(EVENT_FLAGS, 5) {
            return Err("an event has turned them off");
        } else {
            leg.map = Some(self.map());
        }
        (leg.charm_bangle, leg.moogle_charm) = (self.bit(CHARMS, 0), self.bit(CHARMS, 1));
        leg.steps = Some(steps);
        Ok(leg)
    }

    /// A step rolls for the tile that it ends on, which only a later reading shows.
    pub(super) fn with_terrain_of(&self, later: &Self) -> Self {
        let mut reading = self.clone();
        reading.ram[TERRAIN] = later.ram[TERRAIN];
        reading
    }

    pub(super) fn gau_may_appear(&self) -> bool {
        self.bit(GAU_MAY_APPEAR, 0)
    }

    /// The values that last through a battle.
    pub(super) fn seen(&self) -> Seen {
        let monster = |slot: usize| Some(self.word(MONSTERS + 2 * slot)).filter(|&id| id != 0xFFFF);
        Seen {
            formation: self.word(FORMATION) & 0x7FFF,
            monsters: std::array::from_fn(monster),
            battle_type: BattleType::ALL.get(usize::from(self.ram[BATTLE_TYPE])).copied(),
            preemptive: self.bit(BATTLE_FLAGS, 6),
            vigor: std::array::from_fn(|slot| monster(slot).map(|_| self.ram[VIGOR + 2 * slot])),
        }
    }
}
