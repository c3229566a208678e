//! The raft ride on the Lete River, whose battles one byte (`$1F6D`) decides.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Counters;
use super::ground::Pack;
pub use super::passage::Fork;
use super::passage::{CHANCE_THRESHOLD, RiverBattle, ULTROS, script};
use crate::files::rom::Rom;
use crate::rules::Rules;

/// The event packs of the ride, with the original game's formations.
const PACKS: [(u8, [(u16, &str); 2]); 3] = [
    (7, [(38, "Nautiloid, Exocite"), (39, "Pterodon, Exocite x2")]),
    (8, [(35, "Pterodon x2"), (37, "Nautiloid, Exocite, Pterodon")]),
    (ULTROS, [(473, "Ultros"), (473, "Ultros")]),
];

/// Where on the river a prediction begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    /// On boarding the raft.
    #[default]
    Boarding,
    /// At the save point before the second fork.
    FirstCave,
    /// At the save point before Ultros.
    SecondCave,
}

/// The choices of one ride.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// Where it begins.
    pub from: Landing,
    /// The way at the first fork.
    pub fork: Fork,
    /// How often the player goes up, and so round again, at the second fork.
    pub loops: u8,
    /// Also the stretch that opens Terra's scenario, with the counters as Ultros left them.
    pub later: bool,
}

/// A place where a battle is or may be fought.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spot {
    /// The part of the river.
    pub part: &'static str,
    /// The event pack.
    pub pack: u8,
    /// For a chance: the event index that it reads.
    pub index: Option<u8>,
    /// For a chance: the byte there. Below 128 is a battle.
    pub roll: Option<u8>,
    /// Whether there is a battle.
    pub fought: bool,
    /// Its formation, if the pack counters are known.
    pub formation: Option<u16>,
    /// That formation's monsters.
    pub title: Option<String>,
}

/// What a ride gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ride {
    /// The battles fought, Ultros aside.
    pub battles: usize,
    /// Every forced battle and chance, in order.
    pub spots: Vec<Spot>,
}

impl Trip {
    fn script(self) -> Vec<(&'static str, &'static [RiverBattle])> {
        let mut parts = Vec::new();
        if self.from == Landing::Boarding {
            parts.extend([script::BOARDING, script::first_fork(self.fork)]);
        }
        if self.from != Landing::SecondCave {
            parts.push(script::AFTER_FIRST_CAVE);
            parts.extend(std::iter::repeat_n(script::UP, self.loops.into()));
            parts.push(script::LEFT);
        }
        parts.push(script::AFTER_SECOND_CAVE);
        if self.later {
            parts.push(script::LATER);
        }
        parts
    }

    /// Rides from `event_index`. Given the pack counters, it says which formations are met too.
    pub fn ride(self, rom: Option<&Rom>, mut event_index: u8, mut packs: Option<Counters>) -> Ride {
        let table = &rom.map_or(&Rules::ORIGINAL, Rom::rules).table;
        let mut spots = Vec::new();
        for (part, listed) in self.script() {
            for &entry in listed {
                let (pack, index) = match entry {
                    RiverBattle::Forced(pack) => (pack, None),
                    RiverBattle::Chance(pack) => {
                        event_index = event_index.wrapping_add(1);
                        (pack, Some(event_index))
                    }
                };
                let roll = index.map(|index| table.at(index));
                let fought = roll.is_none_or(|roll| roll < CHANCE_THRESHOLD);
                let met = packs.as_mut().filter(|_| fought).map(|packs| packs.pack_roll(table));
                let (formation, title) = met.map(|roll| formation(rom, pack, roll)).unzip();
                spots.push(Spot { part, pack, index, roll, fought, formation, title });
            }
        }
        Ride {
            battles: spots.iter().filter(|spot| spot.fought && spot.pack != ULTROS).count(),
            spots,
        }
    }

    /// The number of battles from each of the 256 event indexes.
    pub fn battles_by_index(self, rom: Option<&Rom>) -> [usize; 256] {
        std::array::from_fn(|index| self.ride(rom, index as u8, None).battles)
    }
}

fn formation(rom: Option<&Rom>, pack: u8, roll: u8) -> (u16, String) {
    let slot = usize::from(Pack::Scripted([0; 2]).slot(roll));
    let Some(rom) = rom else {
        let (_, original) = PACKS.iter().find(|(number, _)| *number == pack).expect("a river pack");
        return (original[slot].0, original[slot].1.to_owned());
    };
    let id = rom.event_pack(pack)[slot];
    (id, rom.formation(id).map(|formation| formation.title()).unwrap_or_default())
}

/// Event packs 7 and 8.
pub(crate) fn river_packs(rom: Option<&Rom>) -> [[u16; 2]; 2] {
    [PACKS[0], PACKS[1]].map(|(number, original)| match rom {
        Some(rom) => rom.event_pack(number),
        None => original.map(|(id, _)| id),
    })
}

/// The pack counters after that many more battles.
pub fn packs_after(rom: Option<&Rom>, mut counters: Counters, battles: u16) -> Counters {
    for _ in 0..battles {
        counters.pack_roll(&rom.map_or(&Rules::ORIGINAL, Rom::rules).table);
    }
    counters
}

/// The seeds whose worst number of battles over `drifts` is least, and that number. `None` if
/// there are no drifts.
pub fn best_seeds(battles_by_index: &[usize; 256], drifts: &[u8]) -> Option<(Vec<u8>, usize)> {
    best_seeds_by(battles_by_index, |_| drifts.to_vec())
}

/// The same where each seed has drifts of its own. A seed with none is passed over.
pub fn best_seeds_by(
    battles_by_index: &[usize; 256],
    drifts: impl Fn(u8) -> Vec<u8>,
) -> Option<(Vec<u8>, usize)> {
    let battles = |seed: u8, drift: u8| battles_by_index[usize::from(seed.wrapping_add(drift))];
    let worst = |seed: u8| drifts(seed).into_iter().map(|drift| battles(seed, drift)).max();
    let least = (0..=255).filter_map(worst).min()?;
    Some(((0..=255).filter(|&seed| worst(seed) == Some(least)).collect(), least))
}
