//! Where on a route the player is, and what they have done on it so far.

use crate::rules::field::ground::{Action, Raft};
use crate::rules::field::lete::Fork;
use crate::rules::field::{Counters, Course, Passage};

/// Stands for a battle that was fought between two readings.
pub(super) const UNSEEN_FORMATION: u16 = 0x7FFF;

/// The game as the raft set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Boarding {
    pub(super) state: Counters,
    pub(super) event_index: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    /// The number of legs, once the route is over.
    pub(super) leg: usize,
    pub(super) step: u32,
    /// The formation words of this leg's battles, in order.
    pub(super) met: Vec<u16>,
    /// The loads seen at this save point, and the seed byte before the first of them.
    pub(super) resets: u32,
    pub(super) seed_on_arrival: Option<u8>,
    pub(super) boarding: Option<Boarding>,
    /// The world map's latched zone, by the route's numbers.
    pub(super) latch: Option<u16>,
    /// The last battle, whose formation joins the Veldt list only as it ends.
    pub(super) last_battle: Option<u16>,
    pub(super) random_battles: u16,
    /// How many of the legs before this one were lengthened.
    pub(super) detours: u32,
    /// By floor, the points of the legs before this one.
    pub(super) points: Vec<u32>,
    /// The legs before this one were not all seen, so their battles are unknown.
    pub(super) seen_from_leg: usize,
}

impl Position {
    /// For a game that is joined there.
    pub(super) fn at(course: &Course, leg: usize, step: u32) -> Self {
        Self {
            leg,
            step,
            latch: zone_of(course, leg),
            points: vec![0; course.floors.len()],
            seen_from_leg: leg + usize::from(step > 0),
            ..Self::default()
        }
    }

    /// Moves on to the start of a later leg.
    pub(super) fn go_to(&mut self, course: &Course, leg: usize) {
        for &floor in &course.legs[self.leg].floors {
            self.points[floor] = self.points[floor].saturating_add(self.points_here(course, floor));
        }
        self.detours +=
            u32::from(course.leg_steps(self.leg).is_some_and(|steps| self.step > steps));
        for entered in (self.leg + 1..=leg).filter(|&entered| !is_save(course, entered)) {
            let zone = zone_of(course, entered);
            self.latch = zone.and(self.latch).or(zone);
        }
        self.leg = leg;
        self.step = 0;
        self.met.clear();
        self.resets = 0;
        self.seed_on_arrival = None;
        self.boarding = None;
    }

    /// What this leg's battles have given to a floor that it counts for.
    pub(super) fn points_here(&self, course: &Course, floor: usize) -> u32 {
        let points = self.met.iter().map(|&word| course.floors[floor].points(word));
        points.fold(0, u32::saturating_add)
    }

    /// A battle, the menu or a load latches the zone that the party stands in.
    pub(super) fn latch_here(&mut self, course: &Course) {
        let last_played = (0..=self.leg).rev().find(|&leg| !is_save(course, leg));
        self.latch = last_played.and_then(|leg| zone_of(course, leg));
    }

    /// The forks that give this ride's battles so far, each with its cost and its number of battles.
    /// They are those that the leg allows, unless the player has taken another.
    pub(super) fn forks_taken(&self, course: &Course, raft: &Raft) -> Vec<(Passage, u32, usize)> {
        let Some(boarding) = self.boarding else { return Vec::new() };
        let fitting = |(fork, frames): (Passage, u32)| {
            let packs = fork.battles(&course.table, boarding.event_index);
            let is_from = |(word, &pack): (&u16, &usize)| {
                *word == UNSEEN_FORMATION || raft.packs[pack].words().contains(word)
            };
            let fits = self.met.len() <= packs.len() && self.met.iter().zip(&packs).all(is_from);
            fits.then_some((fork, frames, packs.len()))
        };
        let allowed: Vec<_> = raft.forks.iter().copied().filter_map(fitting).collect();
        if !allowed.is_empty() || raft.fork.fork().is_none() {
            return allowed;
        }
        Fork::ALL.into_iter().filter_map(|fork| fitting((fork.into(), 0))).collect()
    }
}

pub(super) fn is_save(course: &Course, leg: usize) -> bool {
    course.legs.get(leg).is_some_and(|leg| matches!(leg.action, Action::Save { .. }))
}

fn zone_of(course: &Course, leg: usize) -> Option<u16> {
    course.legs.get(leg)?.ground()?.zone
}
