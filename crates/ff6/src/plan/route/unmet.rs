//! The conditions that a way through a route can break.

use luckwright_core::text;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::field::Course;

/// A condition that is not met, of the three that a route with none of the others can have.
/// [`Unmet`] has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "condition", rename_all = "snake_case")]
pub enum Obstacle {
    /// A formation of the leg's `avoid` is met.
    Avoid {
        /// The leg, from 0.
        leg: usize,
    },
    /// No formation of the leg's `want` is met.
    Want {
        /// The leg, from 0.
        leg: usize,
    },
    /// There are fewer random battles than `min_battles`.
    MinBattles {
        /// The most that there can be.
        most: u16,
    },
}

/// A condition that is not met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "condition", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unmet {
    /// A formation of the leg's `avoid` is met.
    Avoid {
        /// The leg, from 0.
        leg: usize,
    },
    /// No formation of the leg's `want` is met.
    Want {
        /// The leg, from 0.
        leg: usize,
    },
    /// There are fewer random battles than `min_battles`.
    MinBattles {
        /// The most that there can be.
        most: u16,
    },
    /// The leg has more battles than its `max_battles`.
    MaxBattles {
        /// The leg, from 0.
        leg: usize,
    },
    /// The save point has fewer resets than its `min_resets`.
    MinResets {
        /// The leg, from 0.
        leg: usize,
    },
    /// The ride's fork or drift is not one that it allows at that seed.
    Ride {
        /// The leg, from 0.
        leg: usize,
    },
    /// A Veldt battle begins with an empty list.
    EmptyVeldt {
        /// The leg, from 0.
        leg: usize,
    },
    /// By the end of that leg, more legs are lengthened than `max_detours`.
    MaxDetours {
        /// The leg, from 0.
        leg: usize,
    },
    /// A floor's battles give too few points.
    Floor {
        /// Its name.
        floor: String,
        /// The last leg that counts for it.
        leg: usize,
    },
}

impl Unmet {
    /// What a way does wrong, to follow "it" or "every way".
    pub fn describe(&self, course: &Course) -> String {
        let named = |leg: &usize| format!("leg {leg} ({})", course.leg_name(*leg));
        match self {
            Self::Avoid { leg } => format!("meets a formation in the `avoid` of {}", named(leg)),
            Self::Want { leg } => format!("misses the `want` of {}", named(leg)),
            Self::MinBattles { most } => {
                format!("falls short of `min_battles`, with at most {most}")
            }
            Self::MaxBattles { leg } => {
                format!("has more battles than the `max_battles` of {}", named(leg))
            }
            Self::MinResets { leg } => {
                format!("makes fewer resets than the `min_resets` of {}", named(leg))
            }
            Self::Ride { leg } => {
                format!("has no fork and drift that {} allows at its seed", named(leg))
            }
            Self::EmptyVeldt { leg } => {
                format!("has a Veldt battle on {} while the list is empty", named(leg))
            }
            Self::MaxDetours { leg } => {
                format!("needs more than `max_detours` to get through {}", named(leg))
            }
            Self::Floor { floor, leg } => {
                format!(
                    "falls short of the floor {} by the end of {}",
                    text::quote(floor),
                    named(leg)
                )
            }
        }
    }
}

/// Too little of something counts as `Want`, and what else stops a leg as `Avoid`.
impl From<Unmet> for Obstacle {
    fn from(unmet: Unmet) -> Self {
        match unmet {
            Unmet::MinBattles { most } => Self::MinBattles { most },
            Unmet::Want { leg } | Unmet::Floor { leg, .. } | Unmet::MinResets { leg } => {
                Self::Want { leg }
            }
            Unmet::Avoid { leg }
            | Unmet::MaxBattles { leg }
            | Unmet::Ride { leg }
            | Unmet::EmptyVeldt { leg }
            | Unmet::MaxDetours { leg } => Self::Avoid { leg },
        }
    }
}
