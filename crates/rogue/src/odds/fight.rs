//! The odds of a whole fight with one monster, which the player strikes first and never leaves.
//!
//! The chances are carried forward round by round until next to nothing is undecided. As a rule
//! the two sides do not affect each other's blows, so each side's hit points are followed alone.
//! A rattlesnake or a wraith weakens the player's blows; then each state of the player has the
//! chances of the monster's hit points to itself.

use std::collections::HashMap;

use super::damage::{Chances, Round};
pub(crate) use super::states::save_chance;
use super::states::{State, States};
use crate::rules::Build;
use crate::rules::combat::{Effect, Foe, Player, Swing};

/// The most hit points of a monster. A jabberwock at depth 255 can have 1,952.
pub(crate) const MAX_MONSTER_HP: u32 = 2000;

/// A fight is followed until the chance that it goes on is below this.
const UNDECIDED: f64 = 1e-10;

/// A state that is less likely than this is dropped.
const NEGLIGIBLE: f64 = 1e-15;

/// The most multiplications for one fight, which take about a fifth of a second.
const MAX_WORK: usize = 400_000_000;

/// The work of a move between two states, and of finding a new state, in the same unit.
const WORK_PER_MOVE: usize = 8;
const WORK_PER_STATE: usize = 1000;

/// The most chances held at once, at 8 bytes each.
const MAX_CHANCES: usize = 4_000_000;

/// A fight as it begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fight {
    pub(crate) build: Build,
    pub(crate) player: Player,
    pub(crate) foe: Foe,
    /// `None` if they are not known, and so are as the monster's dice make them.
    pub(crate) monster_hp: Option<u32>,
    /// A flytrap's grip; 0 for any other monster.
    pub(crate) grip: u16,
    /// The damage bonus that the last attack left, which reaches only the first blow.
    pub(crate) leftover: i8,
}

/// How a fight ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) win: f64,
    /// Given a win, how far below their start the player's hit points are.
    pub(crate) cost: Chances,
    /// The chances to have won and to have lost by the end of each round.
    pub(crate) rounds: Vec<(f64, f64)>,
}

impl Fight {
    /// Why the monster does not simply stand and trade blows.
    pub(crate) fn not_covered(&self) -> Option<&'static str> {
        Some(match self.foe.species.letter {
            'B' => "a bat steps at random instead of attacking, about 1 turn in 2",
            'P' => "a phantom steps at random instead of attacking, about 1 turn in 5",
            'S' => "a slime divides when you miss it",
            'L' => "a leprechaun leaves as soon as it has stolen gold",
            'N' => "a nymph leaves as soon as she has stolen an item",
            _ => return None,
        })
    }

    /// Every blow but the first, for as long as the player is not weakened.
    pub(crate) fn swing(&self) -> Swing {
        Swing::new(self.build, &self.player, &self.foe, None, 0)
    }

    pub(crate) fn round(&self) -> Round {
        Round::new(&self.foe, &self.player, self.grip)
    }

    /// `None` if the fight is too long to work out.
    pub(crate) fn solve(&self) -> Option<Outcome> {
        let mut solver = Solver::new(self);
        while solver.now.total() >= UNDECIDED {
            solver.player_strikes();
            solver.monster_attacks()?;
            solver.outcome.rounds.push((solver.outcome.win, solver.lost));
        }
        let mut outcome = solver.outcome;
        outcome.cost.0.iter_mut().for_each(|chance| *chance /= outcome.win.max(f64::MIN_POSITIVE));
        let is_harmless = self.foe.effect() == Some(Effect::Rust) || self.round().miss == 1.0;
        let cannot_lose = is_harmless && self.grip == 0 && solver.lost == 0.0;
        outcome.win = if cannot_lose { 1.0 } else { outcome.win.min(1.0) };
        Some(outcome)
    }
}

/// For each state of the player that is still in the fight, a row of chances.
struct Rows {
    width: usize,
    chances: Vec<f64>,
    /// The states whose rows are in use.
    live: Vec<usize>,
    is_live: Vec<bool>,
}

impl Rows {
    fn new(width: usize) -> Self {
        Self { width, chances: Vec::new(), live: Vec::new(), is_live: Vec::new() }
    }

    fn row(&mut self, state: usize) -> &mut [f64] {
        &mut self.chances[state * self.width..][..self.width]
    }

    #[inline]
    fn add(&mut self, state: usize, row: &[f64], share: f64) {
        if state >= self.is_live.len() {
            self.is_live.resize(state + 1, false);
            self.chances.resize((state + 1) * self.width, 0.0);
        }
        if !std::mem::replace(&mut self.is_live[state], true) {
            self.live.push(state);
        }
        self.row(state).iter_mut().zip(row).for_each(|(sum, chance)| *sum += chance * share);
    }

    /// Moves a state's row into `row`, and gives its sum.
    fn take(&mut self, state: usize, row: &mut [f64]) -> f64 {
        self.is_live[state] = false;
        self.row(state).iter_mut().zip(&mut *row).for_each(|(from, to)| *to = std::mem::take(from));
        row.iter().sum()
    }

