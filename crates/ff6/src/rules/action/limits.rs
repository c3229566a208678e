//! What the rules leave out, and values that the game never has. Each is refused by name.

use luckwright_core::{Cause, Error, Locate, Result, number};

use super::attack::{Attack, AttackKind};
use super::fighter::Fighter;
use super::status::Status::*;
use super::status::Statuses;

const DERAIL_AN_ATTACKER: Statuses = Statuses::of(&[Imp, Zombie, Confuse, Mute]);
const DERAIL_A_TARGET: Statuses = Statuses::of(&[Dead, Petrify, Zombie, Hide]);
/// Gaining one of these makes draws or changes more than the status.
const NOT_GIVEN: Statuses = Statuses::of(&[
    Zombie,
    Condemned,
    NearFatal,
    Magitek,
    Dance,
    Rage,
    Morph,
    Chant,
    Hide,
    Interceptor,
]);

/// The refusal of something whose draws were never worked out.
pub(crate) fn left_out(what: &str) -> Error {
    Error::new(format!("{what} is not modelled"))
        .with_help("its draws were never checked against the game, so any answer would be a guess")
}

/// The error for a fighter who lacks a value that the action reads.
pub(super) fn lacks(role: &str, key: &str, help: &str) -> Error {
    Error::new(format!("the {role} has no `{key}`"))
        .with_cause(Cause::MissingKey(key.into()))
        .with_help(format!("{help}, or name someone in the game's files"))
        .at(key)
        .at(role)
}

pub(super) fn need_level(role: &str, fighter: &Fighter) -> Result<()> {
    if fighter.level == 0 { Err(lacks(role, "level", "give one from 1 to 99")) } else { Ok(()) }
}

fn refuse_statuses(role: &str, fighter: &Fighter, barred: Statuses) -> Result<()> {
    let Some(status) = fighter.status.only(barred).iter().next() else { return Ok(()) };
    let article = if role == "attacker" { "an" } else { "a" };
    Err(left_out(&format!("{article} {role} with the status {status}")).at("status").at(role))
}

fn check_ranges(fighter: &Fighter) -> Result<()> {
    if fighter.level != 0 {
        number::within(fighter.level, 1..=99).at("level")?;
    }
    number::within(fighter.earrings, 0..=2).at("earrings")?;
    number::within(fighter.blocks, 0..=4).at("blocks")?;
    number::within(fighter.magic_blocks, 0..=4).at("magic_blocks")?;
    number::within(fighter.morph_level, 0..=7).at("morph_level")?;
    number::within(fighter.hp, 0..=fighter.max_hp).at("hp").map(drop)
}

pub(super) fn check_pair(attacker: &Fighter, target: &Fighter) -> Result<()> {
    check_ranges(attacker).at("attacker")?;
    check_ranges(target).at("target")?;
    refuse_statuses("attacker", attacker, DERAIL_AN_ATTACKER)?;
    refuse_statuses("target", target, DERAIL_A_TARGET)
}

pub(super) fn check_theft(thief: &Fighter, target: &Fighter) -> Result<()> {
    need_level("attacker", thief)?;
    target.steal.items().next().map_or(Ok(()), |_| need_level("target", target))
}

/// For Sketch and Control.
pub(super) fn check_levels(attacker: &Fighter, target: &Fighter) -> Result<()> {
    need_level("attacker", attacker)?;
    need_level("target", target)?;
    refuse_statuses("target", target, Invisible.into())
}

pub(super) fn check_attack(attack: &Attack) -> Result<()> {
    let Attack { attacker, target, kind, .. } = attack;
    if target.hp == 0 {
        return Err(lacks("target", "hp", "give the HP that it has left"));
    }
    if !matches!(kind, AttackKind::Spell(spell) if spell.power == 0 || spell.fraction) {
        need_level("attacker", attacker)?;
    }
    if attack.can_steal() {
        check_theft(attacker, target)?;
    }
    if let Some(status) = attack.statuses().only(NOT_GIVEN).iter().next() {
        return Err(left_out(&format!("a move that gives the status {status}")));
    }
    match kind {
        AttackKind::Fight { .. } => {
            check_hands(attacker)?;
            check_effects(attacker).at("hands").at("attacker")
        }
        AttackKind::Capture => check_hands(attacker),
        AttackKind::Battle(Some(special)) => {
            number::within(special.boost, 0..=16).map(drop).at("boost").at("special")
        }
        AttackKind::Spell(spell) if !spell.ignores_reflect => {
            refuse_statuses("target", target, Reflect.into())
        }
        AttackKind::Battle(None) | AttackKind::Spell(_) => Ok(()),
    }
}

fn check_hands(attacker: &Fighter) -> Result<()> {
    match attacker.hands.len() {
        0 => Err(lacks("attacker", "hands", "give each weapon's power and hit rate")),
        1 | 2 => Ok(()),
        more => Err(Error::new(format!("the attacker has {more} hands"))
            .with_help("give one or two")
            .at("hands")
            .at("attacker")),
    }
}

fn check_effects(attacker: &Fighter) -> Result<()> {
    for (position, hand) in attacker.hands.iter().enumerate() {
        if let Some(effect) = hand.effect.and_then(|effect| effect.left_out()) {
            return Err(left_out(effect).at("effect").at(position));
        }
    }
    Ok(())
}
