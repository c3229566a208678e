//! Additive Fibonacci generators with carry: each new byte is a sum of old bytes, plus what an
//! earlier addition left in the carry.

use super::bytes::name_bytes;
use super::description::{Family, FamilyKind};
use super::lab::Lab;

const MAX_BYTES: usize = 32;
const PAIRS: usize = 16;
const STATES: usize = 4096;
/// A chain of additions gathers at most one carry from each.
const MAX_CARRIES: i32 = 32;
/// A carry is sought among the partial sums of a row of at most so many terms.
const MAX_SPLIT_TERMS: usize = 4;

/// A factor, and the old byte that it multiplies.
type Term = (i32, usize);

/// The rule for one new byte.
struct Row {
    terms: Vec<Term>,
    constant: i32,
    /// The rest of the sum, in each of the states that were tried.
    carries: Vec<i32>,
}

pub(super) fn fit(lab: &mut Lab) -> Option<Family> {
    let width = Some(lab.width()).filter(|width| (2..=MAX_BYTES).contains(width))?;
    let columns: Vec<Vec<i32>> = (0..width).map(|byte| column(lab, byte)).collect::<Option<_>>()?;
    let states: Vec<Vec<u8>> = (0..STATES).map(|_| lab.random_bytes(width)).collect();
    let nexts: Vec<Vec<u8>> = states.iter().map(|state| lab.next(state)).collect::<Option<_>>()?;
    let row = |byte: usize| {
        let terms = columns.iter().map(|column| column[byte]).zip(0..);
        let news = nexts.iter().map(|next| next[byte]);
        Row::fit(terms.filter(|&(factor, _)| factor != 0).collect(), &states, news)
    };
    let rows: Vec<Row> = (0..width).map(row).collect::<Option<_>>()?;
    if rows.iter().all(|row| row.terms.len() < 2) || rows.iter().all(|row| row.most_carried() == 0)
    {
        return None;
    }
    let equations = (0..width).map(|byte| equation(byte, &rows, &states));
    let formula = std::iter::once(name_bytes(lab.live_addresses())).chain(equations).collect();
    let family = Family::new(FamilyKind::AdditiveFibonacci, formula, STATES as u64);
    Some(Family { name: format!("{} with carry", family.name), ..family })
}

/// The factor of one old byte in each new one: that which leaves only carries unexplained.
fn column(lab: &mut Lab, byte: usize) -> Option<Vec<i32>> {
    let mut pairs = Vec::new();
    for _ in 0..PAIRS {
        let mut state = lab.random_bytes(lab.width());
        let (before, step) = (lab.next(&state)?, lab.random_bytes(1)[0]);
        state[byte] = state[byte].wrapping_add(step);
        pairs.push((i32::from(step), before, lab.next(&state)?));
    }
    let factor = |row: usize| {
        let worst_miss = |factor: i32| {
            let misses = pairs.iter().map(|(step, before, after)| {
                signed(i32::from(after[row]) - i32::from(before[row]) - factor * step).abs()
            });
            misses.max().unwrap_or(0)
        };
        let (miss, factor) = (-128..128).map(|factor| (worst_miss(factor), factor)).min()?;
        (miss <= MAX_CARRIES).then_some(factor)
    };
    (0..lab.width()).map(factor).collect()
}

/// The number from -128 to 127 that is the same mod 256.
fn signed(number: i32) -> i32 {
    (number as i8).into()
}

fn sum(terms: &[Term], state: &[u8]) -> i32 {
    terms.iter().map(|&(factor, byte)| factor * i32::from(state[byte])).sum()
}

impl Row {
    fn fit(terms: Vec<Term>, states: &[Vec<u8>], news: impl Iterator<Item = u8>) -> Option<Self> {
        let rests = states.iter().zip(news).map(|(state, new)| i32::from(new) - sum(&terms, state));
        let rests: Vec<i32> = rests.collect();
        let least = rests.iter().map(|rest| signed(rest - rests[0])).min()? + rests[0];
        let carries = rests.iter().map(|rest| signed(rest - least)).collect();
        let additions: i32 = terms.iter().map(|(factor, _)| factor.abs()).sum();
        let row = Self { terms, constant: least & 0xFF, carries };
        let is_small = |carry: &i32| (0..=(additions + 1).min(MAX_CARRIES)).contains(carry);
        row.carries.iter().all(is_small).then_some(row)
    }

    fn most_carried(&self) -> i32 {
        self.carries.iter().copied().max().unwrap_or(0)
    }
}

fn equation(byte: usize, rows: &[Row], states: &[Vec<u8>]) -> String {
    let row = &rows[byte];
    let carry = match row.most_carried() {
        0 => String::new(),
        most => match carry_source(byte, rows, states) {
            Some(source) => format!(" + the carry out of {source}"),
            None if most == 1 => " + a carry".to_owned(),
            None => format!(" + carries (0 to {most} were seen)"),
        },
    };
    format!("s{byte}' = {}{carry}", show_sum(&row.terms, row.constant))
}

/// The sum whose overflow is the row's carry in every state: another row's, or part of any row's.
fn carry_source(byte: usize, rows: &[Row], states: &[Vec<u8>]) -> Option<String> {
    let overflows = |total: &dyn Fn(usize) -> i32| {
        rows[byte].carries.iter().enumerate().all(|(trial, &carry)| total(trial) >> 8 == carry)
    };
    let whole = (0..rows.len()).filter(|&other| other != byte).find(|&other| {
        let Row { terms, constant, carries } = &rows[other];
        // A doubled byte may have lost its top bit before it is added.
        let bytes = |trial: usize| {
            terms.iter().map(|term| sum(&[*term], &states[trial]) & 0xFF).sum::<i32>()
        };
        overflows(&|trial| sum(terms, &states[trial]) + constant + carries[trial])
            || overflows(&|trial| bytes(trial) + constant + carries[trial])
    });
    if let Some(other) = whole {
        return Some(format!("s{other}'"));
    }
    for row in rows.iter().filter(|row| row.terms.len() <= MAX_SPLIT_TERMS) {
        for choice in 1..1_u32 << row.terms.len() {
            let chosen = row.terms.iter().zip(0..).filter(|(_, bit)| choice >> bit & 1 == 1);
            let terms: Vec<Term> = chosen.map(|(&term, _)| term).collect();
            let fits = |&plus: &i32| overflows(&|trial| sum(&terms, &states[trial]) + plus);
            if let Some(constant) = [0, 1, row.constant].into_iter().find(fits) {
                return Some(format!("({})", show_sum(&terms, constant)));
            }
        }
    }
    None
}

fn show_sum(terms: &[Term], constant: i32) -> String {
    let term = |&(factor, byte): &Term| match factor {
        1 => format!("s{byte}"),
        -1 => format!("-s{byte}"),
        _ => format!("{factor} * s{byte}"),
    };
    let mut terms: Vec<String> = terms.iter().map(term).collect();
    if constant != 0 || terms.is_empty() {
        terms.push(constant.to_string());
    }
    terms.join(" + ").replace("+ -", "- ")
}
