//! What can be got from each monster of a ROM, with the true odds.

use std::collections::HashMap;

use luckwright_core::{Odds, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::action::{INDEXES, of_256};
use super::independent::Independent;
use crate::files::rom::Rom;
use crate::rules::action::{
    Action, ActionKind, ActionScenario, BeatenMonster, Elements, FighterKeys, Loot, Named, OrName,
    Statuses, Want,
};

/// An item that a monster can give, and how likely that is.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ItemChance {
    /// `rare`, `common` or `rare, common`; for Metamorph, its places among the four, from 1.
    pub slot: String,
    /// The item's number.
    pub item: u8,
    /// The item's name.
    pub name: String,
    /// For one try, of 256 indexes. Null for a steal if no level is given.
    pub odds: Option<Odds>,
    /// How many of 256 it would be if the draws were independent.
    pub independent: Option<f64>,
}

/// Of 256 indexes, how many steal from each slot, for a thief of level 1, 2 and so on to 99.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct StealsByLevel {
    /// From the rare slot; all 0 if it is empty.
    pub rare: Vec<u64>,
    /// From the common slot; all 0 if it is empty.
    pub common: Vec<u64>,
}

/// A monster's stats and items.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct MonsterEntry {
    /// Its number.
    pub id: u16,
    /// Its name; empty if the ROM gives it none.
    pub name: String,
    /// Its level.
    pub level: u8,
    /// Its HP.
    pub hp: u16,
    /// Its speed.
    pub speed: u8,
    /// Its battle power.
    pub power: u8,
    /// Its magic power.
    pub magic: u8,
    /// Its defense.
    pub defense: u8,
    /// Its magic defense.
    pub magic_defense: u8,
    /// Its magic block, which serves against blows too.
    pub mblock: u8,
    /// The elements that do double damage.
    pub weak: Elements,
    /// The elements that heal it.
    pub absorbs: Elements,
    /// The elements that do nothing to it.
    pub ignores: Elements,
    /// The statuses that it starts with. One that starts invisible is taken to have been revealed.
    pub status: Statuses,
    /// What the Steal command can take.
    pub steals: Vec<ItemChance>,
    /// What it can drop.
    pub drops: Vec<ItemChance>,
    /// What Metamorph can turn it into.
    pub morphs: Vec<ItemChance>,
    /// On request, its steals at every level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_level: Option<StealsByLevel>,
}

/// The chance of one slot: the true count of 256, and the independent one.
type SlotChance = (u64, f64);

/// Runs each distinct action once. Odds depend on the slot, never on the item in it, and a steal's
/// on nothing but the difference in level.
pub(crate) struct MonsterOdds<'a> {
    rom: &'a Rom,
    sneak_ring: bool,
    drops: Vec<SlotChance>,
    steals: HashMap<i16, Vec<SlotChance>>,
    morphs: HashMap<u8, Vec<SlotChance>>,
}

impl<'a> MonsterOdds<'a> {
    pub(crate) fn new(rom: &'a Rom, sneak_ring: bool) -> Result<Self> {
        let [rare, common] = slots().map(Some);
        let scenario = ActionScenario {
            action: Some(ActionKind::Victory),
            monsters: vec![OrName(BeatenMonster { rare, common, ..BeatenMonster::default() })],
            ..ActionScenario::default()
        };
        let drops = slot_chances::<2>(rom, scenario)?;
        Ok(Self { rom, sneak_ring, drops, steals: HashMap::new(), morphs: HashMap::new() })
    }

    pub(crate) fn entry(
        &mut self,
        id: u16,
        level: Option<u8>,
        all_levels: bool,
    ) -> Result<MonsterEntry> {
        let monster = self.rom.monster_profile(id)?.fighter;
        let drops = self.rom.drops(id);
        // The rules were checked only for levels 1 to 99, and a hack may have others.
        let is_covered = (1..=99).contains(&monster.level);
        let level = level.filter(|_| is_covered);
        let steals =
            level.map(|level| self.steal(level, monster.level).map(<[_]>::to_vec)).transpose()?;
        let by_level =
            (all_levels && is_covered).then(|| self.by_level(monster.level, &monster.steal));
        let by_level = by_level.transpose()?;
        let morph_items = monster.morph_items.map_or([None; 4], |items| items.map(Some));
        let morphs = item_chances(
            &morph_items,
            &["1", "2", "3", "4"],
            Some(self.morph(monster.morph_level)?),
        );
        let rarities = ["rare", "common"];
        Ok(MonsterEntry {
            id,
            name: monster.name.unwrap_or_default(),
            level: monster.level,
            hp: monster.hp,
            speed: self.rom.monster_speed(id),
            power: monster.power,
            magic: monster.magic,
            defense: monster.defense,
            magic_defense: monster.magic_defense,
            mblock: monster.mblock,
            weak: monster.weak,
            absorbs: monster.absorbs,
            ignores: monster.ignores,
            status: monster.status,
            steals: item_chances(
                &[monster.steal.rare, monster.steal.common],
                &rarities,
                steals.as_deref(),
            ),
            drops: item_chances(&[drops.rare, drops.common], &rarities, Some(&self.drops)),
            // A monster on which it never works has a record of items all the same.
            morphs: morphs.into_iter().filter(|item| item.independent > Some(0.0)).collect(),
            by_level,
        })
    }

