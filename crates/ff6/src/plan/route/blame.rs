//! Which condition to name when a route has no plan: the first that cannot be kept together with
//! all those before it.

use luckwright_core::{Error, Result};

use super::branch::Context;
use super::budget::bug;
use super::costs::{CostModel, UNREACHED};
use super::model::Model;
use super::search::{self, Learnt};
use super::sweep::Sweep;
use super::unmet::Unmet;
use crate::rules::field::Course;
use crate::rules::field::ground::{Action, Pack};

/// `dead_end` is a leg that no plan gets through, or the number of legs.
pub(super) fn blame(
    context: Context<'_>,
    course: &Course,
    min_battles: u16,
    dead_end: usize,
) -> Result<Unmet> {
    let mut conditions = conditions(course, min_battles);
    let trial = Trial { context, course, min_battles };
    // The search drops a state whose cost no longer fits, so that alone may have left it none.
    if search::dearest_plan(context) == UNREACHED - 1 {
        if trial.has_plan(&conditions, course.max_detours)? {
            return Err(Error::limit(format!(
                "the cheapest plan costs {UNREACHED} frames or more"
            ))
            .with_help("use smaller costs")
            .at("costs"));
        }
    } else {
        conditions.retain(|&(leg, _)| leg <= dead_end);
    }

    // The fault is most often one of the last, so the search gallops back from there.
    let (mut kept, mut broken, mut stride) = (0, conditions.len(), 1);
    while kept + 1 < broken {
        let tried = broken.saturating_sub(stride).max(kept.midpoint(broken));
        if trial.has_plan(&conditions[..tried], course.max_detours)? {
            kept = tried;
        } else {
            broken = tried;
            stride *= 2;
        }
    }
    let conditions = &conditions[..broken];
    let Some((leg, unmet)) = conditions.last().cloned() else {
        return Err(bug("the search found neither a plan nor a reason"));
    };
    if course.max_detours.is_some() && trial.has_plan(conditions, None)? {
        return Ok(Unmet::MaxDetours { leg });
    }
    match unmet {
        Unmet::MinBattles { .. } => Ok(Unmet::MinBattles { most: trial.most_battles(conditions)? }),
        unmet => Ok(unmet),
    }
}

/// Each with its leg, in the order they are met. `min_battles` is met on the last leg walked.
fn conditions(course: &Course, min_battles: u16) -> Vec<(usize, Unmet)> {
    let last_walked = course.legs.iter().rposition(|leg| leg.ground().is_some());
    let mut all = Vec::new();
    for (leg, stretch) in course.legs.iter().enumerate() {
        let mut own = Vec::new();
        match stretch.action {
            Action::Ride(_) => own.push(Unmet::Ride { leg }),
            Action::Save { min_resets: 1.., .. } => own.push(Unmet::MinResets { leg }),
            _ if stretch.packs().contains(&Pack::Veldt) => {
                own.push(Unmet::EmptyVeldt { leg });
            }
            _ => {}
        }
        own.extend((!stretch.avoid.is_empty()).then_some(Unmet::Avoid { leg }));
        own.extend(stretch.max_battles.map(|_| Unmet::MaxBattles { leg }));
        own.extend(stretch.want.as_ref().map(|_| Unmet::Want { leg }));
        for &floor in &stretch.floors {
            if course.legs[leg + 1..].iter().all(|later| !later.floors.contains(&floor)) {
                own.push(Unmet::Floor { floor: course.floors[floor].name.clone(), leg });
            }
        }
        if min_battles > 0 && last_walked == Some(leg) {
            own.push(Unmet::MinBattles { most: 0 });
        }
        all.extend(own.into_iter().map(|unmet| (leg, unmet)));
    }
    all
}

struct Trial<'a> {
    context: Context<'a>,
    course: &'a Course,
    min_battles: u16,
}

impl Trial<'_> {
    /// The route as far as the last of these conditions, with no others and with everything free.
    fn model(&self, conditions: &[(usize, Unmet)], max_detours: Option<u32>) -> Result<Model> {
        let mut course = self.course.clone();
        course.max_detours = max_detours;
        course.legs.truncate(conditions.last().map_or(0, |(leg, _)| leg + 1));
        let last = course.legs.len().saturating_sub(1);
        let has = |unmet: Unmet| conditions.iter().any(|(_, kept)| *kept == unmet);
        if let Some(stretch) = course.legs.last_mut() {
            stretch.avoid.retain(|_| has(Unmet::Avoid { leg: last }));
            stretch.max_battles.take_if(|_| !has(Unmet::MaxBattles { leg: last }));
            stretch.want.take_if(|_| !has(Unmet::Want { leg: last }));
        }
        for stretch in &mut course.legs {
            match &mut stretch.action {
                Action::Walk(ground) => ground.step_cost = None,
                Action::Ride(raft) => raft.forks.iter_mut().for_each(|(_, frames)| *frames = 0),
                _ => {}
            }
        }
        for target in &mut course.floors {
            let is_named = |unmet: &Unmet| matches!(unmet, Unmet::Floor { floor, .. } if *floor == target.name);
            if !conditions.iter().any(|(_, unmet)| is_named(unmet)) {
                target.at_least = 0;
            }
        }
        let min_battles = if has(Unmet::MinBattles { most: 0 }) { self.min_battles } else { 0 };
        Model::new(&course, &CostModel::default(), min_battles)
    }

    fn has_plan(&self, conditions: &[(usize, Unmet)], max_detours: Option<u32>) -> Result<bool> {
        let model = &self.model(conditions, max_detours)?;
        Ok(search::least(Context { model, ..self.context }, &mut Learnt::default())?.is_some())
    }

    /// No way has more random battles than this. The last of the conditions is `min_battles`.
    fn most_battles(&self, conditions: &[(usize, Unmet)]) -> Result<u16> {
        let mut model = self.model(conditions, self.course.max_detours)?;
        if let Some(floor) = model.legs.last_mut().and_then(|leg| leg.floors.last_mut()) {
            floor.ends_here = false;
        }
        let sweep = Sweep::whole(Context { model: &model, ..self.context }, UNREACHED - 1)?;
        let most = sweep.ends().map(|exit| model.random_battles.get(exit.tally)).max();
        Ok((most.unwrap_or(0) as u16).min(self.min_battles - 1))
    }
}
