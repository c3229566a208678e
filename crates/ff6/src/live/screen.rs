//! What the game is showing, told from one reading of work RAM.

use schemars::JsonSchema;
use serde::Serialize;

use super::address::{
    FIELD_MAP, FRAME, MAP, MENU_KIND, PLAY_TIME, VERTICAL_BLANK, VERTICAL_BLANK_BANK,
};
use crate::files::game::doubt;
use crate::files::save::Save;

pub(super) const FIELD_BANK: u8 = 0xC0;
pub(super) const BATTLE_BANK: u8 = 0xC1;
pub(super) const MENU_BANK: u8 = 0xC3;
pub(super) const WORLD_BANK: u8 = 0xEE;
/// The field's vertical-blank handler, `C0/0182`, which the game installs as it starts.
const FIELD_HANDLER: u16 = 0x0182;
const NAMING_MENU: u8 = 1;
const LOAD_MENU: u8 = 2;
/// The empty map that the game starts on.
const TITLE_MAP: u16 = 3;
/// Maps 0 and 1 are the two worlds.
pub(crate) const WORLD_MAPS: u16 = 2;

/// What the game is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    /// From power-on or a reset until the load screen.
    Title,
    /// The load screen.
    Load,
    /// The menu, with the save screen and shops.
    Menu,
    /// The naming of a character.
    Naming,
    /// One map is giving way to another.
    Loading,
    /// A town or dungeon.
    Field,
    /// The world map, on foot or in a vehicle.
    World,
    /// A battle.
    Battle,
    /// A scene with code of its own, such as the opening credits.
    Cutscene,
    /// The memory does not look like FF6's.
    Unknown,
}

impl Screen {
    /// From work RAM that starts at address 0. With under 8 KiB of it, the screen is unknown.
    pub fn of(work_ram: &[u8]) -> Self {
        let Some(save) = Save::from_work_ram(work_ram) else { return Self::Unknown };
        let word = |address: usize| u16::from_le_bytes([work_ram[address], work_ram[address + 1]]);
        let bank = work_ram[VERTICAL_BLANK_BANK];
        let menu = work_ram[MENU_KIND];
        let frame = work_ram[FRAME];
        let map = word(MAP) & 0x1FF;

        // A reset stops the clock but keeps the game that was being played, on its map at first.
        let is_starting = bank == FIELD_BANK && frame == 0 && word(VERTICAL_BLANK) == FIELD_HANDLER;
        let is_before_play = is_starting || (map == TITLE_MAP && word(PLAY_TIME) == 0);
        match bank {
            _ if frame > 60 => Self::Unknown,
            MENU_BANK if menu == LOAD_MENU => Self::Load,
            // The save screen copies each slot over the game, so no more can be asked of it.
            MENU_BANK if frame > 0 && menu == NAMING_MENU => Self::Naming,
            MENU_BANK if frame > 0 => Self::Menu,
            // A new game, which has come through the load screen.
            FIELD_BANK if is_before_play && menu == LOAD_MENU => Self::Loading,
            _ if is_before_play => Self::Title,
            _ if doubt(work_ram, &save).is_some() => Self::Unknown,
            FIELD_BANK if map < WORLD_MAPS || map != word(FIELD_MAP) & 0x1FF => Self::Loading,
            FIELD_BANK => Self::Field,
            BATTLE_BANK => Self::Battle,
            WORLD_BANK => Self::World,
            _ => Self::Cutscene,
        }
    }

    /// Whether `$1600`-`$1FFF` is the game that is being played. At the title it is the game from
    /// before the reset, and in the menu's code it can be any save slot, or half of one.
    pub fn holds_the_game(self) -> bool {
        matches!(self, Self::Loading | Self::Field | Self::World | Self::Battle | Self::Cutscene)
    }

    /// What people call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Load => "load screen",
            Self::Menu => "menu",
            Self::Naming => "naming screen",
            Self::Loading => "changing map",
            Self::Field => "field",
            Self::World => "world",
            Self::Battle => "battle",
            Self::Cutscene => "cutscene",
            Self::Unknown => "unknown",
        }
    }
}
