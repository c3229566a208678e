//! The flags that describe an attacker and a target, on their own or over a file.

use luckwright_core::{Cause, Error, Key, Locate, Result, names, number};
use luckwright_ff6::rules::Pick;
use luckwright_ff6::rules::action::{
    ActionKind, ActionScenario, FighterKeys, Hand, Loot, Move, Named, OrName, ShortForm,
};
use luckwright_request::Document;
use serde_json::{Value, json};

use crate::args;
use crate::ff6::battle::typed_lists::numbers;
use crate::list::List;

#[derive(clap::Args)]
#[command(next_help_heading = "The attacker")]
pub(super) struct AttackerArgs {
    /// A character in your save, or a monster in your ROM
    #[arg(long, value_name = "NAME")]
    attacker: Option<Pick>,
    /// The spell, lore or skill in your ROM, for the action `spell`
    #[arg(long, value_name = "NAME", conflicts_with = "power")]
    spell: Option<Pick>,
    /// A weapon in your ROM, in place of the first one held
    #[arg(long, value_name = "ITEM", value_parser = args::value::<Named>, conflicts_with = "power")]
    weapon: Option<Named>,
    /// All the equipment, in place of the save's, such as "Dirk,Sneak Ring"
    #[arg(long, value_name = "LIST", value_parser = items)]
    items: Vec<List<Named>>,
    /// 1 to 99
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    level: Option<u8>,
    /// Vigor, with equipment; a monster's is 56 to 63
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    vigor: Option<u8>,
    /// Magic power, with equipment
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    magic: Option<u8>,
    /// The power of the spell, the monster, or each hand (Bat.Pwr with that weapon alone)
    #[arg(long, value_name = "N[,N]", value_parser = numbers)]
    #[arg(requires = "hit_rate")]
    power: Vec<List<u8>>,
    /// Its hit rate, or each hand's; 255 always hits
    #[arg(long, value_name = "N[,N]", value_parser = numbers)]
    #[arg(requires = "power")]
    hit_rate: Vec<List<u8>>,
    /// A Sneak Ring is worn
    #[arg(long)]
    sneak_ring: bool,
    /// Any other key of an attacker, such as back_row, earrings=2 or status=berserk,morph
    #[arg(long, value_name = "KEY[=VALUE]", value_parser = one_key)]
    with: Vec<FighterKeys>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The target")]
pub(super) struct TargetArgs {
    /// A monster in your ROM by name or number, or a character in your save
    #[arg(long, value_name = "NAME")]
    pub(super) target: Option<Pick>,
    /// 1 to 99
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    target_level: Option<u8>,
    /// The HP that it has left
    #[arg(long, alias = "target-hp", value_name = "N", value_parser = args::number::<u16>)]
    hp: Option<u16>,
    /// Its defense
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    defense: Option<u8>,
    /// Its magic defense
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    magic_defense: Option<u8>,
    /// Its magic block, which the game uses against blows too
    #[arg(long, value_name = "N", value_parser = args::number::<u8>)]
    mblock: Option<u8>,
    /// Its rare item to steal, or for `victory` to drop; `none` for an empty slot
    #[arg(long, value_name = "ITEM", value_parser = args::value::<Named>)]
    rare: Option<Named>,
    /// Its common one
    #[arg(long, value_name = "ITEM", value_parser = args::value::<Named>)]
    common: Option<Named>,
    /// Any other key of a target, such as weak=fire, status=interceptor or morph_level=4
    #[arg(long, value_name = "KEY[=VALUE]", value_parser = one_key)]
    target_with: Vec<FighterKeys>,
}

fn items(typed: &str) -> Result<List<Named>> {
    List::of_phrases(typed, args::value)
}

/// Reads `KEY=VALUE` as the line of a file that it stands for. A key alone is true.
fn one_key(typed: &str) -> Result<FighterKeys> {
    let (key, value) = typed.split_once('=').unwrap_or((typed, "true"));
    let value = match value.trim() {
        toml if toml.starts_with(['[', '{']) || ["true", "false"].contains(&toml) => toml.into(),
        list if list.contains([',', ';']) && number::parse::<u32>(list).is_err() => {
            json!(List::of_phrases(list, |item| Ok(item.to_owned()))?.0).to_string()
        }
        word => json!(word).to_string(),
    };
    Document::new(format!("{} = {value}", json!(key.trim())).as_bytes())?.decode().map_err(
        |error| match error.help() {
            Some(_) => error,
            None => error.with_help(
                "`luckwright schema ff6-action` lists the keys; equipment goes in --items",
            ),
        },
    )
}

/// The first of `layers`, changed by the keys of each later one.
fn merged<'a>(
    layers: impl Iterator<Item = &'a FighterKeys>,
) -> Result<Option<OrName<FighterKeys>>> {
    let mut keys = serde_json::Map::new();
    for layer in layers {
        if let Value::Object(more) = json!(layer) {
            keys.extend(more);
        }
    }
    let read = (!keys.is_empty()).then(|| serde_json::from_value(keys.into()));
    read.transpose().map_err(|cause| Error::new(cause.to_string()))
}

