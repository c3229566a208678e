//! Odds over the 256 states that a load can leave.

use std::collections::{BTreeMap, BTreeSet};

use luckwright_core::{Odds, Progress, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::field::{Course, Halt, Start};

/// The seeds that give one number of random battles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleCount {
    /// How many random battles.
    pub battles: usize,
    /// Of the 256 seeds.
    pub odds: Odds,
    /// Which they are.
    pub seeds: Vec<u8>,
}

/// The chance of meeting a formation at least once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Meeting {
    /// Its number.
    pub formation: u16,
    /// Its monsters, if they are known.
    pub title: Option<String>,
    /// Of the 256 seeds.
    pub odds: Odds,
}

/// What walking a course straight gives, over all seeds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Survey {
    /// Fewest battles first.
    pub battles: Vec<BattleCount>,
    /// In order of number. One with random variants stands for all four.
    pub formations: Vec<Meeting>,
    /// The seeds from which the route cannot be finished. They count in none of the rows.
    pub unfinished: Vec<u8>,
    /// Why the first of those stops.
    #[serde(skip)]
    pub halt: Option<Halt>,
}

/// Walks the course from each seed, with the same danger.
///
/// # Errors
/// If no seed gets through the course, or `progress` cancels it.
pub fn survey(course: &Course, danger: u16, progress: &dyn Progress) -> Result<Survey> {
    let mut seeds_by_battles: BTreeMap<usize, Vec<u8>> = BTreeMap::new();
    let mut meetings: BTreeMap<u16, u64> = BTreeMap::new();
    let (mut unfinished, mut halt) = (Vec::new(), None);
    for seed in 0..=255 {
        progress.report(seed.into(), 256)?;
        let (mut battles, mut met) = (0, BTreeSet::new());
        let mut walk = course.walk(Start::seeded(seed, danger));
        for battle in walk.by_ref() {
            battles += usize::from(battle.step.is_some());
            met.insert(battle.formation);
        }
        if walk.halt().is_some() {
            halt = halt.or(walk.halt());
            unfinished.push(seed);
            continue;
        }
        seeds_by_battles.entry(battles).or_default().push(seed);
        for formation in met {
            *meetings.entry(formation).or_default() += 1;
        }
    }
    if let Some(halt) = halt.filter(|_| seeds_by_battles.is_empty()) {
        return Err(halt.into());
    }
    let count = |(battles, seeds): (usize, Vec<u8>)| BattleCount {
        battles,
        odds: Odds::new(seeds.len() as u64, 256),
        seeds,
    };
    let meeting = |(formation, seeds): (u16, u64)| Meeting {
        formation,
        title: course.title(formation).map(str::to_owned),
        odds: Odds::new(seeds, 256),
    };
    Ok(Survey {
        battles: seeds_by_battles.into_iter().map(count).collect(),
        formations: meetings.into_iter().map(meeting).collect(),
        unfinished,
        halt,
    })
}
