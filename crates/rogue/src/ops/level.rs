//! `rogue.level`: level 1 from a seed, or any level from the generator's state.

use crate::generator::Rng;
use crate::rules::level;
use crate::rules::level::{LegendEntry, Level, Monster, Overrun, Room, Setting, Spot};
use crate::rules::looks::Looks;
use crate::rules::{Build, Draw, Item, NewGame, Seed};
use luckwright_core::{Error, Evidence, Locate, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::seed::SeedInput;
use luckwright_request::Request;

/// Builds a level.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LevelRequest {
    /// The game's seed. Alone it gives level 1; beside `state` it only says what items look like.
    pub seed: Option<SeedInput>,
    /// The 13 bytes at `$2DE0` as the game starts to build the level, in hex.
    pub state: Option<String>,
    /// The level's number, 1 to 255. Required with `state`.
    pub depth: Option<u8>,
    /// The release; by default the seed's, or else `retail`.
    pub build: Option<Build>,
    /// The lines in the pack, 0 to 40; default 5.
    pub pool_used: Option<u8>,
    /// The levels built since food was last made.
    pub hunger_count: u8,
    /// The code of a key pressed while the level opens.
    pub key_during_build: u8,
    /// Once the amulet has been seen, the deepest level reached.
    pub deepest_with_amulet: Option<u8>,
    /// Whether to list the draws.
    pub trace: bool,
}

/// An item on the floor.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlacedItem {
    /// Its column.
    pub x: u8,
    /// Its row.
    pub y: u8,
    /// What it is.
    #[serde(flatten)]
    pub item: Item,
}

/// A monster on the level.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlacedMonster {
    /// Its column.
    pub x: u8,
    /// Its row.
    pub y: u8,
    /// Its letter.
    pub letter: char,
    /// Its hit points.
    pub hp: u16,
    /// Whether it woke as the player arrived.
    pub awake: bool,
    /// The item symbol that a xeroc shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disguise: Option<char>,
    /// What it carries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carries: Option<Item>,
}

/// Anything on the level, in words: a row of a table, or a tooltip on the map.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueThing")]
#[non_exhaustive]
pub struct Thing {
    /// Its column.
    pub x: u8,
    /// Its row.
    pub y: u8,
    /// Its symbol. In `view`, a monster or the player hides what is underneath.
    pub symbol: char,
    /// What it is, such as `potion of healing`.
    pub name: String,
    /// A monster's condition, or what an item looks like if the seed was given.
    pub detail: Option<String>,
}

impl Thing {
    pub(super) fn new(Spot(x, y): Spot, symbol: char, name: &str, detail: Option<String>) -> Self {
        Self { x, y, symbol, name: name.to_owned(), detail }
    }
}

/// A level as the player arrives.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelReply {
    /// The seed, if one was given.
    pub seed: Option<Seed>,
    /// The release.
    pub build: Build,
    /// The level's number.
    pub depth: u8,
    /// The nine rooms, in reading order.
    pub rooms: [Room; 9],
    /// Rows 1 to 21 with objects and stairs, but no monster, trap or player.
    pub map: Vec<String>,
    /// Rows 1 to 21 with everything.
    pub view: Vec<String>,
    /// The symbols in `view`.
    pub legend: Vec<LegendEntry>,
    /// Everything on the level, in words.
    pub things: Vec<Thing>,
    /// The items on the floor, in order of creation.
    pub objects: Vec<PlacedItem>,
    /// The monsters, in order of creation.
    pub monsters: Vec<PlacedMonster>,
    /// The stairs.
    pub stairs: Spot,
    /// The player.
    pub player: Spot,
    /// The secret doors.
    pub secret_doors: Vec<Spot>,
    /// Each trap's column, row and kind.
    pub traps: Vec<[u8; 3]>,
    /// The generator afterwards.
    pub state: Rng,
    /// The slots in use afterwards.
    pub pool_used: u8,
    /// The levels since food was last made, afterwards.
    pub hunger_count: u8,
    /// How close the game comes to overrunning its stack.
    pub overrun: Overrun,
    /// The draws, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Draw>>,
    /// The ways in which the real level may differ.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}

impl Request for LevelRequest {
    const OP: &'static str = "rogue.level";
    type Reply = LevelReply;

    fn answer(self, _: &dyn Progress) -> Result<LevelReply> {
        let seed = self.seed.as_ref().map(SeedInput::seed).transpose().at("seed")?;
        let game = seed.map(NewGame::start);
        let (state, depth) = self.start(game.as_ref())?;
        let setting = self.setting(seed, depth)?;
        let mut trace = self.trace.then(Vec::new);
        let level = Level::explain(state, setting, &mut trace)?;
        let looks = game.as_ref().map(|game| &game.looks);
        Ok(LevelReply { trace, ..LevelReply::new(&level, seed, looks) })
    }
}

