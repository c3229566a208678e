//! From what a player has seen to the seeds that fit.

mod clue;
mod fault;
mod sieve;
mod solve;
mod tally;
#[cfg(test)]
mod tests;

use luckwright_core::{Error, Locate, Progress, Result, number};
use rayon::prelude::*;

pub use self::clue::Clue;
use self::clue::Filter;
use self::fault::Inquiry;
pub use self::fault::{Fault, FaultKind};
use self::sieve::Sieve;
use self::solve::System;
use self::tally::Tally;
pub use self::tally::{Agreed, Candidate, Guess, Suggestion};
use crate::rules::game::Outfit;
use crate::rules::{Build, NewGame, Seed};
use crate::space::{self, Block, Family, Group, SIDE, Shortlist};

/// The most observations at once. A whole game has 58.
const MAX_CLUES: usize = 100;

/// The most seeds that can be listed.
pub const MAX_LISTED: usize = Shortlist::MAX;

/// A bit for each seed of a block.
type Marks = [u64; SIDE];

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
            return Ok(describe(tally, clues, recovery));
        }
    }
    let inquiry = Inquiry { clues, searched: &families, likely: &families[..likely], progress };
    Ok(Recovery { faults: inquiry.faults(evident)?, ..recovery })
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

/// Calls `found` with each seed of `group` that fits. The solver or the sieve proposes seeds, and
/// the game's own rules have the last word.
fn each_fit(filter: &Filter, group: Group<'_>, mut found: impl FnMut(Seed, &Outfit)) {
    let mut confirm = |block: &Block<'_>, marks: Marks| {
        for (row, mut columns) in (0..).zip(marks) {
            while columns != 0 {
                let seed = block.seed(row, columns.trailing_zeros() as u8);
                let outfit = Outfit::after_titles(block.after_titles(seed));
                let titled = || filter.fits_titles(&NewGame::start(seed).looks.titles);
                if filter.fits_outfit(&outfit) && (filter.titles.is_empty() || titled()) {
                    found(seed, &outfit);
                }
                columns &= columns - 1;
            }
        }
    };
    let Some((title, known_kind)) = filter.titles.first() else {
        let mut sieve = Sieve::new(filter);
        return group.blocks().for_each(|block| confirm(&block, sieve.sift(&block)));
    };
    let shape = title.shape();
    let systems: Vec<System> = (group.layout.shapes.iter().enumerate())
        .filter(|&(kind, &own)| own == shape && known_kind.is_none_or(|k| usize::from(k) == kind))
        .map(|(kind, _)| System::new(title, group.layout, kind))
        .collect();
    for block in group.blocks().filter(|_| !systems.is_empty()) {
        let mut marks = [0; SIDE];
        systems.iter().for_each(|system| system.solve(&block, &mut marks));
        confirm(&block, marks);
    }
}
