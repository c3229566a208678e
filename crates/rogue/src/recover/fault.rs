//! Why no seed fits: which observation is wrong, and what it might have been.

use std::collections::BTreeSet;
use std::sync::Mutex;

use luckwright_core::{Progress, Result};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::clue::{Clue, Filter, Look, Seen};
use super::fits::each_fit;
use super::near::one_mistake_from;
use crate::rules::{NewGame, Seed};
use crate::space::{self, Family, Sum};

/// Seeds are counted up to here when a clue is left out.
const ENOUGH_SEEDS: usize = 100;

/// The most corrections offered for one title.
const MAX_NEAR_TITLES: usize = 12;

/// How an observation is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// The game cannot show it, whatever the seed.
    Impossible,
    /// It cannot be true along with an earlier observation.
    Contradiction,
    /// None of the seeds searched has this title, or none gives it to the scroll named.
    NoSuchTitle,
    /// The other observations fit some seed without it.
    Suspect,
}

/// An observation that is wrong, or may be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueFault")]
#[non_exhaustive]
pub struct Fault {
    /// The observation, as it was understood.
    pub observation: String,
    /// How it is at fault.
    pub kind: FaultKind,
    /// The same in words.
    pub reason: String,
    /// Titles one typing mistake away that some seed has, with the sound observations if possible.
    pub near_titles: Vec<String>,
}

/// A clue's position, how it is at fault, and why.
pub(super) type Finding = (usize, FaultKind, String);

/// The faults that need no search.
pub(super) fn evident(clues: &[Clue]) -> Vec<Finding> {
    let finding = |(at, clue): (usize, &Clue)| {
        let clash = clues[..at].iter().find(|earlier| earlier.contradicts(clue));
        let clash =
            clash.map(|other| (at, FaultKind::Contradiction, format!("it contradicts {other}")));
        clue.impossible().map(|reason| (at, FaultKind::Impossible, reason)).or(clash)
    };
    clues.iter().enumerate().filter_map(finding).collect()
}

/// Looks into clues that no seed fits.
pub(super) struct FaultFinder<'a> {
    pub(super) clues: &'a [Clue],
    /// All the seeds that were searched.
    pub(super) searched: &'a [Family],
    /// The part of them in which to look first for what the player meant.
    pub(super) likely: &'a [Family],
    pub(super) progress: &'a dyn Progress,
}

