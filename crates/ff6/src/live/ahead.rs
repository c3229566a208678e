//! The battles that lie ahead if the party keeps walking where it is.

use crate::files::rom::Rom;
use crate::rules::Pick;
use crate::rules::battle::{Fight, FormationChoice, Scenario};
use crate::rules::field::{Counters, Course, Encounter, Route, Start};
use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::game_state::GameState;

const BATTLES_AHEAD: usize = 5;
/// At the lowest rate, danger makes a battle all but certain within 2,048 steps.
pub(super) const STEPS_AHEAD: u32 = 10_000;

/// A battle that lies ahead.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Coming {
    /// The step that starts it, counting from now, or from the start of a later leg of a route.
    /// Null for a scripted battle.
    pub step: Option<u32>,
    /// The formation's number.
    pub formation: u16,
    /// The frame counter will choose between this formation and the next three.
    pub random_variant: bool,
    /// Its monsters.
    pub title: String,
}

impl Coming {
    pub(super) fn new(battle: &Encounter, title: String) -> Self {
        let Encounter { step, formation, random_variant, .. } = *battle;
        Self { step, formation, random_variant, title }
    }
}

/// The battles of a walk.
#[derive(Debug)]
pub(super) struct Ahead {
    pub(super) battles: Vec<Coming>,
    pub(super) on_veldt: bool,
}

/// So many steps in the place of a reading.
pub(super) fn walk(from: &GameState, steps: u32) -> Result<Route> {
    let legs = vec![from.leg(steps).map_err(Error::new)?];
    let veldt_formations = if from.is_outdoors() { veldt_list(from) } else { Vec::new() };
    Ok(Route { legs, veldt_formations, ..Route::default() })
}

fn veldt_list(reading: &GameState) -> Vec<Pick> {
    reading.save.veldt_formations().into_iter().map(Pick::Number).collect()
}

impl Ahead {
    pub(super) fn new(course: &Course, state: Counters) -> Self {
        let battles = course.walk(Start { state, seed: None }).take(BATTLES_AHEAD);
        let battles: Vec<Encounter> = battles.collect();
        Self {
            on_veldt: battles.iter().any(|battle| battle.slot.is_none()),
            battles: battles.iter().map(|one| Coming::new(one, course.describe(one))).collect(),
        }
    }

    /// The first of them, fought by the party of a reading.
    pub(super) fn first_fight(&self, rom: &Rom, reading: &GameState) -> Result<Option<Fight>> {
        let Some(first) = self.battles.first() else { return Ok(None) };
        let mut scenario = against(first.formation);
        scenario.random_variant = first.random_variant;
        scenario.veldt = self.on_veldt;
        scenario.fight(Some(rom), Some(&reading.save)).map(Some)
    }
}

pub(super) fn against(formation: u16) -> Scenario {
    let formation = Some(FormationChoice::InRom(Pick::Number(formation)));
    Scenario { formation, ..Scenario::default() }
}
