//! One reading of work RAM, and what it means.

use std::ops::Range;

use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::address::{
    BATTLE_FLAGS, BATTLE_INDEX, BATTLE_TYPE, EVENT_FLAGS, FIELD_MAP, FIELD_PASSES, FIELD_RELICS,
    FORMATION, FRAME, GAU_MAY_APPEAR, GAUGES, MONSTERS, NO_SPRINTING, TERRAIN, TICKS,
    VERTICAL_BLANK_BANK, VIGOR, ZONE,
};
use super::screen::{BATTLE_BANK, FIELD_BANK, MENU_BANK, Screen, WORLD_BANK, WORLD_MAPS};
use crate::files::game::doubt;
use crate::files::rom::{RANDOM_VARIANT, zone_at};
use crate::files::save::Save;
use crate::rules::Pick;
use crate::rules::battle::approach::PAD_PERIOD;
use crate::rules::battle::{BattlePlace, BattleType, ENTITIES, Frame, MONSTER_SLOTS};
use crate::rules::field::{Counters, Leg, LegKind};

/// All of work RAM that a reading needs. The frame counter ages fastest, so it comes last.
pub const SPANS: [Range<usize>; 4] = [
    FIELD_RELICS..BATTLE_TYPE + 1,
    GAUGES..GAUGES + 2 * ENTITIES,
    TICKS..END,
    FIELD_PASSES..FRAME + 1,
];
/// The map and the encounter counters. While they hold still, the spans belong together.
pub const WITNESS: Range<usize> = ZONE..0x1FA6;

/// The fighters' stats and statuses, which an action needs too.
pub(super) const BATTLE_SPAN: Range<usize> = 0x2F50..0x4000;

const END: usize = VIGOR + 2 * MONSTER_SLOTS;

/// Which part of the game's code is running. [`Screen`] says more.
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

/// What start-up left, as the game holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seen {
    /// The formation in use (`$11E0`).
    pub formation: u16,
    /// The monster in each slot (`$2001`).
    pub monsters: [Option<u16>; MONSTER_SLOTS],
    /// `$201F`; null if that holds no known type.
    pub battle_type: Option<BattleType>,
    /// `$00B0` bit 6.
    pub preemptive: bool,
    /// Each monster's vigor (`$3B34`).
    pub vigor: [Option<u8>; MONSTER_SLOTS],
    /// The frame that it started on, if the counter was seen standing there.
    #[serde(default)]
    pub frame: Option<Frame>,
    /// The top bytes of the ten gauges (`$3219`), if they were seen before the first tick.
    #[serde(default)]
    pub atb: Option<[u8; ENTITIES]>,
}

