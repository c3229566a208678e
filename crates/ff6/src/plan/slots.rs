//! How to get a prize from the Slots: the index to bring them to, and where to stop the reels.

use schemars::JsonSchema;
use serde::Serialize;

use crate::generator::Table;
use crate::rules::action::{Prize, Reels, STOPS};

/// What the animations of two items add to the Slots' index. A spin adds 1.
const TONIC: u8 = 12;
const ECHO_SCREEN: u8 = 16;

/// Turns to spend before the spin that counts. Their order does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SlotsWay {
    /// Echo Screens to use.
    pub echo_screens: u8,
    /// Tonics to use.
    pub tonics: u8,
    /// Spins to throw away.
    pub spins: u8,
    /// The Slots' index after them.
    pub slot_index: u8,
}

impl SlotsWay {
    pub(crate) fn turns(self) -> u16 {
        u16::from(self.echo_screens) + u16::from(self.tonics) + u16::from(self.spins)
    }
}

/// The way with the fewest turns, and of those the fewest spins, to an index that allows `prize`.
pub(crate) fn shortest_way(
    table: &Table,
    from: u8,
    no_joker_doom: bool,
    prize: Prize,
    may_spin: bool,
) -> Option<SlotsWay> {
    let allows = |index: u8| Reels::new(table, index, no_joker_doom).allows(prize);
    let mut best: Option<SlotsWay> = None;
    // 16 Echo Screens or 64 Tonics bring the index back to where it was.
    for (echo_screens, tonics) in
        (0..16_u8).flat_map(|one| (0..64_u8).map(move |other| (one, other)))
    {
        let after_items =
            from.wrapping_add(echo_screens * ECHO_SCREEN).wrapping_add(tonics.wrapping_mul(TONIC));
        let most_spins = if may_spin { u8::MAX } else { 0 };
        let spins = (0..=most_spins).find(|&spins| allows(after_items.wrapping_add(spins)));
        let way = spins.map(|spins| SlotsWay {
            echo_screens,
            tonics,
            spins,
            slot_index: after_items.wrapping_add(spins),
        });
        best = best.into_iter().chain(way).min_by_key(|way| (way.turns(), way.spins));
    }
    best
}

/// How many of the 4,096 ways to press give `prize`, and the stops of each reel among them.
pub(crate) fn presses(reels: Reels, prize: Prize) -> (u64, [Vec<u8>; 3]) {
    let mut count = 0;
    let mut is_used = [[false; STOPS as usize]; 3];
    for number in 0..u16::from(STOPS).pow(3) {
        let pressed = [number >> 8, number >> 4, number].map(|stop| stop as u8 % STOPS);
        if reels.spin(pressed).result == prize {
            count += 1;
            for (reel, stop) in pressed.into_iter().enumerate() {
                is_used[reel][usize::from(stop)] = true;
            }
        }
    }
    (count, is_used.map(|reel| (0..STOPS).filter(|&stop| reel[usize::from(stop)]).collect()))
}
