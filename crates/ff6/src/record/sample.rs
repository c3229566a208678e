//! The few values of work RAM that tell what the player is doing.

use std::ops::Range;

use crate::files::save::Save;
use crate::live::address::{
    BATTLE_TYPE, FIELD_MAP, FIELD_RELICS, FORMATION, FRAME, MAP, NO_SPRINTING, TERRAIN, ZONE,
};
use crate::live::{Screen, WORLD_MAPS};
use crate::rules::battle::{BattleType, Frame};
use crate::rules::field::Counters;

/// All of work RAM that a recorder needs. The frame counter ages fastest, so it comes last.
pub const SPANS: [Range<usize>; 3] =
    [FIELD_RELICS..BATTLE_TYPE + 1, BATTLE_END..RAM_BYTES, FIELD_MAP..FRAME + 1];
const RAM_BYTES: usize = BATTLE_END + 1;

/// The party's place on the world map, in 256ths of a tile.
const WORLD_X: usize = 0x00DF;
const WORLD_Y: usize = 0x00E1;
/// How often the game has been saved, a word.
const SAVES: usize = 0x1DC7;
/// Bit 4 is set once the party has run away.
const BATTLE_END: usize = 0x3EBC;
const ZONE_TILES: u8 = 32;

/// The corner of a zone of the world map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Zone {
    pub(super) x: u8,
    pub(super) y: u8,
}

impl Zone {
    fn of(x: u8, y: u8) -> Self {
        Self { x: x - x % ZONE_TILES, y: y - y % ZONE_TILES }
    }
}

/// Where on the world map a step rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outdoors {
    pub(super) terrain: u8,
    /// The zone that gives the rate and the pack.
    pub(super) latched: Zone,
    /// The zone that the party stands in.
    pub(super) standing: Zone,
}

/// All that decides what a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Footing {
    pub(super) map: u16,
    pub(super) outdoors: Option<Outdoors>,
    pub(super) charm_bangle: bool,
    pub(super) moogle_charm: bool,
    pub(super) is_sprinting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sample {
    pub(super) screen: Screen,
    pub(super) frame: Option<Frame>,
    pub(super) counters: Counters,
    pub(super) footing: Footing,
    /// Counts the steps that do not roll too.
    pub(super) steps_begun: u32,
    pub(super) saves: u16,
    /// With bit 15 for a random variant, until the battle has chosen one.
    pub(super) formation: u16,
    pub(super) battle_type: Option<BattleType>,
    pub(super) has_fled: bool,
}

impl Sample {
    /// `None` if `ram` ends before the [`SPANS`] do.
    pub(super) fn of(ram: &[u8]) -> Option<Self> {
        let save = Save::from_work_ram(ram.get(..RAM_BYTES)?)?;
        let word = |address: usize| u16::from_le_bytes([ram[address], ram[address + 1]]);
        let bit = |address: usize, bit: u8| ram[address] >> bit & 1 == 1;
        let map = word(MAP) & 0x1FF;
        let screen = Screen::of(ram);

        let latched = Zone::of(ram[ZONE], ram[ZONE + 1]);
        // The party may already be a little way into its next step.
        let nearest_tile = |address| (word(address).wrapping_add(0x80) >> 8) as u8;
        let standing = match screen {
            Screen::World => Zone::of(nearest_tile(WORLD_X), nearest_tile(WORLD_Y)),
            _ => latched,
        };
        let outdoors = Outdoors { terrain: ram[TERRAIN] & 7, latched, standing };
        let footing = Footing {
            map,
            outdoors: (map < WORLD_MAPS).then_some(outdoors),
            charm_bangle: bit(FIELD_RELICS, 0),
            moogle_charm: bit(FIELD_RELICS, 1),
            is_sprinting: map >= WORLD_MAPS && bit(FIELD_RELICS, 5) && !bit(NO_SPRINTING, 1),
        };
        Some(Self {
            screen,
            frame: Frame::new(ram[FRAME].into()).ok(),
            counters: Counters::of(&save),
            footing,
            steps_begun: save.steps(),
            saves: word(SAVES),
            formation: word(FORMATION),
            battle_type: BattleType::ALL.get(usize::from(ram[BATTLE_TYPE])).copied(),
            has_fled: bit(BATTLE_END, 4),
        })
    }

    /// The seed, if all five counters are as a load leaves them.
    pub(super) fn fresh_seed(&self) -> Option<u8> {
        let seed = self.counters.veldt_index;
        (self.counters == Counters::seeded(seed, self.counters.danger)).then_some(seed)
    }
}
