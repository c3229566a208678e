//! A walk or plan leg by leg, in a runner's words. Every front end shows these words as they are.

mod moves;
mod reasons;

use luckwright_core::words::counted;
use luckwright_core::{Error, NoTrace, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::plan::route::{Plan, Planner};
use crate::rules::field::{Choice, Course, Encounter, Start};
use moves::Move;
pub(super) use moves::{resets_in_full, resets_in_order};
use reasons::Reasons;

/// A hack can give a battle on every step.
const MAX_LISTED_BATTLES: usize = 100_000;
/// On an NTSC console.
const FRAMES_A_SECOND: f64 = 60.0988;

/// One leg, as it goes.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LegView {
    /// Its name, or its kind.
    pub name: String,
    /// Its own steps, if it is walked.
    pub steps: Option<u32>,
    /// What the player does beyond walking it.
    pub choice: Choice,
    /// All that the player does on it, in order and in brief. Empty if there is nothing to do.
    pub instruction: String,
    /// Where there is more to do than walk: that in full sentences, with the reasons.
    pub advice: Option<String>,
    /// In a plan: what it adds to the cost, in frames.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// The seed that its resets or its load leave.
    pub new_seed: Option<u8>,
    /// Its battles.
    pub battles: Vec<BattleView>,
    /// How many more steps could be taken at its end without a battle; null if steps do not count.
    pub slack: Option<u32>,
}

/// A battle of a leg.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BattleView {
    /// Its step, from 1; null for a scripted battle.
    pub step: Option<u32>,
    /// Its formation's number.
    pub formation: u16,
    /// Its monsters, or failing that its number in words.
    pub title: String,
    /// The steps of the leg that are left after it.
    pub steps_left: Option<u32>,
}

pub(super) fn check_listed(encounters: &[Encounter]) -> Result<()> {
    if encounters.len() <= MAX_LISTED_BATTLES {
        return Ok(());
    }
    let error = Error::limit(format!("the route has over {MAX_LISTED_BATTLES} battles"));
    Err(error.with_help("split it at a load").at("legs"))
}

/// What to say of battles whose formation the frame counter has the last word on.
pub(super) fn variant_note(encounters: &[Encounter]) -> Option<String> {
    encounters.iter().any(|battle| battle.random_variant).then(|| {
        "the frame counter picks among a random variant's four formations; to get one of them, \
         time that battle with `random_variant` set and \"variant N\" wanted"
            .to_owned()
    })
}

/// Each leg of walking straight.
pub(super) fn of_walk(course: &Course, start: Start) -> Vec<LegView> {
    legs(course, start, &[], |_, _| None)
}

/// Each leg of a plan, with the reason for each thing that it asks.
pub(super) fn of_plan(
    planner: &Planner<'_>,
    course: &Course,
    start: Start,
    plan: &Plan,
) -> Vec<LegView> {
    let mut reasons = Reasons::new(planner, course, start, plan);
    let mut legs = legs(course, start, &plan.choices, |leg, step| reasons.give(leg, step));
    for (leg, &cost) in legs.iter_mut().zip(&plan.leg_costs) {
        leg.cost = Some(cost);
    }
    legs
}

fn legs(
    course: &Course,
    start: Start,
    choices: &[Choice],
    mut reason: impl FnMut(usize, &Move) -> Option<String>,
) -> Vec<LegView> {
    let mut walk = course.walk_traced(start, choices, NoTrace);
    let mut views = Vec::new();
    for (leg, moves) in moves::by_leg(course, start, choices).into_iter().enumerate() {
        let choice = choices.get(leg).copied().unwrap_or_default();
        let steps = course.leg_steps(leg);
        let view = |battle: &Encounter| BattleView {
            step: battle.step,
            formation: battle.formation,
            title: course.describe(battle),
            steps_left: steps.zip(battle.step).map(|(all, step)| all + choice.extra_steps - step),
        };
        let seed_before = walk.now().seed;
        let battles = walk.finish_leg().iter().map(view).collect();
        let seed = walk.now().seed;
        let mut sentences = Vec::new();
        for step in &moves {
            let Some(order) = step.in_full() else { continue };
            sentences.push(match reason(leg, step) {
                Some(reason) => format!("{order}: {reason}."),
                None => format!("{order}."),
            });
        }
        views.push(LegView {
            name: course.leg_name(leg).to_owned(),
            steps,
            choice,
            instruction: moves.iter().map(Move::in_brief).collect::<Vec<_>>().join("; "),
            advice: (!sentences.is_empty()).then(|| sentences.join(" ")),
            cost: None,
            new_seed: seed.filter(|_| seed != seed_before || choice.resets > 0),
            battles,
            slack: walk.slack(),
        });
    }
    views
}