impl LevelReply {
    pub(super) fn new(level: &Level, seed: Option<Seed>, looks: Option<&Looks>) -> Self {
        let (setting, view) = (level.setting, level.view());
        let mut notes = level.notes();
        notes.extend(setting.build.caveat().map(str::to_owned));
        let placed = |&(Spot(x, y), item)| PlacedItem { x, y, item };
        Self {
            seed,
            build: setting.build,
            depth: setting.depth,
            rooms: level.rooms,
            map: level.map(),
            legend: level::legend(&view),
            view,
            things: things(level, looks),
            objects: level.objects.iter().map(placed).collect(),
            monsters: level.monsters.iter().map(PlacedMonster::from).collect(),
            stairs: level.stairs,
            player: level.player,
            traps: level.trap.iter().map(|trap| [trap.spot.0, trap.spot.1, trap.kind]).collect(),
            state: level.state,
            pool_used: level.pool_used,
            hunger_count: level.hunger_count,
            overrun: level.overrun(),
            secret_doors: level.secret_doors.clone(),
            trace: None,
            notes,
            evidence: setting.evidence(),
        }
    }
}

impl LevelRequest {
    fn start(&self, game: Option<&NewGame>) -> Result<(Rng, u8)> {
        let state = self.state.as_deref().map(str::parse::<Rng>).transpose().at("state")?;
        match (state, game, self.depth) {
            (Some(state), _, Some(depth)) => Ok((state, depth)),
            (Some(_), _, None) => Err(Error::new("a state does not say which level it builds")
                .with_help("give the depth too")
                .at("depth")),
            (None, Some(game), None | Some(1)) => Ok((game.state_after_kit, 1)),
            (None, Some(_), Some(_)) => Err(Error::new(
                "a seed fixes only level 1: after that, the timing of each key changes the generator",
            )
            .with_help("give the state, the 13 bytes at $2DE0 as the game starts to build the level")
            .at("depth")),
            (None, None, _) => Err(Error::new("no seed or state was given")
                .with_help("give a seed such as retail-cfb7-03, or a state and a depth")),
        }
    }

    fn setting(&self, seed: Option<Seed>, depth: u8) -> Result<Setting> {
        let build = self.build.or(seed.map(|seed| seed.build)).unwrap_or_default();
        if let Some(seed) = seed.filter(|seed| seed.build != build) {
            let error = Error::new(format!("the seed is of the {} build", seed.build));
            return Err(error.with_help("leave the build out").at("build"));
        }
        let mut setting = Setting::new(build, depth);
        setting.pool_used = self.pool_used.unwrap_or(setting.pool_used);
        setting.hunger_count = self.hunger_count;
        setting.key_during_build = self.key_during_build;
        setting.deepest_with_amulet = self.deepest_with_amulet;
        setting.by_stairs |= self.deepest_with_amulet.is_some();
        Ok(setting)
    }
}

impl From<&Monster> for PlacedMonster {
    fn from(monster: &Monster) -> Self {
        let Monster { spot: Spot(x, y), species, hp, awake, disguise, carries, .. } = *monster;
        Self { x, y, letter: species.letter, hp, awake, disguise, carries }
    }
}

fn things(level: &Level, looks: Option<&Looks>) -> Vec<Thing> {
    let mut things = vec![
        Thing::new(level.player, level::PLAYER, "you", None),
        Thing::new(level.stairs, level::STAIRS, "stairs", None),
    ];
    things.extend(level.trap.map(|trap| Thing::new(trap.spot, level::TRAP, trap.name, None)));
    let doors = level.secret_doors.iter();
    things.extend(doors.map(|&spot| Thing::new(spot, level::SECRET_DOOR, "secret door", None)));
    let mut objects = level.objects.clone();
    objects.sort_by_key(|(_, item)| item.class);
    for (spot, item) in objects {
        let appearance = looks.and_then(|looks| looks.unidentified(item.class, item.kind?));
        things.push(Thing::new(spot, item.class.symbol(), &item.to_string(), appearance));
    }
    for monster in &level.monsters {
        let species = monster.species;
        things.push(Thing::new(
            monster.spot,
            species.letter,
            species.name,
            Some(condition(monster)),
        ));
    }
    things
}

fn condition(monster: &Monster) -> String {
    let mut parts = vec![format!("{} hp", monster.hp)];
    parts.push(if monster.awake { "awake" } else { "asleep" }.to_owned());
    parts.extend(monster.mean.then(|| "mean".to_owned()));
    parts.extend(monster.disguise.map(|symbol| format!("looks like {symbol}")));
    parts.extend(monster.carries.map(|item| format!("carries {item}")));
    parts.join(", ")
}
