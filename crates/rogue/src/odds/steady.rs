//! A fight in which the player's blows stay the same.
//!
//! The two sides' hit points then fall independently, so each side's chances are carried forward
//! alone, round by round, until next to nothing is undecided.

use std::collections::HashMap;

use super::damage::Chances;
use super::setup::{Fight, Outcome};
use super::states::{Attacker, State, with_lowest_maximum};
use crate::rules::combat::Player;

/// A fight is followed until the chance that it goes on is below this.
const UNDECIDED: f64 = 1e-10;

/// A state that is less likely than this is dropped.
const NEGLIGIBLE: f64 = 1e-14;

/// The most steps for one fight, which take about a fifth of a second.
const MAX_WORK: usize = 60_000_000;

/// What finding the moves of a new state costs, in steps.
const WORK_PER_STATE: usize = 300;

/// `None` if the fight is too long to work out.
pub(super) fn solve(fight: &Fight) -> Option<Outcome> {
    let blow = Chances::of_blow(&fight.swing());
    let (mut monster, first_kill) = fight.after_first_blow();
    let mut players = Players::new(fight);
    let mut outcome = Outcome::default();
    let (mut killed, mut lost) = (first_kill, 0.0);
    loop {
        for (player, chance) in players.each() {
            outcome.add_win(fight, player.hp, chance * killed);
        }
        let monster_lives: f64 = monster.iter().sum();
        lost += monster_lives * players.suffer_a_round(NEGLIGIBLE / monster_lives);
        outcome.rounds.push((outcome.win, lost));
        let player_lives: f64 = players.each().map(|(_, chance)| chance).sum();
        if monster_lives * player_lives < UNDECIDED || blow.most() == 0 {
            return Some(outcome);
        }
        players.work += monster.len() * (blow.0.len() + 4) / 2;
        if players.work > MAX_WORK {
            return None;
        }
        killed = blow.wound(&mut monster);
        // Chances too small for a float's full precision are very slow to work with.
        monster.iter_mut().filter(|chance| **chance < 1e-30).for_each(|chance| *chance = 0.0);
    }
}

/// A state of the player, which is found only once the fight reaches it.
struct Node {
    state: State,
    chance: f64,
    /// The chance that arrives in the present round.
    arriving: f64,
    /// The numbers of the states that follow, with their chances; and that of death.
    moves: Option<(Vec<(usize, f64)>, f64)>,
}

/// The chances of the player's states, were the monster never to die.
struct Players {
    attacker: Attacker,
    nodes: Vec<Node>,
    /// By hit points, their maximum, the grip, and whether the effect is awaited.
    numbers: HashMap<(u32, u32, u16, bool), usize>,
    work: usize,
}

impl Players {
    fn new(fight: &Fight) -> Self {
        let attacker = Attacker::new(fight.foe);
        let mut players = Self { attacker, nodes: Vec::new(), numbers: HashMap::new(), work: 0 };
        players.number(State { player: fight.player, grip: fight.grip, awaits_effect: false });
        players.nodes[0].chance = 1.0;
        players
    }

    fn each(&self) -> impl Iterator<Item = (&Player, f64)> {
        let live = self.nodes.iter().filter(|node| node.chance > 0.0);
        live.map(|node| (&node.state.player, node.chance))
    }

    fn number(&mut self, mut state: State) -> usize {
        state.player = with_lowest_maximum(state.player);
        let key = (state.player.hp, state.player.max_hp, state.grip, state.awaits_effect);
        let number = *self.numbers.entry(key).or_insert(self.nodes.len());
        if number == self.nodes.len() {
            self.nodes.push(Node { state, chance: 0.0, arriving: 0.0, moves: None });
        }
        number
    }

    /// Gives the chance of dying in it. States below `negligible` are dropped.
    fn suffer_a_round(&mut self, negligible: f64) -> f64 {
        let mut death = 0.0;
        for number in 0..self.nodes.len() {
            let chance = self.nodes[number].chance;
            if chance >= negligible {
                death += self.spread(number, chance);
            }
        }
        for number in 0..self.nodes.len() {
            if self.nodes[number].state.awaits_effect {
                let chance = std::mem::take(&mut self.nodes[number].arriving);
                death += if chance >= negligible { self.spread(number, chance) } else { 0.0 };
            }
        }
        for node in &mut self.nodes {
            node.chance = std::mem::take(&mut node.arriving);
        }
        self.work += 4 * self.nodes.len();
        death
    }

    /// Passes a state's chance on to those that follow it, and gives the part that is death.
    fn spread(&mut self, number: usize, chance: f64) -> f64 {
        let (moves, death) = self.nodes[number].moves.take().unwrap_or_else(|| self.moves(number));
        for &(next, share) in &moves {
            self.nodes[next].arriving += chance * share;
        }
        self.work += moves.len();
        self.nodes[number].moves = Some((moves, death));
        chance * death
    }

    fn moves(&mut self, number: usize) -> (Vec<(usize, f64)>, f64) {
        let (mut moves, mut death) = (Vec::new(), 0.0);
        for (outcome, chance) in self.attacker.outcomes(self.nodes[number].state) {
            match outcome {
                Some(next) => moves.push((self.number(next), chance)),
                None => death += chance,
            }
        }
        self.work += WORK_PER_STATE;
        (moves, death)
    }
}