    fn total(&mut self) -> f64 {
        (0..self.live.len()).map(|at| self.row(self.live[at]).iter().sum::<f64>()).sum()
    }
}

struct Solver<'a> {
    fight: &'a Fight,
    states: States,
    /// The chances of the monster's hit points from 1 up, given that it lives, where all states
    /// share them. Each row then has one entry; otherwise each row is such a list.
    shared: Option<Vec<f64>>,
    now: Rows,
    next: Rows,
    /// What a blow does, by strength, rank and leftover.
    blows: HashMap<(u8, u8, i8), Chances>,
    outcome: Outcome,
    lost: f64,
    work: usize,
}

impl<'a> Solver<'a> {
    fn new(fight: &'a Fight) -> Self {
        let rolled = || Chances::of(fight.foe.hit_dice());
        let monster = fight.monster_hp.map_or_else(rolled, Chances::certain).0.split_off(1);
        let weakens = matches!(fight.foe.effect(), Some(Effect::Poison | Effect::DrainRank));
        let (row, shared) = if weakens { (monster, None) } else { (vec![1.0], Some(monster)) };
        let mut states = States::new(fight.foe);
        let start = State { player: fight.player, grip: fight.grip, awaits_effect: false };
        let mut now = Rows::new(row.len());
        now.add(states.number(start), &row, 1.0);
        Self {
            fight,
            states,
            shared,
            now,
            next: Rows::new(row.len()),
            blows: HashMap::new(),
            outcome: Outcome::default(),
            lost: 0.0,
            work: 0,
        }
    }

    fn player_strikes(&mut self) {
        let fight = self.fight;
        let leftover = if self.outcome.rounds.is_empty() { fight.leftover } else { 0 };
        // The chance that the blow kills, and whether no later blow can hurt.
        let mut strike = |player: &Player, monster: &mut [f64]| {
            for leftover in [leftover, 0] {
                self.blows.entry((player.strength, player.rank, leftover)).or_insert_with(|| {
                    Chances::of_blow(&Swing::new(fight.build, player, &fight.foe, None, leftover))
                });
            }
            let blow = &self.blows[&(player.strength, player.rank, leftover)];
            self.work += monster.len() * (blow.each().count() + 4) + 30 * WORK_PER_MOVE;
            (wound(monster, blow), self.blows[&(player.strength, player.rank, 0)].most() == 0)
        };
        let shared = self.shared.as_mut().map(|monster| {
            let (killed, is_hopeless) = strike(&fight.player, monster);
            let left: f64 = monster.iter().sum();
            for chance in monster.iter_mut() {
                *chance =
                    if *chance < NEGLIGIBLE * left { 0.0 } else { *chance / left.max(NEGLIGIBLE) };
            }
            (killed, left, is_hopeless)
        });
        for at in 0..self.now.live.len() {
            let state = self.now.live[at];
            let (player, row) = (&self.states.get(state).player, self.now.row(state));
            let (won, is_hopeless) = match shared {
                Some((killed, left, is_hopeless)) => {
                    let won = row[0] * killed;
                    row[0] *= left;
                    (won, is_hopeless)
                }
                None => strike(player, row),
            };
            self.outcome.win += won;
            self.outcome.cost.add(fight.player.hp.saturating_sub(player.hp), won);
            if is_hopeless {
                self.lost += row.iter().sum::<f64>();
                row.fill(0.0);
            }
        }
    }

    fn monster_attacks(&mut self) -> Option<()> {
        let mut row = vec![0.0; self.now.width];
        for state in std::mem::take(&mut self.now.live) {
            let chance = self.now.take(state, &mut row);
            self.spread(state, &row, chance)?;
        }
        let (afflicted, settled): (Vec<usize>, _) =
            self.next.live.iter().partition(|&&state| self.states.get(state).awaits_effect);
        self.next.live = settled;
        for state in afflicted {
            let chance = self.next.take(state, &mut row);
            self.spread(state, &row, chance)?;
        }
        std::mem::swap(&mut self.now, &mut self.next);
        Some(())
    }

    /// Passes a state's row on to the states that follow it. `None` if that is past the limits.
    fn spread(&mut self, state: usize, row: &[f64], chance: f64) -> Option<()> {
        if chance >= NEGLIGIBLE {
            let moves = self.states.moves(state);
            self.lost += chance * moves.death;
            moves.to.iter().for_each(|&(next, share)| self.next.add(next, row, share));
            self.work += (moves.to.len() + 4) * (row.len() + WORK_PER_MOVE);
        }
        let work = self.work + self.states.len() * WORK_PER_STATE;
        (work <= MAX_WORK && self.states.len() * row.len() <= MAX_CHANCES).then_some(())
    }
}

/// Moves the chances of a monster's hit points, from 1 up, on by one blow. Gives that of a kill.
fn wound(monster: &mut [f64], blow: &Chances) -> f64 {
    let before = monster.to_vec();
    monster.fill(0.0);
    let mut killed = 0.0;
    for (damage, share) in blow.each() {
        let (dead, alive) = before.split_at(before.len().min(damage as usize));
        killed += share * dead.iter().sum::<f64>();
        monster.iter_mut().zip(alive).for_each(|(sum, chance)| *sum += chance * share);
    }
    killed
}
