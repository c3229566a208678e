//! A route with its files read.

use luckwright_core::{Error, Evidence, Result};

use crate::ops::WithFiles;
use crate::plan::route::Planner;
use crate::rules::field::ground::Action;
use crate::rules::field::{Course, LegKind, Route, Start};

/// A route that is ready to be walked.
pub(super) struct Prepared {
    pub(super) course: Course,
    pub(super) start: Start,
    pub(super) notes: Vec<String>,
}

impl WithFiles<Route> {
    /// Whether it says where to start. If not, every counter is 0.
    pub fn has_start(&self) -> bool {
        let saved = self.save_base64.is_some() || self.work_ram_base64.is_some();
        let loads = self.subject.legs.first().is_some_and(|leg| leg.kind == LegKind::Load);
        saved || loads || self.subject.seed.is_some() || self.subject.state.is_some()
    }

    pub(super) fn prepare(&self) -> Result<Prepared> {
        let (game, route) = (self.game()?, &self.subject);
        let course = route.course(game.rom.as_ref(), game.save.as_ref())?;
        let notes = [&game.notes(), course.notes()].concat();
        Ok(Prepared { course, start: route.start(game.start)?, notes })
    }

    pub(super) fn planner<'a>(&self, course: &'a Course) -> Result<Planner<'a>> {
        let costs = self.subject.costs.as_ref().ok_or_else(|| {
            Error::new("a plan needs `costs`")
                .with_help("add them in frames, at least `step` and `battle`")
        })?;
        Planner::new(course, costs, self.subject.min_battles)
    }
}

pub(crate) fn evidence(course: &Course) -> Evidence {
    evidence_before(course, course.leg_count())
}

/// How the legs up to `end` are known. The order of the river's battles was read in the code, and
/// a drift that was not measured is the user's word.
pub(super) fn evidence_before(course: &Course, end: usize) -> Evidence {
    let of_leg = |action: &Action| match action {
        Action::Ride(raft) if raft.hold_down.is_some() => Evidence::Disassembly,
        Action::Ride(_) => Evidence::Assumed,
        _ => Evidence::OriginalCode,
    };
    course
        .legs
        .iter()
        .take(end + 1)
        .map(|leg| of_leg(&leg.action))
        .min()
        .unwrap_or(Evidence::OriginalCode)
}

/// What to say of a walk that passes a save point where the route demands a reset, before `leg`.
pub(super) fn skipped_reset(course: &Course, leg: usize) -> Option<String> {
    let save = course.forced_reset(0).filter(|&save| save < leg)?;
    Some(format!(
        "a walk makes no resets, though {} asks for one; only a plan gives the battles after it",
        course.leg_label(save)
    ))
}
