//! A leg of a route with everything looked up: how fast danger rises, and what is met.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::hold_down::HoldDown;
use super::passage::Passage;
use crate::files::rom::variants;

/// Each of a pack's first three slots takes this many of the 256 rolls, and the last the rest.
pub(crate) const PACK_SLOT_BYTES: u8 = 80;
/// A scripted battle takes its second formation from this roll up.
pub(crate) const SCRIPTED_SECOND_SLOT: u8 = 192;
const VELDT_GROUPS: u8 = 64;

/// A relic against encounters.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Charm {
    /// Halves what a step adds to danger.
    CharmBangle = 1,
    /// Stops steps from counting at all.
    MoogleCharm = 2,
}

impl Charm {
    /// Its bit in `$11DF`.
    pub(crate) fn bits(charm: Option<Self>) -> usize {
        charm.map_or(0, |charm| charm as usize)
    }

    /// Its name in the game.
    pub fn name(self) -> &'static str {
        match self {
            Self::CharmBangle => "Charm Bangle",
            Self::MoogleCharm => "Moogle Charm",
        }
    }
}

/// Where a battle's formation comes from. Formations are words: bit 15 asks for a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pack {
    Random([u16; 4]),
    Scripted([u16; 2]),
    Veldt,
}

impl Pack {
    /// All that matters of a pack roll: the slot, or on the Veldt the first bit to try. Below 8.
    #[inline]
    pub(crate) fn slot(self, roll: u8) -> u8 {
        match self {
            Self::Random(_) => roll / PACK_SLOT_BYTES,
            Self::Scripted(_) => (roll >= SCRIPTED_SECOND_SLOT).into(),
            Self::Veldt => roll % 8,
        }
    }

    /// Its formations by slot; none on the Veldt.
    pub(crate) fn words(&self) -> &[u16] {
        match self {
            Self::Random(words) => words,
            Self::Scripted(words) => words,
            Self::Veldt => &[],
        }
    }

    /// The formation for a slot, if the pack has that slot. A Veldt battle moves `veldt_index`.
    pub(crate) fn formation(self, slot: u8, veldt: &Veldt, veldt_index: &mut u8) -> Option<u16> {
        match self {
            Self::Veldt => veldt.next(veldt_index, slot),
            _ => self.words().get(usize::from(slot)).copied(),
        }
    }
}

/// The formations already met (`$1DDD`), in groups of eight.
#[derive(Clone, Debug)]
pub(crate) struct Veldt([u8; VELDT_GROUPS as usize]);

impl Veldt {
    pub(crate) const FORMATIONS: u16 = 8 * VELDT_GROUPS as u16;

    pub(crate) fn new(formations: &[u16]) -> Self {
        let mut list = Self([0; VELDT_GROUPS as usize]);
        for &id in formations {
            list.insert(id);
        }
        list
    }

    pub(crate) fn insert(&mut self, id: u16) {
        self.0[usize::from(id / 8)] |= 1 << (id % 8);
    }

    pub(crate) fn contains(&self, id: u16) -> bool {
        self.0.get(usize::from(id / 8)).is_some_and(|group| group >> (id % 8) & 1 == 1)
    }

    /// In rising order.
    pub(crate) fn formations(&self) -> Vec<u16> {
        (0..Self::FORMATIONS).filter(|&id| self.contains(id)).collect()
    }

    /// `C0/C2DF`. `None` for an empty list, on which the game hangs.
    fn next(&self, index: &mut u8, first_bit: u8) -> Option<u16> {
        let group = |index: u8| self.0[usize::from(index)];
        let mut groups = (1..=VELDT_GROUPS).map(|ahead| index.wrapping_add(ahead) % VELDT_GROUPS);
        *index = groups.find(|&index| group(index) != 0)?;
        let mut bits = (0..8).map(|ahead| (first_bit + ahead) % 8);
        let bit = bits.find(|bit| group(*index) >> bit & 1 == 1)?;
        Some(8 * u16::from(*index) + u16::from(bit))
    }
}

/// What a step gives while one zone is latched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terrain {
    /// What a step adds to danger, by the [bits](Charm::bits) of a charm that the player adds.
    pub(crate) increments: [u16; 3],
    pub(crate) pack: Pack,
}

impl Terrain {
    pub(crate) fn increment(&self, charm: Option<Charm>) -> u16 {
        self.increments[Charm::bits(charm)]
    }
}

