//! A fight with a rattlesnake or a wraith, whose hits weaken the player's blows.
//!
//! Both sides' hit points must then be followed together, which round by round takes too long.
//! But strength, rank and maximum only ever fall, and so do the monster's hit points. So each such
//! *phase* is visited once, and within it each of the monster's hit points once. Only the player's
//! hit points can come round again, through misses and regeneration, and the rounds expected at
//! each of them are the solution of a few linear equations.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::band::{Band, Diagonals, Equations, MOST_GAINED, MOST_LOST};
use super::damage::Chances;
use super::setup::{Fight, Outcome};
use super::states::{Attacker, State, with_lowest_maximum};
use crate::rules::combat::{Effect, Player, Swing};

/// The most pairs of both sides' hit points for one fight, which take about a fifth of a second.
const MAX_WORK: usize = 10_000_000;

/// Chances below this are not followed. All of them together come to about 1 in a billion.
const NEGLIGIBLE: f64 = 1e-12;

/// How many hit points below those that a phase is entered with are looked at first.
const FIRST_MARGIN: usize = 32;

/// Chances by the player's wounds (the maximum less the hit points), and then by the monster's
/// health from the lowest up.
type Table = Vec<Vec<f64>>;

/// The part of a fight in which only hit points change.
struct Phase {
    player: Player,
    /// The chances of entering it just before a blow of the player's, and just after one.
    before_blow: Table,
    after_blow: Table,
}

/// Each effect lowers it, so the phase with the highest is the next.
fn order(player: &Player) -> (u32, u8, u8, bool) {
    (player.max_hp, player.strength, player.rank, player.experience > 0)
}

struct Solver<'a> {
    fight: &'a Fight,
    attacker: Attacker,
    phases: BTreeMap<(u32, u8, u8, bool), Phase>,
    /// How many degrees of health the monster can have.
    width: usize,
    /// If its health is counted in hits and not in hit points, the chance at each that one kills.
    kills: Option<Vec<f64>>,
    outcome: Outcome,
    work: usize,
}

/// `None` if the fight is too long to work out.
pub(super) fn solve(fight: &Fight) -> Option<Outcome> {
    let (mut monster, killed) = fight.after_first_blow();
    let kills = kills_by_hits(fight, &monster);
    if let Some(kills) = &kills {
        let lives = monster.iter().sum();
        monster = repeat_n(0.0, kills.len() - 1).chain([lives]).collect();
    }
    let player = with_lowest_maximum(fight.player);
    let mut after_blow = vec![Vec::new(); wounds(&player)];
    let width = monster.len();
    after_blow.push(monster);
    let first = Phase { player, before_blow: Vec::new(), after_blow };
    let mut solver = Solver {
        fight,
        attacker: Attacker::new(fight.foe),
        phases: BTreeMap::from([(order(&player), first)]),
        width,
        kills,
        outcome: Outcome::default(),
        work: 0,
    };
    solver.outcome.add_win(fight, player.hp, killed);
    while let Some((_, phase)) = solver.phases.pop_last() {
        solver.follow(&phase)?;
    }
    Some(solver.outcome)
}

/// A wraith lowers only the chance to hit, so it is enough to count the hits on it, which are far
/// fewer than its hit points. Gives the chance that a hit kills, from the last hit to the first.
fn kills_by_hits(fight: &Fight, monster: &[f64]) -> Option<Vec<f64>> {
    let mut sure = fight.swing();
    sure.need = 0;
    let hit = Chances::of_blow(&sure);
    let mut monster = monster.to_vec();
    let mut kills = Vec::new();
    while fight.foe.effect() == Some(Effect::DrainRank) && hit.0[0] == 0.0 {
        let lives: f64 = monster.iter().sum();
        if lives < NEGLIGIBLE {
            break;
        }
        kills.push(hit.wound(&mut monster) / lives);
    }
    kills.reverse();
    (!kills.is_empty()).then_some(kills)
}

fn wounds(player: &Player) -> usize {
    (player.max_hp - player.hp) as usize
}

/// What happens in a phase, by the player's wounds.
struct Course {
    /// The chance of winning with them.
    won: Vec<f64>,
    /// The chance of having them when a hit's effect is still to come.
    hit: Table,
}

