use crate::odds::{Suspicion, Tries};
use crate::rules::Race;
use crate::rules::check::{Check, Reading};
use luckwright_core::{Evidence, Locate, Odds, Progress, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ReadingOptions;
use luckwright_request::Request;

/// Few enough that no chance is too small for a float.
const MAX_FAILED: u16 = 500;
const DEFAULT_PRIOR: f64 = 0.5;

/// The chance that a hidden door is there after some empty searches.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchRequest {
    /// The searches that found nothing, up to 500.
    pub failed: u16,
    /// The chance, from 0 to 1, that you gave a door before searching. The default is 0.5.
    pub prior: Option<f64>,
    /// The searcher's race. Left out, every race is answered for.
    pub race: Option<Race>,
    /// Whether a byte equal to the threshold succeeds.
    #[serde(default)]
    pub inclusive: bool,
    /// Whether searches always succeed, as in Deathlord Relorded.
    #[serde(default)]
    pub relorded: bool,
}

/// What the empty searches leave.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchReply {
    /// The searches that found nothing.
    pub failed: u16,
    /// The chance of a door before them.
    pub prior: f64,
    /// An answer for each race asked about.
    pub searchers: Vec<Doubt>,
    /// Why the searches could not all have been empty.
    pub no_answer: Option<&'static str>,
    /// How the answer is known.
    pub evidence: Evidence,
}

/// How well a race searches.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Searcher {
    /// The race.
    pub race: Race,
    /// What the random byte is compared with.
    pub threshold: u8,
    /// The odds that one search finds what is there.
    pub odds: Odds,
    /// The searches that find it with 90, 95 and 99%.
    pub tries: [Tries; 3],
}

impl Searcher {
    pub(super) fn new(race: Race, reading: Reading) -> Self {
        let chance = Check::Search { race }.chance(reading);
        let tries = super::check_tries(chance.odds);
        Self { race, threshold: chance.threshold, odds: chance.odds, tries }
    }
}

/// What one race's empty searches leave.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Doubt {
    /// The race and its odds.
    #[serde(flatten)]
    pub searcher: Searcher,
    /// The chance that these searches would all miss a door that is there.
    pub missed: f64,
    /// The chance that a door is there; `null` if the searches could not all have been empty.
    pub still_there: Option<f64>,
    /// The empty searches in all that bring that down to 10, 5 and 1%.
    pub until: [Until; 3],
}

/// The empty searches that bring the chance of a door down to a goal.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Until {
    /// The goal.
    pub percent: u8,
    /// The fewest that reach it; `null` if the door is certain.
    pub searches: Option<u16>,
}

impl Request for SearchRequest {
    const OP: &'static str = "deathlord.search";
    type Reply = SearchReply;

    fn answer(self, _progress: &dyn Progress) -> Result<SearchReply> {
        let Self { inclusive, relorded, .. } = self;
        let reading = ReadingOptions { inclusive, relorded, ..Default::default() }.reading()?;
        let failed = number::within(self.failed, 0..=MAX_FAILED).at("failed")?;
        let prior = self.prior.unwrap_or(DEFAULT_PRIOR);
        let doubt = |race| {
            let searcher = Searcher::new(race, reading);
            let wall = Suspicion::new(prior, searcher.odds).at("prior")?;
            let until = |percent| Until { percent, searches: wall.searches_until(percent) };
            let (missed, still_there) = (wall.missed(failed), wall.after(failed));
            Ok(Doubt { searcher, missed, still_there, until: [10, 5, 1].map(until) })
        };
        let races = Race::ALL.into_iter().filter(|&race| self.race.is_none_or(|only| only == race));
        let searchers: Vec<Doubt> = races.map(doubt).collect::<Result<_>>()?;
        let no_answer = (searchers.iter().any(|doubt| doubt.still_there.is_none()))
            .then_some("A search that cannot fail would have found a door that is certain.");
        Ok(SearchReply { failed, prior, searchers, no_answer, evidence: Evidence::Published })
    }
}
