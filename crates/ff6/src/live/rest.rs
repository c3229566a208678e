//! What is left of a route, as a course for the planner.
//!
//! The legs already played become save points with nothing to choose, so every leg keeps its number.

use luckwright_core::{Error, Result, text};

use super::position::Position;
use crate::files::rom::variants;
use crate::rules::field::ground::{Action, Stretch, Veldt};
use crate::rules::field::{Course, Start, seed_after};

const PLAYED: Action = Action::Save { min_resets: 0, max_resets: 0, max_half_resets: 0 };

/// All that a plan depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Situation {
    pub(super) position: Position,
    pub(super) start: Start,
    /// The game's Veldt list.
    pub(super) veldt: Vec<u16>,
}

pub(super) struct Rest {
    pub(super) course: Course,
    pub(super) start: Start,
    /// The extra steps that the player is committed to on this leg: a step aside needs one back.
    pub(super) extra_taken: u32,
    /// A ride is planned whole from its boarding, and so many of its battles are over.
    pub(super) battles_over: usize,
    /// The conditions that are left out, and why.
    pub(super) notes: Vec<String>,
}

impl Rest {
    pub(super) fn new(whole: &Course, situation: &Situation) -> Result<Self> {
        let Situation { position, start, veldt } = situation;
        let mut rest = Self {
            course: whole.clone(),
            start: *start,
            extra_taken: 0,
            battles_over: 0,
            notes: Vec::new(),
        };
        let course = &mut rest.course;
        course.legs[..position.leg].fill(Stretch::plain(PLAYED));
        course.latched_zone = position.latch;
        course.max_detours = course.max_detours.map(|most| most.saturating_sub(position.detours));
        if !veldt.is_empty() {
            course.veldt = Veldt::new(veldt);
        }
        if let Some(word) = position.last_battle.filter(|&word| whole.joins_veldt(word)) {
            course.veldt.insert(word);
        }
        if start.seed.is_none() {
            let is_load = |leg: &Stretch| matches!(leg.action, Action::Load { .. });
            for leg in course.legs.iter_mut().take_while(|leg| !is_load(leg)) {
                if matches!(leg.action, Action::Save { .. }) {
                    leg.action = PLAYED;
                }
            }
        }
        if position.leg < whole.leg_count() {
            rest.shorten_this_leg(whole, position)?;
        }
        rest.lower_floors(whole, position);
        Ok(rest)
    }

    fn shorten_this_leg(&mut self, whole: &Course, position: &Position) -> Result<()> {
        let leg = &mut self.course.legs[position.leg];
        match &mut leg.action {
            Action::Walk(ground) => {
                let over = position.step.saturating_sub(ground.steps);
                self.extra_taken = over.next_multiple_of(ground.extra_multiple);
                ground.steps = ground.steps + self.extra_taken - position.step;
                ground.max_extra_steps = ground.max_extra_steps.saturating_sub(self.extra_taken);
                ground.open_menu &= ground.steps > 0 || ground.zone != position.latch;

                let is_wanted = |&word: &u16| {
                    leg.want.iter().any(|want| variants(word).any(|id| want.contains(&id)))
                };
                if position.met.iter().skip(leg.want_after as usize).any(is_wanted) {
                    leg.want = None;
                }
                let battles = position.met.len() as u32;
                leg.want_after = leg.want_after.saturating_sub(battles);
                leg.max_battles = leg.max_battles.map(|most| most.saturating_sub(battles));
            }
            Action::Save { min_resets, max_resets, max_half_resets } => {
                let seeds = position.seed_on_arrival.zip(self.start.seed);
                let counts = (position.resets..=(*max_resets).min(256)).flat_map(|resets| {
                    (0..=(*max_half_resets).min(255)).map(move |half_resets| (resets, half_resets))
                });
                let made = seeds.and_then(|(then, now)| {
                    counts
                        .into_iter()
                        .find(|&(resets, halves)| seed_after(then, resets, halves) == now)
                });
                *min_resets =
                    min_resets.saturating_sub(made.map_or(position.resets, |made| made.0));
                // A player who has gone past what is allowed may still reset to get back on course.
                let (resets, half_resets) = made.unwrap_or_default();
                *max_resets -= resets;
                *max_half_resets -= half_resets;
            }
            Action::Ride(raft) => {
                let Some((boarding, seed)) = position.boarding.zip(self.start.seed) else {
                    return Ok(());
                };
                let taken = position.forks_taken(whole, raft);
                raft.forks = taken.into_iter().map(|(fork, frames, _)| (fork, frames)).collect();
                let no_fork = || Error::new("the battles of this ride fit none of its forks");
                raft.fork = raft.forks.first().ok_or_else(no_fork)?.0;
                raft.drift = boarding.event_index.wrapping_sub(seed);
                raft.max_drift = raft.drift;
                raft.drifts.clear();
                raft.hold_down = None;
                // With the drift spent, the plan is for the ride that the player has.
                leg.avoid.retain(|id| !position.met.contains(id));
                leg.max_battles = None;
                self.start.state = boarding.state;
                self.battles_over = position.met.len();
            }
            Action::Event(_) | Action::Load { .. } => {}
        }
        Ok(())
    }

    /// Takes off the points already gained, and drops the floors that no plan can change.
    fn lower_floors(&mut self, whole: &Course, position: &Position) {
        let mut kept = Vec::new();
        for (index, floor) in self.course.floors.iter_mut().enumerate() {
            let counts = |leg: &Stretch| leg.floors.contains(&index);
            let counts_here = whole.legs.get(position.leg).is_some_and(counts);
            let here =
                (counts_here && self.battles_over == 0).then(|| position.points_here(whole, index));
            let gained = position.points[index].saturating_add(here.unwrap_or(0));
            floor.at_least = floor.at_least.saturating_sub(gained);

            let name = text::quote(&floor.name);
            let is_ahead = self.course.legs.iter().any(counts);
            let is_unseen = whole.legs.iter().take(position.seen_from_leg).any(counts);
            match (floor.at_least, is_unseen, is_ahead) {
                (0, ..) | (_, true, false) => {}
                (_, true, true) => self.notes.push(format!(
                    "the floor {name} is left out of the plan, since its first battles were not seen"
                )),
                (short, false, false) => {
                    self.notes.push(format!("the floor {name} was missed by {short}"));
                }
                (_, false, true) => kept.push(index),
            }
        }
        let floors = kept.iter().map(|&index| self.course.floors[index].clone());
        self.course.floors = floors.collect();
        for leg in &mut self.course.legs {
            let renumbered = |index: &usize| kept.iter().position(|kept| kept == index);
            leg.floors = leg.floors.iter().filter_map(renumbered).collect();
        }
    }
}
