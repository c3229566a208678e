//! The level builder.
//!
//! A seed fixes only level 1: once play starts, the timing of each key press changes the
//! generator. A deeper level needs the state read from memory just before it is built.

mod builder;
mod contents;
pub(crate) mod map;
mod maze;
mod overrun;
mod paint;
mod passages;
mod rooms;

use luckwright_core::{Evidence, Locate, NoTrace, Result, Trace, number};
use schemars::JsonSchema;
use serde::Serialize;

use self::builder::Builder;
pub(crate) use self::builder::Stage;
use self::map::Cells;
pub use self::map::{LegendEntry, PLAYER, SECRET_DOOR, STAIRS, Spot, TRAP, legend};
pub use self::overrun::{Overrun, Risk};
use self::paint::Passage;
use crate::generator::Rng;
use crate::rules::{Build, Draw, Item, Species};

/// The slots that the pack, the level's objects and its monsters share.
pub const POOL_SLOTS: u8 = 40;

/// The first level that has the amulet.
pub(crate) const AMULET_DEPTH: u8 = 26;

/// The deepest level that has been checked against the game's own code.
const DEEPEST_CHECKED: u8 = 30;

pub(crate) const TRAP_NAMES: [&str; 6] = [
    "trapdoor",
    "arrow trap",
    "sleeping gas trap",
    "beartrap",
    "teleport trap",
    "poison dart trap",
];

/// What a level depends on, besides the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The release.
    pub build: Build,
    /// The level's number, from 1.
    pub depth: u8,
    /// The slots that the pack takes: one for each of its lines.
    pub pool_used: u8,
    /// The levels built since food was last made.
    pub hunger_count: u8,
    /// The code of a key pressed while the level opens, or 0.
    pub key_during_build: u8,
    /// Once the amulet has been seen, the deepest level reached.
    pub deepest_with_amulet: Option<u8>,
    /// Whether the player came by the stairs, which leaves the game less stack.
    pub by_stairs: bool,
    /// The clock's seconds, if the look at the keyboard during the building is a 128th.
    pub(crate) clock_during_build: Option<u8>,
}

impl Setting {
    /// A level reached with the starting pack; level 1 is the one that opens a game.
    pub fn new(build: Build, depth: u8) -> Self {
        Self {
            build,
            depth,
            pool_used: 5,
            hunger_count: 0,
            key_during_build: 0,
            deepest_with_amulet: None,
            by_stairs: depth > 1,
            clock_during_build: None,
        }
    }

    /// How well a level with this setting is known.
    pub fn evidence(&self) -> Evidence {
        let unchecked = self.deepest_with_amulet.is_some()
            || self.depth > DEEPEST_CHECKED
            || self.clock_during_build.is_some();
        if unchecked { Evidence::Assumed } else { self.build.evidence() }
    }

    /// Whether the player is carrying the amulet back up through levels already seen.
    fn is_way_back(&self) -> bool {
        self.deepest_with_amulet.is_some_and(|deepest| self.depth < deepest)
    }
}

/// What fills one of the nine parts of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoomType {
    /// A room with walls.
    #[default]
    Normal,
    /// Only a cell where passages meet.
    Gone,
    /// A maze of passages.
    Maze,
}

/// One of the nine rooms. Sizes include the walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Room {
    /// What it is.
    pub r#type: RoomType,
    /// Its left column.
    pub x: u8,
    /// Its top row.
    pub y: u8,
    /// Its width; a gone room has none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub w: u8,
    /// Its height; a gone room has none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub h: u8,
    /// Whether a normal room is dark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dark: Option<bool>,
}

fn is_zero(size: &u8) -> bool {
    *size == 0
}

impl Room {
    /// Whether `spot` lies in the room or on its walls.
    pub fn contains(&self, Spot(x, y): Spot) -> bool {
        x.wrapping_sub(self.x) < self.w && y.wrapping_sub(self.y) < self.h
    }
}

/// A monster on a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Monster {
    /// Where it stands.
    pub spot: Spot,
    /// What it is.
    pub species: &'static Species,
    /// Its hit points.
    pub hp: u16,
    /// Whether it woke as the player arrived.
    pub awake: bool,
    /// Whether it may wake on sight. All monsters of a treasure room do.
    pub mean: bool,
    /// The item symbol that a xeroc shows.
    pub disguise: Option<char>,
    /// What it carries.
    pub carries: Option<Item>,
}

/// A trap. A level has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trap {
    /// Where it is.
    pub spot: Spot,
    /// The game's number for it, 0 to 5.
    pub kind: u8,
    /// Its name.
    pub name: &'static str,
}

