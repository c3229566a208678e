//! Moves a position along a route as the game is played.
//!
//! A leg's steps are those that roll for a battle, so it is rolls that are counted. The map says
//! which leg they belong to, and a scripted battle's formation says which leg it is.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::game_state::GameState;
use super::position::{Boarding, Position, UNSEEN_FORMATION, is_save};
use super::screen::Screen;
use crate::rules::field::ground::Action;
use crate::rules::field::{Choice, Counters, Course, LegKind, Route};

/// How many steps back a loaded save state can be recognised.
const MAX_HISTORY: usize = 4096;
/// More steps than this between two readings is a jump, not a walk.
const MAX_STEPS_BETWEEN_READINGS: u32 = 200;

#[derive(Debug)]
pub(super) struct RouteTracker {
    /// The route as it was written, which has each leg's map.
    route: Arc<Route>,
    course: Arc<Course>,
    pub(super) position: Position,
    /// Why the position may be wrong.
    pub(super) doubt: Option<&'static str>,
    /// Those of the plan in force, by leg.
    pub(super) choices: Vec<Choice>,
    /// The seed byte, which only a load changes.
    pub(super) seed: Option<u8>,
    is_placed: bool,
    last: Option<LastSeen>,
    history: VecDeque<(Counters, Position)>,
}

#[derive(Clone, Copy, Debug)]
struct LastSeen {
    counters: Counters,
    steps: u32,
    event_index: u8,
}

fn is_fresh(counters: Counters) -> bool {
    counters == Counters::seeded(counters.step_index, counters.danger)
}

impl RouteTracker {
    pub(super) fn new(route: Arc<Route>, course: Arc<Course>) -> Self {
        Self {
            position: Position::at(&course, 0, 0),
            seed: route.seed,
            route,
            course,
            doubt: None,
            choices: Vec::new(),
            is_placed: false,
            last: None,
            history: VecDeque::new(),
        }
    }

    pub(super) fn place(&mut self, leg: usize, step: u32) {
        self.position = Position::at(&self.course, leg, step);
        self.is_placed = true;
    }

    /// Latches the world map's zone where the game would.
    pub(super) fn see_screen(&mut self, screen: Screen) {
        match screen {
            Screen::Menu => self.open_menu(),
            // A visit to a town latches the zone too, on the way out.
            Screen::Field => self.position.latch_here(&self.course),
            _ => {}
        }
    }

    /// Takes a reading whose counters are those of the game in play.
    pub(super) fn see(&mut self, now: &GameState) {
        let counters = now.counters();
        let seen = LastSeen { counters, steps: now.steps(), event_index: now.save.event_index() };
        match self.last.replace(seen) {
            None => self.join(now),
            Some(last) if last.counters != counters => self.follow(last, now),
            Some(_) => {}
        }
        let leg = self.position.leg;
        if let Some(next) = self.next_leg().filter(|&next| self.names_map(next, now))
            && self.is_on(next, now)
            && self.course.leg_steps(leg).is_some()
            && !self.is_on(leg, now)
        {
            self.position.go_to(&self.course, next);
        }
        self.seed = counters.likely_seed().or(self.seed);
        self.remember(counters);
    }

    fn names_map(&self, leg: usize, now: &GameState) -> bool {
        self.route.legs[leg].map == Some(now.map())
    }

    /// Whether steps where the party stands can belong to that leg.
    fn is_on(&self, leg: usize, now: &GameState) -> bool {
        let leg = &self.route.legs[leg];
        match leg.kind {
            LegKind::Field => !now.is_outdoors() && leg.map.is_none_or(|map| map == now.map()),
            LegKind::World | LegKind::Veldt => now.is_outdoors(),
            _ => false,
        }
    }

    /// The leg after this one, save points aside.
    fn next_leg(&self) -> Option<usize> {
        (self.position.leg + 1..self.course.leg_count()).find(|&leg| !is_save(&self.course, leg))
    }

    fn join(&mut self, now: &GameState) {
        if !self.is_placed {
            let has_just_loaded = is_fresh(now.counters());
            let first = usize::from(self.route.legs[0].kind == LegKind::Load && has_just_loaded);
            let here = (0..self.course.leg_count()).find(|&leg| self.names_map(leg, now));
            self.position = Position::at(&self.course, here.unwrap_or(first), 0);
            self.doubt = (!has_just_loaded)
                .then_some("the game was joined under way, so the place on the route is a guess");
        }
        // A route that numbers its zones as the game does can take the latch from it.
        let ground = self.course.legs.get(self.position.leg).and_then(|leg| leg.ground());
        let latched = now.latched_zone();
        if ground.zip(latched).is_some_and(|(ground, zone)| ground.stale.contains_key(&zone)) {
            self.position.latch = latched;
        }
    }