impl Solver<'_> {
    fn follow(&mut self, phase: &Phase) -> Option<()> {
        let Fight { build, foe, .. } = self.fight;
        let blow = Chances::of_blow(&Swing::new(*build, &phase.player, foe, None, 0));
        if blow.most() == 0 {
            return Some(());
        }
        // Wounds far beyond those on entry are as a rule too unlikely to matter.
        let all = phase.player.max_hp as usize + 1;
        let entered = phase.before_blow.len().max(phase.after_blow.len());
        let mut margin = FIRST_MARGIN;
        let course = loop {
            let rows = all.min(entered + margin);
            self.work += rows * (self.width + 20);
            if self.work > MAX_WORK {
                return None;
            }
            let course = self.course(phase, &blow, rows);
            let edge = course.hit.iter().rev().take(MOST_LOST).flatten();
            if rows == all || edge.sum::<f64>() < NEGLIGIBLE {
                break course;
            }
            margin *= 2;
        };
        for (wounds, (won, hit)) in course.won.iter().zip(&course.hit).enumerate() {
            let state = state(&phase.player, wounds, true);
            self.outcome.add_win(self.fight, state.player.hp, *won);
            if hit.iter().sum::<f64>() >= NEGLIGIBLE {
                self.weaken(state, hit);
            }
        }
        Some(())
    }

    /// Enters the later phases that the effect of a hit leads to.
    fn weaken(&mut self, state: State, chances: &[f64]) {
        for (next, share) in self.attacker.outcomes(state) {
            let Some(State { player, .. }) = next else { continue };
            if order(&player) == order(&state.player) {
                continue;
            }
            let empty = || Phase { player, before_blow: Vec::new(), after_blow: Vec::new() };
            let table = &mut self.phases.entry(order(&player)).or_insert_with(empty).before_blow;
            table.resize(table.len().max(wounds(&player) + 1), Vec::new());
            let row = &mut table[wounds(&player)];
            row.resize(self.width, 0.0);
            row.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance * share);
        }
    }

    /// The monster's rounds in which it hits, and all those after which the phase goes on.
    fn rounds(&mut self, player: &Player, rows: usize) -> (Band, Band) {
        let effects = self.attacker.outcomes(state(player, 0, true));
        let stays = |next: &State| order(&next.player) == order(player);
        let unharmed: f64 =
            effects.iter().filter(|(next, _)| next.as_ref().is_some_and(stays)).map(|e| e.1).sum();
        let (mut hits, mut staying): (Band, Band) = (vec![[0.0; _]; rows], vec![[0.0; _]; rows]);
        for from in 0..rows {
            for (next, chance) in self.attacker.outcomes(state(player, from, false)) {
                let Some(next) = next.filter(|next| wounds(&next.player) < rows) else { continue };
                let at = wounds(&next.player) + MOST_GAINED - from;
                hits[from][at] += if next.awaits_effect { chance } else { 0.0 };
                staying[from][at] += if next.awaits_effect { chance * unharmed } else { chance };
            }
        }
        (hits, staying)
    }

    fn course(&mut self, phase: &Phase, blow: &Chances, rows: usize) -> Course {
        let (hits, staying) = self.rounds(&phase.player, rows);
        let fails = blow.0[0];
        let equations = Equations::new(&staying, fails);
        let (hits, staying) = (Diagonals::of(&hits), Diagonals::of(&staying));
        let mut course = Course { won: vec![0.0; rows], hit: vec![vec![0.0; self.width]; rows] };
        // By the monster's health and then by wounds: the chances just after a blow.
        let mut struck: Table =
            (0..self.width).map(|health| column(&phase.after_blow, health, rows)).collect();
        while let Some(mut after_blow) = struck.pop() {
            let health = struck.len();
            let mut blows = column(&phase.before_blow, health, rows);
            if blows.iter().chain(&after_blow).all(|&chance| chance < NEGLIGIBLE / 100.0) {
                continue;
            }
            staying.spread(&after_blow, &mut blows);
            equations.solve(&mut blows);
            let counted = self.kills.as_ref().map(|kills| {
                let (hits, kill) = (1.0 - fails, kills[health]);
                vec![(0, fails), (1, hits * (1.0 - kill)), (u32::MAX, hits * kill)]
            });
            for (damage, share) in counted.unwrap_or_else(|| blow.each().collect()) {
                let into = match health.checked_sub(damage as usize) {
                    None => &mut course.won,
                    Some(left) => struck.get_mut(left).unwrap_or(&mut after_blow),
                };
                into.iter_mut().zip(&blows).for_each(|(sum, chance)| *sum += chance * share);
            }
            let mut hit = vec![0.0; rows];
            hits.spread(&after_blow, &mut hit);
            course.hit.iter_mut().zip(hit).for_each(|(row, chance)| row[health] = chance);
        }
        course
    }
}

fn state(player: &Player, wounds: usize, awaits_effect: bool) -> State {
    let player = Player { hp: player.max_hp - wounds as u32, ..*player };
    State { player, grip: 0, awaits_effect }
}

fn column(table: &Table, health: usize, rows: usize) -> Vec<f64> {
    (0..rows)
        .map(|wounds| *table.get(wounds).and_then(|row| row.get(health)).unwrap_or(&0.0))
        .collect()
}