/// A level as it is when the player arrives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// What it was built from.
    pub setting: Setting,
    /// The rooms, in reading order.
    pub rooms: [Room; 9],
    /// What lies on the floor, in order of creation.
    pub objects: Vec<(Spot, Item)>,
    /// The monsters, in order of creation.
    pub monsters: Vec<Monster>,
    /// The stairs.
    pub stairs: Spot,
    /// Where the player starts.
    pub player: Spot,
    /// The doors that look like wall, by column and then row.
    pub secret_doors: Vec<Spot>,
    /// The trap, if there is one.
    pub trap: Option<Trap>,
    /// The generator afterwards.
    pub state: Rng,
    /// The slots in use afterwards.
    pub pool_used: u8,
    /// The levels since food was last made, afterwards.
    pub hunger_count: u8,
    /// The cells that mazes have carved.
    mazes: Cells,
    /// Eight passages join the rooms, and up to four more make loops.
    passages: [Passage; 12],
    passage_count: usize,
    /// Whether this level met the one rule in which the builds are thought to differ.
    builds_differ: bool,
}

impl Level {
    /// Builds a level from the generator's state.
    ///
    /// # Errors
    /// If the setting is out of range, if the game would hang on this state, or if it would read
    /// the clock.
    pub fn build(state: Rng, setting: Setting) -> Result<Self> {
        Self::explain(state, setting, &mut NoTrace)
    }

    /// Builds a level, reporting each draw.
    ///
    /// # Errors
    /// As for [`build`](Self::build).
    pub fn explain(state: Rng, setting: Setting, trace: &mut impl Trace<Draw>) -> Result<Self> {
        number::within(setting.depth, 1..=u8::MAX).at("depth")?;
        number::within(setting.pool_used, 0..=POOL_SLOTS).at("pool_used")?;
        let mut builder = Builder::new(state, setting, trace);
        builder.build(|_, _| true)?;
        Ok(builder.level)
    }

    /// Builds a level for as long as `is_wanted` says so after each stage, and hands a whole one to
    /// `finish`. The setting must be in range.
    pub(crate) fn build_while<T>(
        state: Rng,
        setting: Setting,
        is_wanted: impl Fn(Stage, &Self) -> bool,
        finish: impl FnOnce(&Self) -> T,
    ) -> Result<Option<T>> {
        let mut silent = NoTrace;
        let mut builder = Builder::new(state, setting, &mut silent);
        Ok(builder.build(is_wanted)?.then(|| finish(&builder.level)))
    }

    /// Rows 1 to 21 as the game stores them: objects and stairs, but no monster, trap or player.
    pub fn map(&self) -> Vec<String> {
        self.cells().rows()
    }

    /// Rows 1 to 21 with all that is hidden shown too. [`legend`] explains the symbols.
    pub fn view(&self) -> Vec<String> {
        let mut cells = self.cells();
        self.secret_doors.iter().for_each(|&door| cells[door] = SECRET_DOOR as u8);
        self.trap.iter().for_each(|trap| cells[trap.spot] = TRAP as u8);
        self.monsters.iter().for_each(|one| cells[one.spot] = one.species.letter as u8);
        cells[self.player] = PLAYER as u8;
        cells.rows()
    }

    /// All the gold on the floor.
    pub fn gold(&self) -> u32 {
        self.objects.iter().filter_map(|(_, item)| item.amount).map(u32::from).sum()
    }

    /// The ways in which the real game may differ from this level.
    pub fn notes(&self) -> Vec<String> {
        let retail = self.setting.build == Build::Retail;
        let doubts = [
            (
                self.monsters.iter().any(|one| one.awake && one.species.letter == 'M'),
                "A medusa wakes. That takes draws which are not known, so the final state, and \
                 which monsters wake after her, may be wrong.",
            ),
            (
                retail && self.builds_differ,
                "This level meets a rule for extra passages that is only inferred for the retail \
                 build. If that is wrong, only the rooms, with their gold and monsters, hold.",
            ),
            (
                retail && self.rooms.iter().any(|room| room.r#type == RoomType::Maze),
                "Mazes follow the NitrOS-9 builds, whose last opening may be a slip that the \
                 retail build does not share.",
            ),
            (
                self.setting.depth > DEEPEST_CHECKED,
                "Levels below 30 have not been checked against the game's own code.",
            ),
            (
                self.setting.deepest_with_amulet.is_some(),
                "Levels after the amulet have not been checked against the game's own code.",
            ),
        ];
        let doubts = doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| doubt.1.to_owned());
        self.overrun().warning().into_iter().chain(doubts).collect()
    }
}
