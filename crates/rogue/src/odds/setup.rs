//! A fight with one monster, which the player strikes first and never leaves, and how it ends.

use super::damage::{Chances, Round};
use crate::rules::Build;
use crate::rules::combat::{Foe, Player, Swing};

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
    /// The chances to have won and to have lost by the end of each round, if the solver goes by rounds.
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

    /// The chances of the monster's hit points, from 1 up, after the first blow; and of its death.
    pub(super) fn after_first_blow(&self) -> (Vec<f64>, f64) {
        let rolled = || Chances::of(self.foe.hit_dice());
        let mut monster = self.monster_hp.map_or_else(rolled, Chances::certain).0.split_off(1);
        let swing = Swing::new(self.build, &self.player, &self.foe, None, self.leftover);
        let killed = Chances::of_blow(&swing).wound(&mut monster);
        (monster, killed)
    }
}

impl Outcome {
    /// Adds the chance of a win that leaves the player `hp` hit points.
    pub(super) fn add_win(&mut self, fight: &Fight, hp: u32, chance: f64) {
        self.win += chance;
        self.cost.add(fight.player.hp.saturating_sub(hp), chance);
    }
}
