//! Congruential generators that are exact but for a carry, as when a CLC is missing before an ADC.

use std::collections::BTreeMap;

use luckwright_core::Odds;
use luckwright_core::words::list;

use super::bytes::{byte_orders, bytes, pack, unpack};
use super::congruential::{self, Congruential};
use super::description::{Family, FamilyKind};
use super::lab::Lab;

const PAIRS: usize = 48;
const FITTING_STATES: usize = 256;
/// The states that are counted: all those of two bytes, or as many random ones.
const COUNTED_STATES: [u64; 2] = [1 << 16, 1 << 12];
/// The most that carries add to one byte, or take from it.
const MAX_CARRIES: i8 = 3;
const MAX_ERRORS: usize = 64;
/// A carry that later steps multiply is no longer small, but so few errors still point to one.
const FEW_ERRORS: usize = 3;
const LISTED_ERRORS: usize = 4;

/// A state and the next.
type Move = [Vec<u8>; 2];

/// The family, and the addresses of `x` from its lowest byte up.
pub(super) fn fit(lab: &mut Lab) -> Option<(Family, Vec<u32>)> {
    let width = Some(lab.width()).filter(|&width| width <= congruential::MAX_BYTES)?;
    let moves = random_moves(lab, FITTING_STATES as u64)?;
    let mut guesses = Vec::new();
    for positions in byte_orders(width) {
        for multiplier in multipliers(lab, &positions)? {
            guesses.push(Guess::new(positions.clone(), multiplier, &moves));
        }
    }
    let guess = guesses.into_iter().filter(|guess| guess.holds(&moves));
    let guess = guess.max_by_key(|guess| guess.errors(&moves)[&0])?;

    let states = COUNTED_STATES.into_iter().find(|&states| lab.affords(2 * states))?;
    let all_states = 1_u128 << (8 * width);
    let exhaustive = all_states <= states.into();
    let moves = match exhaustive {
        true => (0..all_states).map(|x| step(lab, bytes(x, width))).collect::<Option<_>>()?,
        false => random_moves(lab, states)?,
    };
    let guess = Guess::new(guess.positions, guess.multiplier, &moves);
    let errors = Some(guess.errors(&moves)).filter(|_| guess.holds(&moves))?;
    let total = moves.len() as u64;
    let differing = Odds::new(total - errors[&0], total);
    let formula = Congruential::whole(guess.positions.clone(), guess.multiplier, guess.increment);
    let (mut text, number) = formula.lines(lab.live_addresses());
    let which = if exhaustive { "states" } else { "random states" };
    text.push(format!("but in {differing} of {which} a carry {}", guess.effect(&errors)));
    let family = Family {
        exhaustive,
        differing_states: Some(differing),
        ..Family::new(FamilyKind::CongruentialWithCarry, text, total)
    };
    (differing.hits() > 0).then_some((family, number))
}

fn step(lab: &mut Lab, state: Vec<u8>) -> Option<Move> {
    lab.next(&state).map(|next| [state, next])
}

fn random_moves(lab: &mut Lab, count: u64) -> Option<Vec<Move>> {
    let random = |_| {
        let state = lab.random_bytes(lab.width());
        step(lab, state)
    };
    (0..count).map(random).collect()
}

/// Neighbouring states mostly get the same carry, so their successors differ by the multiplier.
fn multipliers(lab: &mut Lab, positions: &[usize]) -> Option<Vec<u128>> {
    let mut differences = Vec::new();
    for _ in 0..PAIRS {
        let x = pack(positions, &lab.random_bytes(positions.len()));
        let first = pack(positions, &lab.next(&unpack(positions, x))?);
        let second = pack(positions, &lab.next(&unpack(positions, x + 1))?);
        differences.push(second.wrapping_sub(first) & mask(positions));
    }
    let common = tally(differences).into_iter().filter(|&(_, times)| times >= PAIRS as u64 / 6);
    Some(common.map(|(multiplier, _)| multiplier).filter(|&multiplier| multiplier > 1).collect())
}

fn mask(positions: &[usize]) -> u128 {
    (1 << (8 * positions.len())) - 1
}

fn tally(values: impl IntoIterator<Item = u128>) -> BTreeMap<u128, u64> {
    let mut times = BTreeMap::new();
    for value in values {
        *times.entry(value).or_default() += 1;
    }
    times
}

struct Guess {
    positions: Vec<usize>,
    multiplier: u128,
    increment: u128,
}

impl Guess {
    /// The increment is the commonest one, or the least of those that are nearly as common.
    fn new(positions: Vec<usize>, multiplier: u128, moves: &[Move]) -> Self {
        let guess = Self { positions, multiplier, increment: 0 };
        let increments = guess.errors(moves);
        let most = increments.values().copied().max().unwrap_or(0);
        let common = increments.into_iter().find(|&(_, times)| 20 * times >= 19 * most);
        Self { increment: common.map_or(0, |(increment, _)| increment), ..guess }
    }

    /// By how much the code exceeds the formula, and how often.
    fn errors(&self, moves: &[Move]) -> BTreeMap<u128, u64> {
        tally(moves.iter().map(|both| {
            let [x, next] = both.each_ref().map(|state| pack(&self.positions, state));
            next.wrapping_sub(self.multiplier * x + self.increment) & mask(&self.positions)
        }))
    }

    fn holds(&self, moves: &[Move]) -> bool {
        let errors = self.errors(moves);
        let are_carries =
            errors.len() <= MAX_ERRORS && errors.keys().all(|&by| self.is_carries(by));
        8 * errors[&0] >= moves.len() as u64 && (are_carries || errors.len() <= 1 + FEW_ERRORS)
    }

    /// Whether a few carries or borrows into each byte make up `error`.
    fn is_carries(&self, mut error: u128) -> bool {
        for _ in &self.positions {
            let digit = error as i8;
            if !(-MAX_CARRIES..=MAX_CARRIES).contains(&digit) {
                return false;
            }
            error = error.wrapping_add_signed(-i128::from(digit)) >> 8;
        }
        true
    }

    fn effect(&self, errors: &BTreeMap<u128, u64>) -> String {
        let modulus = mask(&self.positions) as i128 + 1;
        let signed = |&error: &u128| (error as i128 + modulus / 2) % modulus - modulus / 2;
        let mut amounts: Vec<i128> = errors.keys().map(signed).filter(|&by| by != 0).collect();
        amounts.sort_unstable();
        match amounts[..] {
            [least, .., most] if amounts.len() > LISTED_ERRORS => {
                format!(
                    "changes x' by one of {} amounts, from {least:+} to {most:+}",
                    amounts.len()
                )
            }
            _ => format!("changes x' by {}", list(amounts.iter().map(|by| format!("{by:+}")))),
        }
    }
}
