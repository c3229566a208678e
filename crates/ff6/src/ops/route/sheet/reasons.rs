//! Why a plan makes each move. The plan is walked again without that one move, and the two walks
//! are compared.

use luckwright_core::words::counted;

use super::moves::{self, Move, resets_in_order};
use crate::files::rom::variants;
use crate::plan::route::{Plan, Planner, Unmet};
use crate::rules::field::ground::Action;
use crate::rules::field::{Charm, Choice, Course, Encounter, Start};

/// The steps and legs that the walks for one sheet may take in all. Later moves get no reason.
const MAX_WORK: u64 = 20_000_000;

pub(super) struct Reasons<'a> {
    planner: &'a Planner<'a>,
    course: &'a Course,
    start: Start,
    plan: &'a Plan,
    walks_left: u64,
}

impl<'a> Reasons<'a> {
    pub(super) fn new(
        planner: &'a Planner<'a>,
        course: &'a Course,
        start: Start,
        plan: &'a Plan,
    ) -> Self {
        let work = |(leg, choice): (usize, &Choice)| {
            1 + u64::from(course.leg_steps(leg).unwrap_or(0)) + u64::from(choice.extra_steps)
        };
        let one_walk: u64 = plan.choices.iter().enumerate().map(work).sum();
        Self { planner, course, start, plan, walks_left: MAX_WORK / one_walk.max(1) }
    }

    /// The reason for a move on that leg, to follow its order and a colon.
    pub(super) fn give(&mut self, leg: usize, step: &Move) -> Option<String> {
        let mut choices = self.plan.choices.clone();
        let mut otherwise = "Without it".to_owned();
        match (*step, &self.course.legs[leg].action) {
            (Move::Walk { .. }, _) => choices[leg].extra_steps = 0,
            (Move::OpenMenu, _) => choices[leg].open_menu = false,
            (Move::PutOn(charm), _) => self.leave_off(charm, leg, &mut choices),
            (Move::TakeOff(charm), Action::Walk(ground)) => {
                if !ground.may_wear.contains(&charm) || choices[leg].charm.is_some() {
                    return None;
                }
                choices[leg].charm = Some(charm);
                otherwise = "With it still on".to_owned();
            }
            (Move::Reset { .. }, &Action::Save { min_resets, .. }) => {
                (choices[leg].resets, choices[leg].half_resets) = (min_resets, 0);
                if choices == self.plan.choices {
                    return Some("the route asks for it".to_owned());
                }
                if min_resets > 0 {
                    otherwise = format!("With only {}", resets_in_order(min_resets, 0));
                }
                self.refit_rides(&mut choices);
            }
            (Move::Ride { .. }, _) => {
                let battles = self.plan.encounters.iter().filter(|battle| battle.leg == leg);
                return Some(format!("the ride has {}", counted(battles.count(), "battle")));
            }
            _ => {}
        }
        // The route itself asks for the move.
        if choices == self.plan.choices {
            return None;
        }
        self.walks_left = self.walks_left.checked_sub(1)?;
        let other = self.planner.price(self.start, choices);
        let effect = match step {
            Move::Reset { .. } => self.fewer_battles(leg, &other),
            _ => None,
        };
        let effect = effect.or_else(|| self.first_difference(leg, &other));
        let effect = effect.unwrap_or_else(|| "the battles stay the same".to_owned());
        let loss = other.cost.checked_sub(self.plan.cost).filter(|&loss| loss > 0);
        let loss = loss.map(|frames| {
            format!("the rest of this sheet would cost {} more", counted(frames, "frame"))
        });
        let mishap = mishap(self.course, &other).map(|mishap| format!("you would {mishap}"));
        Some(match mishap.or(loss) {
            Some(outcome) => format!("{effect}. {otherwise}, {outcome}"),
            None => effect,
        })
    }

    /// Leaves a charm off, from `leg` for as long as the plan wears it.
    fn leave_off(&self, charm: Charm, leg: usize, choices: &mut [Choice]) {
        let later = self.course.legs.iter().zip(choices).skip(leg);
        let walked = later.filter(|(stretch, _)| stretch.ground().is_some());
        for (_, choice) in walked.take_while(|(_, choice)| choice.charm == Some(charm)) {
            choice.charm = None;
        }
    }

    /// Other resets give another seed, at which a ride's drift may be out of reach.
    fn refit_rides(&self, choices: &mut [Choice]) {
        for (leg, moves) in moves::by_leg(self.course, self.start, choices).iter().enumerate() {
            if let ([Move::Ride { seed, drift, .. }], Action::Ride(raft)) =
                (moves.as_slice(), &self.course.legs[leg].action)
            {
                let allowed = raft.drifts(*seed);
                if !allowed.contains(drift) {
                    choices[leg].drift = allowed.first().copied().unwrap_or(*drift);
                }
            }
        }
    }

    fn fewer_battles(&self, leg: usize, other: &Plan) -> Option<String> {
        let later = |plan: &Plan| {
            let is_fixed = |battle: &Encounter| {
                matches!(self.course.legs[battle.leg].action, Action::Event(_))
            };
            plan.encounters.iter().filter(|battle| battle.leg > leg && !is_fixed(battle)).count()
        };
        let (own, others) = (later(self.plan), later(other));
        let fewer = others.checked_sub(own).filter(|&fewer| fewer > 0)?;
        Some(format!("the rest of the route then has {} fewer", counted(fewer, "battle")))
    }