    fn remember(&mut self, counters: Counters) {
        self.history.pop_back_if(|(seen, _)| *seen == counters);
        if self.history.len() == MAX_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back((counters, self.position.clone()));
    }

    fn follow(&mut self, last: LastSeen, now: &GameState) {
        let (old, new) = (last.counters, now.counters());
        let rolls = u32::from(new.step_index.wrapping_sub(old.step_index));
        let battles = new.pack_index.wrapping_sub(old.pack_index);
        let walked = now.steps().checked_sub(last.steps);
        let walked = walked.filter(|&steps| steps <= MAX_STEPS_BETWEEN_READINGS);
        // A step is counted as it sets off and rolls as it ends, so the rolls may lead by one.
        let is_play =
            walked.is_some_and(|steps| rolls <= steps + 1) && u32::from(battles) <= rolls.max(1);
        // A load that adds 1 to the seed would pass for a step, but for the Veldt's index.
        let is_load = is_fresh(new) && new.veldt_index != old.veldt_index;
        if is_play && !is_load {
            for _ in 0..rolls {
                self.step(now);
            }
            match (battles, rolls) {
                (0, _) => {}
                (_, 0) => self.scripted_battle(last, now),
                _ => self.random_battles(battles, now),
            }
        } else if let Some((_, then)) = self.history.iter().rev().find(|(seen, _)| *seen == new) {
            self.position = then.clone();
        } else if is_fresh(new) {
            self.load();
        } else {
            self.doubt = Some("the counters jumped, so the place on the route is a guess");
        }
    }

    fn step(&mut self, now: &GameState) {
        let leg = self.position.leg;
        if leg == self.course.leg_count() {
            return;
        }
        if !self.is_on(leg, now) {
            // Only a leg that names this map can be taken to lie beyond a scripted battle.
            let legs = leg..self.course.leg_count();
            let is_ahead = |later: usize| later > leg || self.position.boarding.is_none();
            let is_event = |&later: &usize| self.route.legs[later].kind == LegKind::Event;
            let event = legs.clone().filter(is_event).find(|&later| is_ahead(later));
            let is_reachable = |&later: &usize| {
                self.route.legs[later].map.is_some() || event.is_none_or(|event| later < event)
            };
            let found = legs.filter(is_reachable).find(|&later| self.is_on(later, now));
            let Some(later) = found else { return };
            self.position.go_to(&self.course, later);
            self.doubt = None;
        }
        // Where the map does not change, a leg ends when the plan says that it does.
        while let Some(next) = self.next_leg().filter(|&next| self.is_on(next, now))
            && self.position.step >= self.planned_steps(self.position.leg)
        {
            self.position.go_to(&self.course, next);
        }
        self.position.step += 1;
    }

    fn choice(&self, leg: usize) -> Choice {
        self.choices.get(leg).copied().unwrap_or_default()
    }

    /// This leg, and the later ones that have no step or battle between them and the party.
    fn legs_at_hand(&self) -> Range<usize> {
        let position = &self.position;
        let has_play_left = |&leg: &usize| match &self.course.legs[leg].action {
            Action::Walk(ground) => {
                ground.steps > if leg == position.leg { position.step } else { 0 }
            }
            Action::Save { .. } => false,
            Action::Ride(_) => leg != position.leg || position.boarding.is_none(),
            Action::Event(_) | Action::Load { .. } => true,
        };
        let legs = self.course.leg_count();
        let last = (position.leg..legs).find(has_play_left);
        position.leg..last.map_or(legs, |last| last + 1)
    }

    /// A leg with no steps is only known to have been reached by the menu that ends it.
    fn open_menu(&mut self) {
        let ends_with_menu = |&leg: &usize| {
            self.course.legs[leg].ground().is_some_and(|ground| {
                let is_walked = leg == self.position.leg || ground.steps == 0;
                let is_asked = ground.open_menu || self.choice(leg).open_menu;
                is_walked && is_asked && ground.zone != self.position.latch
            })
        };
        let found = self.legs_at_hand().find(ends_with_menu);
        if let Some(leg) = found.filter(|&leg| leg != self.position.leg) {
            self.position.go_to(&self.course, leg);
        }
        self.position.latch_here(&self.course);
    }

