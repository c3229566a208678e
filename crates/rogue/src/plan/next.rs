//! The levels that can follow a game saved on the stairs.

use luckwright_core::{Progress, Result};
use rayon::prelude::*;

use crate::rules::level::{Level, Room, RoomType, Setting, Spot, Stage};
use crate::rules::restore::Restore;

/// What the player sees on arriving. A part that is left out fits any level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub(crate) player: Option<Spot>,
    /// The top left corner of the player's room.
    pub(crate) room_corner: Option<Spot>,
    /// That room's width and height, with its walls.
    pub(crate) room_size: Option<(u8, u8)>,
    pub(crate) stairs: Option<Spot>,
}

impl Arrival {
    /// Whether the player could be in this room.
    fn fits_room(&self, room: &Room) -> bool {
        let has_outline = room.r#type == RoomType::Normal;
        self.player.is_none_or(|spot| room.contains(spot))
            && self.room_corner.is_none_or(|corner| has_outline && corner == Spot(room.x, room.y))
            && self.room_size.is_none_or(|size| has_outline && size == (room.w, room.h))
    }

    /// Whether a level that is built this far can still fit.
    fn fits(&self, stage: Stage, level: &Level) -> bool {
        if stage != Stage::Whole {
            return level.rooms.iter().any(|room| self.fits_room(room));
        }
        self.player.is_none_or(|spot| spot == level.player)
            && self.stairs.is_none_or(|spot| spot == level.stairs)
            && level.rooms.iter().any(|room| room.contains(level.player) && self.fits_room(room))
    }
}

/// One way for the restore to go, and its level.
pub(crate) struct Next {
    pub(crate) restore: Restore,
    pub(crate) level: Level,
}

/// The levels that fit an arrival.
pub(crate) struct Candidates {
    pub(crate) levels: Vec<Next>,
    /// The restores on which the game would hang, or read the clock again for the stairs.
    pub(crate) unpredictable: Vec<Restore>,
}

/// Builds the level of each restore, and keeps those that fit, in the order given.
pub(crate) fn candidates(
    restores: &[Restore],
    setting: Setting,
    arrival: &Arrival,
    progress: &dyn Progress,
) -> Result<Candidates> {
    let build = |restore: &Restore| {
        let (state, setting) = restore.descend(setting);
        let keep = |level: &Level| Box::new(Next { restore: *restore, level: level.clone() });
        let built =
            Level::build_while(state, setting, |stage, level| arrival.fits(stage, level), keep);
        built.map_err(|_| *restore).transpose()
    };
    progress.report(0, 1)?;
    let built: Vec<_> = restores.par_iter().with_min_len(64).filter_map(build).collect();
    let mut found = Candidates { levels: Vec::new(), unpredictable: Vec::new() };
    for result in built {
        match result {
            Ok(next) => found.levels.push(*next),
            Err(restore) => found.unpredictable.push(restore),
        }
    }
    Ok(found)
}
