//! The states that a monster's attacks can leave the player in, and the chances between them.
//! They are found as a fight reaches them, since most of those that could exist never matter.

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

impl State {
    /// All that can change in a fight and matter to it.
    fn key(&self) -> u64 {
        let Player { hp, max_hp, strength, rank, experience, .. } = self.player;
        let flags = u8::from(experience > 0) << 1 | u8::from(self.awaits_effect);
        let small = u32::from(strength) << 8 | u32::from(rank) << 2 | u32::from(flags);
        u64::from(hp << 16 | max_hp) << 32 | u64::from(u32::from(self.grip) << 16 | small)
    }
}

/// Where one step leads from a state.
#[derive(Default)]
pub(super) struct Moves {
    /// The numbers of the states, with their chances.
    pub(super) to: Vec<(usize, f64)>,
    pub(super) death: f64,
}

/// The states met so far, by number.
pub(super) struct States {
    foe: Foe,
    /// The chance of a vampire's or a wraith's drain.
    drain: f64,
    states: Vec<(State, Option<Moves>)>,
    numbers: HashMap<u64, usize>,
    /// The monster's round, for each grip.
    rounds: HashMap<u16, Round>,
}

impl States {
    pub(super) fn new(foe: Foe) -> Self {
        let percent =
            if foe.effect() == Some(Effect::DrainHp) { DRAIN_PERCENT } else { RANK_DRAIN_PERCENT };
        let drain = Dice::over_a_byte(|dice| dice.rnd(100, "") < percent).to_f64();
        Self { foe, drain, states: Vec::new(), numbers: HashMap::new(), rounds: HashMap::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn get(&self, number: usize) -> &State {
        &self.states[number].0
    }

    pub(super) fn number(&mut self, mut state: State) -> usize {
        // Without regeneration the maximum matters only if one drain could take all of it.
        if !state.player.wears(ring::REGENERATION) {
            let beyond_any_drain = state.player.hp + u32::from(RANK_DRAIN_SIDES);
            state.player.max_hp = state.player.max_hp.min(beyond_any_drain);
        }
        let number = *self.numbers.entry(state.key()).or_insert(self.states.len());
        if number == self.states.len() {
            self.states.push((state, None));
        }
        number
    }

    /// The effect that the state awaits, or else regeneration and then the monster's attacks.
    pub(super) fn moves(&mut self, number: usize) -> &Moves {
        let (state, known) = &self.states[number];
        if known.is_none() {
            let state = *state;
            let outcomes = if state.awaits_effect {
                self.after_effect(state)
            } else {
                self.after_round(state)
            };
            let mut moves = Moves::default();
            for (outcome, chance) in outcomes.into_iter().filter(|&(_, chance)| chance > 0.0) {
                match outcome {
                    Some(next) => moves.to.push((self.number(next), chance)),
                    None => moves.death += chance,
                }
            }
            self.states[number].1 = Some(moves);
        }
        self.states[number].1.get_or_insert_default()
    }

    fn after_round(&mut self, State { mut player, grip, .. }: State) -> Vec<(Option<State>, f64)> {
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

    fn after_effect(&self, State { player, mut grip, .. }: State) -> Vec<(Option<State>, f64)> {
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
