//! Finding whoever and whatever an action names in the user's ROM, save and work RAM.

use luckwright_core::{Cause, Cure, Error, Locate, Result, names, text};

use crate::files::battle_ram::BattleRam;
use crate::files::characters::Character;
use crate::files::rom::{self, Rom};
use crate::files::save::{ACTOR_NAMES, Save};
use crate::rules::Pick;
use crate::rules::action::fighter::{Fighter, FighterKeys};
use crate::rules::action::limits::left_out;
use crate::rules::action::named::Named;
use crate::rules::action::profile::Profile;
use crate::rules::action::status::{Status, Statuses};
use crate::rules::battle::PARTY_SLOTS;

/// The user's files, any of which may be absent.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub(super) rom: Option<&'a Rom>,
    pub(super) save: Option<&'a Save>,
    pub(super) battle: Option<BattleRam<'a>>,
}

impl<'a> Sources<'a> {
    /// The ROM, if it has the tables of actions.
    pub(super) fn tables(&self) -> Option<&'a Rom> {
        self.rom.filter(|rom| rom.has_action_tables())
    }

    pub(super) fn need_tables(&self, purpose: &str) -> Result<&'a Rom> {
        self.rom.ok_or_else(|| rom::needed(purpose))?.with_action_tables()
    }

    /// With a ROM, the item by both number and name.
    pub(super) fn item(&self, given: Named) -> Result<Named> {
        match self.tables() {
            Some(rom) if !given.is_placeholder() => rom.find_item(&given),
            _ => Ok(given),
        }
    }

    pub(super) fn named_move(&self, given: Named) -> Result<Named> {
        self.tables().map_or(Ok(given), |rom| rom.find_move(&given))
    }

    pub(super) fn party(&self) -> Vec<Character> {
        let characters = self.save.map(Character::all).unwrap_or_default();
        characters.into_iter().filter(|character| character.slot.is_some()).collect()
    }

    /// Whether a member of the party is neither dead, petrified nor a zombie.
    pub(super) fn is_fit(&self, character: &Character) -> bool {
        let status = match (self.battle, character.slot) {
            (Some(battle), Some(slot)) => battle.status(slot.into()),
            _ => character.status,
        };
        !status.meets(Statuses::FALLEN.with(Status::Zombie.into()))
    }

    pub(super) fn standing_party(&self) -> usize {
        self.party().iter().filter(|character| self.is_fit(character)).count()
    }

    /// What the files say of a fighter, with the user's own keys laid over it. `is_monster` is the
    /// side to look on first.
    pub(super) fn fighter(&self, keys: &FighterKeys, is_monster: bool) -> Result<Profile> {
        let mut profile = match (&keys.who, self.tables()) {
            (Some(who), _) => self.named(who, keys, keys.monster.unwrap_or(is_monster))?,
            (None, Some(rom)) => match (keys.id, keys.actor) {
                (Some(id), _) => rom.monster_profile(id).at("id")?,
                (None, Some(actor)) => self.equipped(Character::unsaved(actor), keys)?,
                (None, None) => return typed(keys),
            },
            (None, None) => return typed(keys),
        };
        if profile.id.is_some() {
            refuse_equipment(keys, "a monster has no equipment", "leave it out")?;
        }
        profile.fighter = keys.over(profile.fighter);
        Ok(profile)
    }

    fn named(&self, who: &Pick, keys: &FighterKeys, is_monster: bool) -> Result<Profile> {
        if let Pick::Name(name) = who
            && (name.contains(',')
                || ["all", "party", "monsters"].contains(&&*names::normalize(name)))
        {
            return Err(left_out("more than one target"));
        }
        let rom = self.need_tables("a character or monster by name")?;
        let character = self.character(who);
        let monster = match self.battle {
            Some(battle) => monster_in_battle(rom, battle, who),
            None => rom.find_monster(who).and_then(|id| rom.monster_profile(id)),
        };
        let no_monster = monster.as_ref().err().filter(|error| is_unknown(error));
        match (character, no_monster) {
            (Ok(character), Some(_)) => self.equipped(character, keys),
            (Ok(character), None) if !is_monster => self.equipped(character, keys),
            (Err(error), Some(other)) => {
                // The side with a near miss has the more helpful error.
                let rank =
                    |error: &Error, is_expected| (!error.suggestions().is_empty(), is_expected);
                if rank(&error, !is_monster) > rank(other, is_monster) {
                    Err(error)
                } else {
                    monster
                }
            }
            (_, None) => monster,
        }
    }

    /// By the name that the player gave, or else the original one.
    fn character(&self, who: &Pick) -> Result<Character> {
        let saved = self.save.map(Character::all).unwrap_or_default();
        let given = saved.iter().filter_map(|one| Some((one.name.as_deref()?, one.actor)));
        let original = ACTOR_NAMES.into_iter().zip(0..);
        let actor = names::lookup("character", &who.to_string(), given.chain(original))?;
        let found = saved.into_iter().find(|one| one.actor == actor);
        Ok(found.unwrap_or_else(|| Character::unsaved(actor)))
    }

    fn equipped(&self, mut character: Character, keys: &FighterKeys) -> Result<Profile> {
        let rom = self.need_tables("a character's equipment")?;
        if self.save.is_some() && keys.who.is_some() && !character.is_saved() && keys.base.is_none()
        {
            let name = character.name.unwrap_or_default();
            let error = Error::new(format!("the save does not have {name} yet"));
            return Err(error.with_help("give `level`, `base` and `items` as well"));
        }
        let live = (self.battle.zip(character.slot))
            .map(|(battle, slot)| battle.character(slot.into(), &character));
        if let Some(live) = live.as_ref().filter(|_| equipment_key(keys).is_none()) {
            return Ok(live.clone());
        }
        character.base = keys.base.or(character.base);
        if let Some(items) = &keys.items {
            character.items = rom.arrange_equipment(items).at("items")?;
        }
        if let Some(weapon) = &keys.weapon {
            rom.swap_weapon(&mut character.items, weapon).at("weapon")?;
        }
        let mut profile = rom.character_profile(&character)?;
        if let Some(Profile { fighter: now, entity, .. }) = live {
            let Fighter { hp, max_hp, back_row, defending, desperation_used, .. } = now;
            let status = profile.fighter.status.with(now.status);
            profile.entity = entity;
            profile.fighter = Fighter {
                hp,
                max_hp,
                status,
                back_row,
                defending,
                desperation_used,
                ..profile.fighter
            };
        }
        Ok(profile)
    }

    /// The one monster that is still standing in a battle under way.
    pub(super) fn last_monster(&self) -> Option<Profile> {
        let monsters = self.battle?.monsters(self.tables()?);
        let mut standing = monsters.into_iter().filter(|monster| self.is_standing(monster));
        standing.next().filter(|_| standing.next().is_none())
    }

    pub(super) fn is_standing(&self, profile: &Profile) -> bool {
        self.battle.is_some_and(|battle| is_standing(battle, profile))
    }
}

