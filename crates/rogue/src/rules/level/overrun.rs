//! A bug of the game's: it numbers passages by recursion, and a long one runs the stack into the
//! table of objects and monsters.

use schemars::JsonSchema;
use serde::Serialize;

use super::map::{COLUMNS, Grid, Spot};
use super::{Level, RoomType};

/// The nesting that reaches the table on a game's first level.
const LIMIT_AT_START: u16 = 99;

/// The same on a level reached by stairs.
const LIMIT_BY_STAIRS: u16 = 91;

/// An interrupt uses the same stack, and takes "a few" calls' worth. The figure is assumed.
const INTERRUPT_MARGIN: u16 = 4;

/// Whether the stack reaches the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    /// It stays clear.
    None,
    /// It does if an interrupt comes at the wrong moment.
    Near,
    /// It does.
    Overrun,
}

/// How close a level comes to overrunning the game's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Overrun {
    /// How many cells deep the numbering of passages nests.
    pub nesting: u16,
    /// The nesting at which the stack overruns.
    pub limit: u16,
    /// The verdict.
    pub risk: Risk,
}

impl Overrun {
    pub(super) fn warning(self) -> Option<String> {
        let verdict = match self.risk {
            Risk::None => return None,
            Risk::Near => "An interrupt could overrun the game's stack",
            Risk::Overrun => "The game's stack overruns",
        };
        Some(format!(
            "{verdict} on this level (passages nest {} deep; the limit is {}). Rooms and passages \
             are right, but objects may be missing or garbage, or the game may hang.",
            self.nesting, self.limit
        ))
    }
}

impl Level {
    /// How close building this level comes to overrunning the game's stack.
    pub fn overrun(&self) -> Overrun {
        let mut unvisited = Grid::filled(false);
        let mut doors = Vec::with_capacity(2 * self.passages.len());
        for passage in self.passages() {
            passage.dig(|spot| unvisited[spot] = true);
            for (room, spot) in passage.ends {
                unvisited[spot] = true;
                if self.rooms[usize::from(room)].r#type == RoomType::Normal {
                    doors.push((room, spot));
                }
            }
        }
        doors.sort_by_key(|&(room, _)| room);
        let nesting = doors.iter().map(|&(_, door)| visit(&mut unvisited, door)).max().unwrap_or(0);
        let limit = if self.setting.by_stairs { LIMIT_BY_STAIRS } else { LIMIT_AT_START };
        let risk = match limit.saturating_sub(nesting) {
            0 => Risk::Overrun,
            1..=INTERRUPT_MARGIN => Risk::Near,
            _ => Risk::None,
        };
        Overrun { nesting, limit, risk }
    }
}

/// The deepest nesting from `spot`. Twelve passages have a few hundred cells, which bounds it.
fn visit(unvisited: &mut Grid<bool>, spot: Spot) -> u16 {
    if !std::mem::take(&mut unvisited[spot]) {
        return 0;
    }
    let mut deepest = 0;
    for step in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
        let next = spot.moved(step);
        if next.0 < COLUMNS && unvisited[next] {
            deepest = deepest.max(visit(unvisited, next));
        }
    }
    deepest + 1
}