    fn by_level(&mut self, target_level: u8, loot: &Loot) -> Result<StealsByLevel> {
        let mut counts = StealsByLevel { rare: Vec::new(), common: Vec::new() };
        for level in 1..=99 {
            let chances = self.steal(level, target_level)?;
            counts.rare.push(loot.rare.map_or(0, |_| chances[0].0));
            counts.common.push(loot.common.map_or(0, |_| chances[1].0));
        }
        Ok(counts)
    }

    fn steal(&mut self, level: u8, target_level: u8) -> Result<&[SlotChance]> {
        let lead = i16::from(level) - i16::from(target_level);
        if !self.steals.contains_key(&lead) {
            let [rare, common] = slots().map(Some);
            let sneak_ring = Some(self.sneak_ring);
            let thief = FighterKeys { level: Some(level), sneak_ring, ..FighterKeys::default() };
            let steal = Some(Loot { rare, common });
            let target = FighterKeys { level: Some(target_level), steal, ..FighterKeys::default() };
            let scenario = on_target(ActionKind::Steal, thief, target);
            self.steals.insert(lead, slot_chances::<2>(self.rom, scenario)?);
        }
        Ok(&self.steals[&lead])
    }

    fn morph(&mut self, morph_level: u8) -> Result<&[SlotChance]> {
        if !self.morphs.contains_key(&morph_level) {
            let target = FighterKeys {
                morph_level: Some(morph_level),
                morph_items: Some(slots()),
                ..FighterKeys::default()
            };
            let scenario = on_target(ActionKind::Metamorph, FighterKeys::default(), target);
            self.morphs.insert(morph_level, slot_chances::<4>(self.rom, scenario)?);
        }
        Ok(&self.morphs[&morph_level])
    }
}

/// A different item for each slot, so that an outcome tells which slot it came from.
fn slots<const N: usize>() -> [Named; N] {
    std::array::from_fn(|slot| Named::numbered(slot as u8, None))
}

fn on_target(kind: ActionKind, attacker: FighterKeys, target: FighterKeys) -> ActionScenario {
    ActionScenario {
        action: Some(kind),
        attacker: Some(OrName(attacker)),
        target: Some(OrName(target)),
        ..ActionScenario::default()
    }
}

fn slot_chances<const N: usize>(rom: &Rom, scenario: ActionScenario) -> Result<Vec<SlotChance>> {
    let action = Action::new(scenario, Some(rom))?;
    let conditions = slots::<N>().map(Want::item);
    let independent = Independent::of(&action, &conditions).chances;
    let count =
        |want: &Want| action.outcomes().filter(|outcome| want.holds(outcome)).count() as u64;
    let chance = |(want, chance): (&Want, Option<f64>)| (count(want), chance.unwrap_or_default());
    Ok(conditions.iter().zip(independent).map(chance).collect())
}

/// One row for each distinct item, with the chances of the slots that hold it added up.
fn item_chances(
    items: &[Option<Named>],
    slot_names: &[&str],
    chances: Option<&[SlotChance]>,
) -> Vec<ItemChance> {
    let row = |(first, item): (usize, &Option<Named>)| {
        let named = item.filter(|_| !items[..first].contains(item))?;
        let slots: Vec<usize> = (first..items.len()).filter(|&slot| items[slot] == *item).collect();
        let count = |chances: &[SlotChance]| slots.iter().map(|&slot| chances[slot].0).sum();
        let guess = |chances: &[SlotChance]| slots.iter().map(|&slot| chances[slot].1).sum();
        Some(ItemChance {
            slot: slots.iter().map(|&slot| slot_names[slot]).collect::<Vec<_>>().join(", "),
            item: named.number?,
            name: named.label("item"),
            odds: chances.map(|chances| Odds::new(count(chances), INDEXES)),
            independent: chances.map(|chances| of_256(guess(chances))),
        })
    };
    items.iter().enumerate().filter_map(row).collect()
}
