//! From a scenario to an action: fills in all that is given by name, and says what was assumed.

use luckwright_core::{Cure, Error, Evidence, Locate, Result, names, number};

use super::attack::DESPERATION_TICK;
use super::checked::Action;
use super::fighter::{Fighter, FighterKeys};
use super::kind::ActionKind;
use super::limits::left_out;
use super::moves::{Move, Special};
use super::named::{Named, OrName};
use super::profile::Profile;
use super::scenario::ActionScenario;
use super::script::ONE_ENEMY;
use super::skills::UNCONTROLLABLE;
use super::sources::{Sources, needs_stats};
use super::status::{Status, Statuses};
use super::victory::{BeatenMonster, Shadow};
use crate::files::battle_ram::BattleRam;
use crate::files::characters::{self, SHADOW};
use crate::files::rom::{self, Rom};
use crate::files::save::Save;
use crate::rules::Pick;
use crate::rules::battle::{MONSTER_SLOTS, PARTY_SLOTS};

const UMARO: u8 = 13;
const LEAST_MONSTER_VIGOR: u8 = 56;
/// Battle and Special, in the spell table.
const BLOWS: [u8; 2] = [238, 239];
#[rustfmt::skip]
const DANCES: [&str; 8] = [
    "Wind Song", "Forest Suite", "Desert Aria", "Love Sonata",
    "Earth Blues", "Water Rondo", "Dusk Requiem", "Snowman Jazz",
];

impl ActionScenario {
    /// Checks it, and looks up whatever it gives by name. If `work_ram` is 16 KiB or more of a
    /// battle under way, the fighters are as they stand in it.
    ///
    /// # Errors
    /// If it is incomplete, needs a file that it was not given, or is outside the rules.
    pub fn action(
        &self,
        rom: Option<&Rom>,
        save: Option<&Save>,
        work_ram: Option<&[u8]>,
    ) -> Result<Action> {
        let kind = self.kind()?;
        let sources = Sources { rom, save, battle: work_ram.and_then(BattleRam::new) };
        if sources.battle.is_some_and(|battle| rom::is_colosseum(battle.formation())) {
            return Err(left_out("the Colosseum"));
        }
        let mut look_up = LookUp {
            sources,
            filled: self.clone(),
            notes: Vec::new(),
            evidence: Evidence::OriginalCode,
        };
        let target = kind.has_target().then(|| look_up.fighters(kind)).transpose()?;
        if self.has_victory() {
            look_up.victory(target.as_ref())?;
        }
        look_up.moves(kind)?;
        let mut action = Action::new(look_up.filled, sources.rom)?;
        action.known_items = sources.tables().map(Rom::items_named).unwrap_or_default();
        action.notes = look_up.notes;
        action.evidence = look_up.evidence;
        Ok(action)
    }
}

struct LookUp<'a> {
    sources: Sources<'a>,
    filled: ActionScenario,
    notes: Vec<String>,
    evidence: Evidence,
}