/// By leg, in brief and in order: all that the player does but walk its own steps.
pub(crate) fn beyond_walking(course: &Course, start: Start, choices: &[Choice]) -> Vec<String> {
    let in_words = |step: &Move| match *step {
        Move::Walk { extra, .. } => (extra > 0).then(|| counted(extra, "extra step")),
        _ => Some(step.in_brief()),
    };
    let of_leg =
        |moves: &Vec<Move>| moves.iter().filter_map(in_words).collect::<Vec<_>>().join("; ");
    moves::by_leg(course, start, choices).iter().map(of_leg).collect()
}

/// A plan's cost, and how it compares with walking straight.
pub(super) fn headline(course: &Course, plan: &Plan, straight: &Plan) -> String {
    let battles = counted(random_battles(plan), "random battle");
    let own = format!("This plan has {battles} and costs {}.", duration(plan.cost));
    let mishap = reasons::mishap(course, straight);
    let comparison = match (mishap, straight.cost.checked_sub(plan.cost)) {
        (None, Some(0)) if plan.proved => "Nothing beats walking straight.".to_owned(),
        (None, Some(saved)) => format!("It saves {} over walking straight.", duration(saved)),
        (Some(mishap), Some(saved)) => {
            format!("It saves {} over walking straight, which would {mishap}.", duration(saved))
        }
        (mishap, None) => format!(
            "That is {} more than walking straight{}.",
            duration(plan.cost - straight.cost),
            mishap.map(|mishap| format!(", which would {mishap}")).unwrap_or_default()
        ),
    };
    let doubt = (!plan.proved).then(|| {
        format!(
            " It is not proved to be the cheapest, but none is more than {} cheaper. A search with \
             more memory can narrow that.",
            duration(plan.cost.saturating_sub(plan.lower_bound))
        )
    });
    format!("{own} {comparison}{}", doubt.unwrap_or_default())
}

/// A whole plan on one line, by the names of its legs. If it is dearer than walking straight, it
/// says why.
pub(super) fn summary(course: &Course, start: Start, plan: &Plan, straight: &Plan) -> String {
    let mut parts = Vec::new();
    for (leg, moves) in moves::by_leg(course, start, &plan.choices).iter().enumerate() {
        let moves: Vec<String> = moves.iter().filter_map(Move::in_summary).collect();
        if !moves.is_empty() {
            let name = course.legs[leg].name.clone().unwrap_or_else(|| format!("leg {leg}"));
            parts.push(format!("{name}: {}", moves.join(", ")));
        }
    }
    let moves = if parts.is_empty() { "walk straight".to_owned() } else { parts.join("; ") };
    match reasons::mishap(course, straight).filter(|_| plan.cost > straight.cost) {
        Some(mishap) => format!("{moves}. Walking straight is cheaper, but would {mishap}"),
        None => moves,
    }
}

pub(super) fn random_battles(plan: &Plan) -> usize {
    plan.encounters.iter().filter(|battle| battle.step.is_some()).count()
}

/// `1500 frames (25.0 s)`.
pub(super) fn duration(frames: u64) -> String {
    format!("{} ({:.1} s)", counted(frames, "frame"), frames as f64 / FRAMES_A_SECOND)
}
