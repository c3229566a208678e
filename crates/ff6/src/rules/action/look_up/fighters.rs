//! Filling in the attacker, the target and the moves between them.

use luckwright_core::{Error, Evidence, Locate, Result};

use super::sources::needs_stats;
use super::state::LookUp;
use crate::files::characters;
use crate::rules::Pick;
use crate::rules::action::attack::DESPERATION_TICK;
use crate::rules::action::fighter::{Fighter, FighterKeys};
use crate::rules::action::kind::ActionKind;
use crate::rules::action::limits::{lacks, left_out};
use crate::rules::action::moves::{BLOWS, Move, Special};
use crate::rules::action::named::OrName;
use crate::rules::action::profile::Profile;
use crate::rules::action::skills::UNCONTROLLABLE;
use crate::rules::action::status::{Status, Statuses};

const UMARO: u8 = 13;
const LEAST_MONSTER_VIGOR: u8 = 56;

impl LookUp<'_> {
    /// Fills in the attacker and the target, and gives the target.
    pub(super) fn fighters(&mut self, kind: ActionKind) -> Result<Profile> {
        let attacker_keys = self.filled.attacker.take().unwrap_or_default().0;
        let has_target = self.filled.target.is_some();
        let mut target_keys = self.filled.target.take().unwrap_or_default().0;
        let by_monster = kind.is_by_monster().unwrap_or(false);
        let mut attacker = self.sources.fighter(&attacker_keys, by_monster).at("attacker")?;
        let at_monster = kind.is_by_monster().map_or(!attacker.fighter.monster, |by| !by);
        let is_left_out = !has_target && at_monster;
        let mut target = match self.sources.last_monster().filter(|_| is_left_out) {
            Some(last) => {
                target_keys.who = last.id.map(Pick::Number);
                last
            }
            None if is_left_out && kind == ActionKind::Steal => {
                return Err(lacks("target", "level", "give one from 1 to 99"));
            }
            None => self.sources.fighter(&target_keys, at_monster).at("target")?,
        };
        check_sides(kind, (&attacker, &attacker_keys), (&target, &target_keys))?;
        self.read_battle(kind, &attacker, &target);
        if kind.is_attack() {
            self.attack(kind, &mut attacker, &attacker_keys, &target)?;
        }
        if !matches!(kind, ActionKind::Fight | ActionKind::Capture) {
            attacker.fighter.hands.clear();
            attacker.fighter.desperation = None;
        }
        target.fighter.hands.clear();
        target.fighter.desperation = None;
        self.name_things(&mut target.fighter).at("target")?;
        self.warn(kind, &attacker, &target, &target_keys);
        self.filled.attacker = Some(OrName(FighterKeys::of(attacker.fighter)));
        self.filled.target = Some(OrName(FighterKeys::of(target.fighter.clone())));
        Ok(target)
    }

    fn read_battle(&mut self, kind: ActionKind, attacker: &Profile, target: &Profile) {
        let Some(battle) = self.sources.battle.filter(|_| kind.is_attack()) else { return };
        self.filled.ticks.get_or_insert(battle.ticks());
        if let (Some(attacker), Some(target)) = (attacker.entity, target.entity) {
            self.filled.from_behind.get_or_insert(battle.is_from_behind(attacker, target));
        }
    }

    fn name_things(&self, target: &mut Fighter) -> Result<()> {
        for item in [&mut target.steal.rare, &mut target.steal.common].into_iter().flatten() {
            *item = self.sources.item(*item).at("steal")?;
        }
        for item in target.morph_items.iter_mut().flatten() {
            *item = self.sources.item(*item).at("morph_items")?;
        }
        for made in target.sketches.iter_mut().flatten() {
            *made = self.sources.named_move(*made).at("sketches")?;
        }
        Ok(())
    }

    /// Fills in the moves of an attack, and refuses what would cut into it.
    fn attack(
        &mut self,
        kind: ActionKind,
        attacker: &mut Profile,
        keys: &FighterKeys,
        target: &Profile,
    ) -> Result<()> {
        let is_unsaved =
            keys.who.is_some() && attacker.actor.is_some() && self.sources.save.is_none();
        if is_unsaved && keys.base.is_none() {
            return Err(needs_stats(attacker.fighter.name.as_deref().unwrap_or_default()));
        }
        match kind {
            ActionKind::Fight | ActionKind::Capture => self.weapons(kind, attacker, target)?,
            ActionKind::Special if self.filled.special.is_none() => {
                let unknown =
                    || Error::missing("special").with_help("or name a monster in the ROM");
                let special = Special::from_byte(attacker.special.ok_or_else(unknown)?);
                let refusal =
                    || left_out("a Special that drains or removes Reflect").at("attacker");
                self.filled.special = Some(special.ok_or_else(refusal)?);
            }
            _ => {}
        }
        if let Some(spell) = self.filled.spell {
            self.filled.spell = Some(OrName(self.spell(&spell, target).at("spell")?));
        }
        let is_physical = self.filled.spell.is_none_or(|spell| spell.physical);
        if is_physical && attacker.id.is_some() && attacker.fighter.vigor == 0 {
            attacker.fighter.vigor = LEAST_MONSTER_VIGOR;
            if !self.filled.special.is_some_and(|special| special.no_damage) {
                self.assume(
                    "a monster's vigor is drawn from 56 to 63 as the battle starts, and 56 is \
                     assumed; the battle's start-up shows it, to give as the attacker's `vigor`",
                );
            }
        }
        let (stat, value) = match is_physical {
            true => ("vigor", attacker.fighter.vigor),
            false => ("magic", attacker.fighter.magic),
        };
        let reads_stat = self.filled.spell.is_none_or(|spell| spell.power > 0 && !spell.fraction);
        if reads_stat && value == 0 && attacker.id.is_none() {
            self.note(&format!("the attacker's `{stat}` is taken as 0"));
        }
        if is_physical && self.could_be_covered(target) {
            return Err(left_out("a True Knight's cover").at("target"));
        }
        Ok(())
    }

    fn weapons(
        &mut self,
        kind: ActionKind,
        attacker: &mut Profile,
        target: &Profile,
    ) -> Result<()> {
        if attacker.has_offering {
            return Err(left_out("the Offering").at("attacker"));
        }
        let fighter = &mut attacker.fighter;
        for (position, hand) in fighter.hands.iter_mut().enumerate() {
            if let Some(spell) = &mut hand.spell {
                let found = self.spell(spell, target);
                spell.0 = found.at("spell").at(position).at("hands").at("attacker")?;
            }
        }
        let is_near_fatal = kind == ActionKind::Fight && fighter.status.has(Status::NearFatal);
        if is_near_fatal && self.filled.ticks.is_none() {
            self.assume(
                "from tick 768 of a battle someone near death draws for a desperation attack, and \
                 an earlier tick is assumed; give the battle's clock as `ticks`",
            );
        }
        let may_despair = is_near_fatal && self.filled.ticks >= Some(DESPERATION_TICK);
        fighter.desperation = match fighter.desperation {
            Some(made) if may_despair => {
                Some(OrName(self.spell(&made, target).at("desperation").at("attacker")?))
            }
            other => other.filter(|made| made.to_look_up.is_none()),
        };
        Ok(())
    }

    fn spell(&mut self, given: &Move, target: &Profile) -> Result<Move> {
        let Some(wanted) = given.to_look_up else { return Ok(*given) };
        let rom = self.sources.need_tables("a spell by name or number")?;
        let number = rom.find_move(&wanted)?.number.unwrap_or_default();
        if BLOWS.contains(&number) {
            let error = Error::new("Battle and Special are a monster's blows, not spells");
            return Err(error.with_help("ask for the action battle or special"));
        }
        if self.filled.spell.is_some() && rom.hits_a_group(number) {
            let has_company = match target.id {
                Some(_) => self.sources.battle.is_some() && self.sources.last_monster().is_none(),
                None => target.actor.is_some() && self.sources.standing_party() > 1,
            };
            if has_company {
                let name = rom.move_named(number).label("move");
                return Err(left_out(&format!("{name} on more than one target")));
            }
            self.note(
                "this move strikes a whole side: the answer holds only if one target is there",
            );
        }
        rom.spell(number, target)
    }

    /// A True Knight steps in for an ally who is near death.
    fn could_be_covered(&self, target: &Profile) -> bool {
        let Some(rom) = self.sources.tables() else { return false };
        let is_knight = |ally: &characters::Character| {
            let profile = match (self.sources.battle, ally.slot) {
                (Some(battle), Some(slot)) => Some(battle.character(slot.into(), ally)),
                _ => rom.character_profile(ally).ok(),
            };
            profile.is_some_and(|ally| {
                let is_fallen = ally.fighter.status.meets(Statuses::FALLEN);
                ally.has_true_knight && ally.actor != target.actor && !is_fallen
            })
        };
        target.actor.is_some()
            && target.fighter.status.has(Status::NearFatal)
            && self.sources.party().iter().any(is_knight)
    }

    fn warn(&mut self, kind: ActionKind, attacker: &Profile, target: &Profile, keys: &FighterKeys) {
        let victim = &target.fighter;
        let steals = matches!(kind, ActionKind::Steal | ActionKind::Capture);
        if steals && target.id.is_none() && keys.steal.is_none() {
            self.note("the target has nothing to steal; give its items as `steal`");
        }
        if kind == ActionKind::Control && victim.status.meets(UNCONTROLLABLE) {
            self.evidence = self.evidence.min(Evidence::Disassembly);
        }
        if self.sources.save.is_some() && attacker.actor.or(target.actor).is_none() {
            self.note("the save's characters are not used, since none of them is named");
        }
        if self.sources.save.is_none() && attacker.actor.or(target.actor).is_some() {
            self.note("with no save, a character has only the stats and `items` that are given");
        }
        let is_out_of_battle = target.actor.is_some() && target.entity.is_none();
        if is_out_of_battle && victim.status.has(Status::Imp) && keys.defense.is_none() {
            self.assume(
                "what equipment does for an imp is not modelled; give the target's defenses",
            );
        }
        let heals = |spell: OrName<Move>| spell.heals != spell.elements.meets(victim.absorbs);
        if !victim.monster && victim.max_hp == 0 && self.filled.spell.is_some_and(heals) {
            self.note("the target's `max_hp` is not known, so its HP is shown no higher than now");
        }
    }
}

