//! Titles one typing mistake away. A short title that is mistyped is often some other game's.

use std::collections::{BTreeMap, BTreeSet};

use luckwright_core::{Progress, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::clue::Filter;
use super::solve::System;
use crate::rules::game::Outfit;
use crate::rules::title::MAX_CHARS;
use crate::rules::{NewGame, Seed, Title};
use crate::space::{self, Family, Group, SIDE, Sum};

/// A title one typing mistake from one that was given, which fits the other observations too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueNearTitle")]
#[non_exhaustive]
pub struct NearTitle {
    /// The title as it was given.
    pub typed: String,
    /// What it may have been.
    pub title: String,
    /// How many seeds fit if it was, ticks left out.
    pub seeds: u64,
}

/// The well-formed titles that have one character dropped, two swapped, or one of `letters` added
/// or put in place of another. Each comes with the position of any such new letter.
pub(super) fn one_mistake_from(text: &str, letters: &str) -> BTreeSet<(Title, Option<usize>)> {
    let typed: Vec<char> = text.chars().collect();
    let mut near = BTreeSet::new();
    if typed.len() > MAX_CHARS + 1 {
        return near;
    }
    for at in 0..=typed.len() {
        let (before, after) = typed.split_at(at);
        let rest = after.get(1..).unwrap_or_default();
        let mut variants = vec![([before, rest].concat(), None)];
        for letter in letters.chars().chain([' ']) {
            let position = (letter != ' ').then_some(at);
            variants.push(([before, &[letter], after].concat(), position));
            variants.push(([before, &[letter], rest].concat(), position));
        }
        if let [first, second, rest @ ..] = after {
            variants.push(([before, &[*second, *first], rest].concat(), None));
        }
        for (variant, position) in variants {
            near.extend(Title::spelled(&String::from_iter(variant)).map(|title| (title, position)));
        }
    }
    near
}

/// For each title given and title near it, the seeds that fit.
#[derive(Default)]
struct Rivals(BTreeMap<(Title, Title), BTreeSet<Seed>>);

impl Sum for Rivals {
    fn merge(mut self, other: Self) -> Self {
        for (pair, seeds) in other.0 {
            self.0.entry(pair).or_default().extend(seeds);
        }
        self
    }
}

/// A title near the filter's title number `clue`, with any consonant or vowel at `open`.
struct Pattern {
    clue: usize,
    title: Title,
    shape: u64,
    open: Option<usize>,
}

/// Every near title that fits some seed of `families`, those with the most seeds first.
pub(super) fn near_titles(
    filter: &Filter,
    families: &[Family],
    progress: &dyn Progress,
) -> Result<Vec<NearTitle>> {
    let mut patterns = Vec::new();
    for (clue, (typed, _)) in filter.titles.iter().enumerate() {
        // One vowel and one consonant stand for all, which saves solving for each letter.
        let near = one_mistake_from(&typed.to_string(), "ab").into_iter();
        patterns.extend(near.map(|(title, open)| Pattern {
            clue,
            title,
            shape: title.shape(),
            open,
        }));
    }
    let visit = |rivals: &mut Rivals, group: Group<'_>| {
        for pattern in &patterns {
            rivals.find(pattern, filter, group);
        }
    };
    let rivals = space::sweep(families, progress, Rivals::default, visit)?;
    let describe = |((typed, title), seeds): ((Title, Title), BTreeSet<Seed>)| NearTitle {
        typed: typed.to_string(),
        title: title.to_string(),
        seeds: seeds.len() as u64,
    };
    let mut near: Vec<NearTitle> = rivals.0.into_iter().map(describe).collect();
    near.sort_by_key(|near| std::cmp::Reverse(near.seeds));
    Ok(near)
}

impl Rivals {
    fn find(&mut self, pattern: &Pattern, filter: &Filter, group: Group<'_>) {
        let (typed, known_kind) = filter.titles[pattern.clue];
        for kind in group.layout.kinds_with(pattern.shape, known_kind) {
            let system = System::new(&pattern.title, pattern.open, group.layout, kind);
            for block in group.blocks() {
                let mut marks = [0; SIDE];
                system.solve(&block, &mut marks);
                for seed in block.marked(marks) {
                    if !filter.fits_outfit(&Outfit::after_titles(block.after_titles(seed))) {
                        continue;
                    }
                    let titles = NewGame::start(seed).looks.titles;
                    if titles[kind] != typed && filter.fits_titles_but(&titles, Some(typed)) {
                        self.0.entry((typed, titles[kind])).or_default().insert(seed);
                    }
                }
            }
        }
    }
}
