//! What the seeds that fit have in common, and where they differ.

use luckwright_core::Odds;
use schemars::JsonSchema;
use serde::Serialize;

use super::clue::Filter;
use crate::rules::game::{ARROWS, Outfit};
use crate::rules::looks::{KINDS, Pool, SCROLL_KINDS};
use crate::rules::{Build, Class, NewGame, Seed, Title};
use crate::space::{Shortlist, Sum};

const MOST_LOOKS: usize = Pool::Materials.size() as usize;

/// How many appearances are suggested for a closer look.
const SUGGESTED_LOOKS: usize = 3;

/// What an appearance may be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Guess {
    /// Scroll, potion, ring or stick.
    pub class: Class,
    /// The title, colour, stone, or material and form.
    pub appearance: String,
    /// The kinds that it is in some seed, likeliest first.
    pub candidates: Vec<Candidate>,
    /// In how many of the seeds it occurs at all. A player who holds the item is in one of those.
    pub occurs: Odds,
}

/// One thing that an appearance may be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueCandidate")]
#[non_exhaustive]
pub struct Candidate {
    /// The game's number for the kind.
    pub kind: u8,
    /// The name once identified.
    pub name: &'static str,
    /// In how many seeds it is this.
    pub odds: Odds,
}

/// Something to look at that would rule seeds out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RogueSuggestion")]
#[non_exhaustive]
pub struct Suggestion {
    /// What to do.
    pub action: String,
    /// The most seeds that can be left afterwards, where that was counted.
    pub leaves_at_most: Option<u64>,
}

/// The appearance of each kind on which all the seeds agree; `null` where they differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Agreed {
    /// Titles, by kind.
    pub scrolls: Vec<Option<String>>,
    /// Colours, by kind.
    pub potions: Vec<Option<String>>,
    /// Stones, by kind.
    pub rings: Vec<Option<String>>,
    /// Materials and forms, by kind.
    pub sticks: Vec<Option<String>>,
}

/// Counts fit a `u32`: there are under 2^28 seeds.
pub(super) struct Tally {
    pub(super) count: u64,
    /// Those of them in which the clock did not tick.
    pub(super) base_count: u64,
    pub(super) shortlist: Shortlist,
    /// By [`Build::ALL`].
    builds: [bool; Build::ALL.len()],
    /// By pool, look and kind.
    looks: Box<[[[u32; KINDS]; MOST_LOOKS]; 3]>,
    /// By the count of arrows.
    arrows: [u32; *ARROWS.end() as usize + 1],
    /// The titles that every seed so far shares.
    shared: [Option<Title>; SCROLL_KINDS],
    /// For each title seen, how often it is each kind.
    seen: Vec<(Title, [u32; SCROLL_KINDS])>,
}

impl Tally {
    pub(super) fn new(filter: &Filter, limit: usize) -> Self {
        let mut seen: Vec<_> = filter.titles.iter().map(|&(title, _)| (title, [0; _])).collect();
        seen.sort_unstable();
        seen.dedup();
        Self {
            count: 0,
            base_count: 0,
            shortlist: Shortlist::new(limit),
            builds: [false; _],
            looks: Box::new([[[0; _]; _]; _]),
            arrows: [0; _],
            shared: [None; _],
            seen,
        }
    }

    pub(super) fn add(&mut self, seed: Seed, outfit: &Outfit) {
        // Titles are most of a start's cost, and soon stop mattering unless one was seen.
        if self.count == 0 || self.shared.iter().any(Option::is_some) || !self.seen.is_empty() {
            let titles = NewGame::start(seed).looks.titles;
            self.share(titles.map(Some));
            for (title, counts) in &mut self.seen {
                let kind = titles.iter().position(|own| own == title);
                kind.into_iter().for_each(|kind| counts[kind] += 1);
            }
        }
        for (counts, dealt) in self.looks.iter_mut().zip(&outfit.deal) {
            for (kind, &look) in dealt.iter().enumerate() {
                counts[usize::from(look)][kind] += 1;
            }
        }
        self.arrows[usize::from(outfit.arrows)] += 1;
        self.builds[seed.build as usize] = true;
        self.shortlist.offer(seed);
        self.count += 1;
        self.base_count += u64::from(seed.tick_after == 0);
    }

    fn share(&mut self, titles: [Option<Title>; SCROLL_KINDS]) {
        for (shared, title) in self.shared.iter_mut().zip(titles) {
            *shared = title.filter(|_| self.count == 0 || *shared == title);
        }
    }

    pub(super) fn builds(&self) -> Vec<Build> {
        Build::ALL.iter().copied().filter(|&build| self.builds[build as usize]).collect()
    }

