//! What to walk next, to tell the remaining seeds apart in the fewest steps.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Guess, Inquiry};
use crate::rules::field::ground::{Action, Stretch};
use crate::rules::field::{Course, Encounter};

/// How many of the coming legs are tried as the place to pace.
const LEGS_TRIED: usize = 6;
const PACING_STEPS: u32 = 3000;
/// How many battles ahead each seed is followed.
const BATTLES_AHEAD: usize = 12;

/// Follow the route to a leg, and walk there up to a step, pacing if the leg is shorter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    /// The leg. If it is not `ground_of`, it stands for going back to that leg's ground.
    pub leg: usize,
    /// The leg whose ground is walked.
    pub ground_of: usize,
    /// The step of that leg by which the seed is known, at the latest.
    pub step: u32,
    /// How many steps that is past the leg's own end.
    pub extra_steps: u32,
    /// What each seed gives until then.
    pub forecasts: Vec<Forecast>,
}

/// The coming battles under one seed. With unknown danger, a seed may have several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Forecast {
    /// The seed.
    pub seed: u8,
    /// Its battles, as far as they are needed to tell it from the rest.
    pub battles: Vec<Encounter>,
}

/// A leg and a step, which compare in the order they are reached.
type Moment = (usize, u32);

fn moment(battle: &Encounter) -> Moment {
    (battle.leg, battle.step.unwrap_or(0))
}

/// `None` if no walk on the route's own ground tells them all apart.
pub(super) fn advise(inquiry: &Inquiry<'_>, guesses: &[&Guess]) -> Option<Advice> {
    let legs = &inquiry.course.legs;
    // Where no leg was noted, the last battle seen may fall on another leg under each seed.
    let last_seen = |guess: &&Guess| {
        inquiry.battles(inquiry.course, guess.start()).nth(inquiry.clues.len().checked_sub(1)?)
    };
    let legs_seen = guesses.iter().filter_map(last_seen).map(|battle| battle.leg);
    let here = legs_seen.fold(inquiry.reached(), usize::max);
    // A forced reset would change the seed that is being sought.
    let end = inquiry.course.forced_reset(here).unwrap_or(legs.len());
    let counts = |leg: &usize| legs[*leg].ground().is_some_and(|ground| ground.increment(None) > 0);
    let mut options: Vec<(usize, usize)> =
        (here..end).filter(counts).take(LEGS_TRIED).map(|leg| (leg, leg)).collect();
    if options.is_empty() {
        options.push((end, (0..here).rfind(counts)?));
    }
    let advised =
        options.into_iter().filter_map(|(leg, ground)| pace(inquiry, guesses, leg, ground));
    advised.min_by_key(|advice| {
        let before = legs[..advice.leg].iter().filter_map(Stretch::ground);
        (before.map(|ground| ground.steps).sum::<u32>() + advice.step, advice.extra_steps)
    })
}

/// Follows the route up to `leg`, and then walks on and on over the ground of `ground_of`.
fn pace(inquiry: &Inquiry<'_>, guesses: &[&Guess], leg: usize, ground_of: usize) -> Option<Advice> {
    let mut course: Course = inquiry.course.clone();
    let mut ground = course.legs[ground_of].ground()?.clone();
    let own_steps = if leg == ground_of { ground.steps } else { 0 };
    ground.steps = own_steps + PACING_STEPS;
    course.legs.truncate(leg);
    course.legs.push(Stretch::plain(Action::Walk(ground)));

    let forecast = |guess: Guess| {
        let battles = inquiry.battles(&course, guess.start()).skip(inquiry.clues.len());
        Forecast { seed: guess.seed, battles: battles.take(BATTLES_AHEAD).collect() }
    };
    // Until a random battle is met, pacing may part dangers that the route itself does not.
    let guesses = guesses.iter().flat_map(|guess| guess.split(&course));
    let mut forecasts: Vec<Forecast> = guesses.map(forecast).collect();
    let mut known_by = vec![(0, 0); forecasts.len()];
    for (a, one) in forecasts.iter().enumerate() {
        for (b, other) in
            forecasts[..a].iter().enumerate().filter(|(_, other)| other.seed != one.seed)
        {
            let parting = parting(one, other, inquiry.tolerance)?;
            (known_by[a], known_by[b]) = (known_by[a].max(parting), known_by[b].max(parting));
        }
    }
    let (leg_reached, step) = *known_by.iter().max()?;
    for (forecast, known_by) in forecasts.iter_mut().zip(known_by) {
        let needed = forecast.battles.iter().take_while(|battle| moment(battle) < known_by).count();
        forecast.battles.truncate(needed + 1);
    }
    forecasts.dedup();
    // If they part on an earlier leg, that leg's own option says so.
    let step = if leg_reached == leg { step } else { 0 };
    Some(Advice { leg, ground_of, step, extra_steps: step.saturating_sub(own_steps), forecasts })
}

/// The first moment at which a player could tell two forecasts apart, miscounts allowed for.
fn parting(one: &Forecast, other: &Forecast, tolerance: u32) -> Option<Moment> {
    one.battles.iter().zip(&other.battles).find_map(|(a, b)| {
        let (early, late) = (moment(a).min(moment(b)), moment(a).max(moment(b)));
        if a.leg != b.leg || late.1 - early.1 > tolerance.saturating_mul(2) {
            return Some(early);
        }
        (a.formation != b.formation).then_some(late)
    })
}
