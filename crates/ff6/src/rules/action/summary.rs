//! An action in words: its title, and the values that decide it.

use luckwright_core::words::{counted, list};
use schemars::JsonSchema;
use serde::Serialize;

use super::attack::{Attack, AttackKind};
use super::checked::Action;
use super::command::Command;
use super::fighter::{Fighter, FighterKeys, Loot};
use super::moves::{Hand, Move, WeaponEffect};
use super::named::{Named, OrName};
use super::scenario::ActionScenario;
use super::status::Elements;
use super::victory::{Shadow, Victory};
use crate::files::rom::Rom;

/// One line about an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ActionDetail")]
pub struct Detail {
    /// What it is about, such as `Target`.
    pub label: &'static str,
    /// What the rules were told of that.
    pub value: String,
}

/// Phrases to be joined by commas.
#[derive(Default)]
struct Phrases(Vec<String>);

impl Phrases {
    fn of(fighter: &Fighter) -> Self {
        let mut phrases = Self(fighter.name.iter().cloned().collect());
        phrases.number("level", fighter.level);
        phrases.0.extend(fighter.status.iter().map(|status| status.to_string()));
        phrases
    }

    fn number(&mut self, name: &str, value: impl Into<u16>) -> &mut Self {
        let value = value.into();
        self.flag(&format!("{name} {value}"), value > 0)
    }

    fn flag(&mut self, name: &str, is_set: bool) -> &mut Self {
        self.0.extend(is_set.then(|| name.to_owned()));
        self
    }

    fn elements(&mut self, verb: &str, elements: Elements) -> &mut Self {
        let names: Vec<String> = elements.iter().map(|element| element.to_string()).collect();
        self.flag(format!("{verb} {}", names.join(" and ")).trim(), !names.is_empty())
    }

    fn under(&self, label: &'static str) -> Detail {
        Detail { label, value: list(&self.0) }
    }
}

impl Action {
    /// The scenario's own title, or one such as `Steal: Locke on Guard`.
    pub fn title(&self) -> String {
        let scenario = &self.scenario;
        let name = |keys: &Option<OrName<FighterKeys>>| keys.as_ref()?.name.clone();
        let kind = scenario.action.map(|kind| kind.name().replace('_', " ")).unwrap_or_default();
        let what = scenario.spell.and_then(|spell| spell.label());
        let what = what.unwrap_or_else(|| kind[..1].to_uppercase() + &kind[1..]);
        let title = scenario.title.clone().filter(|title| !title.trim().is_empty());
        title.unwrap_or(match (name(&scenario.attacker), name(&scenario.target)) {
            (Some(attacker), Some(target)) => format!("{what}: {attacker} on {target}"),
            (None, Some(target)) => format!("{what} on {target}"),
            (_, None) => what,
        })
    }

    /// The values that its outcomes rest on.
    pub fn details(&self) -> Vec<Detail> {
        let moves = |moves: &[Named]| detail("Moves", labels(moves, "move"));
        let mut details = match &self.command {
            Command::Steal { thief, target } => vec![
                Phrases::of(thief).flag("Sneak Ring", thief.sneak_ring).under("Attacker"),
                Phrases::of(target).under("Target"),
                detail("To steal", loot(&target.steal)),
            ],
            Command::Attack(attack, sequel) => {
                let mut details = of_attack(attack);
                if let Some(sequel) = sequel {
                    details.push(detail("After a kill", counted_passes(sequel.passes)));
                    details.extend(of_victory(&sequel.victory));
                }
                details
            }
            Command::Victory(victory) => of_victory(victory),
            Command::Flee(flee) => vec![
                detail("Difficulty", flee.difficulty.to_string()),
                detail("Lead", flee.lead.to_string()),
            ],
            Command::Metamorph { level, items } => vec![
                detail("Morph level", level.to_string()),
                detail("Items", labels(items, "item")),
            ],
            Command::Sketch { artist, target, moves: sketches } => vec![
                Phrases::of(artist).flag("Beret", artist.beret).under("Attacker"),
                Phrases::of(target).under("Target"),
                moves(sketches),
            ],
            Command::Control { attacker, target } => vec![
                Phrases::of(attacker).flag("Coronet", attacker.coronet).under("Attacker"),
                Phrases::of(target).under("Target"),
            ],
            Command::Rage(choices) => vec![moves(choices)],
            Command::Dance(choices) => vec![moves(choices)],
            Command::Script(line) => vec![detail("Party slots", list(&line.party))],
            Command::SlotEsper(_) | Command::Stumble { .. } => Vec::new(),
        };
        details.retain(|detail| !detail.value.is_empty());
        details
    }

    /// The scenario with all that the game's files gave written out, so that it needs none of them.
    /// An item or move keeps its number only where its name would not lead back to it in `rom`.
    pub fn spelt_out(&self, rom: Option<&Rom>) -> ActionScenario {
        let mut scenario = self.scenario.clone();
        let Some(rom) = rom else { return scenario };
        let mut items: Vec<&mut Named> = Vec::new();
        let mut moves: Vec<&mut Named> = scenario.moves.iter_mut().collect();
        moves.extend(scenario.choices.iter_mut().flatten().filter_map(|one| one.0.made.as_mut()));
        for monster in &mut scenario.monsters {
            items.extend(monster.0.rare.iter_mut().chain(&mut monster.0.common));
        }
        for OrName(keys) in scenario.attacker.iter_mut().chain(&mut scenario.target) {
            if let Some(Loot { rare, common }) = &mut keys.steal {
                items.extend(rare.iter_mut().chain(common));
            }
            items.extend(keys.morph_items.iter_mut().flatten());
            moves.extend(keys.sketches.iter_mut().flatten());
        }
        for item in items {
            *item = item.only_name().filter(|name| rom.find_item(name).is_ok()).unwrap_or(*item);
        }
        for made in moves {
            *made = made.only_name().filter(|name| rom.find_move(name).is_ok()).unwrap_or(*made);
        }
        scenario
    }
}

