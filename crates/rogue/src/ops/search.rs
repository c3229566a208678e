//! `rogue.search`: seeds whose first level meets conditions.

use crate::plan;
use crate::plan::{Among, Condition};
use crate::rules::level::Risk;
use crate::rules::{Build, Class, ItemName, NewGame, Seed, Species};
use luckwright_core::{Error, Evidence, Locate, Odds, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::DEFAULT_LIMIT;
use luckwright_request::Request;

/// Builds level 1 of every base seed of one build. All conditions must hold.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SearchRequest {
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
    /// The least arrows in the pack.
    pub min_arrows: Option<u8>,
    /// Whether the level must have no trap.
    pub no_trap: bool,
    /// The release; default `retail`.
    pub build: Build,
    /// The OS-9 user.
    pub user_id: u16,
    /// Only seeds with this leftover byte.
    pub stack_byte: Option<u8>,
    /// Only seeds with this second.
    pub second: Option<u8>,
    /// How many seeds to list, up to 10,000; default 20.
    pub limit: Option<usize>,
}

/// How often one condition holds by itself.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ConditionOdds {
    /// The condition, in words.
    pub condition: String,
    /// The seeds that meet it.
    pub odds: Odds,
}

/// A seed that meets every condition.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueMatch")]
#[non_exhaustive]
pub struct Match {
    /// The seed.
    pub seed: Seed,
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

/// The seeds that meet the conditions.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchReply {
    /// The release.
    pub build: Build,
    /// The seeds that meet every condition, of all searched.
    pub odds: Odds,
    /// The same for each condition.
    pub conditions: Vec<ConditionOdds>,
    /// The first matches.
    pub matches: Vec<Match>,
    /// How many of all the matches the stack overrun may spoil.
    pub at_risk: u64,
    /// The seeds whose level cannot be predicted, which count as misses.
    pub unpredictable: u64,
    /// Why no seed matches, if none does.
    pub no_answer: Option<String>,
    /// What is in doubt.
    pub notes: Vec<String>,
    /// How this is known.
    pub evidence: Evidence,
}

impl Request for SearchRequest {
    const OP: &'static str = "rogue.search";
    type Reply = SearchReply;

    fn answer(self, progress: &dyn Progress) -> Result<SearchReply> {
        let conditions = self.conditions()?;
        let mut among = Among::default();
        (among.build, among.user_id) = (self.build, self.user_id);
        (among.stack_byte, among.second) = (self.stack_byte, self.second);
        let found =
            plan::search(&conditions, among, self.limit.unwrap_or(DEFAULT_LIMIT), progress)?;
        let counted = [
            (found.at_risk, "Matches that the game's stack overrun may spoil"),
            (found.unpredictable, "Seeds whose level cannot be predicted, counted as misses"),
        ];
        let counted = counted.into_iter().filter(|&(count, _)| count > 0);
        let mut notes: Vec<String> =
            counted.map(|(count, what)| format!("{what}: {count}.")).collect();
        notes.extend(self.build.caveat().map(str::to_owned));
        let alone =
            |(one, odds): (&Condition, Odds)| ConditionOdds { condition: one.to_string(), odds };
        let conditions: Vec<_> = conditions.iter().zip(found.alone).map(alone).collect();
        Ok(SearchReply {
            no_answer: (found.odds.hits() == 0).then(|| why_none(&conditions)),
            build: self.build,
            odds: found.odds,
            conditions,
            matches: found.seeds.into_iter().map(Match::of).collect::<Result<_>>()?,
            at_risk: found.at_risk,
            unpredictable: found.unpredictable,
            notes,
            evidence: self.build.evidence(),
        })
    }
}

impl SearchRequest {
    fn conditions(&self) -> Result<Vec<Condition>> {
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
        all.extend(self.min_arrows.map(Condition::LeastArrows));
        all.extend(self.no_trap.then_some(Condition::NoTrap));
        Ok(all)
    }
}

fn why_none(conditions: &[ConditionOdds]) -> String {
    match conditions.iter().find(|one| one.odds.hits() == 0) {
        Some(never) => format!("No first level meets the condition \"{}\".", never.condition),
        None => "Each condition is met by some seed, but no seed meets them all.".to_owned(),
    }
}

fn each<T>(names: &[String], read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    if names.len() > plan::MAX_CONDITIONS {
        return Err(Error::limit(format!(
            "a list may have at most {} names",
            plan::MAX_CONDITIONS
        )));
    }
    names.iter().enumerate().map(|(at, name)| read(name).at(at)).collect()
}

impl Match {
    fn of(seed: Seed) -> Result<Self> {
        let level = NewGame::start(seed).first_level()?;
        let items = level.objects.iter().filter(|(_, item)| item.class != Class::Gold);
        let mut letters: Vec<char> = level.monsters.iter().map(|one| one.species.letter).collect();
        letters.sort_unstable();
        Ok(Self {
            seed,
            stairs_distance: level.player.distance(level.stairs),
            gold: level.gold(),
            items: items.map(|(_, item)| item.to_string()).collect(),
            monsters: letters.into_iter().collect(),
            risk: level.overrun().risk,
        })
    }
}
