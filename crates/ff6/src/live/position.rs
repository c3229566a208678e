//! Keeps track of where on a route the player is.
//!
//! A leg's steps are those that roll for a battle, so it is rolls that are counted. The map says
//! which leg they belong to.

use std::collections::VecDeque;

use crate::rules::field::{Counters, Leg, LegKind};

use super::Scene;
use super::reading::Reading;

/// How many steps back a loaded save state can be recognised.
const MAX_HISTORY: usize = 4096;
/// More steps than this between two readings is a jump, not a walk.
const MAX_STRIDE: u32 = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    /// The number of legs, once the route is over.
    pub(super) leg: usize,
    pub(super) step: u32,
    pub(super) random_battles: u16,
    /// The formations met on this leg.
    pub(super) met: Vec<u16>,
}

#[derive(Debug, Default)]
pub(super) struct Follower {
    pub(super) position: Position,
    /// Why the position may be wrong.
    pub(super) doubt: Option<&'static str>,
    /// The extra steps that the plan in force has on each leg.
    pub(super) extra_steps: Vec<u32>,
    is_placed: bool,
    last: Option<(Counters, u32)>,
    history: VecDeque<(Counters, Position)>,
}

fn is_fresh(counters: Counters) -> bool {
    counters == Counters::seeded(counters.step_index, counters.danger)
}

fn is_on(leg: &Leg, now: &Reading) -> bool {
    match leg.kind {
        LegKind::Field => !now.is_outdoors() && leg.map.is_none_or(|map| map == now.map()),
        LegKind::World | LegKind::Veldt => now.is_outdoors(),
        _ => false,
    }
}

impl Follower {
    pub(super) fn place(&mut self, leg: usize, step: u32) {
        (self.position, self.is_placed) = (Position { leg, step, ..Position::default() }, true);
    }

    pub(super) fn see(&mut self, legs: &[Leg], now: &Reading) {
        // While one scene gives way to another, the two copies of the map number can differ.
        if matches!(now.scene(), Scene::Menu | Scene::Cutscene) || now.map() != now.save.map() {
            return;
        }
        let counters = now.counters();
        match self.last.replace((counters, now.steps())) {
            None if !self.is_placed => self.guess(legs, now),
            Some((old, old_steps)) if old != counters => self.change(legs, now, old, old_steps),
            _ => {}
        }
        let next = self.next_leg(legs).filter(|&next| legs[next].map == Some(now.map()));
        if let Some(next) = next.filter(|&next| is_on(&legs[next], now))
            && legs[self.position.leg].steps.is_some()
            && !is_on(&legs[self.position.leg], now)
        {
            self.go_to(next);
        }
        // Before a leg's first step, a battle is the scripted one that came before it.
        let in_battle = now.scene() == Scene::Battle && self.position.step > 0;
        if in_battle && !self.position.met.contains(&now.seen().formation) {
            self.position.met.push(now.seen().formation);
        }
        self.remember(counters);
    }

    fn guess(&mut self, legs: &[Leg], now: &Reading) {
        let here = legs.iter().position(|leg| leg.map == Some(now.map()));
        self.position.leg = here.unwrap_or(0);
        self.doubt = (!is_fresh(now.counters()))
            .then_some("the game was joined under way, so the place on the route is a guess");
    }

    fn remember(&mut self, counters: Counters) {
        self.history.pop_back_if(|(seen, _)| *seen == counters);
        if self.history.len() == MAX_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back((counters, self.position.clone()));
    }