fn detail(label: &'static str, value: String) -> Detail {
    Detail { label, value }
}

fn counted_passes(passes: u8) -> String {
    format!(
        "{passes} {} of the main loop, then the drops",
        if passes == 1 { "pass" } else { "passes" }
    )
}

fn labels(things: &[Named], noun: &str) -> String {
    list(things.iter().map(|thing| thing.label(noun)))
}

fn loot(loot: &Loot) -> String {
    let slot = |item: Option<Named>, slot: &str| match item {
        Some(item) if item.is_placeholder() => format!("a {}", item.label("item")),
        Some(item) => format!("{} ({slot})", item.label("item")),
        None => format!("no {slot} item"),
    };
    format!("{}, {}", slot(loot.rare, "rare"), slot(loot.common, "common"))
}

fn of_victory(victory: &Victory) -> Vec<Detail> {
    let mut kinds: Vec<(String, usize)> = Vec::new();
    for monster in &victory.monsters {
        let drops = loot(&Loot { rare: monster.rare, common: monster.common });
        match kinds.iter_mut().find(|(known, _)| *known == drops) {
            Some((_, count)) => *count += 1,
            None => kinds.push((drops, 1)),
        }
    }
    let line = |(drops, count): &(String, usize)| {
        detail("Drops", format!("{}: {drops}", counted(count, "monster")))
    };
    let mut others = Phrases::default();
    others.flag("Gau is waiting", victory.gau);
    others.flag("Shadow may leave", victory.shadow == Some(Shadow::MayLeave));
    others.flag("Shadow stays", victory.shadow == Some(Shadow::Stays));
    kinds.iter().map(line).chain([others.under("Drawn first")]).collect()
}

fn of_attack(attack: &Attack) -> Vec<Detail> {
    let Attack { attacker, target, kind, .. } = attack;
    let is_physical = !matches!(kind, AttackKind::Spell(spell) if !spell.physical);
    let is_magical = attack.moves().iter().any(|with| !with.physical);
    let mut by = Phrases::of(attacker);
    let mut on = Phrases::of(target);
    on.number("HP", target.hp).number("magic block", target.mblock);
    if is_physical {
        by.number("vigor", attacker.vigor).flag("back row", attacker.back_row);
        by.flag("Atlas Armlet", attacker.atlas_armlet).flag("Sniper Sight", attacker.sniper_sight);
        by.flag("Genji Glove with one weapon", attacker.lone_genji_glove);
        by.flag("from behind", attack.from_behind);
        on.number("defense", target.defense).number("parries", target.blocks);
        on.flag("back row", target.back_row).flag("defending", target.defending);
        on.flag("Black Belt", target.black_belt);
    }
    if is_magical {
        by.number("magic", attacker.magic).number("Earrings", attacker.earrings);
        on.number("magic defense", target.magic_defense).number("stamina", target.stamina);
    }
    by.flag("Sneak Ring", attacker.sneak_ring && attack.can_steal());
    on.elements("absorbs", target.absorbs).elements("ignores", target.ignores);
    on.elements("halves", target.halves).elements("weak to", target.weak);
    let mut details = vec![by.under("Attacker")];
    match kind {
        AttackKind::Fight { .. } | AttackKind::Capture => {
            details.extend(attacker.hands.iter().map(of_hand));
        }
        AttackKind::Battle(special) => {
            let mut blow = Phrases::default();
            blow.number("power", attacker.power).number("hit rate", attacker.hit_rate);
            if let Some(special) = special {
                blow.flag("a Special", true).flag("unblockable", special.unblockable);
                blow.flag("no damage", special.no_damage).number("boost", special.boost);
                blow.0.extend(special.status.map(|status| format!("gives {status}")));
            }
            details.push(blow.under("Blow"));
        }
        AttackKind::Spell(spell) => details.push(of_spell(spell)),
    }
    details.push(on.under("Target"));
    details.extend(attack.can_steal().then(|| detail("To steal", loot(&target.steal))));
    details
}

fn of_hand(hand: &Hand) -> Detail {
    let mut phrases = Phrases(hand.name.iter().map(|name| name.label("item")).collect());
    phrases.flag(&format!("power {}, hit rate {}", hand.power, hand.hit_rate), true);
    phrases.elements("", hand.elements).flag("in both hands", hand.two_handed);
    phrases.flag("may steal", hand.effect == Some(WeaponEffect::Thief));
    phrases.flag("may be thrown", hand.effect == Some(WeaponEffect::HawkEye));
    phrases.flag("double against humans", hand.effect == Some(WeaponEffect::ManEater));
    let spell = hand.spell.map(|spell| spell.label().unwrap_or("a spell".into()));
    phrases.0.extend(spell.map(|spell| format!("may cast {spell}")));
    phrases.under("Weapon")
}

fn of_spell(spell: &Move) -> Detail {
    let mut phrases = Phrases(spell.label().into_iter().collect());
    phrases.number("power", spell.power).flag("unblockable", spell.unblockable);
    phrases.flag(&format!("hit rate {}", spell.hit_rate), !spell.unblockable);
    phrases.elements("", spell.elements).flag("heals", spell.heals);
    phrases.0.extend(spell.status.iter().map(|status| format!("gives {status}")));
    phrases.under("Spell")
}