impl LookUp<'_> {
    fn note(&mut self, note: &str) {
        self.notes.push(note.to_owned());
    }

    fn assume(&mut self, note: &str) {
        self.note(note);
        self.evidence = Evidence::Assumed;
    }

    /// Fills in the attacker and the target, and gives the target.
    fn fighters(&mut self, kind: ActionKind) -> Result<Profile> {
        let attacker_keys = self.filled.attacker.take().unwrap_or_default().0;
        let mut target_keys = self.filled.target.take().unwrap_or_default().0;
        let by_monster = kind.is_by_monster().unwrap_or(false);
        let mut attacker = self.sources.fighter(&attacker_keys, by_monster).at("attacker")?;
        let at_monster = kind.is_by_monster().map_or(!attacker.fighter.monster, |by| !by);
        let is_left_out = target_keys == FighterKeys::default() && at_monster;
        let mut target = match self.sources.last_monster().filter(|_| is_left_out) {
            Some(last) => {
                target_keys.who = last.id.map(Pick::Number);
                last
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
            self.assume(
                "a monster's vigor is drawn from 56 to 63 as the battle starts, and 56 is assumed; \
                 the battle's start-up shows it, to give as the attacker's `vigor`",
            );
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
        let is_unequipped = attacker.actor.is_some() && self.sources.save.is_none();
        if is_unequipped && !kind.is_attack() && kind != ActionKind::Metamorph {
            self.note("with no save, the attacker wears only what `items` lists");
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

    fn victory(&mut self, target: Option<&Profile>) -> Result<()> {
        self.filled.monsters = self.beaten(target)?.into_iter().map(OrName).collect();
        self.filled.formation = None;
        self.filled.drops = target.is_some();
        let battle = self.sources.battle;
        if let Some(battle) = battle {
            self.filled.gau.get_or_insert(battle.gau_is_waiting());
        }
        if self.filled.shadow.is_none() {
            self.filled.shadow = self.shadow();
        }
        let Some(target) = target.filter(|_| self.filled.passes.is_none()) else { return Ok(()) };
        match battle.zip(target.entity).map(|(battle, entity)| battle.has_counter_script(entity)) {
            Some(false) => self.evidence = self.evidence.min(Evidence::Disassembly),
            Some(true) => {
                self.filled.passes = Some(3);
                self.assume(
                    "the target has a counter script, so 3 `passes` are assumed from the kill to \
                     the drops; whatever the script does adds to them",
                );
            }
            None => self.assume(
                "1 pass is assumed from the kill to the drops; if the monster has a counter script \
                 there are 3 or more, to give as `passes`",
            ),
        }
        Ok(())
    }

    /// All the monsters of the battle, each with its slot and drops.
    fn beaten(&mut self, target: Option<&Profile>) -> Result<Vec<BeatenMonster>> {
        let listed: Vec<BeatenMonster> = match (&self.filled.formation, self.sources.battle) {
            (Some(_), _) if !self.filled.monsters.is_empty() => {
                let error = Error::new("there is both a `formation` and `monsters`");
                return Err(error.with_help("keep one").at("formation"));
            }
            (Some(pick), _) => self.of_formation(&pick.clone()).at("formation")?,
            _ if !self.filled.monsters.is_empty() => {
                self.filled.monsters.iter().map(|monster| monster.0.clone()).collect()
            }
            (None, Some(battle)) => self.of_battle(battle, target)?,
            (None, None) => vec![self.lone(target)?],
        };
        let mut beaten: Vec<BeatenMonster> = Vec::new();
        for (position, monster) in listed.iter().enumerate() {
            beaten.push(self.seated(monster, &beaten).at(position).at("monsters")?);
        }
        Ok(beaten)
    }

    fn lone(&mut self, target: Option<&Profile>) -> Result<BeatenMonster> {
        let help = "list them or, with a ROM, give the `formation`";
        let target = target.ok_or_else(|| {
            Error::missing("monsters").with_help(help).with_cure(Cure::SetKey("monsters"))
        })?;
        self.note("the target is taken to be the battle's only monster; if not, give `monsters`");
        let any = |label: &str| Named::try_from(Pick::from(label)).ok();
        Ok(match target.id {
            Some(id) => BeatenMonster { who: Some(id.into()), ..BeatenMonster::default() },
            None => BeatenMonster {
                rare: any(Named::ANY_RARE),
                common: any(Named::ANY_COMMON),
                ..BeatenMonster::default()
            },
        })
    }

    fn of_formation(&mut self, pick: &Pick) -> Result<Vec<BeatenMonster>> {
        let rom = self.sources.need_tables("a formation by number or name")?;
        let id = rom.formation_word(pick)?;
        if rom::is_colosseum(id) {
            return Err(left_out("the Colosseum"));
        }
        let monsters = rom.formation(id)?.monsters;
        if monsters.iter().any(|monster| monster.hidden) {
            self.note("the formation's hidden monsters are taken never to have appeared");
        }
        let beaten = monsters.iter().map(|monster| BeatenMonster {
            who: monster.id.map(Pick::Number),
            slot: Some(monster.slot),
            gone: monster.hidden,
            ..BeatenMonster::default()
        });
        Ok(beaten.collect())
    }

    fn of_battle(
        &mut self,
        battle: BattleRam<'_>,
        target: Option<&Profile>,
    ) -> Result<Vec<BeatenMonster>> {
        let monsters = battle.monsters(self.sources.need_tables("the monsters' drops")?);
        let survives = |monster: &Profile| {
            self.sources.is_standing(monster)
                && target.is_some_and(|it| it.entity != monster.entity)
        };
        if monsters.iter().any(survives) {
            self.note(
                "other monsters are standing: the drops follow only if the target falls last",
            );
        }
        let has_fallen = Statuses::FALLEN.with(Status::Zombie.into());
        let beaten = |monster: &Profile| {
            let entity = monster.entity?;
            Some(BeatenMonster {
                who: monster.id.map(Pick::Number),
                slot: Some((entity - PARTY_SLOTS) as u8),
                gone: !battle.is_present(entity) && !monster.fighter.status.meets(has_fallen),
                ..BeatenMonster::default()
            })
        };
        Ok(monsters.iter().filter_map(beaten).collect())
    }

    fn seated(&self, given: &BeatenMonster, earlier: &[BeatenMonster]) -> Result<BeatenMonster> {
        let next = earlier.last().and_then(|monster| monster.slot).map_or(0, |slot| slot + 1);
        let slot =
            number::within(given.slot.unwrap_or(next), 0..=MONSTER_SLOTS as u8 - 1).at("slot")?;
        if earlier.iter().any(|other| other.slot == Some(slot)) {
            let error = Error::new(format!("slot {slot} is taken"));
            return Err(error.with_help("give each monster its own").at("slot"));
        }
        let mut monster = BeatenMonster { who: None, slot: Some(slot), ..given.clone() };
        if let Some(who) = &given.who {
            let rom = self.sources.need_tables("a monster by name or number")?;
            let id = rom.find_monster(who)?;
            monster.id = Some(id);
            monster.rare = given.rare.or(rom.drops(id).rare);
            monster.common = given.common.or(rom.drops(id).common);
        }
        for (key, item) in [("rare", &mut monster.rare), ("common", &mut monster.common)] {
            *item = item.map(|item| self.sources.item(item)).transpose().at(key)?;
        }
        Ok(monster)
    }

    fn shadow(&mut self) -> Option<Shadow> {
        let party = self.sources.party();
        let shadow = party.iter().find(|character| character.actor == SHADOW)?;
        let is_standing = |character: &characters::Character| {
            let status = match (self.sources.battle, character.slot) {
                (Some(battle), Some(slot)) => battle.status(slot.into()),
                _ => character.status,
            };
            !status.meets(Statuses::FALLEN.with(Status::Zombie.into()))
        };
        let may_leave = self.sources.save.is_some_and(characters::shadow_is_available)
            && is_standing(shadow)
            && party.iter().filter(|character| is_standing(character)).count() >= 2
            && self.sources.battle.is_none_or(BattleRam::lets_shadow_leave);
        if may_leave && self.sources.battle.is_none() {
            self.assume(
                "Shadow is taken to be free to leave; in other than a front attack, and where the \
                 story keeps him, give `shadow` as stays",
            );
        }
        Some(if may_leave { Shadow::MayLeave } else { Shadow::Stays })
    }

    /// Fills in what a Rage, a Dance or a script chooses from.
    fn moves(&mut self, kind: ActionKind) -> Result<()> {
        if let Some(id) = self.filled.id.take() {
            self.moves_of(kind, &id).at("id")?;
        } else if self.filled.background.is_some() {
            return Err(Error::missing("id").with_help("name the dance").at("background"));
        }
        for (position, made) in self.filled.moves.iter_mut().enumerate() {
            *made = self.sources.named_move(*made).at(position).at("moves")?;
        }
        let mut is_aim_unknown = false;
        for (position, choice) in self.filled.choices.iter_mut().enumerate() {
            let choice = choice.get_or_insert_default();
            let Some(made) = &mut choice.made else { continue };
            *made = self.sources.named_move(*made).at(position).at("choices")?;
            let is_blow = made.number.is_some_and(|number| BLOWS.contains(&number))
                || ["battle", "special"].contains(&&*names::normalize(&made.label("move")));
            let recorded = self.sources.tables().zip(made.number).map(|(rom, n)| rom.targeting(n));
            choice.targeting =
                choice.targeting.or(if is_blow { Some(ONE_ENEMY) } else { recorded });
            is_aim_unknown |= choice.targeting.is_none();
        }
        if is_aim_unknown {
            self.assume("a move with no `targeting` is assumed to be aimed at one character");
        }
        Ok(())
    }

    fn moves_of(&mut self, kind: ActionKind, id: &Pick) -> Result<()> {
        let is_spelt_out = !self.filled.moves.is_empty() || self.filled.home.is_some();
        if is_spelt_out {
            return Ok(());
        }
        let rom = self.sources.need_tables("a Rage or Dance by name or number")?;
        if kind == ActionKind::Rage {
            self.filled.moves = rom.rage(id)?.into();
            return Ok(());
        }
        let dance = match id {
            Pick::Number(number) => number::within(*number, 0..=7)? as u8,
            Pick::Name(name) => names::lookup("dance", name, DANCES.into_iter().zip(0..))?,
        };
        if kind == ActionKind::Dance {
            self.filled.moves = rom.dance(dance).into();
            return Ok(());
        }
        let background = self.filled.background.take();
        let background = background.or(self.sources.battle.map(BattleRam::background));
        let missing = || Error::missing("background").with_help("give its number, or `home`");
        self.filled.home = Some(rom.home_dance(background.ok_or_else(missing)?)? == dance);
        Ok(())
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