/// Refuses an action by or on the wrong side.
fn check_sides(
    kind: ActionKind,
    attacker: (&Profile, &FighterKeys),
    target: (&Profile, &FighterKeys),
) -> Result<()> {
    let side = |(profile, keys): (&Profile, &FighterKeys)| {
        keys.monster.or(profile.id.map(|_| true)).or(profile.actor.map(|_| false))
    };
    let is_in_files = attacker.1.who.is_some() && target.1.who.is_some();
    let is_oneself = attacker.0.actor.is_some() && attacker.0.actor == target.0.actor
        || attacker.0.entity.is_some() && attacker.0.entity == target.0.entity;
    if is_in_files && is_oneself {
        return Err(left_out("an action on oneself").at("target"));
    }
    if attacker.0.actor == Some(UMARO) {
        return Err(left_out("an action by Umaro").at("attacker"));
    }
    let Some(by_monster) = kind.is_by_monster() else { return Ok(()) };
    if side(attacker) == Some(!by_monster) {
        let error = match kind {
            ActionKind::Fight => Error::new("a monster has no Fight command")
                .with_help("ask for the action battle or special"),
            _ if by_monster => Error::new(format!("only a monster has the action {kind}"))
                .with_help("a character's blow is the action fight"),
            _ => left_out(&format!("a monster's {kind}")),
        };
        return Err(error.at("attacker"));
    }
    if side(target) == Some(by_monster) {
        return Err(left_out(&format!("the action {kind} between allies")).at("target"));
    }
    Ok(())
}
