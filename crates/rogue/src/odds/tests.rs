//! The two solvers against their plain twin, and against fights played with the game's own draws.

use std::collections::HashMap;

use luckwright_core::NoTrace;
use luckwright_fixtures::seeded;
use proptest::prelude::*;

use super::damage::Chances;
use super::fight::Fight;
use super::states::{Attacker, State};
use crate::generator::Rng;
use crate::rules::combat::{Foe, Player, Ring, Swing, Weapon, least_experience};
use crate::rules::dice::Dice;
use crate::rules::{Build, Species};

/// Small fights with the monsters that change the player, and two that do not.
fn fights() -> impl Strategy<Value = Fight> {
    let ring = || {
        let kinds = prop::sample::select(&[0, 2, 7, 8, 9, 9]);
        prop::option::of((kinds, -1..3i8).prop_map(|(kind, bonus)| Ring { kind, bonus }))
    };
    let weapon = (0..6u8, 3..12i8, -1..3i8);
    let player = (1..5u8, 6..22u8, 1..16u32, 0..14u32, 3..12i8, weapon, ring(), ring());
    let monster = (prop::sample::select(&['R', 'W', 'W', 'V', 'F', 'H', 'Q']), 1..14u32);
    (player, monster, 1..3u8, 0..4usize, -2..4i8).prop_map(
        |(player, monster, depth, build, leftover)| {
            let (rank, strength, hp, wounds, armor, (kind, to_hit, damage), left_ring, right_ring) =
                player;
            let player = Player {
                rank,
                strength,
                hp,
                max_hp: hp + wounds,
                experience: least_experience(rank) + wounds % 2,
                armor,
                weapon: Some(Weapon { kind, to_hit, damage, slays: None }),
                left_ring,
                right_ring,
                ..Player::default()
            };
            let foe = Foe::new(Species::of_letter(monster.0).unwrap(), depth, depth);
            Fight {
                build: Build::ALL[build],
                player,
                foe,
                monster_hp: Some(monster.1),
                grip: 0,
                leftover,
            }
        },
    )
}

/// The chance to win and the mean cost, by following every pair of states round by round.
fn plainly(fight: &Fight) -> (f64, f64) {
    let mut attacker = Attacker::new(fight.foe);
    let start = State { player: fight.player, grip: 0, awaits_effect: false };
    let mut open = vec![(start, fight.monster_hp.unwrap(), 1.0)];
    let (mut win, mut cost, mut leftover) = (0.0, 0.0, fight.leftover);
    while open.iter().map(|entry| entry.2).sum::<f64>() > 1e-9 {
        let mut struck = Vec::new();
        for (state, monster, chance) in open {
            let swing = Swing::new(fight.build, &state.player, &fight.foe, None, leftover);
            let blow = Chances::of_blow(&swing);
            for (damage, share) in blow.each().filter(|_| blow.most() > 0 || leftover != 0) {
                if damage < monster {
                    struck.push((state, monster - damage, chance * share));
                    continue;
                }
                win += chance * share;
                cost += chance * share * f64::from(fight.player.hp.saturating_sub(state.player.hp));
            }
        }
        open = attacked(&mut attacker, struck, |_| true);
        open = attacked(&mut attacker, open, |state| state.awaits_effect);
        leftover = 0;
    }
    (win, cost / win)
}

/// The player, the monster's hit points, and the chance of both.
type Entry = (State, u32, f64);

fn attacked(attacker: &mut Attacker, entries: Vec<Entry>, moves: fn(&State) -> bool) -> Vec<Entry> {
    let mut merged = HashMap::new();
    for (state, monster, chance) in entries.into_iter().filter(|entry| entry.2 > 1e-14) {
        let outcomes =
            if moves(&state) { attacker.outcomes(state) } else { vec![(Some(state), 1.0)] };
        for (next, share) in outcomes {
            let Some(next @ State { player, grip, awaits_effect }) = next else { continue };
            let figures =
                (player.hp, player.max_hp, player.strength, player.rank, player.experience);
            let key = (figures, grip, awaits_effect, monster);
            merged.entry(key).or_insert((next, monster, 0.0)).2 += chance * share;
        }
    }
    merged.into_values().collect()
}

/// Plays the fight from one state of the generator, with a wait of random length before each blow.
fn is_won(fight: &Fight, state: Rng, waits: &mut impl Iterator<Item = u8>) -> bool {
    let mut silent = NoTrace;
    let mut dice = Dice::new(state, &mut silent);
    let (mut player, mut monster) = (fight.player, fight.monster_hp.unwrap());
    let (mut grip, mut leftover) = (0, fight.leftover);
    for wait in waits.take(400) {
        dice.rng.poll(wait);
        let swing = Swing::new(fight.build, &player, &fight.foe, None, leftover);
        monster = monster.saturating_sub(swing.strike(&mut dice, &fight.foe).damage);
        player.regenerate();
        if monster == 0 || fight.foe.attack(&mut dice, &mut player, &mut grip).dead {
            break;
        }
        leftover = 0;
    }
    monster == 0
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_solvers_agree_with_following_every_state(fight in fights()) {
        let (outcome, (win, cost)) = (fight.solve().unwrap(), plainly(&fight));
        prop_assert!((outcome.win - win).abs() < 1e-8, "{} is not {win}", outcome.win);
        prop_assert!(win < 1e-3 || (outcome.cost.mean() - cost).abs() < 1e-4);
    }

    #[test]
    fn played_fights_are_won_as_often_as_worked_out(fight in fights(), mut noise: u64) {
        const TRIALS: usize = 4000;
        let mut bytes = std::iter::repeat_with(|| {
            noise = noise.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (noise >> 56) as u8
        });
        let mut wins = 0.0;
        for _ in 0..TRIALS {
            let state = Rng::new(std::array::from_fn(|_| bytes.next().unwrap()));
            wins += f64::from(u8::from(is_won(&fight, state, &mut bytes)));
        }
        let win = fight.solve().unwrap().win;
        let deviation = (TRIALS as f64 * win * (1.0 - win)).sqrt();
        prop_assert!((wins - TRIALS as f64 * win).abs() <= 4.0 * deviation + 2.0, "{wins} for {win}");
    }
}
