//! A route as a file or request gives it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counters::Counters;
use super::leg::Leg;
use super::seen::{Point, Seen};
use crate::rules::Pick;
use crate::rules::battle::is_default;

/// Legs in order, where they start from, and what things cost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Route {
    /// A heading for the results.
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<String>,
    /// The seed byte just after the load, which all five counters start at.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: Option<u8>,
    /// Danger at the start; 0 by default.
    #[serde(skip_serializing_if = "is_default")]
    pub danger: Option<u16>,
    /// The six counters, for a start that is not just after a load.
    #[serde(skip_serializing_if = "is_default")]
    pub state: Option<Counters>,
    /// The least number of random battles that a plan must have.
    #[serde(skip_serializing_if = "is_default")]
    pub min_battles: u16,
    /// The formations already met, which are those that the Veldt can give.
    #[serde(skip_serializing_if = "is_default")]
    pub veldt_formations: Vec<Pick>,
    /// Each battle's formation joins `veldt_formations` as the battle ends.
    #[serde(skip_serializing_if = "is_default")]
    pub veldt_grows: bool,
    /// Formations that never join the Veldt list. A ROM adds its own.
    #[serde(skip_serializing_if = "is_default")]
    pub veldt_barred: Vec<Pick>,
    /// The world map's zone that is latched at the start; by default none.
    #[serde(skip_serializing_if = "is_default")]
    pub latched_zone: Option<u16>,
    /// A ROM fills in `zone` and `stale` for each leg with an `x` and `y`, so that a zone holds
    /// past its border as it does in the game. Opening the menu on such a leg implies it.
    #[serde(skip_serializing_if = "is_default")]
    pub zones_latch: bool,
    /// By name, the points that a plan must gain on the legs that count for it.
    #[serde(skip_serializing_if = "is_default")]
    pub floors: BTreeMap<String, Floor>,
    /// The most legs that a plan may lengthen; by default any number.
    #[serde(skip_serializing_if = "is_default")]
    pub max_detours: Option<u32>,
    /// What a plan pays for.
    #[serde(skip_serializing_if = "is_default")]
    pub costs: Option<Costs>,
    /// Formations' monsters by number, such as `44 = "Were-Rat, Repo Man"`, for want of a ROM.
    #[serde(skip_serializing_if = "is_default")]
    pub names: BTreeMap<u16, String>,
    /// For finding the seed: the battles met so far, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub seen: Vec<Seen>,
    /// For finding the seed: by how many steps each count in `seen` may be off, either way.
    #[serde(skip_serializing_if = "is_default")]
    pub tolerance: u32,
    /// For finding the seed: how far the player has come; by default, to the last battle seen.
    #[serde(skip_serializing_if = "is_default")]
    pub through: Option<Point>,
    /// For finding the seed: every starting danger is tried.
    #[serde(skip_serializing_if = "is_default")]
    pub danger_unknown: bool,
    /// The legs, in the order they are played.
    pub legs: Vec<Leg>,
}

/// The least that the battles of some legs must give, such as experience.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Floor {
    /// The points needed in all.
    #[serde(skip_serializing_if = "is_default")]
    pub at_least: Option<u32>,
    /// With a ROM, in place of `at_least` and `points`: the experience needed in all, before it is
    /// shared. It counts on every leg unless some are named. The Veldt gives none.
    #[serde(skip_serializing_if = "is_default")]
    pub experience: Option<u32>,
    /// The first of a span of legs that count for it, by number or name; by default the route's.
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<Pick>,
    /// The last leg of that span; by default the route's.
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<Pick>,
    /// A battle's points, by its formation's number or its monsters' names. Formations that are
    /// not listed give 0. Without this key every battle gives 1.
    #[serde(skip_serializing_if = "is_default")]
    pub points: Option<BTreeMap<String, u32>>,
}

/// What a plan pays, in frames. The legs' own steps cost nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Costs {
    /// For each extra step.
    pub step: u32,
    /// Once for each leg that has extra steps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detour: u32,
    /// For each battle, scripted ones too, unless `formations` lists it.
    pub battle: u32,
    /// For each reset. Needed if a save point allows one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reset: Option<u32>,
    /// For each half reset. Needed if a save point allows one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half_reset: Option<u32>,
    /// For each change of charm. Needed if a leg has `may_wear`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub menu: Option<u32>,
    /// For each menu that a plan opens to latch a zone. Needed if a leg has `may_open_menu`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open_menu: Option<u32>,
    /// For each unit of a ride's drift.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drift: u32,
    /// For a battle, by its formation's number or its monsters' names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formations: BTreeMap<String, u32>,
}
