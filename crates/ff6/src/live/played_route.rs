//! A route that is being played: the place on it, and the plan in force.

use std::sync::Arc;

use luckwright_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::game_state::GameState;
use super::replan::{Replan, Replanned, RoutePlan};
use super::rest::Situation;
use super::route_tracker::RouteTracker;
use super::screen::Screen;
use crate::files::rom::Rom;
use crate::plan::route::Planner;
use crate::rules::Pick;
use crate::rules::field::ground::Veldt;
use crate::rules::field::{Course, Route, Start};

/// Where the player is on a route, and what to do from there.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RouteView {
    /// The leg, from 0; null once the route is over.
    pub leg: Option<usize>,
    /// That leg's name.
    pub name: Option<String>,
    /// The steps taken on it that count for encounters.
    pub step: u32,
    /// The seed byte that resets are counted from; null if it is unknown and none are planned.
    pub seed: Option<u8>,
    /// Null while it is being made.
    pub plan: Option<RoutePlan>,
}

#[derive(Debug)]
pub(super) struct PlayedRoute {
    route: Arc<Route>,
    pub(super) course: Arc<Course>,
    pub(super) tracker: RouteTracker,
    situation: Option<Situation>,
    planned: Option<Arc<Replanned>>,
}

impl PlayedRoute {
    pub(super) fn new(mut route: Route, rom: Option<&Rom>) -> Result<Self> {
        if route.legs.is_empty() {
            return Err(Error::new("the route has no legs").with_help("add some").at("legs"));
        }
        // The game will give the Veldt list, so a route that has none must not be refused for it.
        let lacks_veldt_list = route.veldt_formations.is_empty();
        route.veldt_formations.extend(lacks_veldt_list.then_some(Pick::Number(0)));
        let mut course = route.course(rom, None)?;
        if lacks_veldt_list {
            course.veldt = Veldt::new(&[]);
        }
        if let Some(costs) = &route.costs {
            Planner::new(&course, costs, route.min_battles)?;
        }
        let route = Arc::new(route);
        let course = Arc::new(course);
        let tracker = RouteTracker::new(route.clone(), course.clone());
        Ok(Self { route, course, tracker, situation: None, planned: None })
    }

    /// A reading that stands alone has to be trusted even in the menu or between two maps.
    pub(super) fn see(&mut self, now: &GameState, stands_alone: bool) {
        let is_in_play = match now.screen {
            Screen::Field | Screen::World | Screen::Battle => true,
            Screen::Title | Screen::Load | Screen::Unknown => false,
            _ => stands_alone,
        };
        if is_in_play {
            self.tracker.see(now);
        }
        self.tracker.see_screen(now.screen);
        let position = self.tracker.position.clone();
        if is_in_play {
            let start = Start { state: now.counters(), seed: self.tracker.seed };
            self.situation =
                Some(Situation { position, start, veldt: now.save.veldt_formations() });
        } else if matches!(now.screen, Screen::Title | Screen::Load) {
            self.situation = None;
        } else if let Some(situation) = &mut self.situation {
            situation.position = position;
        }
    }

    fn current_plan(&self) -> Option<&RoutePlan> {
        let planned = self.planned.as_ref()?;
        (Some(&planned.situation) == self.situation.as_ref()).then_some(&planned.plan)
    }

    /// `None` until the game has been seen in play.
    pub(super) fn view(&self) -> Option<RouteView> {
        let position = &self.situation.as_ref()?.position;
        let leg = Some(position.leg).filter(|&leg| leg < self.course.leg_count());
        Some(RouteView {
            leg,
            name: leg.map(|leg| self.course.leg_name(leg).to_owned()),
            step: position.step,
            seed: self.tracker.seed,
            plan: self.current_plan().cloned(),
        })
    }

    pub(super) fn replan(&self) -> Option<Replan> {
        Some(Replan {
            situation: self.situation.clone().filter(|_| self.current_plan().is_none())?,
            route: self.route.clone(),
            course: self.course.clone(),
            earlier: self.planned.clone(),
        })
    }

    pub(super) fn accept(&mut self, planned: Replanned) {
        self.tracker.choices.clone_from(&planned.choices);
        self.planned = Some(Arc::new(planned));
    }
}