    pub(super) fn agreed(&self) -> Agreed {
        let is_all = |count: u32| u64::from(count) == self.count;
        let of = |pool: Pool| {
            let counts = &self.looks[pool as usize];
            let look =
                |kind: usize| (0..pool.size()).find(|&at| is_all(counts[usize::from(at)][kind]));
            (0..KINDS).map(|kind| look(kind).map(|look| pool.name(look))).collect()
        };
        Agreed {
            scrolls: self.shared.iter().map(|title| title.map(|title| title.to_string())).collect(),
            potions: of(Pool::Colours),
            rings: of(Pool::Stones),
            sticks: of(Pool::Materials),
        }
    }

    /// By class, then by appearance.
    pub(super) fn guesses(&self) -> Vec<Guess> {
        let mut titles = self.seen.clone();
        for (kind, title) in self.shared.iter().enumerate() {
            if let Some(title) = title.filter(|title| self.seen.iter().all(|seen| seen.0 != *title))
            {
                titles.push((
                    title,
                    std::array::from_fn(|k| u32::from(k == kind) * self.count as u32),
                ));
            }
        }
        let scrolls = titles
            .iter()
            .map(|(title, counts)| self.guess(Class::Scroll, title.to_string(), counts));
        let others = Pool::ALL.into_iter().flat_map(|pool| {
            let counts = (0..pool.size()).zip(&self.looks[pool as usize]);
            counts.map(move |(look, counts)| self.guess(pool.class(), pool.name(look), counts))
        });
        let mut guesses: Vec<Guess> =
            scrolls.chain(others).filter(|g| g.occurs.hits() > 0).collect();
        guesses.sort_by(|a, b| (a.class, &a.appearance).cmp(&(b.class, &b.appearance)));
        guesses
    }

    fn guess(&self, class: Class, appearance: String, counts: &[u32]) -> Guess {
        let occurs = counts.iter().copied().map(u64::from).sum();
        let mut candidates: Vec<Candidate> = ((0..).zip(class.kinds()).zip(counts))
            .filter(|&(_, &count)| count > 0)
            .map(|((kind, about), &count)| Candidate {
                kind,
                name: about.name,
                odds: Odds::new(count.into(), self.count),
            })
            .collect();
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.odds.hits()));
        Guess { class, appearance, candidates, occurs: Odds::new(occurs, self.count) }
    }

    /// What costs nothing comes first: reading a title, counting arrows. Then the items likeliest
    /// to turn up and split the seeds, potions first, since they are the commonest.
    pub(super) fn suggestions(&self, guesses: &[Guess]) -> Vec<Suggestion> {
        let mut next = Vec::new();
        let mut suggest = |action, leaves_at_most| next.push(Suggestion { action, leaves_at_most });
        if self.shared.contains(&None) {
            let which = if self.seen.is_empty() { "any" } else { "another" };
            suggest(
                format!("read the title of {which} scroll: that nearly always settles it"),
                None,
            );
        }
        let commonest = self.arrows.into_iter().max().map_or(0, u64::from);
        if commonest < self.count {
            suggest("count the arrows in the starting pack".to_owned(), Some(commonest));
        }
        let left = |guess: &Guess| guess.candidates[0].odds.hits();
        let mut open: Vec<&Guess> = guesses.iter().filter(|g| g.candidates.len() > 1).collect();
        open.sort_by_key(|guess| {
            (guess.class, std::cmp::Reverse(guess.occurs.hits() - left(guess)))
        });
        for guess in open.into_iter().take(SUGGESTED_LOOKS) {
            let action = match guess.class {
                Class::Scroll => format!("identify the scroll titled '{}'", guess.appearance),
                Class::Stick => format!("identify the {}", guess.appearance),
                class => format!("identify the {} {class}", guess.appearance),
            };
            suggest(action, Some(left(guess)));
        }
        next
    }
}

impl Sum for Tally {
    fn merge(mut self, other: Self) -> Self {
        if other.count == 0 {
            return self;
        }
        let add = |to: &mut [u32], from: &[u32]| to.iter_mut().zip(from).for_each(|(a, b)| *a += b);
        self.share(other.shared);
        add(
            self.looks.as_flattened_mut().as_flattened_mut(),
            other.looks.as_flattened().as_flattened(),
        );
        add(&mut self.arrows, &other.arrows);
        self.seen.iter_mut().zip(&other.seen).for_each(|(to, from)| add(&mut to.1, &from.1));
        self.builds.iter_mut().zip(other.builds).for_each(|(to, from)| *to |= from);
        Self {
            count: self.count + other.count,
            base_count: self.base_count + other.base_count,
            shortlist: self.shortlist.merge(other.shortlist),
            ..self
        }
    }
}
