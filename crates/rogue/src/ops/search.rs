//! `rogue.search`: seeds whose first level meets conditions.

use crate::plan;
use crate::plan::{Among, Condition};
use crate::rules::{Build, NewGame, Seed};
use luckwright_core::{Evidence, Odds, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::conditions::{ConditionOdds, Conditions, LevelSummary};
use super::keys::DEFAULT_LIMIT;
use luckwright_request::Request;

/// Builds level 1 of every base seed of one build. All conditions must hold.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SearchRequest {
    /// The least arrows in the pack.
    pub min_arrows: Option<u8>,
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
    /// Whether to drop each level at its first failed condition. That is quicker, but the
    /// conditions are not counted one by one.
    pub quick: bool,
    /// What the level must have.
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub conditions: Conditions,
}

/// A seed that meets every condition.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RogueMatch")]
#[non_exhaustive]
pub struct Match {
    /// The seed.
    pub seed: Seed,
    /// What its first level offers.
    #[serde(flatten)]
    pub summary: LevelSummary,
}

/// The seeds that meet the conditions.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchReply {
    /// The release.
    pub build: Build,
    /// The seeds that meet every condition, of all searched.
    pub odds: Odds,
    /// The same for each condition, unless the search was `quick`.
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
        let conditions = self.conditions.list(self.min_arrows)?;
        let mut among = Among::default();
        (among.build, among.user_id) = (self.build, self.user_id);
        (among.stack_byte, among.second) = (self.stack_byte, self.second);
        among.quick = self.quick;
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

fn why_none(conditions: &[ConditionOdds]) -> String {
    match conditions.iter().find(|one| one.odds.hits() == 0) {
        Some(never) => format!("No first level meets the condition \"{}\".", never.condition),
        None if conditions.is_empty() => "No seed meets all the conditions.".to_owned(),
        None => "Each condition is met by some seed, but no seed meets them all.".to_owned(),
    }
}

impl Match {
    fn of(seed: Seed) -> Result<Self> {
        Ok(Self { seed, summary: LevelSummary::from(&NewGame::start(seed).first_level()?) })
    }
}