fn is_standing(battle: BattleRam<'_>, profile: &Profile) -> bool {
    profile.entity.is_some_and(|entity| battle.is_present(entity))
        && !profile.fighter.status.meets(Statuses::FALLEN)
}

fn is_unknown(error: &Error) -> bool {
    *error.cause() == Cause::UnknownName
}

/// A fighter of whom only the user's keys tell.
fn typed(keys: &FighterKeys) -> Result<Profile> {
    // With an actor's number they only say where the other keys came from.
    if keys.actor.is_none() {
        refuse_equipment(keys, "equipment is looked up only for a character by name", "say who")?;
    }
    Ok(Profile { fighter: keys.over(Fighter::default()), ..Profile::default() })
}

fn equipment_key(keys: &FighterKeys) -> Option<&'static str> {
    let given = [
        ("items", keys.items.is_some()),
        ("weapon", keys.weapon.is_some()),
        ("base", keys.base.is_some()),
    ];
    given.into_iter().find(|&(_, is_given)| is_given).map(|(key, _)| key)
}

fn refuse_equipment(keys: &FighterKeys, problem: &str, help: &str) -> Result<()> {
    equipment_key(keys).map_or(Ok(()), |key| Err(Error::new(problem).with_help(help).at(key)))
}

/// A monster by its name or number; namesakes are told apart by slot, as in `Guard 2`.
fn monster_in_battle(rom: &Rom, battle: BattleRam<'_>, who: &Pick) -> Result<Profile> {
    let monsters = battle.monsters(rom);
    let name = |monster: &Profile| monster.fighter.name.clone().unwrap_or_default();
    let with_slot = |monster: &Profile| {
        format!("{} {}", name(monster), monster.entity.unwrap_or(PARTY_SLOTS) - PARTY_SLOTS)
    };
    let is_meant = |monster: &&Profile| match who {
        Pick::Number(id) => monster.id == Some(*id),
        Pick::Name(typed) => {
            names::same(typed, &name(monster)) || names::same(typed, &with_slot(monster))
        }
    };
    let standing: Vec<&Profile> = monsters.iter().filter(|one| is_standing(battle, one)).collect();
    match standing.iter().copied().filter(is_meant).collect::<Vec<_>>().as_slice() {
        [monster] => Ok((*monster).clone()),
        [] => {
            let choices: Vec<String> = standing.into_iter().map(with_slot).collect();
            let error =
                names::unknown("monster", &who.to_string(), choices.iter().map(|one| &**one));
            let quoted = text::quote(&who.to_string());
            Err(error.reworded(format!("no monster standing in this battle is {quoted}")))
        }
        several => {
            let quoted = text::quote(&who.to_string());
            Err(Error::new(format!("several monsters in this battle are {quoted}"))
                .with_suggestions(several.iter().map(|monster| with_slot(monster))))
        }
    }
}

/// The error for a character whose stats are in no file.
pub(super) fn needs_stats(name: &str) -> Error {
    Error::new(format!("the ROM does not hold the stats of {name}"))
        .with_help("give `level` and `base`, or your save")
        .with_cure(Cure::SetKey("save_base64"))
}
