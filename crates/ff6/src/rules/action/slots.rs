//! Setzer's Slots (`C1/7F08`). They have an index of their own (`$72`), which time does not move.

use std::fmt;

use luckwright_core::{Locate, Result, number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::generator::Table;

pub(crate) const STOPS: u8 = 16;
/// The symbol at each stop. A reel turns towards lower stops.
const REELS: [[u8; STOPS as usize]; 3] = [
    [0, 4, 5, 3, 4, 5, 2, 5, 1, 4, 5, 3, 5, 2, 3, 1],
    [0, 4, 1, 5, 3, 4, 1, 5, 4, 3, 2, 5, 4, 3, 2, 5],
    [0, 1, 3, 4, 2, 5, 4, 3, 1, 5, 4, 3, 2, 5, 4, 5],
];
/// By symbol: three of it are allowed only if the rig has none of these bits.
const MASKS: [u8; 6] = [31, 3, 1, 1, 0, 0];
const MAX_SLIDE: u8 = 4;

/// What a spin gives. The first six are three of a symbol, in the symbols' order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    JokerDoom,
    Bahamut,
    Esper,
    HBomb,
    Chocobop,
    SevenFlush,
    BadJokerDoom,
    Lagomorph,
}

impl Prize {
    pub const ALL: [Self; 8] = {
        use Prize::*;
        [JokerDoom, Bahamut, Esper, HBomb, Chocobop, SevenFlush, BadJokerDoom, Lagomorph]
    };

    fn of(symbols: [u8; 3]) -> Self {
        match symbols {
            [0, 0, 2] => Self::BadJokerDoom,
            [first, second, third] if first == second && second == third => {
                Self::ALL[usize::from(first)]
            }
            _ => Self::Lagomorph,
        }
    }
}

impl fmt::Display for Prize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::JokerDoom => "Joker Doom",
            Self::Bahamut => "Bahamut",
            Self::Esper => "an esper",
            Self::HBomb => "H-Bomb",
            Self::Chocobop => "Chocobop",
            Self::SevenFlush => "7-Flush",
            Self::BadJokerDoom => "Joker Doom on the party",
            Self::Lagomorph => "Lagomorph",
        })
    }
}

/// One spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Spin {
    /// The byte that decides which prizes are allowed.
    pub rig: u8,
    /// Where the reels halt, after any sliding.
    pub stops: [u8; 3],
    /// What it gives.
    #[schemars(with = "String")]
    pub result: Prize,
    /// The Slots' index afterwards.
    pub slot_index: u8,
}

/// The Slots as the first press finds them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reels {
    pub(crate) rig: u8,
    slot_index: u8,
}

impl Reels {
    /// Unlike every other draw, this one reads the table before it moves the index.
    pub(crate) fn new(table: &Table, slot_index: u8, no_joker_doom: bool) -> Self {
        let barred = if no_joker_doom { 0x3C } else { 0 };
        Self { rig: table.at(slot_index) | barred, slot_index }
    }

    /// Whether some timing gives this prize.
    pub(crate) fn allows(self, prize: Prize) -> bool {
        MASKS.get(prize as usize).is_none_or(|mask| self.rig & mask == 0)
    }

    pub(crate) fn check_stops(stops: [u8; 3]) -> Result<[u8; 3]> {
        for (reel, stop) in stops.into_iter().enumerate() {
            number::within(stop, 0..=STOPS - 1).at(reel).at("stops")?;
        }
        Ok(stops)
    }

    /// `pressed` is where the three presses would halt the reels if the game left them alone.
    pub(crate) fn spin(self, pressed: [u8; 3]) -> Spin {
        let [first, mut second, mut third] = pressed;
        let symbol = shown(0, first);
        let is_allowed = self.rig & MASKS[usize::from(symbol)] == 0;
        if is_allowed {
            second = slide_to(symbol, 1, second);
        }
        if shown(1, second) == symbol {
            if is_allowed {
                third = slide_to(symbol, 2, third);
            }
            while !is_allowed && shown(2, third) == symbol {
                third = next_stop(third);
            }
        }
        Spin {
            rig: self.rig,
            stops: [first, second, third],
            result: Prize::of([symbol, shown(1, second), shown(2, third)]),
            slot_index: self.slot_index.wrapping_add(1),
        }
    }
}

fn shown(reel: usize, stop: u8) -> u8 {
    REELS[reel][usize::from(stop)]
}

fn next_stop(stop: u8) -> u8 {
    (stop + STOPS - 1) % STOPS
}

fn slide_to(symbol: u8, reel: usize, mut stop: u8) -> u8 {
    for _ in 0..MAX_SLIDE {
        if shown(reel, stop) != symbol {
            stop = next_stop(stop);
        }
    }
    stop
}
