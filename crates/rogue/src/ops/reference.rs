//! `rogue.items`, `rogue.debug` and `rogue.create`: what is the same in every game.

use crate::odds::{self, ClassOdds};
use crate::rules::create::{Blessing, Recipe};
use crate::rules::{Species, create, debug, looks};
use luckwright_core::{Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_request::Request;

/// Asks for the catalogue of items.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemsRequest {}

/// The appearances that a new game deals from, in the game's order.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pools {
    /// For potions.
    pub colours: &'static [&'static str],
    /// For rings.
    pub stones: &'static [&'static str],
    /// For wands.
    pub wand_materials: &'static [&'static str],
    /// For staffs.
    pub staff_materials: &'static [&'static str],
}

/// Every item, with its nominal and its true chance.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ItemsReply {
    /// The classes that the dungeon makes at random.
    pub classes: Vec<ClassOdds>,
    /// The appearances.
    pub pools: Pools,
    /// Names that `rogue.create` takes as they are: every item but gold, and every monster.
    pub creatable: Vec<String>,
    /// The monsters' names, from A to Z.
    pub monsters: Vec<&'static str>,
    /// What is less well known than the rest.
    pub notes: Vec<String>,
    /// How the names and chances are known.
    pub evidence: Evidence,
}

impl Request for ItemsRequest {
    const OP: &'static str = "rogue.items";
    type Reply = ItemsReply;

    fn answer(self, _: &dyn Progress) -> Result<ItemsReply> {
        Ok(ItemsReply {
            classes: odds::catalog(),
            pools: Pools {
                colours: &looks::COLOURS,
                stones: &looks::STONES,
                wand_materials: &looks::WAND_MATERIALS,
                staff_materials: &looks::STAFF_MATERIALS,
            },
            creatable: create::creatable(),
            monsters: Species::ALL.iter().map(|species| species.name).collect(),
            notes: vec!["Worth is read from the game's code, but not run.".to_owned()],
            evidence: Evidence::OriginalCode,
        })
    }
}

/// Asks how to use the debug mode.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DebugRequest {}

/// The ways into the debug mode, and its keys.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DebugReply {
    /// The ways to unlock it; any one will do.
    pub ways_in: &'static [debug::WayIn],
    /// The keys that then open it.
    pub open_keys: &'static str,
    /// Its commands.
    pub commands: &'static [debug::Command],
    /// How this is known.
    pub evidence: Evidence,
}

impl Request for DebugRequest {
    const OP: &'static str = "rogue.debug";
    type Reply = DebugReply;

    fn answer(self, _: &dyn Progress) -> Result<DebugReply> {
        Ok(DebugReply {
            ways_in: &debug::WAYS_IN,
            open_keys: debug::OPEN_KEYS,
            commands: &debug::COMMANDS,
            evidence: Evidence::OriginalCode,
        })
    }
}

/// Asks for the keys that create something in the debug mode.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateRequest {
    /// An item or monster: `ring of see invisible`, `cursed plate mail`, `scroll 5`, `dragon`.
    pub thing: String,
    /// For a weapon, an armor or a ring with a bonus; default `plain`.
    pub blessing: Option<Blessing>,
    /// For gold, how much.
    pub amount: Option<u16>,
}

/// The keys for the create dialogue.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CreateReply {
    /// The keys that open the debug mode.
    pub open_keys: &'static str,
    /// The keys that follow, on one line.
    pub keys: String,
    /// The same step by step.
    #[serde(flatten)]
    pub recipe: Recipe,
    /// How this is known.
    pub evidence: Evidence,
}

impl Request for CreateRequest {
    const OP: &'static str = "rogue.create";
    type Reply = CreateReply;

    fn answer(self, _: &dyn Progress) -> Result<CreateReply> {
        let recipe = Recipe::new(&self.thing, self.blessing, self.amount)?;
        let (open_keys, evidence) = (debug::OPEN_KEYS, Evidence::OriginalCode);
        Ok(CreateReply { open_keys, keys: recipe.keys(), recipe, evidence })
    }
}
