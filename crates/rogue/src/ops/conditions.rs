//! What a level must have, and a level in one line: for `rogue.search` and `rogue.next`.

use luckwright_core::{Error, Locate, Odds, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::plan::{Condition, MAX_CONDITIONS};
use crate::rules::level::{Level, Risk};
use crate::rules::{Class, ItemName, Species};

/// Conditions on a level.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// Items or classes that lie on the level. Name one twice to ask for two.
    pub holds: Vec<String>,
    /// Items or classes that do not.
    pub lacks: Vec<String>,
    /// Monsters that are on the level, by name or letter.
    pub monsters: Vec<String>,
    /// Monsters that are not.
    pub no_monsters: Vec<String>,
    /// The most monsters.
    pub max_monsters: Option<u8>,
    /// The most cells from the player to the stairs, ignoring walls; a diagonal counts as one.
    pub stairs_within: Option<u8>,
    /// Whether the stairs must be in the player's room.
    pub stairs_in_room: bool,
    /// The least gold on the level.
    pub min_gold: Option<u16>,
    /// Whether the level must have no trap.
    pub no_trap: bool,
}

impl Conditions {
    pub(super) fn list(&self, min_arrows: Option<u8>) -> Result<Vec<Condition>> {
        let mut wanted: Vec<(ItemName, usize)> = Vec::new();
        for name in each(&self.holds, str::parse).at("holds")? {
            match wanted.iter_mut().find(|(other, _)| *other == name) {
                Some((_, copies)) => *copies += 1,
                None => wanted.push((name, 1)),
            }
        }
        let mut all: Vec<_> =
            wanted.into_iter().map(|(name, n)| Condition::Holds(name, n)).collect();
        all.extend(each(&self.lacks, |name| name.parse().map(Condition::Lacks)).at("lacks")?);
        let monsters =
            |names, condition: fn(_) -> _| each(names, |name| Species::named(name).map(condition));
        all.extend(monsters(&self.monsters, Condition::Monster).at("monsters")?);
        all.extend(monsters(&self.no_monsters, Condition::NoMonster).at("no_monsters")?);
        all.extend(self.max_monsters.map(Condition::MostMonsters));
        all.extend(self.stairs_within.map(Condition::StairsWithin));
        all.extend(self.stairs_in_room.then_some(Condition::StairsInRoom));
        all.extend(self.min_gold.map(Condition::LeastGold));
        all.extend(min_arrows.map(Condition::LeastArrows));
        all.extend(self.no_trap.then_some(Condition::NoTrap));
        Ok(all)
    }
}

fn each<T>(names: &[String], read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    if names.len() > MAX_CONDITIONS {
        return Err(Error::limit(format!("a list may have at most {MAX_CONDITIONS} names")));
    }
    names.iter().enumerate().map(|(at, name)| read(name).at(at)).collect()
}

/// How often one condition holds by itself.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ConditionOdds {
    /// The condition, in words.
    pub condition: String,
    /// The levels that meet it.
    pub odds: Odds,
}

/// What a level offers.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueLevelSummary")]
#[non_exhaustive]
pub struct LevelSummary {
    /// The cells from the player to the stairs.
    pub stairs_distance: u8,
    /// The gold on the level.
    pub gold: u32,
    /// The other items.
    pub items: Vec<String>,
    /// The monsters' letters.
    pub monsters: String,
    /// Whether the game's stack overrun may spoil the level.
    pub risk: Risk,
}

impl From<&Level> for LevelSummary {
    fn from(level: &Level) -> Self {
        let items = level.objects.iter().filter(|(_, item)| item.class != Class::Gold);
        let mut letters: Vec<char> = level.monsters.iter().map(|one| one.species.letter).collect();
        letters.sort_unstable();
        Self {
            stairs_distance: level.player.distance(level.stairs),
            gold: level.gold(),
            items: items.map(|(_, item)| item.to_string()).collect(),
            monsters: letters.into_iter().collect(),
            risk: level.overrun().risk,
        }
    }
}
