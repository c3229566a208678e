//! The odds of a whole fight.

use super::damage::Chances;
use super::rounds::Rounds;
pub(crate) use super::setup::{Fight, Outcome};
pub(crate) use super::states::save_chance;
use super::{steady, weakening};
use crate::rules::combat::Effect;

/// The most hit points of a monster. A jabberwock at depth 255 can have 1,952.
pub(crate) const MAX_MONSTER_HP: u32 = 2000;

impl Fight {
    /// Whether the monster's hits can lower the player's strength or rank.
    fn weakens(&self) -> bool {
        matches!(self.foe.effect(), Some(Effect::Poison | Effect::DrainRank))
    }

    /// The chances to have won and to have lost by the end of each round of a solved fight.
    pub(crate) fn rounds(&self, outcome: &Outcome) -> impl Iterator<Item = (f64, f64)> {
        let followed = self.weakens().then(|| Rounds::new(self));
        outcome.rounds.iter().copied().chain(followed.into_iter().flatten())
    }

    /// `None` if the fight is too long to work out.
    pub(crate) fn solve(&self) -> Option<Outcome> {
        let mut outcome =
            if self.weakens() { weakening::solve(self) } else { steady::solve(self) }?;
        outcome.cost.0.iter_mut().for_each(|chance| *chance /= outcome.win.max(f64::MIN_POSITIVE));
        // Only a fight that cannot be lost is certain, whatever was dropped or rounded on the way.
        let is_harmless = self.round().hits.most() == 0 && self.foe.effect() != Some(Effect::Grip);
        let can_hurt = Chances::of_blow(&self.swing()).most() > 0;
        let ends_at_once = self.after_first_blow().0.iter().all(|&chance| chance == 0.0);
        let is_certain = is_harmless && can_hurt || ends_at_once;
        outcome.win = if is_certain { 1.0 } else { outcome.win.min(1.0 - f64::EPSILON) };
        Some(outcome)
    }
}
