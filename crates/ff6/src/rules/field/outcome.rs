//! What a walk takes and gives: choices, battles, rolls and its end.

use luckwright_core::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counters::Counters;
use super::ground::{Charm, Raft};
use super::passage::Passage;
use crate::files::rom::RANDOM_VARIANT;
use crate::rules::battle::is_default;

/// A battle on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Encounter {
    /// The leg, from 0.
    pub leg: usize,
    /// The step within the leg, from 1; none for a scripted battle.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<u32>,
    /// The slot of the pack; none on the Veldt.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Option<u8>,
    /// The formation's number.
    pub formation: u16,
    /// The frame counter will choose between this formation and the next three.
    #[serde(skip_serializing_if = "is_default")]
    pub random_variant: bool,
}

impl Encounter {
    /// The formation as the game requests it (`$11E0`), with bit 15 for a random variant.
    pub fn word(&self) -> u16 {
        self.formation | if self.random_variant { RANDOM_VARIANT } else { 0 }
    }
}

/// What the player does on one leg beyond walking it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Choice {
    /// Steps added to the leg.
    #[serde(skip_serializing_if = "is_default")]
    pub extra_steps: u32,
    /// Resets at a save point.
    #[serde(skip_serializing_if = "is_default")]
    pub resets: u32,
    /// Resets made on the load screen, beside those.
    #[serde(skip_serializing_if = "is_default")]
    pub half_resets: u32,
    /// The charm of `may_wear` that is worn on the leg.
    #[serde(skip_serializing_if = "is_default")]
    pub charm: Option<Charm>,
    /// The menu is opened after the leg's last step, which latches its zone.
    #[serde(skip_serializing_if = "is_default")]
    pub open_menu: bool,
    /// On a ride: the fork taken. Without it, the ride has the leg's own fork and drift.
    #[serde(skip_serializing_if = "is_default")]
    pub fork: Option<Passage>,
    /// With `fork`: how far the event index is past the seed byte on boarding.
    #[serde(skip_serializing_if = "is_default")]
    pub drift: u8,
}

impl Choice {
    /// The fork and drift of a ride.
    pub(crate) fn ride(self, raft: &Raft) -> (Passage, u8) {
        self.fork.map_or((raft.fork, raft.drift), |fork| (fork, self.drift))
    }
}

/// Why a walk stopped before the end of its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// A Veldt battle began with an empty list, on which the game hangs.
    EmptyVeldt {
        /// The leg, from 0.
        leg: usize,
    },
    /// A ride began with the seed byte unknown.
    UnknownSeed {
        /// The leg, from 0.
        leg: usize,
    },
    /// Holding Down does not get the party to the raft at this seed.
    Blocked {
        /// The leg, from 0.
        leg: usize,
    },
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        let (leg, message, help) = match halt {
            Halt::EmptyVeldt { leg } => (
                leg,
                "the Veldt list is empty, which hangs the game",
                "list the formations already met as `veldt_formations`, give a save, or set \
                 `veldt_grows` and fight before the Veldt",
            ),
            Halt::UnknownSeed { leg } => (
                leg,
                "the battles of a ride depend on the seed byte",
                "give `seed`, or put a `load` leg before the ride",
            ),
            Halt::Blocked { leg } => (
                leg,
                "at this seed, holding Down does not get the party out of the hideout",
                "reset to another seed, or give a `drift` in place of `hold_down`",
            ),
        };
        Self::new(message).with_help(help).at(leg).at("legs")
    }
}

/// All that a walk leaves behind. Its keys are those that start a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EndState {
    /// The counters.
    pub state: Counters,
    /// The seed byte, if it is known.
    pub seed: Option<u8>,
    /// The world map's latched zone.
    #[serde(skip_serializing_if = "is_default")]
    pub latched_zone: Option<u16>,
    /// If the Veldt list grows: that list, in rising order.
    #[serde(skip_serializing_if = "is_default")]
    pub veldt_formations: Option<Vec<u16>>,
}

/// One call of a field generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Roll {
    /// The leg, from 0.
    pub leg: usize,
    /// The step within the leg; none for a scripted battle.
    pub step: Option<u32>,
    /// `C0/C479` for a step, `C0/C496` for a formation.
    pub site: &'static str,
    /// Where in the table it read.
    pub index: u8,
    /// What was added to that byte.
    pub salt: u8,
    /// The sum.
    pub roll: u8,
    /// For a step: the danger, with this step's share.
    pub danger: Option<u16>,
    /// For a step: the rolls below this start a battle.
    pub threshold: Option<u8>,
    /// For a formation: the one that it picked.
    pub formation: Option<u16>,
}