/// Ground that is walked on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ground {
    pub(crate) steps: u32,
    /// While its own zone is latched, or one that `stale` does not list.
    pub(crate) own: Terrain,
    pub(crate) zone: Option<u16>,
    pub(crate) stale: BTreeMap<u16, Terrain>,
    pub(crate) open_menu: bool,
    pub(crate) may_open_menu: bool,
    pub(crate) max_extra_steps: u32,
    pub(crate) extra_multiple: u32,
    pub(crate) step_cost: Option<u32>,
    pub(crate) may_wear: Vec<Charm>,
    /// The charms that the route itself has on here. The increments allow for them already.
    pub(crate) worn: Vec<Charm>,
}

impl Ground {
    pub(crate) fn terrain(&self, latch: Option<u16>) -> &Terrain {
        latch.and_then(|zone| self.stale.get(&zone)).unwrap_or(&self.own)
    }

    /// While its own zone is latched.
    pub(crate) fn increment(&self, charm: Option<Charm>) -> u16 {
        self.own.increment(charm)
    }

    pub(crate) fn charms(&self) -> impl Iterator<Item = Option<Charm>> {
        [None].into_iter().chain(self.may_wear.iter().copied().map(Some))
    }
}

/// A ride on the Lete River.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Raft {
    /// Event packs 7 and 8.
    pub(crate) packs: [Pack; 2],
    /// The fork and the drift of a walk that makes no choice.
    pub(crate) fork: Passage,
    pub(crate) drift: u8,
    /// The forks that a plan may take, with their frames. There is at least one.
    pub(crate) forks: Vec<(Passage, u32)>,
    pub(crate) max_drift: u8,
    /// By seed, in rising order.
    pub(crate) drifts: BTreeMap<u8, Vec<u8>>,
    /// If the player holds Down. `drifts` then lists every seed.
    pub(crate) hold_down: Option<HoldDown>,
}

impl Raft {
    /// The drift of a walk that makes no choice. `None` if holding Down does not reach the raft.
    pub(crate) fn own_drift(&self, seed: u8) -> Option<u8> {
        self.hold_down.map_or(Some(self.drift), |held| held.drift(seed))
    }

    /// The drifts that a plan may take at that seed, in rising order.
    pub(crate) fn drifts(&self, seed: u8) -> Vec<u8> {
        let range = || (self.drift..=self.max_drift).collect();
        self.drifts.get(&seed).cloned().unwrap_or_else(range)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Walk(Ground),
    Event(Pack),
    Ride(Raft),
    Save { min_resets: u32, max_resets: u32, max_half_resets: u32 },
    Load { stored_seed: u8, danger: u16 },
}

/// A least number of points that the battles of some legs must give.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) at_least: u32,
    /// By formation. `None` if every battle gives 1.
    pub(crate) points: Option<BTreeMap<u16, u32>>,
}

impl Target {
    /// A route does not fix which random variant is met, so it is sure only of their least points.
    pub(crate) fn points(&self, word: u16) -> u32 {
        let Some(points) = &self.points else { return 1 };
        variants(word).map(|id| points.get(&id).copied().unwrap_or(0)).min().unwrap_or(0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(crate) name: Option<String>,
    pub(crate) action: Action,
    pub(crate) avoid: Vec<u16>,
    /// `None` if nothing is wanted.
    pub(crate) want: Option<Vec<u16>>,
    pub(crate) want_after: u32,
    pub(crate) max_battles: Option<u32>,
    pub(crate) battle_percent: u32,
    /// The course's floors that it counts for.
    pub(crate) floors: Vec<usize>,
}

impl Stretch {
    /// With no name and no conditions.
    pub(crate) fn plain(action: Action) -> Self {
        Self {
            name: None,
            action,
            avoid: Vec::new(),
            want: None,
            want_after: 0,
            max_battles: None,
            battle_percent: 100,
            floors: Vec::new(),
        }
    }

    pub(crate) fn ground(&self) -> Option<&Ground> {
        match &self.action {
            Action::Walk(ground) => Some(ground),
            _ => None,
        }
    }

    /// Every pack that a battle here may come from, whichever zone is latched.
    pub(crate) fn packs(&self) -> Vec<Pack> {
        match &self.action {
            Action::Walk(ground) => [&ground.own]
                .into_iter()
                .chain(ground.stale.values())
                .map(|terrain| terrain.pack)
                .collect(),
            Action::Event(pack) => vec![*pack],
            Action::Ride(raft) => raft.packs.into(),
            Action::Save { .. } | Action::Load { .. } => Vec::new(),
        }
    }
}
