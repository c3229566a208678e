//! The states and moves of the plans within a limit.

use super::budget::Meter;
use super::costs::Cost;
use super::leg::Decision;

/// The node that every plan ends at.
pub(super) const END: u32 = 0;

/// States, and the points between the battles of a leg.
pub(super) struct Graph<'a> {
    /// By node: the least cost from there to the end, whatever the Veldt list has to be for it.
    pub(super) to_go: Vec<Cost>,
    /// Each comes before those that lead to it.
    pub(super) edges: Vec<Edge>,
    pub(super) effects: Vec<Effect>,
    pub(super) start: Option<u32>,
    pub(super) meter: Meter<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) cost: Cost,
    pub(super) event: Event,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    /// Each leg begins with one.
    Decide(Decision),
    /// With the number of its [`Effect`].
    Fight(u32),
}

/// What a battle has to do with the Veldt list, as in [`Outcome`](super::leg::Outcome).
pub(super) struct Effect {
    pub(super) joins: Option<u16>,
    pub(super) present: Option<u16>,
    pub(super) absent: Vec<u16>,
}
