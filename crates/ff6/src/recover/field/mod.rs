//! From the battles that were seen, the seeds that fit.

mod advice;
mod clues;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use luckwright_core::{Error, Locate, Result};
use schemars::JsonSchema;
use serde::Serialize;

pub use crate::rules::field::{Point, Seen};
pub use advice::{Advice, Forecast};

use crate::files::rom::variants;
use crate::rules::field::ground::Action;
use crate::rules::field::{Course, Encounter, Start};
use clues::Clue;

const MAX_SEEN: usize = 1000;
/// Stands in a list of battles where the walk stops, since no player can have come past there.
const HALT: u16 = u16::MAX;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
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

/// A seed, with a range of starting dangers.
struct Guess {
    seed: u8,
    dangers: RangeInclusive<u16>,
}

impl Guess {
    fn start(&self) -> Start {
        Start::seeded(self.seed, *self.dangers.start())
    }

    /// Cuts it into ranges whose dangers all give the same battles. Danger matters only until the
    /// first random battle, and more of it never makes that later, so bisection finds the few.
    fn split(&self, course: &Course) -> Vec<Self> {
        let (seed, last) = (self.seed, *self.dangers.end());
        let first =
            |danger| course.walk(Start::seeded(seed, danger)).find(|battle| battle.step.is_some());
        let (mut guesses, mut least, soonest) = (Vec::new(), *self.dangers.start(), first(last));
        loop {
            let (battle, mut most, mut limit) = (first(least), least, last);
            if battle == soonest {
                guesses.push(Self { seed, dangers: least..=last });
                return guesses;
            }
            while most < limit {
                let middle = most + (limit - most).div_ceil(2);
                (most, limit) =
                    if first(middle) == battle { (middle, limit) } else { (most, middle - 1) };
            }
            guesses.push(Self { seed, dangers: least..=most });
            least = most + 1;
        }
    }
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
    let dangers = account.danger.map_or(0..=u16::MAX, |danger| danger..=danger);
    let guesses = (0..=255).flat_map(|seed| Guess { seed, dangers: dangers.clone() }.split(course));
    let mut tried = Vec::new();
    for guess in guesses {
        let battles = inquiry.first_battles(guess.start());
        tried.push((guess, battles));
    }
    let fitting = tried.iter().filter(|(_, battles)| inquiry.fits(battles));
    let fitting: Vec<&Guess> = fitting.map(|(guess, _)| guess).collect();
    if fitting.is_empty() {
        inquiry.check_passable(tried.iter().map(|(guess, _)| guess))?;
    }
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

impl<'a> Inquiry<'a> {
    fn new(course: &'a Course, account: &Account) -> Result<Self> {
        if account.seen.len() > MAX_SEEN {
            let error = Error::limit(format!("there are over {MAX_SEEN} battles"));
            return Err(error.with_help("the first few are enough").at("seen"));
        }
        let clues = clues::look_up(course, &account.seen).at("seen")?;
        let implied = |leg: usize| {
            let scripted = matches!(course.legs[leg].action, Action::Event(_) | Action::Ride(_));
            account.partial && scripted && clues.iter().all(|clue| clue.leg != Some(leg))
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

    /// The battles that an account is compared with.
    fn first_battles(&self, start: Start) -> Vec<Encounter> {
        let mut walk = self.course.walk(start);
        let listed = walk.by_ref().filter(|battle| !self.implied[battle.leg]);
        // Two past the clues is as far as any comparison looks.
        let mut battles: Vec<Encounter> = listed.take(self.clues.len() + 2).collect();
        if walk.halt().is_some() {
            let (leg, step) = walk.position();
            battles.push(Encounter {
                leg,
                step: Some(step),
                slot: None,
                formation: HALT,
                random_variant: false,
            });
        }
        battles
    }

    /// If every guess stops short of the account's end, the route is at fault and not the account.
    fn check_passable<'g>(&self, guesses: impl Iterator<Item = &'g Guess>) -> Result<()> {
        let mut halt = None;
        for guess in guesses {
            let mut walk = self.course.walk(guess.start());
            while walk.halt().is_none() && walk.position().0 <= self.reached() {
                walk.finish_leg();
                if walk.position().0 >= self.course.legs.len() {
                    break;
                }
            }
            halt = walk.halt();
            if halt.is_none() {
                break;
            }
        }
        halt.map_or(Ok(()), |halt| Err(halt.into()))
    }

    /// The furthest leg that the account names.
    fn reached(&self) -> usize {
        let seen = self.clues.iter().filter_map(|clue| clue.leg);
        seen.chain(self.through.map(|(leg, _)| leg)).max().unwrap_or(0)
    }

    fn fits(&self, battles: &[Encounter]) -> bool {
        self.could_stop_after(self.clues.len(), battles)
            && self.clues.iter().zip(battles).all(|(clue, battle)| self.matches(clue, battle))
    }

    /// Whether a player who came as far as the account says would have met just `count` of them.
    fn could_stop_after(&self, count: usize, battles: &[Encounter]) -> bool {
        let too_soon = |(battle, through): (&Encounter, (usize, u32))| {
            (battle.leg, battle.step.unwrap_or(0).saturating_add(self.tolerance)) <= through
        };
        battles.len() >= count && !battles.get(count).zip(self.through).is_some_and(too_soon)
    }

    fn matches(&self, clue: &Clue, battle: &Encounter) -> bool {
        let near = |(said, step): (u32, u32)| said.abs_diff(step) <= self.tolerance;
        let met = |ids: &Vec<u16>| variants(battle.word()).any(|id| ids.binary_search(&id).is_ok());
        battle.formation != HALT
            && clue.leg.is_none_or(|leg| leg == battle.leg)
            && clue.step.zip(battle.step).is_none_or(near)
            && clue.formations.as_ref().is_none_or(met)
    }

    fn suspects(&self, tried: &[(Guess, Vec<Encounter>)]) -> Vec<Suspect> {
        let mut found: BTreeMap<(usize, Fault), Vec<u8>> = BTreeMap::new();
        for (guess, battles) in tried {
            for fault in [Fault::Wrong, Fault::Extra, Fault::Missing] {
                for seen in self.places_of(fault, battles) {
                    let seeds = found.entry((seen, fault)).or_default();
                    if seeds.last() != Some(&guess.seed) {
                        seeds.push(guess.seed);
                    }
                }
            }
        }
        // With nothing after it, dropping a battle says no more than calling it wrong.
        if self.through.is_none() {
            found.remove(&(self.clues.len().saturating_sub(1), Fault::Extra));
        }
        found.into_iter().map(|((seen, fault), seeds)| Suspect { seen, fault, seeds }).collect()
    }

    /// The positions at which that one fault would make the account fit these battles: those
    /// with a fitting run of clues before them and another after.
    fn places_of(&self, fault: Fault, battles: &[Encounter]) -> Range<usize> {
        let (false_clues, unnoted) = match fault {
            Fault::Wrong => (1, 1),
            Fault::Extra => (1, 0),
            Fault::Missing => (0, 1),
        };
        let sound = self.clues.len().checked_sub(false_clues);
        let Some(sound) = sound.filter(|sound| self.could_stop_after(sound + unnoted, battles))
        else {
            return 0..0;
        };
        let battles = &battles[..sound + unnoted];
        let agree = |(clue, battle): &(&Clue, &Encounter)| self.matches(clue, battle);
        let before = self.clues.iter().zip(battles).take(sound).take_while(agree).count();
        let from_end = self.clues.iter().rev().zip(battles.iter().rev());
        sound - from_end.take(sound).take_while(agree).count()..before + 1
    }
}
