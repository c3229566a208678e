//! From what a player has seen to the seeds that fit.

mod clue;
mod fault;
mod fits;
mod lanes;
mod near;
mod sieve;
mod solve;
mod tally;
mod tapes;
#[cfg(test)]
mod tests;
mod window;

use luckwright_core::{Error, Locate, Progress, Result, Silent, number};
use rayon::prelude::*;

pub use self::clue::Clue;
use self::clue::Filter;
use self::fault::FaultFinder;
pub use self::fault::{Fault, FaultKind};
use self::fits::each_fit;
pub use self::near::NearTitle;
use self::tally::Tally;
pub use self::tally::{Agreed, Candidate, Guess, Suggestion};
use crate::rules::looks::Looks;
use crate::rules::{Build, NewGame, Seed};
use crate::space::{self, Family, Group, Shortlist};

/// The most observations at once. A whole game has 58.
const MAX_CLUES: usize = 100;

/// The most seeds that can be listed.
pub const MAX_LISTED: usize = Shortlist::MAX;

/// With more seeds than this, the answer is plainly open, and near titles are not looked for.
const MAX_DOUBTED_SEEDS: u64 = 20;

/// The seeds to search. The default is every build for user 0, with ticks as a last resort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scope {
    /// Only this build.
    pub build: Option<Build>,
    /// The OS-9 user.
    pub user_id: u16,
    /// Whether to search the seeds in which the clock ticked during seeding. If unset, they are
    /// searched only when no base seed fits.
    pub ticks: Option<bool>,
}

impl Scope {
    /// The builds searched.
    pub fn builds(&self) -> &[Build] {
        if self.build.is_some() { self.build.as_slice() } else { Build::ALL }
    }

    fn families(&self, ticks: std::ops::RangeInclusive<u8>) -> Vec<Family> {
        let pairs: Vec<_> =
            ticks.flat_map(|tick| self.builds().iter().map(move |&b| (b, tick))).collect();
        pairs.into_par_iter().map(|(build, tick)| Family::new(build, self.user_id, tick)).collect()
    }
}

/// What the observations say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recovery {
    /// How many seeds fit.
    pub count: u64,
    /// The first of them, base seeds of a build before its ticks.
    pub seeds: Vec<Seed>,
    /// The builds in which some seed fits.
    pub builds: Vec<Build>,
    /// How many seeds were searched; 0 if the observations were impossible on their face.
    pub searched: u64,
    /// Whether no base seed fitted, so that the search went on to the ticks.
    pub fell_back_to_ticks: bool,
    /// What the seeds agree on, if there are any.
    pub agreed: Option<Agreed>,
    /// What each appearance may be.
    pub guesses: Vec<Guess>,
    /// With several seeds, what to look at next.
    pub suggestions: Vec<Suggestion>,
    /// With few, the titles one typing mistake away that are about as likely, or likelier.
    pub near_titles: Vec<NearTitle>,
    /// With none, what is at fault, likeliest first; empty if no one observation is.
    pub faults: Vec<Fault>,
}

/// Finds the seeds that fit every clue, and lists up to `limit` of them.
///
/// # Errors
/// If there are too many clues, `limit` is too high, or `progress` cancels.
pub fn recover(
    clues: &[Clue],
    scope: &Scope,
    limit: usize,
    progress: &dyn Progress,
) -> Result<Recovery> {
    number::within(limit, 0..=MAX_LISTED).at("limit")?;
    if clues.len() > MAX_CLUES {
        let error = Error::limit(format!("{} observations are more than {MAX_CLUES}", clues.len()));
        return Err(error.with_help("two titles are enough"));
    }
    let first_ticks = if scope.ticks == Some(true) { Seed::LAST_TICK } else { 0 };
    let mut families = scope.families(0..=first_ticks);
    let likely = families.len();
    let evident = fault::evident(clues);
    let mut recovery = Recovery::default();
    if let Some(filter) = Filter::new(clues).filter(|_| evident.is_empty()) {
        let mut tally = count(&filter, &families, limit, progress)?;
        if tally.count == 0 && scope.ticks.is_none() {
            families.extend(scope.families(1..=Seed::LAST_TICK));
            tally = count(&filter, &families[likely..], limit, progress)?;
            recovery.fell_back_to_ticks = true;
        }
        recovery.searched = families.len() as u64 * Seed::BASE_COUNT;
        if tally.count > 0 {
            if tally.count <= MAX_DOUBTED_SEEDS && !filter.titles.is_empty() {
                // A seed with a tick is about a thousand times rarer than one without.
                let base = &families[..scope.builds().len()];
                recovery.near_titles = near::near_titles(&filter, base, progress)?;
                recovery.near_titles.retain(|near| 2 * near.seeds >= tally.base_count);
            }
            return Ok(describe(tally, clues, recovery));
        }
    }
    let finder = FaultFinder { clues, searched: &families, likely: &families[..likely], progress };
    Ok(Recovery { faults: finder.faults(evident)?, ..recovery })
}

/// The seed of user 0 that deals these looks.
pub(crate) fn seed_of(looks: &Looks) -> Option<Seed> {
    let clues: Vec<Clue> = (0..).zip(looks.titles).map(|(k, t)| Clue::of_scroll(t, k)).collect();
    let filter = Filter::new(&clues)?;
    [0..=0, 1..=Seed::LAST_TICK].into_iter().find_map(|ticks| {
        let families = Scope::default().families(ticks);
        let seeds = count(&filter, &families, MAX_LISTED, &Silent).ok()?.shortlist.seeds;
        seeds.into_iter().find(|&seed| NewGame::start(seed).looks == *looks)
    })
}

fn count(
    filter: &Filter,
    families: &[Family],
    limit: usize,
    progress: &dyn Progress,
) -> Result<Tally> {
    let visit = |tally: &mut Tally, group: Group<'_>| {
        each_fit(filter, group, |seed, outfit| tally.add(seed, outfit));
    };
    space::sweep(families, progress, || Tally::new(filter, limit), visit)
}

fn describe(tally: Tally, clues: &[Clue], recovery: Recovery) -> Recovery {
    for &seed in &tally.shortlist.seeds {
        let game = NewGame::start(seed);
        assert!(clues.iter().all(|clue| clue.fits(&game)), "{seed} does not replay");
    }
    let guesses = tally.guesses();
    Recovery {
        count: tally.count,
        builds: tally.builds(),
        agreed: Some(tally.agreed()),
        suggestions: tally.suggestions(&guesses),
        guesses,
        seeds: tally.shortlist.seeds,
        ..recovery
    }
}