    fn change(&mut self, legs: &[Leg], now: &Reading, old: Counters, old_steps: u32) {
        let new = now.counters();
        let rolls = u32::from(new.step_index.wrapping_sub(old.step_index));
        let battles = new.pack_index.wrapping_sub(old.pack_index);
        // A step is counted as it sets off and rolls as it ends, so the rolls may lead by one.
        let walked = now.steps().checked_sub(old_steps).filter(|&steps| steps <= MAX_STRIDE);
        let is_play =
            walked.is_some_and(|steps| rolls <= steps + 1) && u32::from(battles) <= rolls.max(1);
        // A load that adds 1 to the seed would pass for a step, but for the Veldt's index.
        let is_load = is_fresh(new) && new.veldt_index != old.veldt_index;
        if is_play && !is_load {
            (0..rolls).for_each(|_| self.step(legs, now));
            match rolls {
                0 if battles > 0 => self.scripted_battle(legs, now),
                _ => {
                    self.position.random_battles =
                        self.position.random_battles.saturating_add(battles.into())
                }
            }
        } else if let Some((_, then)) = self.history.iter().rev().find(|(seen, _)| *seen == new) {
            self.position = then.clone();
        } else if is_fresh(new) {
            self.load(legs);
        } else {
            self.doubt = Some("the counters jumped, so the place on the route is a guess");
        }
    }

    fn go_to(&mut self, leg: usize) {
        let random_battles = self.position.random_battles;
        self.position = Position { leg, random_battles, ..Position::default() };
    }

    /// The leg after this one, save points aside.
    fn next_leg(&self, legs: &[Leg]) -> Option<usize> {
        (self.position.leg + 1..legs.len()).find(|&leg| legs[leg].kind != LegKind::Save)
    }

    fn step(&mut self, legs: &[Leg], now: &Reading) {
        let Position { leg, step, .. } = self.position;
        let Some(current) = legs.get(leg) else { return };
        if is_on(current, now) {
            // Where the map does not change, a leg ends when the plan says that it does.
            let extra = self.extra_steps.get(leg).copied().unwrap_or(0);
            let is_done = step >= current.steps.unwrap_or(0) + extra;
            let next = self.next_leg(legs).filter(|&next| is_done && is_on(&legs[next], now));
            next.inspect(|&next| self.go_to(next));
        } else {
            // Only a leg that names this map can be taken to lie beyond a scripted battle.
            let event = (leg..legs.len()).find(|&leg| legs[leg].kind == LegKind::Event);
            let reachable = |&later: &usize| {
                legs[later].map.is_some() || event.is_none_or(|event| later < event)
            };
            let Some(later) =
                (leg..legs.len()).filter(reachable).find(|&later| is_on(&legs[later], now))
            else {
                return;
            };
            self.go_to(later);
            self.doubt = None;
        }
        self.position.step += 1;
    }

    /// One that the route does not have there only spends its roll.
    fn scripted_battle(&mut self, legs: &[Leg], now: &Reading) {
        let Position { leg, step, .. } = self.position;
        let Some(current) = legs.get(leg) else { return };
        let event = if current.kind == LegKind::Event { Some(leg) } else { self.next_leg(legs) };
        let is_due = 2 * step >= current.steps.unwrap_or(0) || self.doubt.is_some();
        let is_this = |&event: &usize| {
            legs[event].kind == LegKind::Event
                && legs[event].map.map_or(is_due, |map| map == now.map())
        };
        if let Some(event) = event.filter(is_this) {
            self.go_to(event + 1);
            self.doubt = None;
        }
    }

    /// Back to the last save point reached, or to the start.
    fn load(&mut self, legs: &[Leg]) {
        let Position { leg, step, .. } = self.position;
        let is_done = legs.get(leg).and_then(|leg| leg.steps).is_some_and(|steps| step >= steps);
        let reached = &legs[..legs.len().min(leg + 1 + usize::from(is_done))];
        let point =
            reached.iter().rposition(|leg| matches!(leg.kind, LegKind::Save | LegKind::Load));
        let leg = point.map_or(0, |point| point + usize::from(legs[point].kind == LegKind::Load));
        let mut earlier = self.history.iter().rev().map(|(_, then)| then);
        let then = earlier.find(|then| then.leg < leg || (then.leg, then.step) == (leg, 0));
        let random_battles = then.filter(|_| leg > 0).map_or(0, |then| then.random_battles);
        self.position = Position { leg, random_battles, ..Position::default() };
        self.doubt = None;
    }
}
