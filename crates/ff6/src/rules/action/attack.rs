//! Making an attack on one target.

use arrayvec::ArrayVec;

use super::damage::Impact;
use super::dice::{Dice, Purpose, Roll};
use super::fighter::Fighter;
use super::hit::{HitTest, StrikeResult};
use super::moves::{Hand, Move, Special, WeaponEffect};
use super::status::Status::{self, *};
use super::status::{Element, Statuses};
use super::steal::{self, Theft};
use super::strike::{AttackOutcome, Counter, MAX_STRIKES, Strike, StrikeSource};

/// No desperation attack is made before this tick of the battle.
pub(super) const DESPERATION_TICK: u16 = 768;
const KEPT_BY_THE_FALLEN: Statuses = Statuses::of(&[Imp, Magitek, Reraise, Interceptor, Dead]);
const CANNOT_COUNTER: Statuses =
    Statuses::of(&[Dead, Petrify, Magitek, Sleep, Confuse, Stop, Frozen]);

#[derive(Clone, Debug)]
pub(super) enum AttackKind {
    Fight { ticks: u16 },
    Capture,
    Battle(Option<Special>),
    Spell(Move),
}

#[derive(Clone, Debug)]
pub(super) struct Attack {
    pub(super) kind: AttackKind,
    pub(super) attacker: Fighter,
    pub(super) target: Fighter,
    pub(super) from_behind: bool,
}

/// What a strike has besides its move.
#[derive(Clone, Copy, Default)]
struct Extras {
    effect: Option<WeaponEffect>,
    captures: bool,
    two_handed: bool,
    from_back_row: bool,
    special: Option<Special>,
}

/// A command under way.
struct Turn<'a, D> {
    dice: &'a mut D,
    attack: &'a Attack,
    hp: u16,
    status: Statuses,
    was_robbed: bool,
    can_be_critical: bool,
    /// An earlier strike got past the hit test.
    has_connected: bool,
    strikes: ArrayVec<Strike, MAX_STRIKES>,
}

impl Attack {
    pub(super) fn run(&self, dice: &mut impl Dice) -> AttackOutcome {
        let mut turn = Turn {
            dice,
            attack: self,
            hp: self.target.hp,
            status: self.target.status,
            was_robbed: false,
            can_be_critical: true,
            has_connected: false,
            strikes: ArrayVec::new(),
        };
        let mut counter = None;
        match &self.kind {
            AttackKind::Fight { ticks } => match turn.desperation(*ticks) {
                Some(with) => turn.strike(StrikeSource::Desperation, with, Extras::default()),
                None => turn.blows(false),
            },
            AttackKind::Capture => turn.blows(true),
            AttackKind::Battle(special) => {
                turn.monsters_blow(*special);
                counter = turn.counter();
            }
            AttackKind::Spell(spell) => {
                turn.strike(StrikeSource::Spell, spell, Extras::default());
                if spell.physical && self.attacker.monster && !self.target.monster {
                    counter = turn.counter();
                }
            }
        }
        AttackOutcome {
            hp: if turn.status.has(Dead) { 0 } else { turn.hp },
            killed: turn.status.meets(Statuses::FALLEN),
            strikes: turn.strikes,
            counter,
        }
    }

    /// Every move that it may make besides blows.
    pub(super) fn moves(&self) -> Vec<&Move> {
        let weapon_spells = self.attacker.hands.iter().filter_map(|hand| hand.spell.as_deref());
        match &self.kind {
            AttackKind::Fight { .. } => {
                weapon_spells.chain(self.attacker.desperation.as_deref()).collect()
            }
            AttackKind::Capture => weapon_spells.collect(),
            AttackKind::Battle(_) => Vec::new(),
            AttackKind::Spell(spell) => vec![spell],
        }
    }

    /// Every status that it may give.
    pub(super) fn statuses(&self) -> Statuses {
        let of_special = match self.kind {
            AttackKind::Battle(Some(Special { status: Some(status), .. })) => status.into(),
            _ => Statuses::default(),
        };
        self.moves().iter().fold(of_special, |all, with| all.with(with.status))
    }

    pub(super) fn can_steal(&self) -> bool {
        let is_thief = |hand: &Hand| hand.effect == Some(WeaponEffect::Thief);
        match self.kind {
            AttackKind::Fight { .. } => self.attacker.hands.iter().any(is_thief),
            AttackKind::Capture => true,
            AttackKind::Battle(_) | AttackKind::Spell(_) => false,
        }
    }
}

