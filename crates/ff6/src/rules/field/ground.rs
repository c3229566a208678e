//! A leg of a route with everything looked up: how fast danger rises, and what is met.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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

    /// The formation for a slot, if the pack has that slot. A Veldt battle moves `veldt_index`.
    pub(crate) fn formation(self, slot: u8, veldt: &Veldt, veldt_index: &mut u8) -> Option<u16> {
        match self {
            Self::Random(words) => words.get(usize::from(slot)).copied(),
            Self::Scripted(words) => words.get(usize::from(slot)).copied(),
            Self::Veldt => veldt.next(veldt_index, slot),
        }
    }
}

/// The formations already met (`$1DDD`), in groups of eight.
#[derive(Clone, Debug)]
pub(crate) struct Veldt([u8; VELDT_GROUPS as usize]);

impl Veldt {
    pub(crate) const FORMATIONS: u16 = 8 * VELDT_GROUPS as u16;

    pub(crate) fn new(formations: &[u16]) -> Self {
        let mut groups = [0; VELDT_GROUPS as usize];
        formations.iter().for_each(|id| groups[usize::from(id / 8)] |= 1 << (id % 8));
        Self(groups)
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

/// Ground that is walked on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ground {
    pub(crate) steps: u32,
    /// What a step adds to danger, by the [bits](Charm::bits) of a charm that the player adds.
    pub(crate) increments: [u16; 3],
    pub(crate) pack: Pack,
    pub(crate) max_extra_steps: u32,
    pub(crate) extra_multiple: u32,
    pub(crate) step_cost: Option<u32>,
    pub(crate) may_wear: Vec<Charm>,
}

impl Ground {
    pub(crate) fn increment(&self, charm: Option<Charm>) -> u16 {
        self.increments[Charm::bits(charm)]
    }

    pub(crate) fn charms(&self) -> impl Iterator<Item = Option<Charm>> {
        [None].into_iter().chain(self.may_wear.iter().copied().map(Some))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Walk(Ground),
    Event(Pack),
    Save { max_resets: u32, max_half_resets: u32 },
    Load { stored_seed: u8, danger: u16 },
}

#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub(crate) name: Option<String>,
    pub(crate) action: Action,
    pub(crate) avoid: Vec<u16>,
    /// `None` if nothing is wanted.
    pub(crate) want: Option<Vec<u16>>,
}

impl Stretch {
    pub(crate) fn ground(&self) -> Option<&Ground> {
        match &self.action {
            Action::Walk(ground) => Some(ground),
            _ => None,
        }
    }

    pub(crate) fn pack(&self) -> Option<Pack> {
        match &self.action {
            Action::Walk(Ground { pack, .. }) | Action::Event(pack) => Some(*pack),
            _ => None,
        }
    }
}