impl Seen {
    /// `front`, or `side, preemptive`.
    pub fn opening(&self) -> String {
        let battle_type = self.battle_type.map_or("no known type", BattleType::name);
        format!("{battle_type}{}", if self.preemptive { ", preemptive" } else { "" })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GameState {
    ram: Vec<u8>,
    pub(super) save: Save,
    pub(super) screen: Screen,
}

impl GameState {
    pub(super) fn new(work_ram: &[u8]) -> Result<Self> {
        let (ram, save) =
            work_ram.get(..END).zip(Save::from_work_ram(work_ram)).ok_or_else(|| {
                Error::new(format!("this work RAM has only {} bytes", work_ram.len()))
                    .with_help(format!("give at least the first {END}, from $7E0000"))
            })?;
        Ok(Self { ram: ram.to_vec(), save, screen: Screen::of(ram) })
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

    pub(super) fn field_passes(&self) -> u8 {
        self.ram[FIELD_PASSES]
    }

    pub(super) fn phase(&self) -> u8 {
        self.field_passes() % PAD_PERIOD
    }

    pub(super) fn counters(&self) -> Counters {
        Counters::of(&self.save)
    }

    pub(super) fn steps(&self) -> u32 {
        self.save.steps()
    }

    pub(super) fn scene(&self) -> Scene {
        match self.ram[VERTICAL_BLANK_BANK] {
            FIELD_BANK => Scene::Field,
            BATTLE_BANK => Scene::Battle,
            MENU_BANK => Scene::Menu,
            WORLD_BANK => Scene::World,
            _ => Scene::Cutscene,
        }
    }

    /// While one map gives way to another, this is the old one until the new is drawn.
    pub(super) fn map(&self) -> u16 {
        let is_on_field = self.scene() == Scene::Field && self.save.map() >= WORLD_MAPS;
        if is_on_field { self.word(FIELD_MAP) & 0x1FF } else { self.save.map() }
    }

    pub(super) fn is_outdoors(&self) -> bool {
        self.save.map() < WORLD_MAPS
    }

    pub(super) fn place(&self) -> BattlePlace {
        if self.is_outdoors() { BattlePlace::World } else { BattlePlace::Field }
    }

    /// Whether Sprint Shoes are at work. Diagonal stairs, which cancel them, cannot be seen.
    pub(super) fn is_sprinting(&self) -> bool {
        self.bit(FIELD_RELICS, 5) && !self.bit(NO_SPRINTING, 1) && !self.is_outdoors()
    }

    pub(super) fn step_frames(&self) -> u8 {
        self.place().step_frames(self.is_sprinting())
    }

    /// Why this cannot be FF6, if it cannot.
    pub(super) fn doubt(&self) -> Option<&'static str> {
        doubt(&self.ram, &self.save).filter(|_| self.screen == Screen::Unknown)
    }

    /// So many steps where the party stands, or why steps cannot start a battle now.
    pub(super) fn leg(&self, steps: u32) -> Result<Leg, &'static str> {
        let mut leg = Leg::new(if self.is_outdoors() { LegKind::World } else { LegKind::Field });
        if self.is_outdoors() {
            leg.world = Some(Pick::Number(self.map()));
            leg.x = Some(self.ram[ZONE]);
            leg.y = Some(self.ram[ZONE + 1]);
            leg.terrain = Some(Pick::Number((self.ram[TERRAIN] & 7).into()));
        } else if self.scene() == Scene::World {
            return Err("the party is on a ride");
        } else if self.bit(EVENT_FLAGS, 5) {
            return Err("an event has turned them off");
        } else {
            leg.map = Some(self.map());
        }
        leg.charm_bangle = self.bit(FIELD_RELICS, 0);
        leg.moogle_charm = self.bit(FIELD_RELICS, 1);
        leg.steps = Some(steps);
        Ok(leg)
    }

    /// A step rolls for the tile that it ends on, which only a later reading shows.
    pub(super) fn with_terrain_of(&self, later: &Self) -> Self {
        let mut state = self.clone();
        state.ram[TERRAIN] = later.ram[TERRAIN];
        state
    }

    pub(super) fn gau_may_appear(&self) -> bool {
        self.bit(GAU_MAY_APPEAR, 0)
    }

    /// The last battle that was rolled. Until it starts, bit 15 may ask for a variant.
    pub(super) fn formation_word(&self) -> u16 {
        self.word(FORMATION)
    }

    pub(super) fn formation(&self) -> u16 {
        self.formation_word() & !RANDOM_VARIANT
    }

    /// The game's number for the world map's latched zone.
    pub(super) fn latched_zone(&self) -> Option<u16> {
        let world = self.save.map() as u8;
        self.is_outdoors().then(|| zone_at(world, self.ram[ZONE], self.ram[ZONE + 1]))
    }

    /// On the way back to the world map the bank stays the battle's for two seconds, while the
    /// direct page is cleared and graphics are laid over the battle's values.
    pub(super) fn is_leaving_battle(&self) -> bool {
        let is_cleared =
            [FIELD_PASSES, BATTLE_FLAGS, BATTLE_INDEX].map(|at| self.ram[at]) == [0; 3];
        let is_overwritten = usize::from(self.ram[BATTLE_TYPE]) >= BattleType::ALL.len();
        self.is_outdoors() && (is_cleared || is_overwritten)
    }

    pub(super) fn battle_index(&self) -> Option<u8> {
        (self.screen == Screen::Battle).then_some(self.ram[BATTLE_INDEX])
    }

    /// Whether the battle's clock has yet to move a gauge.
    pub(super) fn is_before_first_tick(&self) -> bool {
        self.word(TICKS) == 0
    }

    /// What start-up left, but for the frame, which one reading cannot tell.
    pub(super) fn seen(&self) -> Seen {
        let monster = |slot: usize| Some(self.word(MONSTERS + 2 * slot)).filter(|&id| id != 0xFFFF);
        let gauges: [u8; ENTITIES] =
            std::array::from_fn(|entity| self.ram[GAUGES + 2 * entity + 1]);
        // No start-up leaves all ten gauges at 0, so such memory has not been set up.
        let has_gauges = self.is_before_first_tick() && gauges != [0; ENTITIES];
        Seen {
            formation: self.formation(),
            monsters: std::array::from_fn(monster),
            battle_type: BattleType::ALL.get(usize::from(self.ram[BATTLE_TYPE])).copied(),
            preemptive: self.bit(BATTLE_FLAGS, 6),
            vigor: std::array::from_fn(|slot| monster(slot).map(|_| self.ram[VIGOR + 2 * slot])),
            frame: None,
            atb: has_gauges.then_some(gauges),
        }
    }
}
