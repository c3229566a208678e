//! How a fight with a rattlesnake or a wraith stands after each round.
//!
//! Their solver does not go by rounds, so the working follows the first of them separately, with
//! both sides' hit points together.

use std::collections::BTreeMap;

use super::damage::Chances;
use super::setup::Fight;
use super::states::{Attacker, State, with_lowest_maximum};
use crate::rules::combat::{Player, Swing};

/// A state that is less likely than this is dropped.
const NEGLIGIBLE: f64 = 1e-12;

/// The most steps for all the rounds, which take about a fifth of a second.
const MAX_WORK: usize = 150_000_000;

/// What finding a state in the map costs, in steps.
const WORK_PER_MOVE: usize = 100;

/// Hit points, their maximum, strength, rank, and whether there is experience to lose.
type Key = (u32, u32, u8, u8, bool);

/// The player's states, each with the chances of the monster's hit points from 1 up.
type Open = BTreeMap<Key, (Player, Vec<f64>)>;

/// Yields the chances to have won and to have lost by the end of each round, up to a limit on work.
pub(super) struct Rounds<'a> {
    fight: &'a Fight,
    attacker: Attacker,
    /// Just after the player's blow of the next round.
    open: Open,
    won: f64,
    lost: f64,
    work: usize,
}

impl<'a> Rounds<'a> {
    pub(super) fn new(fight: &'a Fight) -> Self {
        let (monster, won) = fight.after_first_blow();
        let open = Open::from([(key(&fight.player), (fight.player, monster))]);
        Self { fight, attacker: Attacker::new(fight.foe), open, won, lost: 0.0, work: 0 }
    }

    /// Passes each state of `from` on: to `open`, or to those returned, which await an effect.
    fn suffer(&mut self, from: Open, awaits_effect: bool) -> Open {
        let mut hit = Open::new();
        for (player, monster) in from.into_values() {
            let chance: f64 = monster.iter().sum();
            if chance < NEGLIGIBLE {
                continue;
            }
            for (next, share) in self.attacker.outcomes(State { player, grip: 0, awaits_effect }) {
                let Some(next) = next else {
                    self.lost += chance * share;
                    continue;
                };
                let player = with_lowest_maximum(next.player);
                let into = if next.awaits_effect { &mut hit } else { &mut self.open };
                let empty = || (player, vec![0.0; monster.len()]);
                let (_, sums) = into.entry(key(&player)).or_insert_with(empty);
                sums.iter_mut().zip(&monster).for_each(|(sum, chance)| *sum += chance * share);
                self.work += WORK_PER_MOVE + monster.len();
            }
        }
        hit
    }

    fn strike(&mut self) {
        let Fight { build, foe, .. } = self.fight;
        let mut blows = BTreeMap::new();
        for (player, monster) in self.open.values_mut() {
            let blow = blows
                .entry((player.strength, player.rank))
                .or_insert_with(|| Chances::of_blow(&Swing::new(*build, player, foe, None, 0)));
            if blow.most() == 0 {
                self.lost += monster.drain(..).sum::<f64>();
            }
            self.won += blow.wound(monster);
            self.work += monster.len() * blow.0.len();
        }
    }
}

impl Iterator for Rounds<'_> {
    type Item = (f64, f64);

    fn next(&mut self) -> Option<(f64, f64)> {
        if self.work > MAX_WORK {
            return None;
        }
        let struck = std::mem::take(&mut self.open);
        let hit = self.suffer(struck, false);
        self.suffer(hit, true);
        let won = self.won;
        self.strike();
        Some((won, self.lost))
    }
}

fn key(player: &Player) -> Key {
    (player.hp, player.max_hp, player.strength, player.rank, player.experience > 0)
}
