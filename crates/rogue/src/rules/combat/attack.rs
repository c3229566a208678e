//! The monster's attack, and what it leaves the player with.

use luckwright_core::Trace;

use super::foe::{Effect, Foe};
use super::player::{Player, least_experience, ring};
use super::roll::{Roll, hits};
use crate::rules::dice::{Dice, Draw};

/// How much harder than usual a save against poison is.
pub(crate) const POISON: i32 = 0;

/// A vampire drains when `rnd(100)` is below this, by a die of so many sides.
pub(crate) const DRAIN_PERCENT: u8 = 30;
pub(crate) const DRAIN_SIDES: u8 = 5;

/// The same for a wraith, which also takes a rank.
pub(crate) const RANK_DRAIN_PERCENT: u8 = 15;
pub(crate) const RANK_DRAIN_SIDES: u8 = 10;

const LEATHER: u8 = 0;

/// How a monster's attack fell.
pub(crate) struct Attack {
    /// Whether any of its attacks hit.
    pub(crate) hit: bool,
    pub(crate) dead: bool,
    /// Whether the monster vanished with what it stole.
    pub(crate) gone: bool,
}

impl Player {
    /// What a monster's `rnd(20)` must reach. The game adds 4 for a sleeping target, and the
    /// player always counts as one.
    pub(crate) fn need_of(&self, foe: &Foe) -> i32 {
        5 - foe.level() + i32::from(self.armor) + self.ring_bonus(ring::PROTECTION)
    }

    /// How much harder than usual a save against magic is.
    pub(crate) fn against_magic(&self) -> i32 {
        3 - self.ring_bonus(ring::PROTECTION)
    }

    /// What a d20 must reach for a save.
    pub(crate) fn save_need(&self, against: i32) -> i32 {
        14 + against - i32::from(self.rank / 2)
    }

    fn saves(&self, dice: &mut Dice<'_, impl Trace<Draw>>, against: i32) -> bool {
        i32::from(dice.rnd16(20, "saving throw - 1")) + 1 >= self.save_need(against)
    }

    /// After hits that came to `damage`; `None` is death, here and below.
    pub(crate) fn wounded(self, damage: u32) -> Option<Self> {
        self.hp.checked_sub(damage).filter(|&hp| hp > 0).map(|hp| Self { hp, ..self })
    }

    /// After a flytrap's miss, which kills only below 0.
    pub(crate) fn squeezed(self, grip: u16) -> Option<Self> {
        self.hp.checked_sub(grip.into()).map(|hp| Self { hp, ..self })
    }

    /// After a failed save against poison.
    pub(crate) fn poisoned(mut self) -> Self {
        if !self.wears(ring::SUSTAIN_STRENGTH) {
            self.set_strength(i32::from(self.strength) - 1);
        }
        self
    }

    pub(crate) fn drained(self, points: u32) -> Option<Self> {
        let max_hp = self.max_hp.checked_sub(points).filter(|&max_hp| max_hp > 0)?;
        Some(Self { hp: self.hp.saturating_sub(points).max(1), max_hp, ..self })
    }

    /// After a wraith takes a rank.
    pub(crate) fn demoted(self) -> Option<Self> {
        match (self.experience, self.rank) {
            (0, _) => None,
            (_, 1) => Some(Self { experience: 0, ..self }),
            (_, rank) => {
                Some(Self { rank: rank - 1, experience: least_experience(rank) + 1, ..self })
            }
        }
    }

    fn rusted(mut self) -> Self {
        let is_proof = self.armor_kind.is_none_or(|kind| kind == LEATHER);
        if (3..=11).contains(&self.armor) && !is_proof && !self.wears(ring::MAINTAIN_ARMOR) {
            self.armor -= 1;
        }
        self
    }
}

impl Foe {
    /// One round of this monster's attacks. `grip` is a flytrap's, which the game keeps at `$0DA0`.
    pub(crate) fn attack(
        &self,
        dice: &mut Dice<'_, impl Trace<Draw>>,
        player: &mut Player,
        grip: &mut u16,
    ) -> Attack {
        dice.about(self.species.name, None);
        let (mut hit, mut damage) = (false, 0);
        for roll in self.attacks(*grip) {
            if hits(dice, player.need_of(self)) {
                hit = true;
                damage += self.damage(roll.throw(dice, "damage die - 1"));
            }
        }
        if hit || self.species.letter != 'I' {
            dice.rnd(4, "the message's wording");
        }
        let survivor = match (hit, self.effect()) {
            (true, _) => player.wounded(damage).and_then(|hurt| self.afflict(dice, hurt, grip)),
            (false, Some(Effect::Grip)) => player.squeezed(*grip),
            (false, _) => Some(*player),
        };
        let steals = match self.effect() {
            Some(Effect::StealGold) => true,
            Some(Effect::StealItem) => player.loot > 0,
            _ => false,
        };
        *player = survivor.unwrap_or(*player);
        Attack { hit, dead: survivor.is_none(), gone: hit && survivor.is_some() && steals }
    }

    fn afflict(
        &self,
        dice: &mut Dice<'_, impl Trace<Draw>>,
        mut player: Player,
        grip: &mut u16,
    ) -> Option<Player> {
        let die = |sides| Roll { count: 1, sides };
        match self.effect() {
            None => {}
            Some(Effect::Rust) => player = player.rusted(),
            Some(Effect::Grip) => *grip += 1,
            Some(Effect::DestroyItem) => {
                dice.rnd(5, "an item is destroyed if 0");
            }
            Some(Effect::StealGold) => {
                let mut taken = self.handful_of_gold(dice);
                if !player.saves(dice, player.against_magic()) {
                    taken += (0..4).map(|_| self.handful_of_gold(dice)).sum::<u16>();
                }
                player.gold = player.gold.saturating_sub(taken);
            }
            Some(Effect::StealItem) => {
                for item in 1..=player.loot {
                    dice.rnd(item, "she chooses this item if 0");
                }
                player.loot = player.loot.saturating_sub(1);
            }
            Some(Effect::Poison) => {
                let saved = player.saves(dice, POISON);
                if !saved {
                    player = player.poisoned();
                }
            }
            Some(Effect::DrainHp) => {
                let percent = dice.rnd(100, "a drain if below 30");
                if percent < DRAIN_PERCENT {
                    player = player.drained(die(DRAIN_SIDES).throw(dice, "drain - 1"))?;
                }
            }
            Some(Effect::DrainRank) => {
                let percent = dice.rnd(100, "a drain if below 15");
                if percent < RANK_DRAIN_PERCENT {
                    player = player.demoted()?;
                    player = player.drained(die(RANK_DRAIN_SIDES).throw(dice, "drain - 1"))?;
                }
            }
        }
        Some(player)
    }

    fn handful_of_gold(&self, dice: &mut Dice<'_, impl Trace<Draw>>) -> u16 {
        dice.rnd16(50 + 10 * u16::from(self.depth), "gold stolen - 2") + 2
    }
}

/// The medusa's one gaze: the turns of confusion, or 0 if the player saves.
pub(crate) fn gaze(dice: &mut Dice<'_, impl Trace<Draw>>, player: &Player) -> u16 {
    dice.about("gaze", None);
    if player.saves(dice, player.against_magic()) {
        return 0;
    }
    dice.rnd16(20, "turns of confusion - 20") + 20
}
