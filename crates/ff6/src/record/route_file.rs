//! From the legs played to a route that can be planned: what may vary, and what things cost.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::history::{Event, Fight, FightCause};
use super::legs::{Play, PlayedLeg, is_on_veldt};
use crate::files::rom::Rom;
use crate::live::WORLD_MAPS;
use crate::rules::Pick;
use crate::rules::field::{Costs, Counters, LOAD_GAIN, Leg, LegKind, Route};

const STEP_FRAMES: u32 = 16;
const SPRINT_STEP_FRAMES: u32 = 8;
const RESET_FRAMES: u32 = 700;
const HALF_RESET_FRAMES: u32 = 497;
const WORLD_MENU_FRAMES: u32 = 78;
/// The median of 20 escapes by Terra alone. It stands in where no random battle was timed.
pub(super) const USUAL_BATTLE_FRAMES: u32 = 654;
/// From the closing of the battle screen until the next step can begin.
const FIELD_RETURN_FRAMES: u32 = 94;
const WORLD_RETURN_FRAMES: u32 = 18;

const MAX_EXTRA_STEPS: u32 = 16;
const MAX_RESETS: u32 = 2;
const MAX_HALF_RESETS: u32 = 1;

/// Something in the route that the recording did not show.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Guess {
    /// Its leg in `route`.
    pub leg: usize,
    /// What was guessed, and why.
    pub text: String,
}

/// What a battle cost, over and above the step that began it.
pub(super) fn cost_frames(fight: &Fight, frames_per_time: f64) -> Option<u32> {
    let return_frames =
        if fight.map < WORLD_MAPS { WORLD_RETURN_FRAMES } else { FIELD_RETURN_FRAMES };
    let frames = (fight.duration? as f64 * frames_per_time).round() as u32;
    Some(frames.saturating_add(return_frames))
}

/// The route of a play whose legs lie in the zones that the party stood in.
pub(super) fn route(
    first: Option<&Event>,
    play: &Play,
    frames_per_time: f64,
    rom: Option<&Rom>,
) -> Route {
    let mut route = Route { title: Some("Recorded play".to_owned()), ..Route::default() };
    let met: &[u16] = match first {
        Some(Event::Load { seed, danger, veldt_formations }) => {
            route.seed = Some(*seed);
            route.danger = Some(*danger);
            veldt_formations
        }
        Some(Event::Start { counters, veldt_formations }) => {
            route.seed = counters.seed();
            match route.seed.filter(|&seed| *counters == Counters::seeded(seed, counters.danger)) {
                Some(_) => route.danger = Some(counters.danger),
                None => route.state = Some(*counters),
            }
            veldt_formations
        }
        _ => &[],
    };
    if play.legs.iter().any(is_on_veldt) {
        route.veldt_grows = true;
        route.veldt_formations = met.iter().copied().map(Pick::Number).collect();
    }
    let places = play.legs.iter().filter_map(|leg| leg.footing?.outdoors);
    route.zones_latch = places.map(|place| place.standing).collect::<BTreeSet<_>>().len() > 1;

    // A load's seed is fixed, so a reset before it would be advice that cannot be followed.
    let last_load = play.legs.iter().rposition(|played| played.leg.kind == LegKind::Load);
    let may_reset = |number| last_load.map_or(route.seed.is_some(), |load| number > load);
    for (number, played) in play.legs.iter().enumerate() {
        let mut leg = played.leg.clone();
        // As the route's `seed`, the first load lets the same file be planned for any other seed.
        if number == 0 && matches!(first, Some(Event::Load { .. })) {
            leg = Leg::new(LegKind::Save);
        }
        leg.name = Some(name(played, play, number, rom));
        allow_changes(&mut leg, played, route.zones_latch, may_reset(number));
        route.legs.push(leg);
    }
    route.costs = Some(costs(play, frames_per_time, route.zones_latch));
    route
}

fn allow_changes(leg: &mut Leg, played: &PlayedLeg, zones_latch: bool, may_reset: bool) {
    if leg.kind == LegKind::Save && may_reset {
        leg.max_resets = Some(MAX_RESETS);
        leg.max_half_resets = Some(MAX_HALF_RESETS);
    }
    let Some(footing) = played.footing else { return };
    // Pacing takes two tiles that roll.
    if leg.steps >= Some(2) {
        leg.max_extra_steps = Some(MAX_EXTRA_STEPS);
    }
    leg.step_cost = footing.is_sprinting.then_some(SPRINT_STEP_FRAMES);
    leg.open_menu = zones_latch && played.ends_with_latch;
}

fn name(played: &PlayedLeg, play: &Play, number: usize, rom: Option<&Rom>) -> String {
    let leg = &played.leg;
    match leg.kind {
        LegKind::Load if number == 0 => "Start".to_owned(),
        LegKind::Load => {
            format!("Load, seed {}", leg.sram_seed.unwrap_or(0).wrapping_add(LOAD_GAIN))
        }
        LegKind::Save => "Save point".to_owned(),
        LegKind::Field => format!("Map {}", leg.map.unwrap_or(0)),
        LegKind::World | LegKind::Veldt => match &leg.terrain {
            Some(Pick::Name(terrain)) => format!("World map, {terrain}"),
            _ => "World map".to_owned(),
        },
        LegKind::Event => {
            let battle = play.battles.partition_point(|battle| battle.leg < number);
            let title = play.battles.get(battle).and_then(|battle| battle.fight.title(rom));
            title.unwrap_or_else(|| "Scripted battle".to_owned())
        }
    }
}

fn costs(play: &Play, frames_per_time: f64, has_menus: bool) -> Costs {
    let mut random = Vec::new();
    let mut by_formation: BTreeMap<u16, Vec<u32>> = BTreeMap::new();
    for battle in &play.battles {
        let frames = cost_frames(battle.fight, frames_per_time);
        let Some((formation, frames)) = battle.fight.formation.zip(frames) else { continue };
        by_formation.entry(formation).or_default().push(frames);
        if battle.fight.cause != FightCause::Script {
            random.push(frames);
        }
    }
    let medians = by_formation
        .into_iter()
        .filter_map(|(formation, frames)| Some((formation.to_string(), median(frames)?)));
    Costs {
        step: STEP_FRAMES,
        battle: median(random).unwrap_or(USUAL_BATTLE_FRAMES),
        reset: Some(RESET_FRAMES),
        half_reset: Some(HALF_RESET_FRAMES),
        open_menu: has_menus.then_some(WORLD_MENU_FRAMES),
        formations: medians.collect(),
        ..Costs::default()
    }
}

fn median(mut frames: Vec<u32>) -> Option<u32> {
    frames.sort_unstable();
    let upper = frames.get(frames.len() / 2)?;
    Some(upper.midpoint(frames[(frames.len() - 1) / 2]))
}

/// The route's file, with the notes at its head and each guess above its leg.
pub(super) fn text(route: &Route, headline: &str, notes: &[String], guesses: &[Guess]) -> String {
    let mut heading = format!(
        "Recorded from play: {headline}\nIts maps and zones are looked up in a ROM. Battles cost \
         what they took in the recording.\nGUESSED: that there is room to pace {MAX_EXTRA_STEPS} \
         more steps on each leg, and time for {MAX_RESETS} resets at each save point. Change \
         `max_extra_steps` and `max_resets` to suit the run."
    );
    for note in notes {
        heading += &format!("\n- {note}");
    }
    let mut remarks = vec![String::new(); route.legs.len()];
    for guess in guesses {
        remarks[guess.leg] += &format!("GUESSED: {}\n", guess.text);
    }
    route.to_toml_with_remarks(&heading, &remarks)
}
