//! A monster, as far as a fight is concerned.

use super::roll::Roll;
use crate::rules::Species;
use crate::rules::level::AMULET_DEPTH;

/// What a monster does to a player who survives one of its hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Rust,
    Grip,
    DestroyItem,
    StealGold,
    StealItem,
    Poison,
    DrainHp,
    DrainRank,
}

/// A kind of monster at a depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Foe {
    pub(crate) species: &'static Species,
    pub(crate) depth: u8,
    /// Whether the player has yet to leave level 1, which halves its damage.
    pub(crate) is_halved: bool,
}

impl Foe {
    /// `deepest` is the deepest level that the player has reached.
    pub(crate) fn new(species: &'static Species, depth: u8, deepest: u8) -> Self {
        Self { species, depth, is_halved: deepest <= 1 }
    }

    /// Each depth past the amulet's makes a monster one step stronger.
    fn steps_up(&self) -> u8 {
        self.depth.saturating_sub(AMULET_DEPTH)
    }

    pub(crate) fn level(&self) -> i32 {
        i32::from(self.species.level) + i32::from(self.steps_up())
    }

    /// Lower is better.
    pub(crate) fn armor(&self) -> i32 {
        i32::from(self.species.armor) - i32::from(self.steps_up())
    }

    pub(crate) fn experience(&self) -> u32 {
        u32::from(self.species.experience) + 10 * u32::from(self.steps_up())
    }

    pub(crate) fn hit_dice(&self) -> Roll {
        Roll { count: self.level() as u16, sides: 8 }
    }

    /// The dice of each attack of a round. A flytrap's are its `grip`.
    pub(crate) fn attacks(&self, grip: u16) -> Vec<Roll> {
        match self.effect() {
            Some(Effect::Grip) => vec![Roll { count: grip, sides: 1 }],
            _ => self.species.attacks.split('/').map(Roll::of).collect(),
        }
    }

    /// What one attack's dice come to.
    pub(crate) fn damage(&self, rolled: u32) -> u32 {
        if self.is_halved { rolled.div_ceil(2) } else { rolled }
    }

    pub(crate) fn effect(&self) -> Option<Effect> {
        Some(match self.species.letter {
            'A' => Effect::Rust,
            'F' => Effect::Grip,
            'J' => Effect::DestroyItem,
            'L' => Effect::StealGold,
            'N' => Effect::StealItem,
            'R' => Effect::Poison,
            'V' => Effect::DrainHp,
            'W' => Effect::DrainRank,
            _ => return None,
        })
    }
}