impl FaultFinder<'_> {
    pub(super) fn faults(&self, mut findings: Vec<Finding>) -> Result<Vec<Fault>> {
        for (at, clue) in self.clues.iter().enumerate() {
            let is_title = clue.is_title();
            let is_new = findings.iter().all(|finding| finding.0 != at);
            if is_title && is_new && self.sample(self.searched, [clue], 1)?.is_empty() {
                findings.push((at, FaultKind::NoSuchTitle, self.why_absent(clue)?));
            }
        }
        findings.sort_by_key(|finding| finding.0);
        let unsound: Vec<usize> = findings.iter().map(|finding| finding.0).collect();
        if findings.is_empty() {
            findings = self.suspects(self.likely)?;
        }
        // Without a title to solve for, a sweep of the ticks for each clue would take seconds.
        let titles = self.clues.iter().filter(|clue| clue.is_title()).count();
        if findings.is_empty() && titles > 0 {
            findings = self.suspects(self.searched)?;
        }
        let fault = |(at, kind, reason): Finding| {
            let near_titles = self.near_titles(at, &unsound)?;
            Ok(Fault { observation: self.clues[at].to_string(), kind, reason, near_titles })
        };
        findings.into_iter().map(fault).collect()
    }

    /// The title of an identified scroll may be right, and its name wrong.
    fn why_absent(&self, clue: &Clue) -> Result<String> {
        let seeds = match &clue.0 {
            Seen::Title { text, kind: Some(_) } => {
                let unread = Clue(Seen::Title { text: text.clone(), kind: None });
                self.sample(self.searched, [&unread], 2)?
            }
            _ => Vec::new(),
        };
        Ok(match seeds[..] {
            [] => "it is well formed, but no seed searched has it".to_owned(),
            [seed] => format!("only {seed} has this title, {}", truth(clue, seed)),
            _ => "the seeds that have this title give it to other scrolls".to_owned(),
        })
    }

    /// The clues without which the rest fit. The fewer seeds the rest leave, the less likely it is
    /// that they fit by chance, so that clue comes first.
    fn suspects(&self, families: &[Family]) -> Result<Vec<Finding>> {
        let mut suspects = Vec::new();
        for (at, clue) in self.clues.iter().enumerate() {
            let seeds = self.sample(families, self.without(&[at]), ENOUGH_SEEDS)?;
            let reason = match seeds[..] {
                [] => continue,
                [seed] => format!("the rest fit only {seed}, {}", truth(clue, seed)),
                _ if seeds.len() < ENOUGH_SEEDS => format!("the rest fit {} seeds", seeds.len()),
                _ => format!("the rest fit {ENOUGH_SEEDS} seeds or more"),
            };
            suspects.push((seeds.len(), (at, FaultKind::Suspect, reason)));
        }
        suspects.sort_by_key(|&(seeds, _)| seeds);
        Ok(suspects.into_iter().map(|(_, finding)| finding).collect())
    }

    fn near_titles(&self, at: usize, unsound: &[usize]) -> Result<Vec<String>> {
        let Seen::Title { ref text, kind } = self.clues[at].0 else { return Ok(Vec::new()) };
        let near = one_mistake_from(text, "abcdefghijklmnopqrstuvwxyz").into_iter();
        let near: BTreeSet<String> =
            near.map(|(title, _)| title.to_string()).filter(|near| near != text).collect();
        let sound = self.without(&[unsound, &[at]].concat());
        let mut attempts = vec![(self.likely, &sound[..])];
        if unsound.contains(&at) && !sound.is_empty() {
            attempts.push((self.likely, &[]));
        }
        for (families, others) in attempts {
            let fitting = |text: &String| {
                let clue = Clue(Seen::Title { text: text.clone(), kind });
                let seeds = self.sample(families, others.iter().copied().chain([&clue]), 1)?;
                Ok((!seeds.is_empty()).then(|| text.clone()))
            };
            let found: Vec<Option<String>> = near.par_iter().map(fitting).collect::<Result<_>>()?;
            if found.iter().any(Option::is_some) {
                return Ok(found.into_iter().flatten().take(MAX_NEAR_TITLES).collect());
            }
        }
        Ok(Vec::new())
    }

    fn without(&self, left_out: &[usize]) -> Vec<&Clue> {
        let kept = self.clues.iter().enumerate().filter(|(at, _)| !left_out.contains(at));
        kept.map(|(_, clue)| clue).collect()
    }

    /// All the seeds that fit, or any `enough` of them.
    fn sample<'c>(
        &self,
        families: &[Family],
        clues: impl IntoIterator<Item = &'c Clue>,
        enough: usize,
    ) -> Result<Vec<Seed>> {
        let Some(filter) = Filter::new(clues) else { return Ok(Vec::new()) };
        let shared = Mutex::new(Vec::new());
        let seeds = || shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let visit = |(): &mut (), group: space::Group<'_>| {
            if seeds().len() < enough {
                each_fit(&filter, group, |seed, _| seeds().push(seed));
            }
        };
        space::sweep(families, self.progress, || (), visit)?;
        Ok(seeds().iter().copied().take(enough).collect())
    }
}

impl Sum for () {
    fn merge(self, (): Self) {}
}

/// What `seed` has in place of `clue`.
fn truth(clue: &Clue, seed: Seed) -> String {
    let game = NewGame::start(seed);
    match clue.0 {
        Seen::Arrows(_) => format!("which starts with {} arrows", game.arrows),
        Seen::Look(Look { pool, look, .. }) => {
            match game.looks.deal[pool as usize].iter().position(|&dealt| dealt == look) {
                Some(kind) => {
                    format!(
                        "where the {} is {}",
                        pool.full_name(look),
                        pool.class().kinds()[kind].name
                    )
                }
                None => format!("which has no {}", pool.full_name(look)),
            }
        }
        Seen::Title { ref text, .. } => {
            match game.looks.titles.iter().position(|title| title.to_string() == *text) {
                Some(kind) => {
                    format!("where it is {}", crate::rules::Class::Scroll.kinds()[kind].name)
                }
                None => "which has no such title".to_owned(),
            }
        }
    }
}