impl<'a, D: Dice> Turn<'a, D> {
    /// The draw is made even by someone who has no such attack, or has used it.
    fn desperation(&mut self, ticks: u16) -> Option<&'a Move> {
        let attacker = &self.attack.attacker;
        let is_hidden = attacker.status.meets(Statuses::of(&[Image, Invisible]));
        let is_drawn = ticks >= DESPERATION_TICK
            && attacker.status.has(NearFatal)
            && !is_hidden
            && self.dice.is_under(Roll::Remainder(16), 1, Purpose::Desperation);
        attacker.desperation.as_deref().filter(|_| is_drawn && !attacker.desperation_used)
    }

    /// The second hand strikes even if the first has killed.
    fn blows(&mut self, captures: bool) {
        let attacker = &self.attack.attacker;
        for hand in &attacker.hands {
            let with = Move {
                power: hand.power,
                hit_rate: hand.hit_rate,
                elements: hand.elements,
                physical: true,
                unblockable: attacker.sniper_sight,
                ..Move::default()
            };
            let extras = Extras {
                effect: hand.effect.filter(|_| !captures),
                captures,
                two_handed: hand.two_handed,
                from_back_row: attacker.back_row && !hand.any_row,
                special: None,
            };
            self.strike(StrikeSource::Weapon, &with, extras);
            if let Some(spell) = &hand.spell {
                self.weapon_spell(spell, extras.from_back_row);
            }
        }
    }

    /// The blow's row penalty stays in force, though no other spell has one.
    fn weapon_spell(&mut self, spell: &Move, from_back_row: bool) {
        let Some(blow) = self.strikes.last() else { return };
        let was_lethal = blow.damage > Some(0) && self.hp == 0;
        if blow.result == StrikeResult::Hit
            && !was_lethal
            && self.dice.is_under(Roll::Byte, 64, Purpose::WeaponSpell)
        {
            let with = Move { multi: false, unblockable: !spell.stamina_check, ..*spell };
            self.strike(StrikeSource::Spell, &with, Extras { from_back_row, ..Extras::default() });
            self.can_be_critical = false;
        }
    }

    fn monsters_blow(&mut self, special: Option<Special>) {
        let attacker = &self.attack.attacker;
        let Special { unblockable, no_damage, status, .. } = special.unwrap_or_default();
        let with = Move {
            power: if no_damage { 0 } else { attacker.power },
            hit_rate: attacker.hit_rate,
            status: status.map(Statuses::from).unwrap_or_default(),
            physical: true,
            unblockable,
            status_only: no_damage,
            ..Move::default()
        };
        self.strike(StrikeSource::Weapon, &with, Extras { special, ..Extras::default() });
    }

    /// After a monster's physical strike on a character.
    fn counter(&mut self) -> Option<Counter> {
        let strike = self.strikes.last()?;
        if strike.result == StrikeResult::Dog {
            return match self.dice.roll(Roll::Remainder(4), Purpose::DogCounter) {
                1 => Some(Counter::Takedown),
                3 => Some(Counter::WildFang),
                _ => None,
            };
        }
        let is_drawn = strike.damage > Some(0)
            && self.attack.target.black_belt
            && self.dice.is_under(Roll::Byte, 192, Purpose::BlackBelt);
        (is_drawn && !self.status.meets(CANNOT_COUNTER)).then_some(Counter::BlackBelt)
    }

    fn strike(&mut self, by: StrikeSource, with: &Move, extras: Extras) {
        let Attack { attacker, target, from_behind, .. } = self.attack;
        if !with.multi {
            self.dice.pick_only_target();
        }
        let steals = extras.captures
            || extras.effect == Some(WeaponEffect::Thief) && !self.dice.coin(Purpose::ThiefKnife);
        let test = HitTest {
            with,
            target,
            status: self.status,
            is_monsters_blow: by == StrikeSource::Weapon && attacker.monster,
            from_behind: *from_behind,
        };
        let (result, image_lost) = test.run(self.dice);
        let mut strike = Strike {
            by,
            result,
            critical: false,
            steal: None,
            item: None,
            damage: None,
            healed: None,
            image_lost,
            inflicted: Statuses::default(),
        };
        if matches!(result, StrikeResult::Miss | StrikeResult::Blocked) {
            self.can_be_critical = false;
            if image_lost {
                self.status = self.status.without(Statuses::from(Image).without(target.immune));
            }
        } else {
            self.connect(&mut strike, with, extras, steals);
        }
        self.strikes.push(strike);
    }

    /// The rest of a strike that was not dodged, or that the dog took.
    fn connect(&mut self, strike: &mut Strike, with: &Move, extras: Extras, steals: bool) {
        let target = &self.attack.target;
        let lands = strike.result == StrikeResult::Hit;
        strike.critical = strike.by == StrikeSource::Weapon
            && extras.special.is_none()
            && self.can_be_critical
            && self.dice.is_under(Roll::Byte, 8, Purpose::Critical);
        if self.has_connected {
            self.dice.discard(Roll::COIN, Purpose::CounterAim);
        }
        self.has_connected = true;

        let given = if lands { with.status } else { Statuses::default() };
        let gained = given.without(self.status).without(target.immune.without(Dead.into()));
        let mut lost = self.losable(with, Invisible, !with.physical);
        lost = lost.with(self.losable(with, Frozen, with.elements.has(Element::Fire)));
        if with.status_only && gained.is_empty() && lost.is_empty() {
            if lands {
                strike.result = StrikeResult::NoEffect;
            }
            return;
        }
        if steals {
            self.steal(strike);
        }
        let is_thrown =
            extras.effect == Some(WeaponEffect::HawkEye) && self.dice.coin(Purpose::HawkEye);
        if with.power > 0 {
            self.deal(strike, with, extras, is_thrown);
            let wakes = lands && with.physical;
            lost = lost.with(self.losable(with, Sleep, wakes));
            lost = lost.with(self.losable(with, Confuse, wakes));
        }
        self.change_statuses(strike, gained, lost);
    }

    /// `status`, if the target has it and loses it to this move.
    fn losable(&self, with: &Move, status: Status, is_removed: bool) -> Statuses {
        if !is_removed {
            return Statuses::default();
        }
        self.status.only(status.into()).without(with.status).without(self.attack.target.immune)
    }

    /// Taking either item empties both slots.
    fn steal(&mut self, strike: &mut Strike) {
        let Attack { attacker, target, .. } = self.attack;
        let theft = match self.was_robbed {
            true => Theft::Nothing,
            false => steal::attempt(self.dice, attacker, target),
        };
        strike.steal = Some(theft);
        strike.item = theft.item(&target.steal);
        self.was_robbed |= strike.item.is_some();
    }

    fn deal(&mut self, strike: &mut Strike, with: &Move, extras: Extras, is_thrown: bool) {
        let Attack { attacker, target, from_behind, .. } = self.attack;
        let of_effect = match extras.effect {
            Some(WeaponEffect::ManEater) if target.human => 2,
            _ if is_thrown && self.status.has(Float) => 4,
            _ => u32::from(is_thrown),
        };
        let of_special = extras.special.map_or(0, |special| special.boost);
        let impact = Impact {
            attacker,
            target,
            hp: self.hp,
            status: self.status,
            with,
            two_handed: extras.two_handed,
            from_back_row: extras.from_back_row,
            early_boost: 2 * u32::from(strike.critical) + u32::from(of_special),
            late_boost: u32::from(with.physical && *from_behind) + of_effect,
        };
        let amount = impact.amount(self.dice);
        if strike.result == StrikeResult::Dog {
            return;
        }
        if impact.heals() {
            strike.healed = Some(amount);
            self.hp = self.hp.saturating_add(amount).min(target.max_hp);
        } else {
            strike.damage = Some(amount);
            self.hp = self.hp.saturating_sub(amount);
        }
    }

    fn change_statuses(&mut self, strike: &mut Strike, gained: Statuses, lost: Statuses) {
        let before = self.status;
        let mut after = before.with(gained).without(lost);
        if strike.damage.is_some() && self.hp == 0 {
            after = after.with(Dead.into());
        }
        if after.without(before).meets(Statuses::FALLEN) {
            let mut kept = KEPT_BY_THE_FALLEN.with(self.attack.target.immune);
            if !after.has(Dead) {
                kept = kept.with(Petrify.into());
            }
            after = after.only(kept);
        }
        if !before.meets(Statuses::FALLEN) {
            strike.inflicted = gained.only(after);
        }
        self.status = after;
    }
}
