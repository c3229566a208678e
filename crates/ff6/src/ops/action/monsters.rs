//! `ff6.monsters`: each monster's stats and items, with their true odds.

use luckwright_core::{Error, Evidence, Locate, Progress, Result, names, number, text};
use luckwright_request::{Blob, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::rom::{self, MONSTERS, Rom};
use crate::odds::monsters::{MonsterEntry, MonsterOdds};
use crate::ops::files::read_rom;
use crate::rules::Pick;
use crate::rules::action::Named;

/// The monsters of a ROM, with what can be stolen from them, dropped, or made by Metamorph.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MonstersRequest {
    /// A ROM of the game or of a hack.
    pub rom_base64: Option<Blob>,
    /// Only the monsters with this in their name, or the one with this number.
    pub text: Option<Pick>,
    /// Only those that can give an item with this name or number; part of a name will do.
    pub item: Option<Pick>,
    /// The thief's level, 1 to 99, which the odds of a steal depend on.
    pub level: Option<u8>,
    /// The thief wears a Sneak Ring.
    pub sneak_ring: bool,
    /// Also give the odds of each steal at every level.
    pub all_levels: bool,
}

/// The reply to [`MonstersRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MonstersReply {
    /// In the ROM's order.
    pub monsters: Vec<MonsterEntry>,
    /// With `item`, the numbers of the items that it means.
    pub items: Option<Vec<u8>>,
    /// If there is no such monster, why.
    pub no_answer: Option<String>,
    /// How it is known.
    pub evidence: Evidence,
    /// What to know before trusting it.
    pub notes: Vec<String>,
}

impl Request for MonstersRequest {
    const OP: &'static str = "ff6.monsters";
    type Reply = MonstersReply;

    fn answer(self, _: &dyn Progress) -> Result<MonstersReply> {
        let rom = read_rom(self.rom_base64.as_ref().ok_or_else(|| rom::needed("the monsters"))?)?;
        rom.with_action_tables().at("rom_base64")?;
        self.level.map(|level| number::within(level, 1..=99)).transpose().at("level")?;
        if self.sneak_ring && self.level.is_none() && !self.all_levels {
            let error = Error::new("a Sneak Ring changes only the odds at some level");
            return Err(error.with_help("give the thief's `level`").at("sneak_ring"));
        }
        let items = self.item.as_ref().map(|item| find_items(&rom, item)).transpose().at("item")?;
        let mut odds = MonsterOdds::new(&rom, self.sneak_ring)?;
        let mut monsters = Vec::new();
        for id in find_monsters(&rom, self.text.as_ref()).at("text")? {
            let monster = odds.entry(id, self.level, self.all_levels)?;
            let mut given = monster.steals.iter().chain(&monster.drops).chain(&monster.morphs);
            if items.as_ref().is_none_or(|items| given.any(|one| items.contains(&one.item))) {
                monsters.push(monster);
            }
        }
        let no_answer = self.item.as_ref().filter(|_| monsters.is_empty()).map(|item| {
            let such = if self.text.is_some() { " such" } else { "" };
            format!("no{such} monster gives {}", text::quote(&item.to_string()))
        });
        let notes = rom.note().into_iter().collect();
        Ok(MonstersReply { monsters, items, no_answer, evidence: Evidence::OriginalCode, notes })
    }
}

/// Those whose name holds `typed`.
fn matching<T: Copy>(noun: &str, typed: &str, known: &[(T, String)]) -> Result<Vec<T>> {
    let part = names::normalize(typed);
    let holding = known.iter().filter(|(_, name)| names::normalize(name).contains(&part));
    let found: Vec<T> = holding.map(|&(number, _)| number).collect();
    if found.is_empty() {
        return Err(names::unknown(noun, typed, known.iter().map(|(_, name)| name.as_str())));
    }
    Ok(found)
}

fn find_monsters(rom: &Rom, pick: Option<&Pick>) -> Result<Vec<u16>> {
    match pick {
        None => Ok((0..MONSTERS).collect()),
        Some(Pick::Name(typed)) => {
            let name =
                |id| Some((id, rom.monster_profile(id).ok()?.fighter.name.unwrap_or_default()));
            matching("monster", typed, &(0..MONSTERS).filter_map(name).collect::<Vec<_>>())
        }
        Some(number) => rom.find_monster(number).map(|id| vec![id]),
    }
}

/// A whole name means that item alone: Potion is not X-Potion.
fn find_items(rom: &Rom, pick: &Pick) -> Result<Vec<u8>> {
    let given = Named::try_from(pick.clone())?;
    if let Ok(item) = rom.find_item(&given) {
        return Ok(item.number.into_iter().collect());
    }
    let entry = |item: &Named| Some((item.number?, item.name()?.to_owned()));
    matching(
        "item",
        &pick.to_string(),
        &rom.items_named().iter().filter_map(entry).collect::<Vec<_>>(),
    )
}
