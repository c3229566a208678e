//! The states that a monster's attacks can leave the player in, with their chances.

use std::collections::HashMap;

use super::damage::Round;
use crate::rules::combat::{
    DRAIN_PERCENT, DRAIN_SIDES, Effect, Foe, POISON, Player, RANK_DRAIN_PERCENT, RANK_DRAIN_SIDES,
    ring,
};
use crate::rules::dice::Dice;

/// The player in the course of a fight.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) player: Player,
    /// A flytrap's grip.
    pub(super) grip: u16,
    /// Whether the player has just been hit, and the monster's effect is still to come. As a step
    /// of its own, the effect adds its outcomes to those of the damage and does not multiply them.
    pub(super) awaits_effect: bool,
}

/// What can follow a state, each with its chance. `None` is death.
pub(super) type Outcomes = Vec<(Option<State>, f64)>;

/// Lowers the maximum hit points to where it changes nothing, so that more states are one. Without
/// regeneration it matters only if one drain could take all of it.
pub(super) fn with_lowest_maximum(mut player: Player) -> Player {
    if !player.wears(ring::REGENERATION) {
        player.max_hp = player.max_hp.min(player.hp + u32::from(RANK_DRAIN_SIDES));
    }
    player
}

/// One monster's side of a fight.
pub(super) struct Attacker {
    foe: Foe,
    /// The chance of a vampire's or a wraith's drain.
    drain: f64,
    /// Its round, for each grip.
    rounds: HashMap<u16, Round>,
}

impl Attacker {
    pub(super) fn new(foe: Foe) -> Self {
        let percent =
            if foe.effect() == Some(Effect::DrainHp) { DRAIN_PERCENT } else { RANK_DRAIN_PERCENT };
        let drain = Dice::over_a_byte(|dice| dice.rnd(100, "") < percent).to_f64();
        Self { foe, drain, rounds: HashMap::new() }
    }

    /// The effect that the state awaits, or else regeneration and then the monster's attacks.
    pub(super) fn outcomes(&mut self, state: State) -> Outcomes {
        let mut outcomes =
            if state.awaits_effect { self.after_effect(state) } else { self.after_round(state) };
        outcomes.retain(|&(_, chance)| chance > 0.0);
        outcomes
    }

    fn after_round(&mut self, State { mut player, grip, .. }: State) -> Outcomes {
        use Effect::*;
        player.regenerate();
        let round = self.rounds.entry(grip).or_insert_with(|| Round::new(&self.foe, &player, grip));
        let awaits_effect = matches!(self.foe.effect(), Some(Grip | Poison | DrainHp | DrainRank));
        let missed =
            player.squeezed(grip).map(|player| State { player, grip, awaits_effect: false });
        let hits = round.hits.each().map(|(damage, chance)| {
            (player.wounded(damage).map(|player| State { player, grip, awaits_effect }), chance)
        });
        hits.chain([(missed, round.miss)]).collect()
    }

    fn after_effect(&self, State { player, mut grip, .. }: State) -> Outcomes {
        let drains = |from: Option<Player>, sides: u8| {
            let drained = |points: u8| from.and_then(|player| player.drained(points.into()));
            let each = (1..=sides).map(|points| (drained(points), self.drain / f64::from(sides)));
            each.chain([(Some(player), 1.0 - self.drain)]).collect()
        };
        let outcomes: Vec<(Option<Player>, f64)> = match self.foe.effect() {
            Some(Effect::Poison) => {
                let saved = save_chance(&player, POISON);
                vec![(Some(player), saved), (Some(player.poisoned()), 1.0 - saved)]
            }
            Some(Effect::DrainHp) => drains(Some(player), DRAIN_SIDES),
            Some(Effect::DrainRank) => drains(player.demoted(), RANK_DRAIN_SIDES),
            _ => {
                grip += 1;
                vec![(Some(player), 1.0)]
            }
        };
        let state = |player| State { player, grip, awaits_effect: false };
        outcomes.into_iter().map(|(player, chance)| (player.map(state), chance)).collect()
    }
}

/// The chance of a saving throw, on a fair d20.
pub(crate) fn save_chance(player: &Player, against: i32) -> f64 {
    f64::from((21 - player.save_need(against)).clamp(0, 20)) / 20.0
}
