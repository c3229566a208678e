//! A route with its files read.

use luckwright_core::Result;

use crate::ops::WithFiles;
use crate::rules::field::{Course, LegKind, Route, Start};

/// A route that is ready to be walked.
pub(super) struct Trip {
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

    pub(super) fn trip(&self) -> Result<Trip> {
        let (game, route) = (self.game()?, &self.subject);
        Ok(Trip {
            course: route.course(game.rom.as_ref(), game.save.as_ref())?,
            start: route.start(game.start)?,
            notes: game.notes(),
        })
    }
}
