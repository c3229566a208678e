//! The player's blow or missile.

use luckwright_core::Trace;

use super::foe::Foe;
use super::player::{Player, Weapon, ring};
use super::roll::{Roll, hits};
use crate::rules::dice::{Dice, Draw};
use crate::rules::{Build, Class};

const BARE_HANDS: Roll = Roll { count: 1, sides: 4 };

/// What a vorpalized weapon adds to both bonuses against its one kind of monster.
const VORPAL_BONUS: i32 = 4;

/// All that is settled about a blow before its draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Swing {
    /// What `rnd(20)` must reach.
    pub(crate) need: i32,
    pub(crate) dice: Roll,
    /// What the weapon and rings add to the dice. The game leaves it at `$220F`.
    pub(crate) bonus: i32,
    /// What strength adds to the dice.
    pub(crate) strength_damage: i32,
    is_thrown: bool,
}

/// How a blow fell.
pub(crate) struct Blow {
    pub(crate) hit: bool,
    pub(crate) damage: u32,
    /// Whether a slime divides, given room. That takes further draws, which are not known.
    pub(crate) divides: bool,
}

/// What strength adds to hit, and to damage.
pub(crate) fn strength_bonuses(strength: u8) -> (i32, i32) {
    match strength {
        ..=7 => (i32::from(strength) - 7, i32::from(strength) - 7),
        8..=15 => (0, 0),
        16 => (0, 1),
        17 => (1, 2),
        18 => (1, 3),
        19 => (2, 3),
        20 => (2, 4),
        21 => (3, 4),
        22..=30 => (3, 5),
        31.. => (4, 6),
    }
}

impl Swing {
    /// A blow with what the player wields, or else a throw of `missile`. `leftover` is the last
    /// attack's [`bonus`](Self::bonus); a monster's attack makes it 0.
    pub(crate) fn new(
        build: Build,
        player: &Player,
        foe: &Foe,
        missile: Option<Weapon>,
        leftover: i8,
    ) -> Self {
        let (strength_to_hit, strength_damage) = strength_bonuses(player.strength);
        let mut swing = Self {
            need: 20 - i32::from(player.rank) - foe.armor() - strength_to_hit,
            dice: BARE_HANDS,
            bonus: 0,
            strength_damage,
            is_thrown: missile.is_some(),
        };
        let Some(weapon) = missile.or(player.weapon) else { return swing };
        let kind = &Class::Weapon.kinds()[usize::from(weapon.kind)];
        swing.dice = kind.wielded.map_or(BARE_HANDS, Roll::of);
        // The NitrOS-9 source never loads the weapon's damage bonus, so a +1,+1 mace acts as
        // +1,+0. Retail is six bytes longer here, which fits the missing load.
        let damage_bonus = if build == Build::Retail { weapon.damage } else { leftover };
        swing.add(weapon.to_hit.into(), damage_bonus.into());
        if weapon.slays == Some(foe.species.letter) {
            swing.add(VORPAL_BONUS, VORPAL_BONUS);
        }
        let launches = |held: &Weapon| {
            kind.launcher == Some(Class::Weapon.kinds()[usize::from(held.kind)].name)
        };
        if missile.is_none() {
            swing.add(player.dexterity(), player.ring_bonus(ring::INCREASE_DAMAGE));
        } else if let Some(launcher) = player.weapon.filter(launches) {
            swing.dice = kind.thrown.map_or(swing.dice, Roll::of);
            swing.add(launcher.to_hit.into(), launcher.damage.into());
        }
        swing
    }

    fn add(&mut self, to_hit: i32, damage: i32) {
        self.need -= to_hit;
        self.bonus += damage;
    }

    /// What a hit does when the dice show `rolled`.
    pub(crate) fn damage(&self, rolled: u32) -> u32 {
        rolled.saturating_add_signed(self.bonus + self.strength_damage)
    }

    pub(crate) fn strike(&self, dice: &mut Dice<'_, impl Trace<Draw>>, foe: &Foe) -> Blow {
        dice.about("blow", None);
        let hit = hits(dice, self.need);
        let damage = if hit { self.damage(self.dice.throw(dice, "damage die - 1")) } else { 0 };
        if !self.is_thrown {
            dice.rnd(4, "the message's wording");
        }
        let may_divide = !hit && foe.species.letter == 'S';
        let divides = may_divide && dice.rnd(100, "the slime divides if above 25") > 25;
        Blow { hit, damage, divides }
    }
}
