//! The chance of each amount of damage in one blow, or in one round of a monster's attacks.
//!
//! `rnd(20)` is counted over its 256 bytes. Dice are taken as fair, and draws as independent.

use crate::rules::combat::{Foe, Player, Roll, Swing, hit_odds};

/// The chance of each amount, from 0 up.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chances(pub(crate) Vec<f64>);

impl Chances {
    pub(crate) fn certain(amount: u32) -> Self {
        let mut chances = Self::default();
        chances.add(amount, 1.0);
        chances
    }

    /// The sum of some dice.
    pub(crate) fn of(roll: Roll) -> Self {
        let mut die = Self(vec![1.0 / f64::from(roll.sides); usize::from(roll.sides) + 1]);
        die.0[0] = 0.0;
        (0..roll.count).fold(Self::certain(0), |sum, _| sum.plus(&die))
    }

    /// What one of the player's blows does, a miss counting as 0.
    pub(crate) fn of_blow(swing: &Swing) -> Self {
        let hit = hit_odds(swing.need).to_f64();
        let mut chances = Self(vec![1.0 - hit]);
        for (rolled, chance) in Self::of(swing.dice).each() {
            chances.add(swing.damage(rolled), hit * chance);
        }
        chances
    }

    pub(crate) fn add(&mut self, amount: u32, chance: f64) {
        let amount = amount as usize;
        self.0.resize(self.0.len().max(amount + 1), 0.0);
        self.0[amount] += chance;
    }

    /// The amounts that can happen, with their chances.
    pub(crate) fn each(&self) -> impl Iterator<Item = (u32, f64)> {
        (0..).zip(self.0.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    /// The sum of two independent amounts.
    fn plus(&self, other: &Self) -> Self {
        let mut sum = Self::default();
        for (first, chance) in self.each() {
            other.each().for_each(|(second, share)| sum.add(first + second, chance * share));
        }
        sum
    }

    /// Moves the chances of a monster's hit points, from 1 up, on by this blow. Gives that of a kill.
    pub(super) fn wound(&self, monster: &mut [f64]) -> f64 {
        let before = monster.to_vec();
        monster.fill(0.0);
        let mut killed = 0.0;
        for (damage, share) in self.each() {
            let (dead, alive) = before.split_at(before.len().min(damage as usize));
            killed += share * dead.iter().sum::<f64>();
            monster.iter_mut().zip(alive).for_each(|(sum, chance)| *sum += chance * share);
        }
        killed
    }

    pub(crate) fn mean(&self) -> f64 {
        self.each().fold(0.0, |sum, (amount, chance)| sum + f64::from(amount) * chance)
    }

    /// The highest amount that can happen.
    pub(crate) fn most(&self) -> u32 {
        self.each().last().map_or(0, |(amount, _)| amount)
    }

    /// The least amount that is not exceeded with this chance.
    pub(crate) fn quantile(&self, wanted: f64) -> u32 {
        let mut so_far = 0.0;
        for (amount, chance) in self.each() {
            so_far += chance;
            if so_far >= wanted {
                return amount;
            }
        }
        self.most()
    }
}

/// One round of a monster's attacks.
pub(crate) struct Round {
    /// The chance that all of them miss.
    pub(crate) miss: f64,
    /// The chance that some hit, for each total of damage.
    pub(crate) hits: Chances,
}

impl Round {
    pub(crate) fn new(foe: &Foe, player: &Player, grip: u16) -> Self {
        let hit = hit_odds(player.need_of(foe)).to_f64();
        let mut round = Self { miss: 1.0, hits: Chances::default() };
        for roll in foe.attacks(grip) {
            let mut landed = Chances::default();
            for (rolled, chance) in Chances::of(roll).each() {
                landed.add(foe.damage(rolled), hit * chance);
            }
            let mut landed_or_not = landed.clone();
            landed_or_not.add(0, 1.0 - hit);
            round.hits = round.hits.plus(&landed_or_not);
            landed.each().for_each(|(amount, chance)| round.hits.add(amount, round.miss * chance));
            round.miss *= 1.0 - hit;
        }
        round
    }
}