    fn planned_steps(&self, leg: usize) -> u32 {
        self.course.leg_steps(leg).unwrap_or(0) + self.choice(leg).extra_steps
    }

    fn random_battles(&mut self, count: u8, now: &GameState) {
        let position = &mut self.position;
        position.random_battles = position.random_battles.saturating_add(count.into());
        position.last_battle = Some(now.formation_word());
        position.latch_here(&self.course);
        let leg = position.leg;
        if leg < self.course.leg_count() && self.is_on(leg, now) {
            let unseen = std::iter::repeat_n(UNSEEN_FORMATION, usize::from(count) - 1);
            self.position.met.extend(unseen.chain([now.formation_word()]));
        }
    }

    /// A scripted battle that is not on the route still uses a pack roll, and changes no more.
    fn scripted_battle(&mut self, last: LastSeen, now: &GameState) {
        let word = now.formation_word();
        self.position.last_battle = Some(word);
        let Some(leg) = self.leg_of_scripted(word, now) else { return };
        if leg != self.position.leg {
            self.position.go_to(&self.course, leg);
        }
        self.position.met.push(word);
        self.doubt = None;
        let Action::Ride(raft) = &self.course.legs[leg].action else {
            return self.position.go_to(&self.course, leg + 1);
        };
        // A forced battle makes no event roll, so it still shows the index of boarding.
        let is_forced = !raft.fork.opens_with_chance();
        let event_index = if is_forced { now.save.event_index() } else { last.event_index };
        self.position.boarding.get_or_insert(Boarding { state: last.counters, event_index });
    }

    fn leg_of_scripted(&self, word: u16, now: &GameState) -> Option<usize> {
        let Position { leg, step, .. } = self.position;
        let has_formation = |&later: &usize| {
            let stretch = &self.course.legs[later];
            let is_over = match &stretch.action {
                Action::Walk(_) => return false,
                Action::Ride(raft) if later == leg && self.position.boarding.is_some() => {
                    let forks = self.position.forks_taken(&self.course, raft);
                    forks.iter().all(|&(.., battles)| battles == self.position.met.len())
                }
                _ => false,
            };
            !is_over && stretch.packs().iter().any(|pack| pack.words().contains(&word))
        };
        let found = (leg..self.course.leg_count()).find(has_formation)?;
        let steps = |leg: usize| self.course.leg_steps(leg).unwrap_or(0);
        // The same monsters may guard an earlier spot, so most of the walk must have been made.
        let is_due = 2 * step >= steps(leg) && (leg + 1..found).all(|between| steps(between) == 0);
        let is_here = match self.route.legs[found].map {
            Some(map) => map == now.map(),
            None => is_due || self.doubt.is_some(),
        };
        is_here.then_some(found)
    }

    /// Back to the last save point reached, or to the start.
    fn load(&mut self) {
        let Position { leg, seen_from_leg, .. } = self.position;
        let legs = &self.route.legs;
        let is_point = |&leg: &usize| matches!(legs[leg].kind, LegKind::Save | LegKind::Load);
        let at_hand = self.legs_at_hand().filter(is_point);
        let is_planned = |&leg: &usize| self.choice(leg).resets > 0;
        let point = at_hand.clone().find(is_planned).or(at_hand.clone().next());
        let point = point.or((0..leg).rfind(is_point));
        let leg = point.map_or(0, |point| point + usize::from(legs[point].kind == LegKind::Load));
        let mut earlier = self.history.iter().rev().map(|(_, then)| then);
        let then = earlier.find(|then| then.leg < leg || (then.leg, then.step) == (leg, 0));
        self.position = match then.filter(|_| point.is_some()) {
            Some(then) => then.clone(),
            None => Position {
                seen_from_leg: seen_from_leg.min(leg),
                ..Position::at(&self.course, leg, 0)
            },
        };
        if self.position.leg < leg {
            self.position.go_to(&self.course, leg);
        }
        if self.position.resets == 0 {
            self.position.seed_on_arrival = self.seed;
        }
        self.position.resets += 1;
        self.position.latch_here(&self.course);
        self.doubt = None;
    }
}