impl AttackerArgs {
    pub(super) fn apply(&self, scenario: &mut ActionScenario) -> Result<()> {
        let mut flags = FighterKeys {
            who: self.attacker.clone(),
            weapon: self.weapon,
            items: Some(List::join(self.items.clone())).filter(|items| !items.is_empty()),
            level: self.level,
            vigor: self.vigor,
            magic: self.magic,
            sneak_ring: self.sneak_ring.then_some(true),
            ..FighterKeys::default()
        };
        if let Some(spell) = &self.spell {
            scenario.spell = Some(OrName(Move::from_short(spell.clone()).at("spell")?));
        }
        match (scenario.action, self.hands()?.as_slice()) {
            (_, []) => {}
            (Some(ActionKind::Fight | ActionKind::Capture), hands) => {
                flags.hands = Some(hands.into())
            }
            (Some(ActionKind::Battle | ActionKind::Special), [blow]) => {
                flags.power = Some(blow.power);
                flags.hit_rate = Some(blow.hit_rate);
            }
            (Some(ActionKind::Spell), [cast]) => {
                let mut spell = Move::default();
                spell.power = cast.power;
                spell.hit_rate = cast.hit_rate;
                scenario.spell = Some(OrName(spell));
            }
            (_, hands) => {
                let problem = if hands.len() == 1 { "no power" } else { "no second hand" };
                return Err(Error::new(format!("this action has {problem}")).at("power"));
            }
        }
        // A name stands for someone else than the file's attacker.
        let from_file = scenario.attacker.as_deref().filter(|_| self.attacker.is_none());
        scenario.attacker = merged(from_file.into_iter().chain([&flags]).chain(&self.with))?;
        Ok(())
    }

    /// One hit rate serves both hands.
    fn hands(&self) -> Result<Vec<Hand>> {
        let powers = List::join(self.power.clone());
        let hit_rates = List::join(self.hit_rate.clone());
        if hit_rates.len() > powers.len() {
            let error = Error::new("there are more hit rates than powers");
            return Err(error.with_help("give one of each for each hand").at("hit_rate"));
        }
        let hand = |(&power, &hit_rate)| Hand { power, hit_rate, ..Hand::default() };
        Ok(powers.iter().zip(hit_rates.iter().cycle()).map(hand).collect())
    }

    /// The flag that stands for a key of the attacker, and whether it was given.
    fn flag_for(&self, key: &str) -> (&'static str, bool) {
        match key {
            "level" => ("level", self.level.is_some()),
            "hands" => ("power", !self.power.is_empty()),
            "items" => ("items", !self.items.is_empty()),
            "weapon" => ("weapon", self.weapon.is_some()),
            _ => ("with", has_key(&self.with, key)),
        }
    }
}

impl TargetArgs {
    /// `--rare` and `--common`, with a slot that neither names holding some item.
    pub(super) fn loot(&self) -> Loot {
        let is_none = |item: &Named| item.name().is_some_and(|name| names::same(name, "none"));
        let slot = |given: Option<Named>, any| given.or(any).filter(|item| !is_none(item));
        let any = Loot::any();
        Loot { rare: slot(self.rare, any.rare), common: slot(self.common, any.common) }
    }

    pub(super) fn apply(&self, scenario: &mut ActionScenario) -> Result<()> {
        let is_victory = scenario.action == Some(ActionKind::Victory);
        let names_loot = (self.rare.is_some() || self.common.is_some()) && !is_victory;
        let flags = FighterKeys {
            who: self.target.clone().filter(|_| !is_victory),
            level: self.target_level,
            hp: self.hp,
            defense: self.defense,
            magic_defense: self.magic_defense,
            mblock: self.mblock,
            steal: names_loot.then(|| self.loot()),
            ..FighterKeys::default()
        };
        let from_file = scenario.target.as_deref().filter(|_| self.target.is_none());
        let is_only_flags = from_file.is_none() && self.target.is_none();
        scenario.target = merged(from_file.into_iter().chain([&flags]).chain(&self.target_with))?;
        let by_monster = scenario.attacker.as_ref().is_some_and(|keys| keys.monster == Some(true));
        if let Some(target) = scenario.target.as_mut().filter(|_| is_only_flags) {
            target.steal.get_or_insert(self.loot());
            if scenario.action == Some(ActionKind::Spell) {
                target.monster.get_or_insert(!by_monster);
            }
        }
        Ok(())
    }

    fn flag_for(&self, key: &str) -> (&'static str, bool) {
        match key {
            "level" => ("target_level", self.target_level.is_some()),
            "hp" => ("hp", self.hp.is_some()),
            "steal" if self.rare.is_some() => ("rare", true),
            "steal" => ("common", self.common.is_some()),
            _ => ("target_with", has_key(&self.target_with, key)),
        }
    }
}

fn has_key(layers: &[FighterKeys], key: &str) -> bool {
    layers.iter().any(|layer| !json!(layer)[key].is_null())
}

/// Places an error in a fighter's key at the flag that gave it, or that could have.
pub(super) fn at_flag(
    error: Error,
    attacker: &AttackerArgs,
    target: &TargetArgs,
    has_file: bool,
) -> Error {
    let ((flag, is_given), is_named) = match error.path() {
        [Key::Name(role), Key::Name(key), ..] if role == "attacker" => {
            (attacker.flag_for(key), attacker.attacker.is_some())
        }
        [Key::Name(role), Key::Name(key), ..] if role == "target" => {
            (target.flag_for(key), target.target.is_some())
        }
        _ => return error,
    };
    let is_missing = matches!(error.cause(), Cause::MissingKey(_));
    if !is_given && (has_file || is_named && !is_missing) {
        return error;
    }
    let message = error.message().to_owned();
    error.reworded(message).at(flag)
}
