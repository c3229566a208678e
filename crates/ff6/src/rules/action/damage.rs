//! How much a strike deals (`C2/2B9D`, then `C2/0B83`).

use super::dice::{Dice, Purpose, Roll};
use super::fighter::Fighter;
use super::moves::Move;
use super::status::{Status, Statuses};

/// Damage is scaled by this to 255, in 256ths.
pub(super) const LEAST_VARIANCE: u16 = 224;
const MAX_DAMAGE: u32 = 9999;
const WORD: u32 = 0xFFFF;

/// A strike that has come as far as dealing damage.
pub(super) struct Impact<'a> {
    pub(super) attacker: &'a Fighter,
    pub(super) target: &'a Fighter,
    /// The target's HP and statuses after any earlier strikes.
    pub(super) hp: u16,
    pub(super) status: Statuses,
    pub(super) with: &'a Move,
    pub(super) two_handed: bool,
    /// The attacker's row halves it.
    pub(super) from_back_row: bool,
    /// The halves added before the variance: a critical's and a special's.
    pub(super) early_boost: u32,
    /// The halves added after defense: from behind, and a weapon's effect.
    pub(super) late_boost: u32,
}

/// Adds half of `damage`, `halves` times.
fn boost(damage: u32, halves: u32) -> u32 {
    (damage + halves * (damage / 2)).min(WORD)
}

impl Impact<'_> {
    /// Whether it restores HP. Absorbing an element swaps healing and harm.
    pub(super) fn heals(&self) -> bool {
        let is_absorbed = self.target.absorbs.meets(self.with.elements);
        self.with.heals != (is_absorbed && !self.status.has(Status::Petrify))
    }

    #[inline]
    pub(super) fn amount(&self, dice: &mut impl Dice) -> u16 {
        if self.with.fraction {
            let share = u32::from(self.hp) * u32::from(self.with.power) / 16;
            return self.after_elements(share.max(1));
        }
        let purpose = if self.heals() { Purpose::Healing } else { Purpose::Damage };
        let variance = LEAST_VARIANCE + u16::from(dice.roll(Roll::Remainder(32), purpose));
        let varied = self.before_variance() * u32::from(variance) / 256 + 1;
        self.after_elements(self.after_defense(varied))
    }

    fn physical_base(&self) -> u32 {
        let attacker = self.attacker;
        let power = u32::from(self.with.power);
        let level = u32::from(attacker.level);
        let vigor = u32::from(attacker.vigor);
        let scaled = |attack: u32| ((attack * level) & WORD) * level / 256;
        if attacker.monster {
            return scaled(4 * power + vigor);
        }
        let grip = if self.two_handed { (power + power / 2) / 2 } else { 0 };
        let damage = scaled(power + (2 * vigor).min(255) + grip);
        let damage = damage + (2 * power + damage) / 2;
        // A Genji Glove costs a quarter with one weapon, and nothing with two.
        if attacker.lone_genji_glove { damage - damage / 4 } else { damage }
    }

    fn magical_base(&self) -> u32 {
        let power = u32::from(self.with.power);
        let magic = u32::from(self.attacker.magic);
        let magic = if self.attacker.monster { (3 * magic / 2).min(255) } else { magic };
        (4 * power + magic * power * u32::from(self.attacker.level) / 32) & WORD
    }

    fn before_variance(&self) -> u32 {
        let Self { attacker, with, .. } = *self;
        let mut damage = if with.physical { self.physical_base() } else { self.magical_base() };
        let relics = if with.physical { attacker.atlas_armlet.into() } else { attacker.earrings };
        if !with.heals {
            damage += match relics {
                0 => 0,
                1 => damage / 4,
                _ => damage / 2,
            };
        }
        damage = damage.min(WORD);
        if self.from_back_row {
            damage /= 2;
        }
        if with.ignores_defense {
            return damage;
        }
        let morph = 2 * u32::from(attacker.status.has(Status::Morph));
        let berserk = u32::from(with.physical && attacker.status.has(Status::Berserk));
        boost(damage, self.early_boost + morph + berserk)
    }

    fn after_defense(&self, mut damage: u32) -> u32 {
        let Self { attacker, target, with, status, .. } = *self;
        if !with.ignores_defense {
            let (defense, barrier, halvings) = match with.physical {
                true => {
                    let halvings = u32::from(target.defending) + u32::from(target.back_row);
                    (target.defense, Status::Safe, halvings)
                }
                false => (target.magic_defense, Status::Shell, status.has(Status::Morph).into()),
            };
            damage = damage * u32::from(255 - defense) / 256 + 1;
            if status.has(barrier) {
                damage = damage * 170 / 256 + 1;
            }
            damage >>= halvings;
        }
        if !attacker.monster && !target.monster && !with.heals {
            damage /= 2;
        }
        if with.ignores_defense { damage } else { boost(damage, self.late_boost) }
    }

    fn after_elements(&self, damage: u32) -> u16 {
        let target = self.target;
        let elements = self.with.elements;
        let damage = match () {
            () if self.status.has(Status::Petrify) => 0,
            () if target.absorbs.meets(elements) => damage,
            () if target.ignores.meets(elements) => 0,
            () if target.halves.meets(elements) => damage / 2,
            () if target.weak.meets(elements) => damage * 2,
            () => damage,
        };
        damage.min(MAX_DAMAGE) as u16
    }
}
