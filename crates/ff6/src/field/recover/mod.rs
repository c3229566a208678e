//! From the battles that were seen, the seeds that fit.

mod advice;

use std::ops::RangeInclusive;

use luckwright_core::{Error, Locate, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use advice::{Advice, Forecast};

use super::ground::Action;
use super::{Course, Encounter, Start};
use crate::Pick;
use crate::rom::variants;

const MAX_SEEN: usize = 1000;

/// A battle that was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seen {
    /// Its leg, by number from 0 or by name.
    pub leg: Pick,
    /// Its step within the leg, from 1, if that was counted.
    pub step: Option<u32>,
    /// Its formation, by number or by monsters in it, if that was noted.
    pub formation: Option<Pick>,
}

/// A point on a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Point {
    /// The leg, by number from 0 or by name.
    pub leg: Pick,
    /// The steps taken on it; by default all.
    pub step: Option<u32>,
}

/// What the player knows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Account {
    /// Danger at the start; `None` if it is unknown.
    pub danger: Option<u16>,
    /// The battles, in order.
    pub seen: Vec<Seen>,
    /// By how many steps each count may be off, either way.
    pub tolerance: u32,
    /// The route is not finished, and scripted battles may be left out of `seen`. Otherwise
    /// `seen` is every battle of the route.
    pub partial: bool,
    /// With `partial`: how far the player has come; by default, to the last battle seen.
    pub through: Option<Point>,
}

/// A seed that fits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    /// The seed byte just after the load.
    pub seed: u8,
    /// The least starting danger with which it fits.
    pub least_danger: u16,
    /// The most.
    pub most_danger: u16,
}

/// One mistake in the account that would explain why no seed fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// Its step, leg or formation is wrong.
    Wrong,
    /// It did not happen on this route.
    Extra,
    /// A battle was left out before it, or after the last if it is one past the end.
    Missing,
}

/// An observation that may be the odd one out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Suspect {
    /// Its position in `seen`, from 0.
    pub seen: usize,
    /// What would be wrong with it.
    pub fault: Fault,
    /// The seeds that then fit.
    pub seeds: Vec<u8>,
}

/// What an account shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Recovery {
    /// The seeds that fit, in rising order.
    pub candidates: Vec<Candidate>,
    /// With several: what to walk next.
    pub advice: Option<Advice>,
    /// With none: the single mistakes that would explain it.
    pub suspects: Vec<Suspect>,
}

/// A seed with a range of starting dangers that all give the same battles.
#[derive(Clone)]
struct Guess {
    seed: u8,
    dangers: RangeInclusive<u16>,
}

impl Guess {
    fn start(&self) -> Start {
        Start::seeded(self.seed, *self.dangers.start())
    }
}

#[derive(Clone)]
struct Clue {
    leg: usize,
    step: Option<u32>,
    formations: Option<Vec<u16>>,
}

/// An account, looked up in its course.
struct Inquiry<'a> {
    course: &'a Course,
    clues: Vec<Clue>,
    tolerance: u32,
    /// By leg: a scripted battle that the account passes over.
    implied: Vec<bool>,
    /// The leg and step up to which no other battle happened; `None` where the clues just stop.
    through: Option<(usize, u32)>,
}

/// Tries every seed, and every starting danger if that is unknown.
///
/// # Errors
/// If the account names a leg or monster that the course does not have.
pub fn recover(course: &Course, account: &Account) -> Result<Recovery> {
    let inquiry = Inquiry::new(course, account)?;
    let guesses = (0..=255).flat_map(|seed| guesses(course, seed, account.danger));
    let tried: Vec<(Guess, Vec<Encounter>)> = guesses
        .map(|guess| {
            // Two past the clues is as far as any comparison looks.
            let battles = inquiry.battles(course, guess.start()).take(inquiry.clues.len() + 2);
            (guess, battles.collect())
        })
        .collect();
    let all: Vec<Option<&Clue>> = inquiry.clues.iter().map(Some).collect();
    let fitting = tried.iter().filter(|(_, battles)| inquiry.fits(&all, battles));
    let fitting: Vec<&Guess> = fitting.map(|(guess, _)| guess).collect();
    let candidate = |guesses: &[&Guess]| Candidate {
        seed: guesses[0].seed,
        least_danger: *guesses[0].dangers.start(),
        most_danger: *guesses[guesses.len() - 1].dangers.end(),
    };
    let candidates: Vec<Candidate> =
        fitting.chunk_by(|a, b| a.seed == b.seed).map(candidate).collect();
    Ok(Recovery {
        advice: if candidates.len() > 1 { advice::advise(&inquiry, &fitting) } else { None },
        suspects: if candidates.is_empty() { inquiry.suspects(&tried) } else { Vec::new() },
        candidates,
    })
}

