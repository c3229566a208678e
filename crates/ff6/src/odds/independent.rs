//! The odds that guides give: those of an action if every draw were independent of the others.
//!
//! The rules are replayed down every branch of their draws. The 32 values of a damage variance are
//! too many to branch on four times over, so each is a span: the rules are run with the least harm
//! and the most that the spans allow, and a span is halved only while the two runs disagree.

use arrayvec::ArrayVec;

use crate::rules::action::{Action, ActionOutcome, Dice, MAX_STRIKES, Purpose, Roll, Want};

/// Past this many replays a chance is left unknown, so that every answer is quick.
const MAX_REPLAYS: usize = 16_000;
const VARIANCES: u8 = 32;
/// More than any action but running away makes.
const MAX_DRAWS: usize = 64;

/// What independent draws would give.
#[derive(Clone, Debug)]
pub(crate) struct Independent {
    /// For each condition, from 0 to 1.
    pub(crate) chances: Vec<Option<f64>>,
    /// The most damage and the most healing that the rules allow.
    pub(crate) most: Option<[u16; 2]>,
}

impl Independent {
    pub(crate) fn of(action: &Action, conditions: &[Want]) -> Self {
        // Running away makes a draw at every check, and no guide gives odds for it.
        if action.is_flee() {
            return Self { chances: vec![None; conditions.len()], most: None };
        }
        let mut search = Search {
            action,
            conditions,
            choices: Vec::new(),
            replays: 0,
            found: Self { chances: vec![Some(0.0); conditions.len()], most: Some([0; 2]) },
        };
        let all: Vec<usize> = (0..conditions.len()).collect();
        search.explore([Span { first: 0, length: VARIANCES }; MAX_STRIKES], &all);
        search.found
    }
}

/// Some values of one variance.
#[derive(Clone, Copy)]
struct Span {
    first: u8,
    length: u8,
}

type Spans = [Span; MAX_STRIKES];

/// Dice that follow given choices, and note the first draw for which there is none.
struct Replay<'a> {
    choices: &'a [u8],
    spans: Spans,
    does_most_harm: bool,
    /// The draws made, up to and including that one.
    path: ArrayVec<Purpose, MAX_DRAWS>,
    variances: usize,
    /// That of the choices followed.
    chance: f64,
    /// How many ways the first draw without a choice can go.
    open: Option<u16>,
}

impl Replay<'_> {
    fn choose(&mut self, ways: u16, purpose: Purpose, chance: impl Fn(u8) -> f64) -> u8 {
        if self.open.is_some() {
            return 0;
        }
        self.path.push(purpose);
        let Some((&choice, rest)) = self.choices.split_first() else {
            self.open = Some(ways);
            return 0;
        };
        self.choices = rest;
        self.chance *= chance(choice);
        choice
    }

    fn vary(&mut self, purpose: Purpose) -> u8 {
        if self.open.is_some() {
            return 0;
        }
        let Span { first, length } = self.spans[self.variances];
        self.variances += 1;
        self.path.push(purpose);
        if self.does_most_harm == (purpose == Purpose::Damage) { first + length - 1 } else { first }
    }
}

impl Dice for Replay<'_> {
    fn roll(&mut self, roll: Roll, purpose: Purpose) -> u8 {
        match purpose {
            Purpose::Damage | Purpose::Healing => self.vary(purpose),
            _ => self.choose(roll.values(), purpose, |_| 1.0 / f64::from(roll.values())),
        }
    }

    fn is_under(&mut self, roll: Roll, limit: u16, purpose: Purpose) -> bool {
        if limit == 0 || limit >= roll.values() {
            return limit > 0;
        }
        let share = f64::from(limit) / f64::from(roll.values());
        self.choose(2, purpose, |choice| if choice == 0 { share } else { 1.0 - share }) == 0
    }

    fn discard(&mut self, _: Roll, _: Purpose) {}

    fn pass(&mut self, _: u16) {}
}

struct Search<'a> {
    action: &'a Action,
    conditions: &'a [Want],
    choices: Vec<u8>,
    replays: usize,
    found: Independent,
}

impl Search<'_> {
    /// Adds the chances of the `pending` conditions, under the present choices and within `spans`.
    fn explore(&mut self, spans: Spans, pending: &[usize]) {
        if self.replays > MAX_REPLAYS {
            pending.iter().for_each(|&condition| self.found.chances[condition] = None);
            self.found.most = None;
            return;
        }
        self.replays += 2;
        let [(low, least), (high, most)] = [false, true].map(|does_most_harm| {
            let mut replay = Replay {
                choices: &self.choices,
                spans,
                does_most_harm,
                path: ArrayVec::new(),
                variances: 0,
                chance: 1.0,
                open: None,
            };
            (self.action.with_dice(&mut replay), replay)
        });
        let variances = least.variances.max(most.variances);
        let paths_agree = least.path == most.path;
        let Replay { open, chance, .. } = least;
        drop((least, most));
        if !paths_agree {
            return self.halve(spans, variances, pending);
        }
        if let Some(ways) = open {
            for choice in 0..ways {
                self.choices.push(choice as u8);
                self.explore(spans, pending);
                self.choices.pop();
            }
            return;
        }
        let share = |span: &Span| f64::from(span.length) / f64::from(VARIANCES);
        let unsettled =
            self.settle(&low, &high, chance * spans.iter().map(share).product::<f64>(), pending);
        if !unsettled.is_empty() {
            self.halve(spans, variances, &unsettled);
        }
    }

    /// Counts the conditions on which the two outcomes agree, and gives the others.
    fn settle(
        &mut self,
        low: &ActionOutcome,
        high: &ActionOutcome,
        chance: f64,
        pending: &[usize],
    ) -> Vec<usize> {
        if let Some([damage, healing]) = &mut self.found.most {
            *damage = high.total(false).max(*damage);
            *healing = low.total(true).max(*healing);
        }
        let mut unsettled = Vec::new();
        for &position in pending {
            let condition = &self.conditions[position];
            if !condition.is_settled(low, high) {
                unsettled.push(position);
            } else if let Some(sum) = &mut self.found.chances[position]
                && condition.holds(low)
            {
                *sum += chance;
            }
        }
        unsettled
    }

    /// Splits the widest of the spans in use. Runs can only disagree while one holds two values.
    fn halve(&mut self, mut spans: Spans, in_use: usize, pending: &[usize]) {
        let widest = (0..in_use).rev().max_by_key(|&position| spans[position].length).unwrap_or(0);
        spans[widest].length /= 2;
        self.explore(spans, pending);
        spans[widest].first += spans[widest].length;
        self.explore(spans, pending);
    }
}