    /// The first battle that the move changes: a random one if it can be, since a scripted battle
    /// only follows from those.
    fn first_difference(&self, leg: usize, other: &Plan) -> Option<String> {
        let differ = |is_random: bool| {
            let is_listed = |battle: &&Encounter| battle.step.is_some() == is_random;
            let mut own = self.plan.encounters.iter().filter(is_listed);
            let mut others = other.encounters.iter().filter(is_listed);
            let key =
                |battle: Option<&Encounter>| battle.map(|battle| (battle.leg, battle.formation));
            let pairs = std::iter::repeat_with(|| (own.next(), others.next()));
            let mut pairs = pairs.take_while(|(own, others)| own.or(*others).is_some());
            pairs.find(|&(own, others)| key(own) != key(others))
        };
        let title = |battle: &Encounter| self.course.describe(battle);
        let place = |battle: &Encounter| match battle.leg == leg {
            true => "here".to_owned(),
            false => format!("on {}", self.course.leg_label(battle.leg)),
        };
        let falls = |battle| format!("the {} battle then falls {}", title(battle), place(battle));
        let avoids = |battle: &Encounter| {
            let step = battle.step.map(|step| format!(" at step {step}")).unwrap_or_default();
            format!("that avoids {}{step} {}", title(battle), place(battle))
        };
        Some(match differ(true).or_else(|| differ(false))? {
            (Some(own), Some(others)) if own.leg == others.leg => {
                format!("{}, in place of {}", falls(own), title(others))
            }
            (Some(own), Some(others)) if own.leg < others.leg && title(own) == title(others) => {
                format!("{}, and not {}", falls(own), place(others))
            }
            (Some(own), Some(others)) if own.leg < others.leg => {
                format!("{}, in place of {} {}", falls(own), title(others), place(others))
            }
            (Some(own), Some(others)) => {
                format!("{}, and the next battle is {} {}", avoids(others), title(own), place(own))
            }
            (Some(own), None) => {
                match self.plan.encounters.len().saturating_sub(other.encounters.len()) {
                    ..=1 => format!("that adds a battle, {} {}", title(own), place(own)),
                    more => format!(
                        "that adds {more} battles, beginning with {} {}",
                        title(own),
                        place(own)
                    ),
                }
            }
            (None, others) => avoids(others?),
        })
    }
}

/// What goes wrong on the way of `other`, to follow "you would".
pub(super) fn mishap(course: &Course, other: &Plan) -> Option<String> {
    let label = |leg: &usize| course.leg_label(*leg);
    let battles = |leg: usize| other.encounters.iter().filter(move |battle| battle.leg == leg);
    Some(match other.unmet.as_ref()? {
        Unmet::Avoid { leg } => {
            let met = battles(*leg).find(|battle| is_among(battle, &course.legs[*leg].avoid))?;
            format!("meet {} on {}", course.describe(met), label(leg))
        }
        Unmet::Want { leg } => missed_want(course, *leg, &battles(*leg).collect::<Vec<_>>()),
        Unmet::MinBattles { most } => format!("have only {}", counted(most, "random battle")),
        Unmet::MaxBattles { leg } => format!("have too many battles on {}", label(leg)),
        Unmet::MinResets { leg } => format!("skip the reset of {}", label(leg)),
        Unmet::Ride { leg } => format!("come to {} on a seed that does not serve", label(leg)),
        Unmet::EmptyVeldt { leg } => format!("hang the game on {}, with no Veldt list", label(leg)),
        Unmet::MaxDetours { leg } => format!("pace on too many legs by {}", label(leg)),
        Unmet::Floor { floor, leg } => {
            let target = course.floors.iter().find(|target| target.name == *floor)?;
            let needed = match target.points {
                Some(_) => target.at_least.to_string(),
                None => counted(target.at_least, "battle"),
            };
            format!(
                "have only {} of the {needed} for \"{floor}\" by the end of {}",
                other.floors.get(floor)?,
                label(leg)
            )
        }
    })
}

/// Any of several formations may meet a `want`, so this names what they share, and not the one that
/// the plan happens to get.
fn missed_want(course: &Course, leg: usize, battles: &[&Encounter]) -> String {
    let stretch = &course.legs[leg];
    let wanted = stretch.want.as_deref().unwrap_or_default();
    let (early, in_time) = battles.split_at(battles.len().min(stretch.want_after as usize));
    let is_unmet = |(_, ids): &(String, Vec<u16>)| !in_time.iter().any(|met| is_among(met, ids));
    let shared = course.titles.shared_monsters(wanted).into_iter().find(is_unmet);
    let (what, ids) = match (wanted, shared) {
        (&[id], _) => {
            let title = course.title(id).map_or_else(|| format!("formation {id}"), str::to_owned);
            (format!("miss {title}"), vec![id])
        }
        (_, Some((monster, ids))) => (format!("meet no {monster}"), ids),
        (_, None) => ("meet none of the wanted formations".to_owned(), wanted.to_vec()),
    };
    let when = match stretch.want_after {
        _ if !early.iter().any(|met| is_among(met, &ids)) => String::new(),
        1 => " after its first battle".to_owned(),
        count => format!(" after its first {count} battles"),
    };
    format!("{what} on {}{when}", course.leg_label(leg))
}

fn is_among(battle: &Encounter, ids: &[u16]) -> bool {
    variants(battle.word()).any(|id| ids.contains(&id))
}
