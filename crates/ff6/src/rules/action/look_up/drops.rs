//! Filling in a victory: its monsters, Gau, Shadow, and the passes since the kill.

use luckwright_core::{Cure, Error, Evidence, Locate, Result, number};

use super::state::LookUp;
use crate::files::battle_ram::BattleRam;
use crate::files::characters::{self, SHADOW};
use crate::files::rom::{self, Term};
use crate::rules::Pick;
use crate::rules::action::fighter::Loot;
use crate::rules::action::limits::left_out;
use crate::rules::action::named::OrName;
use crate::rules::action::profile::Profile;
use crate::rules::action::status::{Status, Statuses};
use crate::rules::action::victory::{BeatenMonster, Shadow};
use crate::rules::battle::{MONSTER_SLOTS, PARTY_SLOTS};

impl LookUp<'_> {
    pub(super) fn victory(&mut self, target: Option<&Profile>) -> Result<()> {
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
                self.filled.monsters.iter().flat_map(|monster| self.copies(&monster.0)).collect()
            }
            (None, Some(battle)) => self.of_battle(battle, target)?,
            (None, None) => vec![self.lone(target)?],
        };
        if listed.len() > MONSTER_SLOTS {
            let error = Error::new(format!("a battle has at most {MONSTER_SLOTS} monsters"));
            return Err(error.at("monsters"));
        }
        let mut beaten: Vec<BeatenMonster> = Vec::new();
        for (position, monster) in listed.iter().enumerate() {
            beaten.push(self.seated(monster, &beaten).at(position).at("monsters")?);
        }
        Ok(beaten)
    }

    /// `Guard x2` stands for two, as it does in a formation, unless a monster has that very name.
    fn copies(&self, monster: &BeatenMonster) -> Vec<BeatenMonster> {
        let is_name = |who| self.sources.tables().is_some_and(|rom| rom.find_monster(who).is_ok());
        let terms = match &monster.who {
            Some(who @ Pick::Name(typed)) if !is_name(who) => rom::terms(typed).unwrap_or_default(),
            _ => Vec::new(),
        };
        match terms.as_slice() {
            [Term { name, count: Some(count @ 1..) }] => {
                vec![BeatenMonster { who: Some(name.as_str().into()), ..monster.clone() }; *count]
            }
            _ => vec![monster.clone()],
        }
    }

    fn lone(&mut self, target: Option<&Profile>) -> Result<BeatenMonster> {
        let help = "list them or, with a ROM, give the `formation`";
        let target = target.ok_or_else(|| {
            Error::missing("monsters").with_help(help).with_cure(Cure::SetKey("monsters"))
        })?;
        self.note("the target is taken to be the battle's only monster; if not, give `monsters`");
        let Loot { rare, common } = Loot::any();
        Ok(match target.id {
            Some(id) => BeatenMonster { who: Some(id.into()), ..BeatenMonster::default() },
            None => BeatenMonster { rare, common, ..BeatenMonster::default() },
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
        let may_leave = self.sources.save.is_some_and(characters::shadow_is_available)
            && self.sources.is_fit(shadow)
            && self.sources.standing_party() >= 2
            && self.sources.battle.is_none_or(BattleRam::lets_shadow_leave);
        if may_leave && self.sources.battle.is_none() {
            self.assume(
                "Shadow is taken to be free to leave; in other than a front attack, and where the \
                 story keeps him, give `shadow` as stays",
            );
        }
        Some(if may_leave { Shadow::MayLeave } else { Shadow::Stays })
    }
}