/// Starting danger matters only until the first random battle, and more of it never makes that
/// battle later. So the 65,536 values fall into a few ranges, which bisection finds.
fn guesses(course: &Course, seed: u8, danger: Option<u16>) -> Vec<Guess> {
    if let Some(danger) = danger {
        return vec![Guess { seed, dangers: danger..=danger }];
    }
    let first =
        |danger| course.walk(Start::seeded(seed, danger)).find(|battle| battle.step.is_some());
    let mut guesses = Vec::new();
    let mut next = Some(0);
    while let Some(least) = next {
        let (battle, mut most, mut limit) = (first(least), least, u16::MAX);
        while most < limit {
            let middle = most + (limit - most).div_ceil(2);
            (most, limit) =
                if first(middle) == battle { (middle, limit) } else { (most, middle - 1) };
        }
        guesses.push(Guess { seed, dangers: least..=most });
        next = most.checked_add(1);
    }
    guesses
}

impl<'a> Inquiry<'a> {
    fn new(course: &'a Course, account: &Account) -> Result<Self> {
        if account.seen.len() > MAX_SEEN {
            let error = Error::limit(format!("there are over {MAX_SEEN} battles"));
            return Err(error.with_help("the first few are enough").at("seen"));
        }
        let clues = account.seen.iter().enumerate().map(|(n, seen)| clue(course, seen).at(n));
        let clues: Vec<Clue> = clues.collect::<Result<_>>().at("seen")?;
        let implied = |leg: usize| {
            let scripted = matches!(course.legs[leg].action, Action::Event(_));
            account.partial && scripted && clues.iter().all(|clue| clue.leg != leg)
        };
        let through = match (&account.through, account.partial) {
            (Some(Point { leg, step }), true) => {
                Some((course.find_leg(leg).at("leg").at("through")?, step.unwrap_or(u32::MAX)))
            }
            (Some(_), false) => {
                let error = Error::new("`through` applies to a route that is not finished");
                return Err(error.with_help("set `partial` too").at("through"));
            }
            (None, true) => None,
            (None, false) => Some((course.legs.len().saturating_sub(1), u32::MAX)),
        };
        let implied = (0..course.legs.len()).map(implied).collect();
        Ok(Self { course, clues, tolerance: account.tolerance, implied, through })
    }

    /// The battles that an account would list, on this course or one that goes on from it.
    fn battles(&self, course: &'a Course, start: Start) -> impl Iterator<Item = Encounter> {
        course.walk(start).filter(|battle| self.implied.get(battle.leg) != Some(&true))
    }

    /// A clue of `None` stands for any one battle.
    fn fits(&self, clues: &[Option<&Clue>], battles: &[Encounter]) -> bool {
        let matches = |(clue, battle): (&Option<&Clue>, &Encounter)| {
            clue.is_none_or(|clue| self.matches(clue, battle))
        };
        let too_soon = |(battle, through): (&Encounter, (usize, u32))| {
            (battle.leg, battle.step.unwrap_or(0).saturating_add(self.tolerance)) <= through
        };
        battles.len() >= clues.len()
            && clues.iter().zip(battles).all(matches)
            && !battles.get(clues.len()).zip(self.through).is_some_and(too_soon)
    }

    fn matches(&self, clue: &Clue, battle: &Encounter) -> bool {
        let near = |(said, step): (u32, u32)| said.abs_diff(step) <= self.tolerance;
        let met = |ids: &Vec<u16>| variants(battle.word()).any(|id| ids.contains(&id));
        clue.leg == battle.leg
            && clue.step.zip(battle.step).is_none_or(near)
            && clue.formations.as_ref().is_none_or(met)
    }

    fn suspects(&self, tried: &[(Guess, Vec<Encounter>)]) -> Vec<Suspect> {
        let mut suspects = Vec::new();
        // Only guesses that fit all that comes before the odd one out can be right.
        let mut left: Vec<&(Guess, Vec<Encounter>)> = tried.iter().collect();
        for seen in 0..=self.clues.len() {
            for (fault, removed, unknown) in
                [(Fault::Wrong, 1, true), (Fault::Extra, 1, false), (Fault::Missing, 0, true)]
            {
                let Some(after) = self.clues.get(seen + removed..) else { continue };
                let rest = unknown.then_some(None).into_iter().chain(after.iter().map(Some));
                let rest: Vec<Option<&Clue>> = rest.collect();
                let fitting = left.iter().filter(|(_, battles)| self.fits(&rest, &battles[seen..]));
                let mut seeds: Vec<u8> = fitting.map(|(guess, _)| guess.seed).collect();
                seeds.dedup();
                // With nothing after it, dropping a battle says no more than calling it wrong.
                let idle = fault == Fault::Extra && after.is_empty() && self.through.is_none();
                if !seeds.is_empty() && !idle {
                    suspects.push(Suspect { seen, fault, seeds });
                }
            }
            left.retain(|(_, battles)| {
                self.clues.get(seen).zip(battles.get(seen)).is_some_and(|(c, b)| self.matches(c, b))
            });
        }
        suspects
    }
}

fn clue(course: &Course, seen: &Seen) -> Result<Clue> {
    let leg = course.find_leg(&seen.leg).at("leg")?;
    if seen.step.is_some() && course.legs[leg].ground().is_none() {
        let error = Error::new(format!("leg {leg} is not walked, so it has no steps"));
        return Err(error.with_help("check the leg, which is counted from 0").at("step"));
    }
    let formations = seen.formation.as_ref().map(|pick| course.formations(pick).at("formation"));
    Ok(Clue { leg, step: seen.step, formations: formations.transpose()? })
}
