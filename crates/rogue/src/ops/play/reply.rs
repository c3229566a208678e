//! What `rogue.play` answers.

use luckwright_core::Evidence;
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::save::{Save, SavedItem, SavedMonster};
use crate::generator::Rng;
use crate::rules::Draw;
use crate::rules::combat::Player;
use crate::rules::level::Spot;

/// What a rule gave.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlayReply {
    /// The keys of the `op`.
    #[serde(flatten)]
    pub played: Played,
    /// The draws, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Draw>>,
    /// What is in doubt.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}

/// The keys of each `op`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "RoguePlayed")]
#[non_exhaustive]
pub enum Played {
    /// For `hits`: counts of the 256 values of `s0`.
    Hits {
        /// Those for which the player hits.
        player: u64,
        /// Those for which one of the monster's attacks hits.
        monster: u64,
        /// Those for which an arrow trap hits.
        arrow_trap: u64,
        /// Those for which a poison dart trap hits.
        dart_trap: u64,
        /// What killing the monster brings.
        experience: u32,
    },
    /// For `blow`.
    Blow {
        /// Whether it hit.
        hit: bool,
        /// The damage done.
        damage: u32,
        /// Whether a slime divides, given room.
        divides: bool,
        /// The damage bonus left for the next blow, in the NitrOS-9 builds.
        #[serde(skip_serializing_if = "Option::is_none")]
        leftover: Option<i8>,
        /// The generator afterwards; not known if a slime divides.
        #[serde(skip_serializing_if = "Option::is_none")]
        state: Option<Rng>,
    },
    /// For `attack`.
    Attack {
        /// Whether any attack hit.
        hit: bool,
        /// Whether the player died.
        dead: bool,
        /// The player afterwards, if alive.
        #[serde(flatten)]
        survivor: Option<Survivor>,
        /// The generator afterwards.
        state: Rng,
    },
    /// For `gaze`.
    Gaze {
        /// The turns of confusion; 0 if the player saved.
        confused_turns: u16,
        /// The generator afterwards.
        state: Rng,
    },
    /// For `kill`.
    Kill {
        /// Experience points.
        experience: u32,
        /// The experience level.
        rank: u8,
        /// Hit points.
        hp: u32,
        /// Their maximum.
        max_hp: u32,
        /// The generator afterwards.
        state: Rng,
    },
    /// For `search`.
    Search {
        /// The positions in `cells` of what was found.
        found: Vec<usize>,
        /// The generator afterwards.
        state: Rng,
    },
    /// For `fight`.
    Fight {
        /// The chance to win, from 0 to 1.
        win: Option<f64>,
        /// Why there is none.
        not_covered: Option<&'static str>,
    },
    /// For `restore`.
    Restore {
        /// The generator as the next level starts to be built.
        state: Rng,
        /// Where the player arrives.
        player: Spot,
        /// That level's stairs.
        stairs: Spot,
        /// The generator once it is built.
        state_after: Rng,
    },
    /// For `read_save` of a damaged game.
    Damaged {
        /// True.
        damaged: bool,
    },
    /// For `read_save` of a sound game.
    Saved(Box<SavedLevel>),
}

/// The player after a monster's attack.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueSurvivor")]
pub struct Survivor {
    /// The player's figures.
    #[serde(flatten)]
    stats: Stats,
    /// The purse.
    gold: u16,
    /// The armor on screen.
    armor: i8,
    /// A flytrap's grip.
    grip: u16,
    /// Whether the monster vanished.
    gone: bool,
}

impl Survivor {
    pub(super) fn new(player: &Player, grip: u16, gone: bool) -> Self {
        Self { stats: player.into(), gold: player.gold, armor: player.armor, grip, gone }
    }
}

/// The figures of the status line.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueStats")]
struct Stats {
    /// The experience level.
    rank: u8,
    /// Strength.
    strength: u8,
    /// Hit points.
    hp: u32,
    /// Their maximum.
    max_hp: u32,
    /// Experience points.
    experience: u32,
}

impl From<&Player> for Stats {
    fn from(&Player { rank, strength, hp, max_hp, experience, .. }: &Player) -> Self {
        Self { rank, strength, hp, max_hp, experience }
    }
}

/// An item on the floor of a saved game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueSavedObject")]
struct Object {
    /// Its column.
    x: u8,
    /// Its row.
    y: u8,
    /// What it is.
    #[serde(flatten)]
    item: SavedItem,
}

/// A monster of a saved game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueSavedMonster")]
struct Monster {
    /// Its column.
    x: u8,
    /// Its row.
    y: u8,
    /// Its letter.
    letter: char,
    /// Its hit points.
    hp: u16,
    /// Whether it is awake.
    awake: bool,
    /// What it carries.
    carries: Vec<SavedItem>,
}

/// The character, pack and level of a sound saved game. Lists are in the game's order.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueSavedLevel")]
pub struct SavedLevel {
    /// False.
    damaged: bool,
    /// The character.
    player: Stats,
    /// The pack.
    pack: Vec<SavedItem>,
    /// The position in `pack` of what is wielded.
    wielded: Option<usize>,
    /// That of the armor worn.
    worn: Option<usize>,
    /// That of the left ring.
    left_ring: Option<usize>,
    /// That of the right ring.
    right_ring: Option<usize>,
    /// The items on the floor.
    objects: Vec<Object>,
    /// The monsters.
    monsters: Vec<Monster>,
    /// The secret doors.
    secret_doors: Vec<Spot>,
    /// Each hidden trap's column, row and kind.
    traps: Vec<[u8; 3]>,
    /// The deepest level reached.
    deepest: u8,
    /// The levels built since food was last made.
    hunger_count: u8,
    /// The counted keyboard polls since the clock was last read.
    poll_count: u8,
}

impl Played {
    pub(super) fn of_save(save: &Save) -> Self {
        let contents = &save.contents;
        if contents.damage.is_some() {
            return Self::Damaged { damaged: true };
        }
        let monster = |one: &SavedMonster| Monster {
            x: one.spot.0,
            y: one.spot.1,
            letter: one.species.letter,
            hp: one.hp,
            awake: one.awake,
            carries: one.carries.clone(),
        };
        let object = |&(Spot(x, y), item): &(Spot, SavedItem)| Object { x, y, item };
        Self::Saved(Box::new(SavedLevel {
            damaged: false,
            player: Stats::from(&save.character()),
            pack: contents.pack.clone(),
            wielded: contents.in_use.wielded,
            worn: contents.in_use.worn,
            left_ring: contents.in_use.left_ring,
            right_ring: contents.in_use.right_ring,
            objects: contents.objects.iter().map(object).collect(),
            monsters: contents.monsters.iter().map(monster).collect(),
            secret_doors: contents.secret_doors.clone(),
            traps: contents.traps.iter().map(|&(Spot(x, y), kind)| [x, y, kind]).collect(),
            deepest: contents.deepest,
            hunger_count: contents.hunger_count,
            poll_count: contents.poll_count,
        }))
    }
}
