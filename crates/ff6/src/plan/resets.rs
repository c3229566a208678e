//! Moving the seed byte by resetting.

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::field::seed_after;

/// From a reset to the first step on a field map, with A pressed on every second frame.
pub const RESET_FRAMES: u32 = 700;
/// From a reset until the load screen has added its 1.
pub const HALF_RESET_FRAMES: u32 = 497;

/// How many resets are allowed, and what each costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// The most resets.
    pub max_resets: u32,
    /// The most half resets.
    pub max_half_resets: u32,
    /// The cost of a reset.
    pub reset_cost: u32,
    /// The cost of a half reset.
    pub half_reset_cost: u32,
}

/// A way to a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Way {
    /// The seed reached.
    pub seed: u8,
    /// Resets that go on to load the game.
    pub resets: u32,
    /// Resets made on the load screen.
    pub half_resets: u32,
    /// What they cost together.
    pub cost: u64,
}

/// The cheapest way from `seed` to each seed that can be reached, cheapest first. Each has at
/// least one reset, since the game has to be loaded in the end.
pub fn ways(seed: u8, allowance: Allowance) -> Vec<Way> {
    let mut best: [Option<Way>; 256] = [None; 256];
    let rank = |way: &Way| (way.cost, way.resets + way.half_resets, way.seed);
    // More of either than this only comes round to the same seeds.
    for resets in 1..=allowance.max_resets.min(128) {
        for half_resets in 0..=allowance.max_half_resets.min(255) {
            let cost = u64::from(resets) * u64::from(allowance.reset_cost)
                + u64::from(half_resets) * u64::from(allowance.half_reset_cost);
            let way =
                Way { seed: seed_after(seed, resets, half_resets), resets, half_resets, cost };
            let known = &mut best[usize::from(way.seed)];
            if known.is_none_or(|known| rank(&way) < rank(&known)) {
                *known = Some(way);
            }
        }
    }
    let mut ways: Vec<Way> = best.into_iter().flatten().collect();
    ways.sort_by_key(rank);
    ways
}

/// The cheapest way to each of `targets` that can be reached, cheapest first. If the game is
/// `loaded` already, its present seed needs no reset.
pub fn ways_to(seed: u8, targets: &[u8], allowance: Allowance, loaded: bool) -> Vec<Way> {
    let stay = loaded.then_some(Way { seed, resets: 0, half_resets: 0, cost: 0 });
    let moves = ways(seed, allowance).into_iter().filter(|way| !loaded || way.seed != seed);
    stay.into_iter().chain(moves).filter(|way| targets.contains(&way.seed)).collect()
}
