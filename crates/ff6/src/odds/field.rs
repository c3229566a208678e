//! Odds over the 256 states that a load can leave.

use std::collections::{BTreeMap, BTreeSet};

use luckwright_core::{Odds, Progress, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::field::{Course, Start};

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
}

/// Walks the course from each seed, with the same danger.
///
/// # Errors
/// If `progress` cancels it.
pub fn survey(course: &Course, danger: u16, progress: &dyn Progress) -> Result<Survey> {
    let mut seeds_by_battles: BTreeMap<usize, Vec<u8>> = BTreeMap::new();
    let mut meetings: BTreeMap<u16, u64> = BTreeMap::new();
    for seed in 0..=255 {
        progress.report(seed.into(), 256)?;
        let (mut battles, mut met) = (0, BTreeSet::new());
        for battle in course.walk(Start::seeded(seed, danger)) {
            battles += usize::from(battle.step.is_some());
            met.insert(battle.formation);
        }
        seeds_by_battles.entry(battles).or_default().push(seed);
        met.into_iter().for_each(|formation| *meetings.entry(formation).or_default() += 1);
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
    })
}
